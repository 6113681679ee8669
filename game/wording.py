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


def odds(probability: float) -> str:
    """As `percent`, but a tiny chance is such as "1 in 3,100" or "1 in 3 million"."""
    if not 1e-300 < probability < 0.001:
        return percent(probability)
    for size, word in (1e15, ""), (1e12, "trillion"), (1e9, "billion"), (1e6, "million"):
        if (count := 1 / probability / size) >= 0.995:
            return f"1 in {count:.0f} {word}" if word else f"1 in {1 / probability:.0e}"
    return f"1 in {float(f'{1 / probability:.2g}'):,.0f}"


def percent(probability: float | Fraction) -> str:
    """To a tenth of a percent. Rounding never makes a thing look certain."""
    if probability in (0, 1):
        return f"{float(probability):.0%}"
    if probability < 0.001:
        return "<0.1%"
    return ">99.9%" if probability > 0.999 else f"{float(probability):.1%}"


def points(share: float) -> str:
    """A difference of chances, in percentage points."""
    return "under 0.1 points" if 0 < share < 0.0005 else f"{100 * share:.1f} points"
