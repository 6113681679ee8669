"""Outer lines that pass for cells, but are a header, a strip of the page, or cells cut short."""

import numpy as np

from mines.game.formats.screenshot.arrays import Box, Mask, length
from mines.game.formats.screenshot.cells import SIDE
from mines.game.formats.screenshot.extent import MIN_SIDE
from mines.game.formats.screenshot.naming import OTHER_COLOUR, Naming
from mines.game.formats.screenshot.sheet import Sheet
from mines.game.position import HIDDEN

_MOST_STRAY = 3  # lines at a side; more than that is something that lies on the board
_CORNERS = [SIDE // 6, -1 - SIDE // 6]  # where a cell shows its face, clear of bevel and digit
_TWO_COLOURS = 50


def without_stray_lines(sheet: Sheet, box: Box, naming: Naming) -> Box:
    """`box` less a few outer lines of doubtful cells.

    Were they kept, cells that do not exist would be called safe.
    """
    doubts = naming.doubts | _foreign_lines(sheet.part(box), naming)
    is_sure = (naming.grid != 0) & ~doubts
    is_unsure = doubts | (naming.grid == 0) & (sheet.on_board[box] < 0.9)
    is_clear, inner = ~doubts & (sheet.on_board[box] > 0.98), []
    for axis, lines in zip((1, 0), box, strict=True):
        is_stray = doubts.any(axis) & ((is_unsure.mean(axis) >= 0.5) | ~is_sure.any(axis))
        # A pointer or a scribble leaves the rest of its line clear.
        is_stray &= (doubts & ~naming.covered).any(axis) | (is_clear.mean(axis) < 0.25)
        before, after = int(is_stray.argmin()), int(is_stray[::-1].argmin())
        if max(before, after) > _MOST_STRAY or len(is_stray) - before - after < MIN_SIDE:
            return box
        inner.append(slice(lines.start + before, lines.stop - after))
    return inner[0], inner[1]


def _foreign_lines(sheet: Sheet, naming: Naming) -> Mask:
    """The outer lines whose colours belie how they were read."""
    grid, foreign = naming.grid, np.zeros(naming.grid.shape, np.bool_)
    for line, outwards in (np.s_[0], 1), (np.s_[-1], 1), (np.s_[:, 0], 2), (np.s_[:, -1], 2):
        is_other_tile = (grid < 0) & ~naming.doubts
        is_other_tile[line] = False
        if is_other_tile.any() and (grid[line] == HIDDEN).all():
            apart = length(sheet.faces[line][:, None] - sheet.faces[is_other_tile]).min(axis=1)
            foreign[line] |= np.median(apart) > OTHER_COLOUR
        elif (grid[line] == 0).any():
            # A clue that is cut short may look empty, but its outer part has the page's colour.
            corners = sheet.pixels[line][:, _CORNERS][:, :, _CORNERS].astype(np.float32)
            change = length(np.diff(corners, axis=outwards)).min(axis=(1, 2))
            least = min(np.quantile(change, 0.25), np.median(change[grid[line] == 0]))
            foreign[line] |= least > _TWO_COLOURS
    return foreign
