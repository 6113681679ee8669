"""Cells, the size that a board may have, and its *grid*: which cells are neighbours.

A new grid is a function and a line in `GRIDS`. The function gives the cells that touch a cell, on
the board or off it, and must work on whole arrays of rows and columns too. Touching is mutual, and
a cell touches at most eight others, each once.
"""

import operator
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mines.game.errors import InputError, LimitError, check_choice

Cell: TypeAlias = tuple[int, int]

MAX_SIDE = 1000
STEPS = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)
_LEAPS = tuple((down, right) for down in (-2, -1, 1, 2) for right in (-2 // down, 2 // down))

_Around: TypeAlias = list[tuple[Any, Any]]


def _square(row: Any, col: Any, width: int, height: int) -> _Around:
    return [(row + down, col + right) for down, right in STEPS]


def _torus(row: Any, col: Any, width: int, height: int) -> _Around:
    return [((row + down) % height, (col + right) % width) for down, right in STEPS]


def _hex(row: Any, col: Any, width: int, height: int) -> _Around:
    """The odd rows lie half a cell to the right."""
    slanted = [(row + down, col + row % 2 + right) for down in (-1, 1) for right in (-1, 0)]
    return [(row, col - 1), (row, col + 1), *slanted]


def _knight(row: Any, col: Any, width: int, height: int) -> _Around:
    return [(row + down, col + right) for down, right in _LEAPS]


SQUARE, TORUS, HEX = "square", "torus", "hex"
GRIDS: dict[str, Callable[[Any, Any, int, int], _Around]] = {
    SQUARE: _square,
    TORUS: _torus,
    HEX: _hex,
    "knight": _knight,
}


def grid_named(name: object) -> str:
    """The key in `GRIDS`, from a name in any letter case."""
    return check_choice("grid", str(name).strip().lower(), GRIDS)


def check_grid(name: object, width: int, height: int) -> str:
    """As `grid_named`, for a grid that must suit a board of this size."""
    grid = grid_named(name)
    if grid == TORUS and min(width, height) < 3:  # or one cell would touch another twice
        raise InputError(f"a torus is at least 3x3, but this one is {width}x{height}")
    return grid


def agreed_grid(own: str | None, given: str | None) -> str:
    """The grid that an input names, or else the one `given` for it, or else the square one."""
    if own and given and grid_named(own) != grid_named(given):
        raise InputError(f"the input is on a {own} grid, not on the {given} grid that was given")
    return grid_named(own or (SQUARE if given is None else given))


def require_square(grid: str, what: str, advice: str = "") -> None:
    if grid != SQUARE:
        cause = f"{what} is for square grids only, not for a {grid} grid"
        raise InputError(f"{cause}; {advice}" if advice else cause)


def with_grid(size: str, grid: str) -> str:
    """Such as "5x3x3 hex". A square grid goes without saying."""
    return size if grid == SQUARE else f"{size} {grid}"


def format_version(grid: str) -> int:
    """Of any stored format. Version 2 adds the grid, so that older releases refuse such a file."""
    return 1 if grid == SQUARE else 2


def check_size(width: int, height: int) -> None:
    """Raise unless a board may have this size."""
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
    rows, cols = mask.nonzero()
    return list(zip(rows.tolist(), cols.tolist(), strict=True))


def neighbours(cell: Cell, width: int, height: int, grid: str = SQUARE) -> list[Cell]:
    """The cells that touch `cell`, in row order."""
    around = GRIDS[grid](cell[0], cell[1], width, height)
    return sorted([(row, col) for row, col in around if 0 <= row < height and 0 <= col < width])


@lru_cache(4)
def neighbour_table(width: int, height: int, grid: str) -> NDArray[np.int32]:
    """For each cell, its neighbours, all numbered in row order. -1 stands for one off the board."""
    rows, cols = np.indices((height, width), np.int32).reshape(2, -1)
    columns = [
        np.where((row >= 0) & (row < height) & (col >= 0) & (col < width), row * width + col, -1)
        for row, col in GRIDS[grid](rows, cols, width, height)
    ]
    return np.stack(columns, axis=1)


@lru_cache(4)
def framed_steps(width: int, height: int, grid: str) -> list[tuple[int, ...]]:
    """For each cell, what to add to reach its neighbours, in a flat list with a frame round it."""
    stride = width + 2
    # On a square grid all cells take the same steps, since those off the board end in the frame.
    steps = [tuple(down * stride + right for down, right in STEPS)] * (stride * (height + 2))
    if grid != SQUARE:
        table = neighbour_table(width, height, grid)
        places = np.arange(len(steps)).reshape(-1, stride)[1:-1, 1:-1].ravel()
        moves = np.where(table < 0, 0, places[table] - places[:, None])
        distinct: dict[tuple[int, ...], tuple[int, ...]] = {}
        for place, row in zip(places.tolist(), moves, strict=True):
            own = tuple(filter(None, row.tolist()))
            steps[place] = distinct.setdefault(own, own)
    return steps


def count_around(mask: NDArray[np.bool_], grid: str = SQUARE) -> NDArray[np.int8]:
    """For each cell, on how many of its neighbours `mask` is true."""
    height, width = mask.shape
    if grid != SQUARE:
        touched = np.append(mask, False)[neighbour_table(width, height, grid)]
        return np.asarray(touched.sum(axis=1), np.int8).reshape(height, width)
    # NumPy adds flat arrays far more quickly than parts of rows, so the rows are laid end to end.
    stride = width + 2
    framed = np.zeros((height + 2) * stride + 2, np.int8)
    framed[1:-1].reshape(-1, stride)[1:-1, :width] = mask
    columns = framed[: -2 * stride] + framed[stride:-stride] + framed[2 * stride :]
    blocks = columns[:-2] + columns[1:-1] + columns[2:]
    around: NDArray[np.int8] = blocks - framed[stride + 1 : -stride - 1]
    return around.reshape(height, stride)[:, :width].copy()
