"""Sentences, wrapped to the width of the terminal."""

from collections.abc import Collection
from textwrap import TextWrapper

from mines.cli.output import console, text_width
from mines.game.grid import Cell
from mines.game.wording import cell_names

_MOST_LISTED = 500


def print_cells(label: str, cells: Collection[Cell], colour: str, nothing: str = "none") -> None:
    rest = "; --json lists all" if len(cells) > _MOST_LISTED else ""
    print_line(label, cell_names(cells, _MOST_LISTED) + rest or nothing, colour)


def print_line(label: str, text: str, colour: str = "") -> None:
    """Print a paragraph after a bold label."""
    screen, start = console(), f"{label}:"
    screen.print(start, style=f"bold {colour}", end="")
    screen.print(_wrapped(f"{start} ", text, indent=2).removeprefix(start))


def print_wrapped(text: str, label: str = "") -> None:
    """Print a paragraph, hanging from `label`."""
    print(_wrapped(label, text, indent=len(label)))


def _wrapped(start: str, text: str, indent: int) -> str:
    return TextWrapper(text_width(), start, " " * indent, break_on_hyphens=False).fill(text)
