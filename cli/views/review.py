"""A review for the terminal: a line for each click, the proofs that were missed, the verdict."""

from collections import Counter

from mines.cli.output import console
from mines.cli.views.board import heading, print_board
from mines.cli.views.explanation import SYMBOLS, print_steps, print_wrapped
from mines.cli.views.table import print_table
from mines.game.grid import cell_name
from mines.game.wording import percent
from mines.solvers.review import JudgedClick, Review, Verdict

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
        if click.safe_cell or click.proof or click.hit_mine:
            screen.print()
            _print_details(number, click)
    screen.print()
    tally = Counter(click.verdict for click in review.clicks)
    if counts := [f"{v.label} {tally[v]}" for v in Verdict if tally[v] and v != Verdict.FIRST]:
        screen.print(f"Clicks: {', '.join(counts)}.")
    print_wrapped(review.summary)


def _print_clicks(clicks: tuple[JudgedClick, ...]) -> None:
    header, sides = ["#", "time", "move", "risk", "verdict", ""], list(">><><<")
    rows = [
        [
            str(number),
            "" if click.seconds is None else f"{click.seconds:.2f}",
            f"{click.action} {cell_name(click.cell)}",
            percent(click.probability),
            click.verdict.label,
            "; ".join(filter(None, ["hit a mine" * click.hit_mine, click.alternative])),
        ]
        for number, click in enumerate(clicks, start=1)
    ]
    if all(click.seconds is None for click in clicks):
        for columns in (header, sides, *rows):
            del columns[1]
    print_table(header, rows, "".join(sides), [_STYLES.get(click.verdict) for click in clicks])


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
