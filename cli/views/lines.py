"""A wrapped line under a bold label."""

import textwrap
from collections.abc import Collection

from mines.cli.output import console, text_width
from mines.game.grid import Cell
from mines.game.wording import cell_names

_MOST_LISTED = 500


def print_cells(label: str, cells: Collection[Cell], colour: str, nothing: str = "none") -> None:
    rest = "; --json lists all" if len(cells) > _MOST_LISTED else ""
    print_line(label, cell_names(cells, _MOST_LISTED) + rest or nothing, colour)


def print_line(label: str, text: str, colour: str = "") -> None:
    screen = console()
    start = f"{label}:"
    lines = textwrap.fill(
        text,
        text_width(),
        initial_indent=f"{start} ",
        subsequent_indent="  ",
        break_on_hyphens=False,
    )
    screen.print(start, style=f"bold {colour}", end="")
    screen.print(lines.removeprefix(start))
