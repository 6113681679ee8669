"""The cells of a screenshot as a small picture, for the user to compare with what was read."""

from mines.game.formats.base.reading import Reading
from mines.game.formats.screenshot.pixels import Picture, as_png, resized

_CELL, _SIDE = 40, 1280  # the most pixels, since a browser's history keeps the preview
_SHADE = 5  # colours are rounded to multiples of this, so that the file is about half as large


def preview(picture: Picture, reading: Reading) -> bytes:
    """The part of `picture` that `reading` was made of, edge to edge, as a PNG file."""
    assert reading.box is not None
    left, top, right, bottom = map(round, reading.box)
    longest = min(_SIDE, _CELL * max(reading.position.cells.shape))
    zoom = min(1, longest / max(right - left, bottom - top))
    rows, cols = ((a, b, round((b - a) * zoom)) for a, b in ((top, bottom), (left, right)))
    shades = (resized(picture, rows, cols).clip(0, 255 - _SHADE // 2) + _SHADE // 2) // _SHADE
    return as_png(shades * _SHADE)
