"""Rows of values, for the terminal or for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from mines.cli.output import console, printable


def print_table(
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    sides: str = "<",
    styles: Sequence[str | None] = (),
) -> None:
    """`sides` has < or > for each of the first columns; the others are set to the right.

    Rich has tables too, but they cut figures short to fit, and are slow.
    """
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    sides = sides.ljust(len(widths), ">")
    layout = "  ".join(f"{{:{side}{width}}}" for side, width in zip(sides, widths, strict=True))
    screen = console()
    screen.print(printable(layout.format(*header).rstrip()), style="bold")
    for row, style in zip(rows, styles or [None] * len(rows), strict=True):
        screen.print(printable(layout.format(*row).rstrip()), style=style)


def as_csv(header: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(map(_as_field, row) for row in rows)
    return text.getvalue().encode()


def _as_field(value: object) -> object:
    if not isinstance(value, str):
        return f"{value:.9g}" if isinstance(value, float) else value
    # A spreadsheet would run such a name as a formula.
    return printable(f"'{value}" if value.lstrip().startswith(tuple("=+-@")) else value)
