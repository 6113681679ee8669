"""What the first click opens, on many boards at once."""

import numpy as np

from mines.game.dealing import Boards, Clicks
from mines.game.regions import regions_at, with_neighbours


def cells_opened(boards: Boards, first_clicks: Clicks) -> int:
    """The safe cells that the first clicks open, summed over the boards."""
    count, height, width = boards.shape
    # The boards lie one above the other, with a row between them that no opening crosses.
    between = np.s_[height :: height + 1]
    mines = np.pad(boards, ((0, 0), (0, 1), (0, 0))).reshape(-1, width)
    zeros = ~with_neighbours(mines)
    zeros[between] = False
    clicked = np.arange(count) * (height + 1) + first_clicks[:, 0], first_clicks[:, 1]
    opened = with_neighbours(regions_at(zeros, *clicked))
    opened[between], opened[clicked] = False, ~mines[clicked]
    return int(np.count_nonzero(opened))
