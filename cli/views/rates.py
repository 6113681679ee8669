"""Tables of win rates. They are never cut to the terminal's width, which would lose digits."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mines.cli.output import console, printable

if TYPE_CHECKING:
    from mines.solvers.simulation.statistics import Estimate


def rate_cells(rate: "Estimate") -> list[str]:
    """A win rate and its interval."""
    return [f"{rate.value:.2%}", f"{100 * rate.low:.2f} to {100 * rate.high:.2f}"]


def print_columns(header: Sequence[str], rows: Sequence[Sequence[str]], labels: int) -> None:
    """The first `labels` columns are set to the left, and the others to the right."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    screen = console()
    for row in (header, *rows):
        texts = [
            text.ljust(width) if index < labels else text.rjust(width)
            for index, (text, width) in enumerate(zip(row, widths, strict=True))
        ]
        screen.print(printable("  ".join(texts)), style="bold" if row is header else "")
