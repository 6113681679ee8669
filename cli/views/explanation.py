"""Proofs for the terminal: numbered steps, and boards that frame the clues that they read."""

from collections.abc import Collection, Sequence
from itertools import groupby

from mines.cli.output import console
from mines.cli.views.board import MAX_CELLS_SHOWN, print_board
from mines.cli.views.lines import print_wrapped
from mines.game import FLAG, Position
from mines.game.grid import Cell, cell_name
from mines.solvers.explanation import Explanation, Hint, Kind

SYMBOLS = "S safe   M mine   X a flag on a safe cell"
_MOST_EASY_STEPS = 15  # that a hint spells out before its own


def print_explanations(position: Position, explanations: Sequence[Explanation]) -> None:
    """Every step, each with its clues framed, unless it reads just one."""
    screen = console()
    screen.print()
    if not explanations:
        screen.print("Nothing is proven here, so there is nothing to explain.")
        return
    steps = _steps(explanations)
    screen.print("Why, easiest step first", style="bold")
    _print_proven(position, explanations, {clue for step in steps for clue in step[0].clues})
    screen.print(f"[ ] a clue that is read   {SYMBOLS}\n", style="dim")
    by_cell = {explanation.cell: explanation for explanation in explanations}
    for step in steps:
        first = step[0]
        _print_step(first.step, first, digits=len(str(len(steps))))
        if first.kind > Kind.ONE_CLUE and first.clues:
            shown = [*step, *(by_cell[cell] for cell in first.uses)]
            window = _window(position, [*first.clues, *(e.cell for e in step)])
            _print_proven(position, shown, first.clues, window)
            screen.print()


def print_hint(position: Position, hint: Hint | None, uncertain: Collection[Cell] = ()) -> None:
    """The board with the hint's clues framed, the steps that lead to it, and the move."""
    screen = console()
    if hint is None:
        print_board(position, uncertain=uncertain)
        if (position.cells < 0).any():
            cell = "cell outside ( )" if uncertain else "cell"
            screen.print(f"No {cell} is provably safe, and no proven mine lacks a flag.")
        return
    goal = hint.next
    _print_proven(position, hint.explanations, goal.clues, uncertain=uncertain)
    screen.print(f"[ ] a clue that the last step reads   {SYMBOLS}\n", style="dim")
    print_steps(hint)
    move = "Flag" if goal.mine else "Open"
    if position.cells[goal.cell] == FLAG:
        move = "Take the flag off and open"
    screen.print(f"{move} {cell_name(goal.cell)}.", style="bold")


def print_steps(hint: Hint) -> None:
    """The steps of a hint. If many of them are easy, those are summed up in a line."""
    *earlier, last = _steps(hint.explanations)
    easy = [step for step in earlier if step[0].kind <= Kind.ONE_CLUE]
    if len(easy) > _MOST_EASY_STEPS:
        trusted = " and trusted flags" if easy[0][0].kind == Kind.FLAG else ""
        print_wrapped(f"Single clues{trusted} give {sum(map(len, easy))} of the known mines.")
        earlier = [step for step in earlier if step[0].kind > Kind.ONE_CLUE]
    for number, step in enumerate([*earlier, last], start=1):
        _print_step(number, step[0], digits=2)


def _steps(explanations: Sequence[Explanation]) -> list[list[Explanation]]:
    return [list(step) for _, step in groupby(explanations, key=lambda e: e.step)]


def _print_step(number: int, step: Explanation, digits: int) -> None:
    print_wrapped(f"[{step.kind.label}] {step.text}", f"{number:>{digits}}. ")


def _window(position: Position, cells: Sequence[Cell]) -> tuple[range, range] | None:
    """The rows and columns of `cells` and their neighbours, unless those are too many to show."""
    rows, cols = (
        range(max(min(along) - 1, 0), min(max(along) + 2, length))
        for along, length in zip(zip(*cells, strict=True), position.cells.shape, strict=True)
    )
    return (rows, cols) if len(rows) * len(cols) <= MAX_CELLS_SHOWN else None


def _print_proven(
    position: Position,
    proven: Sequence[Explanation],
    clues: Collection[Cell],
    window: tuple[range, range] | None = None,
    uncertain: Collection[Cell] = (),
) -> None:
    safe = [explanation.cell for explanation in proven if not explanation.mine]
    mines = [explanation.cell for explanation in proven if explanation.mine]
    print_board(
        position, safe=safe, mines=mines, highlight=clues, uncertain=uncertain, window=window
    )
