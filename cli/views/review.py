"""A review for the terminal: a line for each click, the proofs that were missed, the verdict."""

from collections.abc import Callable

from mines.cli.output import console
from mines.cli.views.board import heading, print_board
from mines.cli.views.explanation import SYMBOLS, print_steps
from mines.cli.views.lines import print_wrapped
from mines.cli.views.table import print_table
from mines.game.grid import cell_name
from mines.game.wording import percent
from mines.solvers.review import JudgedClick, Review, Verdict
from mines.solvers.review.economy import Stats

_STYLES = {
    Verdict.FORCED_GUESS: "cyan",
    Verdict.NEEDLESS_GUESS: "yellow",
    Verdict.PROVABLE_MINE: "bold red",
}


def print_review(review: Review) -> None:
    screen = console()
    screen.print(heading(review.final), style="bold")
    if review.clicks:
        _print_clicks(review.clicks)
    for number, click in enumerate(review.clicks, start=1):
        if click.hit_mine or click.verdict == Verdict.NEEDLESS_GUESS:
            screen.print()
            _print_details(number, click)
    if review.other_clicks:
        screen.print()
        rows = [[f"{count.clicks}", count.label] for count in review.click_uses]
        print_table(["clicks", "what they did"], rows, "><")
        for place in review.costly_places:
            print_wrapped(place.text)
    screen.print()
    tally = review.verdicts
    if counts := [f"{v.label} {tally[v]}" for v in Verdict if tally[v] and v != Verdict.FIRST]:
        screen.print(f"Verdicts: {', '.join(counts)}.")
    print_wrapped(_stats_text(review.stats))
    print_wrapped(review.summary)
    if review.caveat:
        print_wrapped(f"Note: {review.caveat}.")


def _stats_text(stats: Stats) -> str:
    part = f"{stats.three_bv_solved} of " if stats.three_bv_solved < stats.three_bv else ""
    kinds = f"({stats.left_clicks} left, {stats.right_clicks} right, {stats.chords} chord)"
    figures = [
        (stats.seconds, "time {:.2f} s"),
        (stats.three_bv, f"3BV {part}{{}}"),
        (stats.three_bv_per_second, "3BV/s {:.3f}"),
        (stats.clicks, f"clicks {{}} {kinds}"),
        (stats.wasted_clicks or None, "wasted {}"),
        (stats.ioe, "IOE {:.3f}"),
        (stats.zini, "greedy ZiNi {}"),
    ]
    known = [words.format(value) for value, words in figures if value is not None]
    return f"Figures: {', '.join(known)}."


def _print_clicks(clicks: tuple[JudgedClick, ...]) -> None:
    columns = {
        "#": [str(number) for number in range(1, len(clicks) + 1)],
        "time": ["" if c.seconds is None else f"{c.seconds:.2f}" for c in clicks],
        "move": [f"{c.action} {cell_name(c.cell)}" for c in clicks],
        "risk": [percent(c.probability) for c in clicks],
        "win": [_marked(c, c.win_estimate, percent) for c in clicks],
        "given away": [_marked(c, c.win_lost, lambda lost: f"{100 * lost:.1f}") for c in clicks],
        "verdict": [c.verdict.label for c in clicks],
        "": list(map(_remark, clicks)),
    }
    columns = {name: cells for name, cells in columns.items() if any(cells)}
    sides = "".join("<" if name in ("move", "verdict", "") else ">" for name in columns)
    rows = list(zip(*columns.values(), strict=True))
    print_table(list(columns), rows, sides, [_STYLES.get(click.verdict) for click in clicks])
    if "win" in columns:
        console().print(
            "win: the chance before the click, if well played   given away: in points   ~ estimate",
            style="dim",
        )


def _remark(click: JudgedClick) -> str:
    return "; ".join(filter(None, ["hit a mine" if click.hit_mine else None, click.alternative]))


def _marked(click: JudgedClick, chance: float | None, worded: Callable[[float], str]) -> str:
    if chance is None:
        return ""
    return worded(chance) if click.is_exact or not chance else f"~{worded(chance)}"


def _print_details(number: int, click: JudgedClick) -> None:
    screen = console()
    screen.print(f"Click {number}, {click.action} {cell_name(click.cell)}", style="bold")
    if click.hit_mine:
        print_board(
            click.position,
            safe=[click.safe_cell.next.cell] if click.safe_cell else [],
            mines=[e.cell for e in click.proof.explanations if e.mine] if click.proof else [],
            highlight=[click.cell],
        )
        screen.print(f"[ ] the click   {SYMBOLS}", style="dim")
    for hint, value in ((click.proof, "a mine"), (click.safe_cell, "safe")):
        if hint:
            screen.print(f"Why {cell_name(hint.next.cell)} was {value}:")
            print_steps(hint)
