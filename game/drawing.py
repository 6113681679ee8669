"""A grid of symbols as a `repr`, as a picture for a notebook, and as pixels."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from mines.game.grid import HEX, Cell

# The corners of a hex cell, as (right, down) from its middle, in columns and rows.
HEXAGON = ((0, -2 / 3), (0.5, -1 / 3), (0.5, 1 / 3), (0, 2 / 3), (-0.5, 1 / 3), (-0.5, -1 / 3))

_MOST_ROWS, _MOST_COLS = 40, 60  # of a larger grid, only the top left is shown
_SIDE = 24  # pixels
_OPEN = "#F4F4F4"
_FILLS = {"?": "#C4C9D0", "F": "#C4C9D0", "S": "#56B4E9", "M": "#F2792B", "*": "#F2792B"}
_CLUE_INKS = dict(
    zip("12345", ("#1446C8", "#0A7028", "#C81E1E", "#3C1478", "#781414"), strict=True)
)


def grid_repr(title: str, rows: Sequence[str]) -> str:
    title, rows = _top_left(title, rows)
    return "\n".join([f"<{title}", *rows]) + ">"


def grid_svg(
    title: str, rows: Sequence[str], grid: str, note: Callable[[Cell], str] | None = None
) -> str:
    """`note` gives the small text on each hidden cell."""
    title, rows = _top_left(title, rows)
    width, height = (
        max((len(rows[0]) + 1 + (grid == HEX)) * _SIDE, 7 * len(title)),
        (len(rows) + 2) * _SIDE,
    )
    height += _SIDE // 4 * (grid == HEX)
    parts = [f'<rect width="{width}" height="{height}" fill="white"/>']
    parts.append(f'<text x="2" y="16" font-size="12" text-anchor="start">{title}</text>')
    parts += [_text((-1, col), str(col), 10, "#666") for col in range(len(rows[0]))]
    for row, symbols in enumerate(rows):
        parts.append(_text((row, -1), str(row), 10, "#666"))
        for col, symbol in enumerate(symbols):
            place = row, col + row % 2 / 2 if grid == HEX else col
            parts.append(f'<{_outline(place, grid)} fill="{_FILLS.get(symbol, _OPEN)}"/>')
            if symbol == "?" and note:
                parts.append(_text(place, note((row, col)), 10, "black"))
            elif symbol not in "0?":
                parts.append(_text(place, symbol, 15, _CLUE_INKS.get(symbol, "black")))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'font-family="sans-serif" text-anchor="middle">{"".join(parts)}</svg>'
    )


def grid_pixels(rows: Sequence[str], grid: str) -> NDArray[np.uint8]:
    """An RGB picture of the whole grid, with the shape (height, width, 3)."""
    strips = [np.hstack([_tile(symbol) for symbol in symbols]) for symbols in rows]
    if grid == HEX:
        margin = np.full((_SIDE, _SIDE // 2, 3), 255, np.uint8)
        strips = [
            np.hstack((margin, s) if row % 2 else (s, margin)) for row, s in enumerate(strips)
        ]
    return np.vstack(strips)


@cache
def _tile(symbol: str) -> NDArray[np.uint8]:
    from PIL import Image, ImageDraw

    tile = Image.new("RGB", (_SIDE, _SIDE), "white")
    pen = ImageDraw.Draw(tile)
    pen.rectangle((0, 0, _SIDE - 2, _SIDE - 2), _FILLS.get(symbol, _OPEN))
    if symbol not in "0?":
        middle = _SIDE // 2 - 1
        pen.text(
            (middle, middle), symbol, _CLUE_INKS.get(symbol, "black"), anchor="mm", font_size=18
        )
    return np.asarray(tile)


def marked(rows: Sequence[str], marks: dict[str, NDArray[np.bool_]]) -> list[str]:
    """`rows` with each symbol of `marks` on the cells that its mask picks."""
    symbols = np.frombuffer("".join(rows).encode(), "S1").reshape(len(rows), -1).copy()
    for symbol, mask in marks.items():
        symbols[mask] = symbol
    return [row.tobytes().decode() for row in symbols]


def _top_left(title: str, rows: Sequence[str]) -> tuple[str, Sequence[str]]:
    shown = [row[:_MOST_COLS] for row in rows[:_MOST_ROWS]]
    if len(rows) > _MOST_ROWS or len(rows[0]) > _MOST_COLS:
        title += f"; only the top left {len(shown[0])}x{len(shown)} is shown"
    return title, shown


def _outline(place: tuple[int, float], grid: str) -> str:
    x, y = (place[1] + 1) * _SIDE, (place[0] + 2) * _SIDE
    if grid != HEX:
        return f'rect x="{x}" y="{y}" width="{_SIDE - 1}" height="{_SIDE - 1}"'
    corners = (
        f"{x + (right + 0.5) * _SIDE:g},{y + (down + 0.5) * _SIDE:g}" for right, down in HEXAGON
    )
    return f'polygon points="{" ".join(corners)}" stroke="white"'


def _text(cell: tuple[int, float], text: str, size: int, ink: str) -> str:
    x, y = (cell[1] + 1.5) * _SIDE, (cell[0] + 2.5) * _SIDE + size // 3
    text = text.replace("<", "&lt;")
    return f'<text x="{x:g}" y="{y:g}" font-size="{size}" fill="{ink}">{text}</text>'
