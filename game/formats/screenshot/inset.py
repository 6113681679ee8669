"""A cropped picture that lies on a plain page, as in a screenshot of a forum post or a chat.

There the page would pass for the board's frame, and a cut cell for a whole one. One side that is
cut through its cells gives the crop away, and shows the colour of the page.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image

from mines.game.formats.screenshot.arrays import Floats, length
from mines.game.formats.screenshot.lattice import CHROMA, WHOLE, Lattice
from mines.game.formats.screenshot.sheet import SAME_FACE, Sheet
from mines.game.formats.screenshot.sides import Side

# In cells.
_REACH = 1.5
_LEAST_MARGIN = 0.35
_BLUR = 0.04


class _Margin(NamedTuple):
    colour: Floats
    gap: float  # pixels from the side of the grid to where it begins; below 0 inside the grid


def find_inset(
    picture: Image.Image, sheet: Sheet, sides: dict[str, Side]
) -> tuple[int, int, int, int] | None:
    """The box of the crop that holds `sheet`, if it lies on a page that misled the reading."""
    board = sheet.lattice
    faces = sheet.faces[1:-1, 1:-1]
    margins = {
        side: margin
        for side in sides
        if (margin := _margin(picture, board, side))
        and length(faces - margin.colour).min() > SAME_FACE
    }
    short = [side for side in margins if margins[side].gap < (WHOLE - 1) * board.pitch]
    cut = short or [side for side in margins if sides[side] is Side.CUT]
    if not cut:
        return None
    page = margins[cut[0]].colour
    on_page = [side for side in margins if length(margins[side].colour - page) < SAME_FACE]
    if not short and all(sides[side] is Side.CUT for side in on_page):
        return None
    gaps = dict.fromkeys(sides, float(max(picture.size)))
    gaps |= {side: margins[side].gap - max(1, _BLUR * board.pitch) for side in on_page}
    return (
        max(round(board.cols.start - gaps["left"]), 0),
        max(round(board.rows.start - gaps["top"]), 0),
        min(round(board.cols.end + gaps["right"]), picture.width),
        min(round(board.rows.end + gaps["bottom"]), picture.height),
    )


def _margin(picture: Image.Image, board: Lattice, side: str) -> _Margin | None:
    """The plain band that begins within a cell of a side of the grid."""
    is_level, is_far = side in ("top", "bottom"), side in ("bottom", "right")
    across, along = (board.rows, board.cols) if is_level else (board.cols, board.rows)
    edge, outwards = (across.end, 1) if is_far else (across.start, -1)
    inner, outer = (
        round(np.clip(edge + outwards * cells * across.pitch, 0, picture.size[is_level]))
        for cells in (-1, _REACH)
    )
    low, high = sorted((inner, outer))
    first, last = round(along.start + along.pitch / 2), round(along.end - along.pitch / 2)
    part = picture.crop((first, low, last, high) if is_level else (low, first, high, last))
    pixels = np.asarray(part.convert("YCbCr")) * np.array([1, CHROMA, CHROMA])
    lines = (pixels if is_level else pixels.swapaxes(0, 1))[::outwards]
    colour = np.median(lines[-1], axis=0)
    filled = np.flatnonzero(length(lines - colour).mean(axis=1) > SAME_FACE / 2)
    if not len(filled) or len(lines) - 1 - filled[-1] < _LEAST_MARGIN * across.pitch:
        return None
    return _Margin(colour, float(filled[-1] + 1 - abs(edge - inner)))
