"""What the first click opens, on many boards at once."""

import numpy as np

from mines.game.dealing import Boards, Clicks
from mines.game.regions import regions_at


def cells_opened(boards: Boards, first_clicks: Clicks) -> int:
    """The safe cells that the first clicks open, summed over the boards."""
    clicked = (np.arange(len(boards)), *first_clicks.T)
    # The boards lie one above the other, with a row between them that no opening crosses.
    zeros = np.pad(~_with_neighbours(boards), ((0, 0), (0, 1), (0, 0)))
    board, row, col = clicked
    flooded = regions_at(zeros.reshape(-1, zeros.shape[2]), board * zeros.shape[1] + row, col)
    opened = _with_neighbours(flooded.reshape(zeros.shape)[:, :-1])
    opened[clicked] = ~boards[clicked]
    return int(np.count_nonzero(opened))


def _with_neighbours(cells: Boards) -> Boards:
    framed = np.pad(cells, ((0, 0), (1, 1), (1, 1)))
    columns = framed[:, :-2] | framed[:, 1:-1] | framed[:, 2:]
    return columns[:, :, :-2] | columns[:, :, 1:-1] | columns[:, :, 2:]
