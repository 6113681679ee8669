"""A position's clues as equations over its unopened cells."""

from typing import NamedTuple

import numpy as np

from mines.game.grid import STEPS, Cell, count_around
from mines.game.position import FLAG, HIDDEN, Position, check_position


class Constraint(NamedTuple):
    """Exactly `mine_count` of `cells` are mines, says the open cell `clue`."""

    clue: Cell
    cells: tuple[Cell, ...]
    mine_count: int


def frontier(position: Position, trust_flags: bool = False) -> list[Constraint]:
    """One constraint for each clue that says something, in row order.

    A flag is a hidden cell, unless `trust_flags` makes it a mine that is taken off the clue.
    A clue that cannot be met is kept, with no cells or a count out of range, so that every
    solver finds the contradiction. On a cropped side the cells just off the grid (row -1, say)
    are unopened cells like any other.
    """
    check_position(position)
    height, width = position.cells.shape
    top, bottom, left, right = (
        side in position.cropped for side in ("top", "bottom", "left", "right")
    )
    unknown = np.zeros((height + 2, width + 2), np.bool_)
    unknown[1 - top : height + 1 + bottom, 1 - left : width + 1 + right] = True
    unknown[1:-1, 1:-1] = position.cells == HIDDEN if trust_flags else position.cells < 0

    needed = position.cells
    if trust_flags:
        needed = needed - count_around(position.cells == FLAG)
    speaks = (position.cells >= 0) & ((count_around(unknown)[1:-1, 1:-1] > 0) | (needed != 0))

    rows, cols = np.nonzero(speaks)
    is_unknown = unknown.tolist()
    return [
        Constraint(
            (row, col),
            tuple([(row + r, col + c) for r, c in STEPS if is_unknown[row + r + 1][col + c + 1]]),
            mine_count,
        )
        for row, col, mine_count in zip(
            rows.tolist(), cols.tolist(), needed[speaks].tolist(), strict=True
        )
    ]
