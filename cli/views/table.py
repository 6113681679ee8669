"""Columns as wide as they need to be. Rich's tables cut figures short to fit, and are slow."""

from collections.abc import Sequence

from mines.cli.output import console, printable


def print_table(
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    sides: str = "<",
    styles: Sequence[str | None] = (),
) -> None:
    """`sides` has < or > for each of the first columns; the others are set to the right."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    sides = sides.ljust(len(widths), ">")
    layout = "  ".join(f"{{:{side}{width}}}" for side, width in zip(sides, widths, strict=True))
    screen = console()
    screen.print(layout.format(*header).rstrip(), style="bold")
    for row, style in zip(rows, styles or [None] * len(rows), strict=True):
        screen.print(printable(layout.format(*row).rstrip()), style=style)
