"""Drills for the terminal, as in a puzzle book: first all the questions, and then the answers."""

from collections.abc import Sequence
from dataclasses import astuple

from mines.cli.output import console
from mines.cli.views.board import print_board
from mines.cli.views.explanation import print_steps
from mines.cli.views.lines import print_wrapped
from mines.game.grid import cell_name
from mines.game.wording import cell_names
from mines.solvers.training.drill import TOPICS, Drill

_MOST_SAFE_CELLS = 12


def print_drills(drills: Sequence[Drill]) -> None:
    screen = console()
    if not drills:
        screen.print("There is nothing to drill.")
        return
    for number, drill in enumerate(drills, start=1):
        top, left, height, width = astuple(drill.window)
        size = f"{drill.position.width}x{drill.position.height}"
        part = "" if (height, width) == drill.position.cells.shape else "part of "
        screen.print(
            f"Drill {number}: {TOPICS[drill.topic]}, on {part}the {size} board", style="bold"
        )
        print_board(drill.position, window=(range(top, top + height), range(left, left + width)))
        screen.print(f"{drill.prompt}\n")
    for number, drill in enumerate(drills, start=1):
        screen.print(f"Answer {number}: {drill.action} {cell_name(drill.move)}.", style="bold")
        if drill.proof is None:
            print_wrapped(drill.answer(drill.move).text.removeprefix("Right: "))
            continue
        print_steps(drill.proof)
        if not drill.missed_mine and (others := drill.safe - {drill.move}):
            print_wrapped(f"Also safe: {cell_names(others, _MOST_SAFE_CELLS)}")
