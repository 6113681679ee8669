"""Reads a position from a screenshot of any skin. docs/internals.md has the method.

A *lattice* is a rectangle of cells in the picture, and a *sheet* is a lattice cut out and
judged. A cell has a *face*, its commonest colour, and *ink* on that, which shows a *glyph*.
Its *role* is what it is in the picture: a clue, a tile, a part of the page, and so on.
"""

from mines.game.formats.base.reading import Reading
from mines.game.formats.screenshot.decoding import decode
from mines.game.formats.screenshot.readings import reading_of
from mines.game.formats.screenshot.search import find_board

__all__ = ["read_screenshot"]


def read_screenshot(data: bytes, is_whole: bool = False) -> Reading:
    """What the picture in `data` shows. `is_whole` is the user's word that no side is cropped.

    Raises InputError unless it shows exactly one legible board, and LimitError if it is huge.
    """
    picture = decode(data)
    return reading_of(picture, find_board(picture), is_whole)
