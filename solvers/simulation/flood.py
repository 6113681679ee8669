"""What the first click opens, on many boards at once."""

import numpy as np
from scipy import ndimage

from mines.solvers.simulation.games import Boards, Clicks

_BLOCK = np.zeros((3, 3, 3), np.bool_)  # a cell and its neighbours, within one board of the stack
_BLOCK[1] = True


def cells_opened(boards: Boards, first_clicks: Clicks) -> int:
    """The safe cells that the first clicks open, summed over the boards."""
    clicked = (np.arange(len(boards)), *first_clicks.T)
    openings, _ = ndimage.label(~_with_neighbours(boards), _BLOCK)
    flooded = (openings > 0) & (openings == openings[clicked][:, None, None])
    opened = _with_neighbours(flooded)
    opened[clicked] = ~boards[clicked]
    return int(np.count_nonzero(opened))


def _with_neighbours(cells: Boards) -> Boards:
    # Several times as fast as ndimage.binary_dilation.
    framed = np.pad(cells, ((0, 0), (1, 1), (1, 1)))
    columns = framed[:, :-2] | framed[:, 1:-1] | framed[:, 2:]
    return columns[:, :, :-2] | columns[:, :, 1:-1] | columns[:, :, 2:]
