"""Counts, lists and chances as messages write them."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from mines.game.grid import Cell, cell_name


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """Such as "1 mine" or "2 mines"."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """Such as "a, b and c"."""
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if items[1:] else "".join(items)


def cell_names(cells: Collection[Cell], most: int) -> str:
    """The first `most` of `cells` in row order, and how many more there are."""
    names = " ".join(map(cell_name, sorted(cells)[:most]))
    return names if len(cells) <= most else f"{names} and {len(cells) - most:,} more"


def percent(probability: float | Fraction) -> str:
    """To a tenth of a percent. Rounding never makes a thing look certain."""
    if probability in (0, 1):
        return f"{float(probability):.0%}"
    if probability < 0.001:
        return "<0.1%"
    return ">99.9%" if probability > 0.999 else f"{float(probability):.1%}"
