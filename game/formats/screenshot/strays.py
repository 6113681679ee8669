"""Outer lines that pass for cells, but are a header, a strip of the page, or cells cut short."""

import numpy as np

from mines.game.formats.screenshot.arrays import Box, Floats, Integers, Mask, length
from mines.game.formats.screenshot.cells import SIDE
from mines.game.formats.screenshot.extent import MIN_SIDE
from mines.game.formats.screenshot.naming import OTHER_COLOUR, Naming
from mines.game.formats.screenshot.sheet import Sheet
from mines.game.position import HIDDEN

_MOST_STRAY = 3  # unopened lines at a side; more than that is a bar that lies on the board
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
        grid, faces = naming.grid.swapaxes(0, 1 - axis), sheet.faces[box].swapaxes(0, 1 - axis)
        on_board = sheet.on_board[box].swapaxes(0, 1 - axis)
        is_stray[_end(grid, faces, on_board) :] = True
        is_stray[::-1][_end(grid[::-1], faces[::-1], on_board[::-1]) :] = True
        is_bare = ~is_sure.any(axis)
        before, after = _outer_lines(is_stray, is_bare), _outer_lines(is_stray[::-1], is_bare[::-1])
        is_unopened = (grid != 0).all(axis=1)
        most = max(is_unopened[:before].sum(), is_unopened[::-1][:after].sum())
        if most > _MOST_STRAY or len(grid) - before - after < MIN_SIDE:
            return box
        inner.append(slice(lines.start + before, lines.stop - after))
    return inner[0], inner[1]


def _outer_lines(is_stray: Mask, is_bare: Mask) -> int:
    """How many first lines are stray. Empty ones outside a stray one are its panel's margin."""
    passed = np.logical_and.accumulate(is_stray | is_bare)
    return int(np.flatnonzero(passed & is_stray).max(initial=-1)) + 1


def _end(grid: Integers, faces: Floats, on_board: Floats) -> int:
    """The first line after the last clue at which a frame or a new colour ends the board."""
    with_clues = np.flatnonzero((grid > 0).any(axis=1))
    for line in range(with_clues[-1] + 1 if len(with_clues) else len(grid), len(grid)):
        if on_board[line].max() < 0.5 and (grid[line:] == 0).any():
            return line
        apart = length(faces - np.median(faces[line], axis=0))
        inner = np.s_[:line, apart.max(axis=0) > OTHER_COLOUR]  # a margin may go round a corner
        # The first hidden cells may have a colour of their own.
        if not ((grid[inner] < 0).any() or (grid[line] == 0).any()):
            continue
        is_plain = np.median(apart[line]) < OTHER_COLOUR / 2
        if is_plain and apart[inner].size and apart[inner].min() > _TWO_COLOURS:
            return line
    return len(grid)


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
