"""Proofs for the terminal: numbered steps, and boards that frame the clues that they read."""

import textwrap
from collections.abc import Sequence
from itertools import groupby

from mines.cli.output import console
from mines.cli.views.board import PAGE_WIDTH, print_board
from mines.game import FLAG, Position
from mines.game.grid import Cell, cell_name
from mines.solvers.explanation import Explanation, Hint, Kind

_LEGEND = "[ ] a clue that is read   S safe   M mine   X a flag on a safe cell"
_MOST_EASY_STEPS = 15  # that a hint spells out before its own


def explanations_json(explanations: Sequence[Explanation]) -> dict[str, object]:
    return {"explanations": [explanation.to_json() for explanation in explanations]}


def hint_json(hint: Hint | None) -> dict[str, object]:
    return hint.to_json() if hint else {"hint": None, "explanations": []}


def print_explanations(position: Position, explanations: Sequence[Explanation]) -> None:
    """Every step, each with its clues framed, unless it reads just one."""
    screen = console()
    if not explanations:
        screen.print("Nothing is proven here, so there is nothing to explain.")
        return
    screen.print("Why, easiest step first", style="bold")
    screen.print(_LEGEND, style="dim")
    steps = _steps(explanations)
    if all(step[0].kind <= Kind.ONE_CLUE for step in steps):
        _print_proven(position, explanations, [clue for step in steps for clue in step[0].clues])
    by_cell = {explanation.cell: explanation for explanation in explanations}
    for step in steps:
        _print_step(step[0], len(str(steps[-1][0].step)))
        if step[0].kind > Kind.ONE_CLUE and step[0].clues:
            shown = [*step, *(by_cell[cell] for cell in step[0].uses)]
            _print_proven(position, shown, step[0].clues, close_up=True)
            screen.print()


def print_hint(position: Position, hint: Hint | None) -> None:
    """The board with the hint's clues framed, the steps that lead to it, and the move."""
    screen = console()
    if hint is None:
        print_board(position)
        screen.print("No cell is provably safe, and no mine is left to flag: any move is a guess.")
        return
    goal = hint.next
    _print_proven(position, hint.explanations, goal.clues)
    screen.print(_LEGEND, style="dim")
    screen.print()
    print_steps(hint)
    move = "Flag" if goal.mine else "Open"
    if position.cells[goal.cell] == FLAG:
        move = "Take the flag off and open"
    screen.print(f"{move} {cell_name(goal.cell)}.", style="bold")


def print_steps(hint: Hint) -> None:
    """The steps of a hint. If many of them read one clue, those are summed up in a line."""
    *earlier, last = (step[0] for step in _steps(hint.explanations))
    if sum(step.kind <= Kind.ONE_CLUE for step in earlier) > _MOST_EASY_STEPS:
        easy = sum(e.kind <= Kind.ONE_CLUE and e.step != last.step for e in hint.explanations)
        print_wrapped(f"Single clues or trusted flags give {easy} of the mines that this uses.")
        earlier = [step for step in earlier if step.kind > Kind.ONE_CLUE]
        numbers: Sequence[int] = range(1, len(earlier) + 2)
    else:
        numbers = [step.step for step in [*earlier, last]]
    for number, step in zip(numbers, [*earlier, last], strict=True):
        print_wrapped(f"[{step.kind.label}] {step.text}", f"{number:>2}. ")


def print_wrapped(text: str, label: str = "") -> None:
    """Print a paragraph, hanging from `label`."""
    screen = console()
    width = max(20, min(screen.width, PAGE_WIDTH) if screen.is_terminal else PAGE_WIDTH)
    lines = textwrap.wrap(
        text,
        width,
        initial_indent=label,
        subsequent_indent=" " * len(label),
        break_on_hyphens=False,
    )
    print("\n".join(lines))


def _steps(explanations: Sequence[Explanation]) -> list[list[Explanation]]:
    return [list(step) for _, step in groupby(explanations, key=lambda e: e.step)]


def _print_step(step: Explanation, digits: int) -> None:
    print_wrapped(f"[{step.kind.label}] {step.text}", f"{step.step:>{digits}}. ")


def _print_proven(
    position: Position, proven: Sequence[Explanation], clues: Sequence[Cell], close_up: bool = False
) -> None:
    print_board(
        position,
        safe=[e.cell for e in proven if not e.mine],
        mines=[e.cell for e in proven if e.mine],
        highlight=clues,
    )
