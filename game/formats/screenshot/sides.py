"""Whether the board ends at each side of the grid that was found, or goes on unseen."""

from enum import Enum, auto

import numpy as np
from PIL import Image

from mines.game.formats.screenshot.arrays import Floats, length
from mines.game.formats.screenshot.extent import Melted, has_face
from mines.game.formats.screenshot.lattice import SIZE, Lattice, resample
from mines.game.formats.screenshot.sheet import Sheet, seams_in

_DEEP = 6  # resampled pixels of the next row that are enough to show its lines
_UNLIKE = 24


class Side(Enum):
    FRAMED = auto()  # something other than cells follows
    FLUSH = auto()  # the picture ends with the last cell
    CUT = auto()  # part of a further cell shows


def judge_sides(picture: Image.Image, sheet: Sheet, melted: Melted) -> dict[str, Side]:
    """What lies beyond the top, bottom, left and right."""
    rows, cols = sheet.lattice.shape
    all_rows, all_cols = slice(0, rows), slice(0, cols)
    down, across = sheet.lattice.rows, sheet.lattice.cols
    # For each side: the next line of cells, the pixels left for it, and how to turn it downwards.
    beyond = {
        "top": (slice(-1, 1), all_cols, down.start, 2),
        "bottom": (slice(rows - 1, rows + 1), all_cols, picture.height - down.end, 0),
        "left": (all_rows, slice(-1, 1), across.start, 1),
        "right": (all_rows, slice(cols - 1, cols + 1), picture.width - across.end, 3),
    }
    return {
        side: _judge(picture, sheet, melted, sheet.lattice.part(line_rows, line_cols), gap, turns)
        for side, (line_rows, line_cols, gap, turns) in beyond.items()
    }


def _judge(
    picture: Image.Image, sheet: Sheet, melted: Melted, lines: Lattice, gap: float, turns: int
) -> Side:
    depth = int(gap / lines.pitch * SIZE)
    if depth < -2:
        return Side.CUT
    if gap < 1.5 or depth < 1:
        return Side.FLUSH
    last, strip = np.split(np.rot90(resample(picture, lines), turns), 2)
    if depth < _DEEP:
        begins_a_cell = _begins_a_cell(strip[:depth], np.rot90(sheet.pixels, turns))
        return Side.FLUSH if begins_a_cell else Side.FRAMED
    goes_on = _goes_on(last, strip[:depth], sheet.least_seam, melted)
    return Side.CUT if goes_on or _fades(last, strip[:depth], sheet) else Side.FRAMED


def _fades(last: Floats, strip: Floats, sheet: Sheet) -> bool:
    """Whether hidden cells run on with no edge at all, their lines too faint to follow."""
    face = _colours(last[3:5])
    change = np.max([length(_colours(row[None]) - face) for row in (*last[-5:], *strip[:9])], 0)
    to_digits = length(face[:, None] - sheet.faces[sheet.digits][:200]).min(axis=1, initial=255)
    return bool(np.mean((change < _UNLIKE / 2) & (to_digits > _UNLIKE)) > 0.5)


def _colours(band: Floats) -> Floats:
    """The colour that each cell has in the middle of a band of pixel rows."""
    cells = band.reshape(len(band), -1, SIZE, 3)[:, :, 4:-4]
    colours: Floats = np.median(cells.mean(axis=0), axis=1)
    return colours


def _begins_a_cell(strip: Floats, board: Floats) -> bool:
    """Whether the last pixels of the picture look like some cell of the board at that depth."""
    inside = board[len(strip) - 1 :: SIZE][1:40]
    known = np.concatenate([_colours(row[None]) for row in inside])
    distances = length(_colours(strip[-1:])[:, None] - known).min(axis=1)
    return bool(np.median(distances) < _UNLIKE)


def _goes_on(last: Floats, strip: Floats, least_seam: float, melted: Melted) -> bool:
    band = strip[_DEEP - 2 : _DEEP + 2]
    if np.mean(seams_in(band[None, :, :, 0]) >= least_seam) > 0.5:
        return True
    colours = _colours(band)
    is_open = has_face(colours, melted.open)
    # No empty cell touches a hidden one, so the open face without ink there is the background.
    by_hidden = is_open & ~has_face(_colours(last[3:5]), melted.open)
    if by_hidden.any() and len(strip) >= SIZE // 2:
        middles = strip[4 : SIZE // 2, :, 0].reshape(SIZE // 2 - 4, -1, SIZE)[..., 4:-4]
        if np.median(np.ptp(middles, axis=(0, 2))[by_hidden]) < _UNLIKE:
            return False
    return bool(np.mean(is_open | has_face(colours, melted.hidden)) > 0.5)
