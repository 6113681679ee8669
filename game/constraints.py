"""A position's clues as equations over its unopened cells."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mines.game.grid import SQUARE, STEPS, Cell, count_around, neighbour_table
from mines.game.position import FLAG, Position, check_position

_FRAMED_ROWS, _FRAMED_COLS = np.array(STEPS).T + 1
_STEPS_OF = [[step for bit, step in enumerate(STEPS) if mask >> bit & 1] for mask in range(256)]


class Constraint(NamedTuple):
    """Exactly `mine_count` of `cells` are mines, says the open cell `clue`."""

    clue: Cell
    cells: tuple[Cell, ...]
    mine_count: int


def frontier(
    position: Position, trust_flags: bool = False, *, known_mines: NDArray[np.bool_] | None = None
) -> list[Constraint]:
    """One constraint for each clue that says something, in row order.

    A flag is a hidden cell, unless `trust_flags` makes it a mine that is taken off the clue.
    `known_mines` marks the cells to take as mines in that way, in place of the flags.

    A clue that cannot be met is kept, with no cells or a count out of range, so that every
    solver finds the contradiction. On a cropped side the cells just off the grid (row -1, say)
    are unopened cells like any other.
    """
    check_position(position)
    mines = (position.cells == FLAG) & bool(trust_flags) if known_mines is None else known_mines
    if position.grid != SQUARE:
        return _frontier_by_table(position, mines)
    height, width = position.cells.shape
    top, bottom, left, right = (
        side in position.cropped for side in ("top", "bottom", "left", "right")
    )
    # The frame round the grid holds the cells beyond a crop.
    unknown = np.zeros((height + 2, width + 2), np.bool_)
    unknown[1 - top : height + 1 + bottom, 1 - left : width + 1 + right] = True
    unknown[1:-1, 1:-1] = (position.cells < 0) & ~mines

    needed = position.cells - count_around(mines)
    is_constraint = (position.cells >= 0) & np.logical_or(count_around(unknown)[1:-1, 1:-1], needed)

    # Each clue's unknown neighbours are packed into a byte, which picks their steps from a table.
    rows, cols = is_constraint.nonzero()
    near = unknown[rows[:, None] + _FRAMED_ROWS, cols[:, None] + _FRAMED_COLS]
    masks = np.packbits(near, bitorder="little").tolist()
    return [
        Constraint((row, col), tuple([(row + r, col + c) for r, c in _STEPS_OF[mask]]), mine_count)
        for row, col, mask, mine_count in zip(
            rows.tolist(), cols.tolist(), masks, needed[is_constraint].tolist(), strict=True
        )
    ]


def _frontier_by_table(position: Position, mines: NDArray[np.bool_]) -> list[Constraint]:
    """For any grid. The square one has a way of its own, which is quicker and allows a crop."""
    cells, grid, width = position.cells, position.grid, position.width
    unknown, needed = (cells < 0) & ~mines, cells - count_around(mines, grid)
    clues = np.flatnonzero((cells >= 0) & ((count_around(unknown, grid) > 0) | (needed != 0)))
    around = np.sort(neighbour_table(width, position.height, grid)[clues])
    is_unknown = [*unknown.ravel().tolist(), False]  # the last is for the table's -1
    return [
        Constraint(divmod(clue, width), tuple([divmod(i, width) for i in near if is_unknown[i]]), n)
        for clue, near, n in zip(
            clues.tolist(), around.tolist(), needed.ravel()[clues].tolist(), strict=True
        )
    ]
