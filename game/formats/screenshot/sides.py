"""Whether the board ends at each side of the grid that was found, or goes on unseen."""

from enum import Enum, auto

import numpy as np

from mines.game.formats.screenshot.arrays import Box, Floats, length
from mines.game.formats.screenshot.lattice import WHOLE
from mines.game.formats.screenshot.networks import CLUE, EMPTY, PAGE, STUMP
from mines.game.formats.screenshot.pixels import Picture
from mines.game.formats.screenshot.sheet import Sheet

_THIN = 0.2  # of a cell; a strip thinner than this may be a frame or the start of a cell
_GUTTER = 0.25  # the widest gap between tiles
_SAME_PAGE = 8
_CELLS_BEYOND = 6


class Side(Enum):
    FRAMED = auto()  # something other than cells follows
    VAGUE = auto()  # likewise, but empty cells look like it, so that a line may be in or out
    FLUSH = auto()  # the picture ends with the last cell
    CUT = auto()  # part of a further cell shows
    COVERED = auto()  # more cells show beside or beyond something that lies on the board

    @property
    def is_cropped(self) -> bool:
        return self not in (Side.FRAMED, Side.VAGUE)


def judge_sides(picture: Picture, sheet: Sheet, box: Box) -> dict[str, Side]:
    """What lies beyond the top, bottom, left and right of `box`."""
    board, (rows, cols) = sheet.lattice.part(*box), box
    gaps = {
        "top": board.rows.start / board.rows.pitch,
        "bottom": (picture.shape[0] - board.rows.end) / board.rows.pitch,
        "left": board.cols.start / board.cols.pitch,
        "right": (picture.shape[1] - board.cols.end) / board.cols.pitch,
    }

    def outwards(values: Floats) -> dict[str, Floats]:
        """For each side, the board's last line and those beyond it."""
        level, upright = values[:, cols], values[rows].swapaxes(0, 1)
        lines = (
            level[rows.start :: -1],
            level[rows.stop - 1 :],
            upright[cols.start :: -1],
            upright[cols.stop - 1 :],
        )
        return dict(zip(gaps, lines, strict=True))

    roles, faces, rims = map(outwards, (sheet.roles, sheet.faces, sheet.rims))
    sides = {side: _judge(roles[side], gaps[side]) for side in gaps}
    is_crop = any(kind.is_cropped for kind in sides.values())
    for side in [side for side in sides if not sides[side].is_cropped]:
        is_open = roles[side][0][:, [CLUE, EMPTY]].sum(axis=1) > 0.5
        last, beyond = np.concatenate([faces[side][:2], rims[side][:2]], axis=2)[:, is_open]
        is_seamless = is_open.any() and np.median(length(last - beyond)) < _SAME_PAGE
        # In a crop, a thin strip is more likely a gutter than a frame, and a blank one a cell.
        if is_crop and gaps[side] < (WHOLE if is_seamless else _GUTTER):
            sides[side] = Side.CUT if gaps[side] > _THIN else Side.FLUSH
        elif is_seamless and is_open.all():
            sides[side] = Side.VAGUE
    # A crop that lies on a page: a side that is cut shows the page, which is no frame elsewhere.
    for cut in [side for side in sides if sides[side] is Side.CUT and gaps[side] > 1.6]:
        colour = np.median(faces[cut][:3][-1], axis=0)
        for side in (side for side in sides if not sides[side].is_cropped):
            if np.median(length(faces[side][1] - colour)) < _SAME_PAGE:
                sides[side] = Side.CUT
    return sides


def _judge(roles: Floats, gap: float) -> Side:
    if gap < -_THIN / 2:
        return Side.CUT
    if len(roles) < 2:
        return Side.FLUSH
    page, empty = roles[..., PAGE], roles[..., EMPTY]
    # To miss a cut is the worse mistake, so little will do.
    if np.mean(1 - page[1] - empty[1]) > 0.3:
        return Side.FLUSH if gap < _THIN else Side.CUT
    if (page[1:] + empty[1:] < 0.1).sum() >= _CELLS_BEYOND:
        return Side.COVERED
    astray = roles[0, :, STUMP : PAGE + 1].sum(axis=1)
    return Side.VAGUE if max(astray.mean(), empty[1].mean()) > 0.15 else Side.FRAMED
