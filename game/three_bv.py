"""How much clicking a board takes. An *opening* is a connected area of zeros: one click's worth."""

import numpy as np
from numpy.typing import NDArray

from mines.game.board import Board
from mines.game.game import Game
from mines.game.grid import SQUARE, Cell, cells_where, count_around
from mines.game.regions import count_regions, regions, with_neighbours


def three_bv(board: Board) -> int:
    """3BV, the fewest clicks that clear a board without flags or chords.

    That is one for each opening, and one for each number that no opening uncovers.
    """
    if board.grid != SQUARE:
        return int(bv_labels(board).max())
    zeros = ~with_neighbours(board.is_mine)
    lone_numbers = zeros.size - np.count_nonzero(board.is_mine | with_neighbours(zeros))
    return count_regions(zeros) + int(lone_numbers)


def bv_labels(board: Board) -> NDArray[np.int32]:
    """On each zero and each such number, its unit of 3BV, counted from 1; and 0 elsewhere."""
    labels = _label_openings(board)
    zeros = labels > 0
    lone_numbers = ~board.is_mine & ~zeros & (count_around(zeros, board.grid) == 0)
    labels[lone_numbers] = labels.max() + 1 + np.arange(np.count_nonzero(lone_numbers))
    return labels


def openings(board: Board) -> list[Cell]:
    """The first cell of each opening, from the one with the most zeros down."""
    found, firsts, sizes = np.unique(_label_openings(board), return_index=True, return_counts=True)
    ranked = sorted(zip(-sizes[found > 0], firsts[found > 0].tolist(), strict=True))
    return [divmod(first, board.width) for _, first in ranked]


def _label_openings(board: Board) -> NDArray[np.int32]:
    """Each zero's opening, counted from 1; and 0 on all other cells."""
    if board.grid == SQUARE:
        return regions(~with_neighbours(board.is_mine))
    zeros = ~board.is_mine & (board.clues() == 0)
    labels, game, count = np.zeros(zeros.shape, np.int32), Game(board), 0
    for zero in cells_where(zeros):
        if opened := game.open(zero):
            count += 1
            labels[tuple(np.transpose(opened))] = count
    return np.where(zeros, labels, 0)
