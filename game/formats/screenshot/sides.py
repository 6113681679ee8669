"""Whether the board ends at each side of the grid that was found, or goes on unseen."""

from enum import Enum, auto

import numpy as np
from PIL import Image
from scipy import ndimage

from mines.game.formats.screenshot.arrays import Floats, length
from mines.game.formats.screenshot.glyphs import JUNK
from mines.game.formats.screenshot.lattice import SIZE, WHOLE, Lattice, resample
from mines.game.formats.screenshot.sheet import SAME_FACE, Melted, Sheet, has_face, seams_in

_DEEP = 6  # resampled pixels of the next row that are enough to show its lines
_UNLIKE = 24
_FAR = 6  # lines beyond a side in which to look for more of the board


class Side(Enum):
    FRAMED = auto()  # something other than cells follows
    FLUSH = auto()  # the picture ends with the last cell
    CUT = auto()  # part of a further cell shows
    COVERED = auto()  # more cells show beside or beyond something that lies on the board


def judge_sides(picture: Image.Image, sheet: Sheet) -> dict[str, Side]:
    """What lies beyond the top, bottom, left and right."""
    board = sheet.lattice
    rows, cols = board.rows, board.cols
    high, wide = rows.widened(_FAR, picture.height), cols.widened(_FAR, picture.width)
    above, before = rows.within(high), cols.within(wide)
    # For each side: the turns that bring it to the bottom, the pixels beyond it, its last line
    # with the next, and the whole lines further out.
    beyond = {
        "top": (2, rows.start, (rows.part(-1, 1), cols), (high.part(0, above.start), cols)),
        "bottom": (
            0,
            picture.height - rows.end,
            (rows.part(rows.count - 1, rows.count + 1), cols),
            (high.part(above.stop, high.count), cols),
        ),
        "left": (1, cols.start, (rows, cols.part(-1, 1)), (rows, wide.part(0, before.start))),
        "right": (
            3,
            picture.width - cols.end,
            (rows, cols.part(cols.count - 1, cols.count + 1)),
            (rows, wide.part(before.stop, wide.count)),
        ),
    }
    sides = {}
    for side, (turns, gap, lines, further) in beyond.items():
        sides[side] = _judge(picture, sheet, Lattice(*lines), gap, turns)
        if sides[side] is Side.FRAMED and _has_cells(picture, sheet, Lattice(*further)):
            sides[side] = Side.COVERED
    return sides


def _has_cells(picture: Image.Image, board: Sheet, lattice: Lattice) -> bool:
    """Whether several cells like those of the board lie in `lattice`, in step with them."""
    if min(lattice.shape) < 2:
        return False
    sheet = Sheet(picture, lattice, board.melted)
    sheet.least_seam = _clear_seam(board)
    blocks = ndimage.binary_opening(sheet.lined, np.ones((2, 2)))
    if blocks.sum() < _FAR:
        return False
    known = board.looks.reshape(-1, 4)[:: 1 + board.lattice.size // 300]
    looks = sheet.looks[blocks & ~sheet.shows(JUNK)]
    return bool(np.sum(length(looks[:, None] - known).min(axis=1) < SAME_FACE) >= _FAR)


def _clear_seam(sheet: Sheet) -> float:
    """A strength that the board's own lines pass, and dithering or JPEG's echo of them does not."""
    weaker = np.quantile(np.concatenate([seams.ravel() for seams in sheet.seams]), 0.25)
    return max(1.5 * sheet.least_seam, 0.35 * float(weaker))


def _judge(picture: Image.Image, sheet: Sheet, lines: Lattice, gap: float, turns: int) -> Side:
    depth = int(gap / lines.pitch * SIZE)
    if depth < -2:
        return Side.CUT
    if gap < 0.8 or depth < 1:
        return Side.FLUSH
    last, following = np.split(np.rot90(resample(picture, lines), turns), 2)
    strip = following[:depth]
    may_be_cells = depth <= WHOLE * SIZE and _begins_a_cell(strip, np.rot90(sheet.pixels, turns))
    if depth < _DEEP:
        return Side.FLUSH if may_be_cells else Side.FRAMED
    band = strip[None, _DEEP - 2 : _DEEP + 2, :, 0]
    # To miss a cut is the worse mistake, so little will do where the colours fit too.
    strength, share = (sheet.least_seam, 0.3) if may_be_cells else (_clear_seam(sheet), 0.5)
    lined = np.mean(seams_in(band) >= strength) > share
    goes_on = lined or _melts_on(last, strip, sheet.melted) or _fades(last, strip, sheet)
    return Side.CUT if goes_on else Side.FRAMED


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
    """Whether the last pixels of the picture look like some cell of the board about that deep."""
    starts = range(SIZE, min(len(board), 12 * SIZE), SIZE)
    depths = range(len(strip) - 4, min(len(strip) + 2, SIZE))
    known = np.concatenate([_colours(board[None, start + at]) for start in starts for at in depths])
    distances = length(_colours(strip[-1:])[:, None] - known).min(axis=1)
    return bool(np.median(distances) < _UNLIKE)


def _melts_on(last: Floats, strip: Floats, melted: Melted) -> bool:
    """Whether the strip has the faces of cells that have no lines."""
    colours = _colours(strip[_DEEP - 2 : _DEEP + 2])
    is_open = has_face(colours, melted.open)
    # No empty cell touches a hidden one, so the open face without ink there is the background.
    by_hidden = is_open & ~has_face(_colours(last[3:5]), melted.open)
    if by_hidden.any() and len(strip) >= SIZE // 2:
        middles = strip[4 : SIZE // 2, :, 0].reshape(SIZE // 2 - 4, -1, SIZE)[..., 4:-4]
        if np.median(np.ptp(middles, axis=(0, 2))[by_hidden]) < _UNLIKE:
            return False
    return bool(np.mean(is_open | has_face(colours, melted.hidden)) > 0.5)
