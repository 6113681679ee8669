"""How far a board reaches, starting from a small part of it."""

from collections.abc import Callable

import numpy as np

from mines.game.errors import LimitError
from mines.game.formats.screenshot.arrays import Box, largest_region
from mines.game.formats.screenshot.lattice import WHOLE, Axis, Lattice, fit
from mines.game.formats.screenshot.networks import CLUE, EMPTY, SLAB, STUMP, TILE
from mines.game.formats.screenshot.pixels import Picture, boxes, spread
from mines.game.formats.screenshot.sheet import Sheet, cut_out

MAX_CELLS = 15_000
MIN_SIDE = 3
SLIVER = 0.05  # of a cell; less than this shows nothing
_ROUNDS = 8
_MARGIN = 3  # cells around the board that are looked at
_SETTLED = 0.035  # of a cell, by which a better fit may still move a side


def find_extent(
    picture: Picture, seed: Lattice, is_known: Callable[[Lattice], bool]
) -> tuple[Sheet, Box] | None:
    """The whole of the grid that `seed` lies on, as a box in a sheet that shows its surroundings.

    None if there is none, or if it grows into a grid that `is_known`. Each round sees further.
    """
    if min(seed.shape) < 2:
        return None
    board, margins, found = fit(picture, seed, lined=True), (2, 2, 2, 2), None
    for _ in range(_ROUNDS):
        if min(board.shape) < 2 or is_known(board):
            return None
        if board.size > MAX_CELLS:
            raise LimitError(f"the grid in the picture has over {MAX_CELLS:,} cells")
        rows = board.rows.part(-margins[0], board.rows.count + margins[1])
        cols = board.cols.part(-margins[2], board.cols.count + margins[3])
        window = Lattice(
            rows.widened(0, picture.shape[0], SLIVER), cols.widened(0, picture.shape[1], SLIVER)
        )
        sheet = cut_out(picture, window)
        box = _likeliest_box(sheet, picture)
        seen = window.part(*box)
        if min(seen.shape) < MIN_SIDE or sheet.on_board[box].mean() < 0.8:
            return None
        found, board = (sheet, box), _refitted(picture, sheet.part(box))
        unseen = [
            *_unseen(seen.rows, window.rows, picture.shape[0]),
            *_unseen(seen.cols, window.cols, picture.shape[1]),
        ]
        if max(unseen) < _MARGIN - 1 and board.shift_from(seen) < _SETTLED:
            break
        further = np.clip(np.repeat(board.shape, 2), 6, 24)
        margins = tuple(np.where(np.equal(unseen, _MARGIN), further, _MARGIN).tolist())
    return found


def _unseen(board: Axis, window: Axis, limit: int) -> list[int]:
    """At each end, how many lines of the margin the window lacked, if the picture has more."""
    wider = board.widened(_MARGIN, limit, SLIVER)
    ends = (
        (window.start - wider.start, board.start - window.start),
        (wider.end - window.end, window.end - board.end),
    )
    return [
        _MARGIN - round(shown / board.pitch) if lacking > board.pitch / 2 else 0
        for lacking, shown in ends
    ]


def _likeliest_box(sheet: Sheet, picture: Picture) -> Box:
    """The rectangle in which cells of a board outweigh all else by most."""
    # An empty cell may look like the page, and one that is a little short like a stump.
    merit = sheet.on_board - 0.5 - 0.25 * sheet.roles[..., EMPTY] + 0.3 * sheet.roles[..., STUMP]
    merit[sheet.lattice.missing(picture).max(axis=2) > 1 - WHOLE] = -1
    sums = np.pad(merit, ((1, 0), (1, 0))).cumsum(axis=0).cumsum(axis=1)
    bands = sums[None] - sums[:, None]  # by top, bottom and right
    gains = bands - np.minimum.accumulate(bands, axis=2)
    gains[np.tril_indices(len(sums))] = 0
    top, bottom, right = map(int, np.unravel_index(gains.argmax(), gains.shape))
    return slice(top, bottom), slice(int(bands[top, bottom, : right + 1].argmin()), right)


def _refitted(picture: Picture, sheet: Sheet) -> Lattice:
    """Where hidden cells have no lines, only the part with the clues shows where cells are."""
    core, lined = sheet.lattice, sheet.roles[..., SLAB].sum() <= sheet.roles[..., TILE].sum()
    opened = spread(largest_region(sheet.roles[..., CLUE] > 0.5), 3)
    if not lined and opened.any():
        core = core.part(*boxes(opened.astype(int))[0])
    return fit(picture, core, bool(lined)).over(sheet.lattice)
