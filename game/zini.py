"""ZiNi: how few clicks a board takes with flags and chords, by the greedy rule."""

import heapq
from itertools import chain

import numpy as np

from mines.game.board import Board
from mines.game.grid import neighbour_table
from mines.game.three_bv import bv_labels

_MOST_CELLS = 256 * 256  # about a second's work


def zini(board: Board) -> int | None:
    """Greedy ZiNi, after Zimmermann and Nikolaus. It sees the mines, and is an upper bound.

    A number's *premium* is the 3BV that a chord there clears, less the clicks to open, flag and
    chord it. The number with the highest premium is chorded, the first in column order, while that
    is not negative. What is left costs a click for each unit of 3BV. None on a huge board.
    """
    if board.is_mine.size > _MOST_CELLS:
        return None
    # Cells are numbered in row order. Numbers at the rim of an opening have no unit of their own.
    table = neighbour_table(board.width, board.height, board.grid).tolist()
    around = [[near for near in row if near >= 0] for row in table]
    unit, is_mine = bv_labels(board).ravel().tolist(), board.is_mine.ravel().tolist()
    zeros = set(np.flatnonzero(~board.is_mine & (board.clues() == 0)).tolist())
    numbers = set(np.flatnonzero(~board.is_mine).tolist()) - zeros
    done: set[int] = set()  # open, or flagged

    def rank(cell: int) -> tuple[int, int, int]:
        """Less is better: the premium negated, then the column."""
        left = [near for near in around[cell] if near not in done]
        cleared = len({unit[near] for near in left} - {0})
        cost = 1 + sum(is_mine[near] for near in left) + (cell not in done and not unit[cell])
        return cost - cleared, cell % board.width, cell

    queue, clicks = sorted(map(rank, numbers)), 0
    while queue and queue[0][0] <= 0:
        *_, cell = entry = heapq.heappop(queue)
        if entry != rank(cell):  # it has been queued again since
            continue
        fresh = [near for near in (cell, *around[cell]) if near not in done]
        clicks += 1 + sum(near == cell or is_mine[near] for near in fresh)
        done.update(fresh)
        for opened in fresh:  # the list grows as openings spread
            if opened in zeros:
                fresh += (spread := [near for near in around[opened] if near not in done])
                done.update(spread)
        for near in numbers.intersection(chain(fresh, *(around[each] for each in fresh))):
            heapq.heappush(queue, rank(near))
    return clicks + len({label for cell, label in enumerate(unit) if cell not in done} - {0})
