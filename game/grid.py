"""Cells, their neighbours, and the size that a grid may have."""

import operator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mines.game.errors import InputError, LimitError

Cell: TypeAlias = tuple[int, int]

MAX_SIDE = 1000
STEPS = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)


def check_size(width: int, height: int) -> None:
    """Raise unless a grid may have this size."""
    if width < 1 or height < 1:
        raise InputError(f"a board needs at least one cell, but this one is {width}x{height}")
    if width > MAX_SIDE or height > MAX_SIDE:
        raise LimitError(f"the board is {width}x{height}; the limit is {MAX_SIDE}x{MAX_SIDE}")


def check_cell(cell: Cell, width: int, height: int) -> Cell:
    """Return `cell` as two plain integers, or raise if it is not a cell of such a grid."""
    try:
        row, col = map(operator.index, cell)
    except (TypeError, ValueError):
        raise InputError(f"a cell is two whole numbers, (row, col), not {cell!r}") from None
    if not (0 <= row < height and 0 <= col < width):
        raise InputError(
            f"cell {cell_name((row, col))} is off the board: "
            f"rows run from 0 to {height - 1} and columns from 0 to {width - 1}"
        )
    return row, col


def cell_name(cell: Cell) -> str:
    """A cell as messages write it."""
    return f"({cell[0]},{cell[1]})"


def cells_where(mask: NDArray[np.bool_]) -> list[Cell]:
    """The cells on which `mask` is true, in row order."""
    rows, cols = np.nonzero(mask)
    return list(zip(rows.tolist(), cols.tolist(), strict=True))


def neighbours(cell: Cell, width: int, height: int) -> list[Cell]:
    """The cells that touch `cell`, in row order."""
    row, col = cell
    return [
        (row + down, col + right)
        for down, right in STEPS
        if 0 <= row + down < height and 0 <= col + right < width
    ]


def count_around(mask: NDArray[np.bool_]) -> NDArray[np.int8]:
    """For each cell, on how many of its neighbours `mask` is true."""
    height, width = mask.shape
    framed = np.zeros((height + 2, width + 2), np.int8)
    framed[1:-1, 1:-1] = mask
    columns = framed[:-2] + framed[1:-1] + framed[2:]
    blocks = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:]
    around: NDArray[np.int8] = blocks - framed[1:-1, 1:-1]
    return around
