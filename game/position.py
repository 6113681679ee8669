"""What a player sees."""

import operator
from collections.abc import Iterable
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mines.game.drawing import grid_repr, grid_svg
from mines.game.errors import InputError
from mines.game.grid import (
    SQUARE,
    Cell,
    cell_name,
    cells_where,
    check_cell,
    check_grid,
    check_size,
    neighbours,
    require_square,
    with_grid,
)

HIDDEN = -1
FLAG = -2
SIDES = ("top", "bottom", "left", "right")

_CELL_BYTES = np.arange(FLAG, 9, dtype=np.int8).tobytes()
_TO_TEXT = bytes.maketrans(_CELL_BYTES, b"F?012345678")
_INT8 = np.dtype(np.int8)


class Position:
    """An immutable grid of clues, hidden cells and flags, with the mine total if it is known.

    >>> Position.parse("1?\\n??", mine_count=1).cells.tolist()
    [[1, -1], [-1, -1]]
    """

    __slots__ = ("_array", "_cropped", "_grid", "_mine_count", "_packed")

    def __init__(
        self,
        cells: ArrayLike,
        mine_count: int | None = None,
        cropped: Iterable[str] = (),
        grid: str = SQUARE,
    ) -> None:
        self._packed = data, _ = _packed_cells(cells)
        self._array: NDArray[np.int8] | None = None
        self._cropped = _ordered_sides(cropped) if cropped else ()
        self._grid = grid if grid == SQUARE else check_grid(grid, self.width, self.height)
        if self._cropped:
            require_square(self._grid, "a crop")
            mine_count = None  # a crop shows too little of the board for its total to say anything
        # The usual total is checked here, since a call would add much to the time of `from_array`.
        if not (mine_count is None or (type(mine_count) is int and 0 <= mine_count <= len(data))):
            mine_count = _checked_total(mine_count, len(data))
        self._mine_count = mine_count

    @classmethod
    def from_array(
        cls,
        cells: ArrayLike,
        mine_count: int | None = None,
        cropped: Iterable[str] = (),
        grid: str = SQUARE,
    ) -> "Position":
        """A position from rows of integers: 0 to 8, `HIDDEN` or `FLAG`.

        `cropped` names the sides on which the board goes on. A crop has no mine total.
        """
        return cls(cells, mine_count, cropped, grid)

    @classmethod
    def parse(
        cls,
        text: str,
        mine_count: int | None = None,
        grid: str | None = None,
        *,
        size: tuple[int, int] | None = None,
        dialect: str | None = None,
    ) -> "Position":
        """A position from text in any known format. `mine_count` overrides the text's own.

        `grid` is for a text that names none. Where a text could be read in two ways, this raises
        InputError; `size=(width, height)` or a `dialect` such as ".=hidden" settles it.
        """
        from mines.game.formats import certain_position, read_text, request_of

        request = request_of(mine_count, dialect, None, grid, size)
        return certain_position(read_text(text, request))

    @classmethod
    def read(
        cls,
        path: str | PathLike[str],
        mine_count: int | None = None,
        grid: str | None = None,
        *,
        size: tuple[int, int] | None = None,
        dialect: str | None = None,
    ) -> "Position":
        """A position from a text file or a screenshot. Raises rather than doubt a cell."""
        from mines.game.formats import certain_position, load_file, read_bytes, request_of

        request = request_of(mine_count, dialect, None, grid, size)
        return certain_position(read_bytes(load_file(path), request))

    @property
    def cells(self) -> NDArray[np.int8]:
        """The rows, read-only."""
        if self._array is None:
            data, shape = self._packed
            self._array = np.ndarray(shape, _INT8, data)  # no view of `bytes` can be made writable
        return self._array

    def packed(self) -> tuple[bytes, tuple[int, int]]:
        """The bytes and the shape of `cells`, which are quicker to get than the array."""
        return self._packed

    @property
    def mine_count(self) -> int | None:
        """The mines on the whole board, flagged ones included."""
        return self._mine_count

    @property
    def cropped(self) -> tuple[str, ...]:
        """The sides beyond which the board goes on unseen."""
        return self._cropped

    @property
    def grid(self) -> str:
        """Which cells are neighbours: square, torus, hex or knight."""
        return self._grid

    @property
    def height(self) -> int:
        return self._packed[1][0]

    @property
    def width(self) -> int:
        return self._packed[1][1]

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells that a clue at `cell` counts, in row order."""
        height, width = self._packed[1]
        return neighbours(check_cell(cell, width, height), width, height, self._grid)

    def rows(self) -> list[str]:
        """The grid as position text, without a header."""
        return [row.tobytes().translate(_TO_TEXT).decode() for row in self.cells]

    def __str__(self) -> str:
        total = "" if self._mine_count is None else f"x{self._mine_count}"
        header = with_grid(f"{self.width}x{self.height}{total}", self._grid)
        return "\n".join([header, *self.rows()] if total or self._grid != SQUARE else self.rows())

    def __repr__(self) -> str:
        return grid_repr(self._title(), self.rows())

    def _repr_svg_(self) -> str:
        return grid_svg(self._title(), self.rows(), self._grid)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        # Through the constructor, since an unpickled array would be writable.
        return type(self), (self.cells, self._mine_count, self._cropped, self._grid)

    def _title(self) -> str:
        known = f"cropped={self._cropped}" if self._cropped else f"mine_count={self._mine_count}"
        return with_grid(f"Position {self.width}x{self.height}", self._grid) + f", {known}"

    def _key(self) -> tuple[object, ...]:
        return self._packed, self._mine_count, self._cropped, self._grid


def check_position(position: object) -> None:
    """Raise unless this is a `Position`, and not the array or text that one is made from."""
    if not isinstance(position, Position):
        raise InputError(
            f"expected a Position, not {type(position).__name__}; "
            "make one with Position.parse, Position.read or Position.from_array"
        )


def _packed_cells(cells: ArrayLike) -> tuple[bytes, tuple[int, int]]:
    """Check the cells, and return a byte for each, with their shape.

    `argmin` and `argmax` take a fraction of the time that `min` and `max` would.
    """
    try:
        given = np.asarray(cells)
    except ValueError:
        raise InputError("the rows of a position must all have the same length") from None
    if len(shape := given.shape) != 2:
        raise InputError(f"a position is a grid with 2 dimensions, not {given.ndim}")
    check_size(shape[1], shape[0])
    if given.dtype.kind not in "iu":
        raise InputError(f"the cells of a position must be integers, not {given.dtype}")
    if given.item(given.argmin()) < FLAG or given.item(given.argmax()) > 8:
        cell = cells_where((given < FLAG) | (given > 8))[0]
        raise InputError(
            f"cell {cell_name(cell)} is {given[cell]}; "
            f"use 0 to 8 for a clue, {HIDDEN} for a hidden cell or {FLAG} for a flag"
        )
    return given.astype(_INT8).tobytes(), shape


def _checked_total(mine_count: int, size: int) -> int:
    try:
        total = operator.index(mine_count)
    except TypeError:
        raise InputError(f"the mine total must be a whole number, not {mine_count!r}") from None
    if not 0 <= total <= size:
        raise InputError(f"the mine total must be from 0 to the {size} cells, not {total}")
    return total


def _ordered_sides(sides: Iterable[str]) -> tuple[str, ...]:
    named = {sides} if isinstance(sides, str) else set(sides)
    if unknown := named.difference(SIDES, ["all"]):
        raise InputError(f"unknown side {min(unknown)!r}; choose from all, {', '.join(SIDES)}")
    return tuple(side for side in SIDES if side in named or "all" in named)


def check_unopened(position: Position, cells: Iterable[Cell]) -> list[Cell]:
    """Return `cells` without repeats, or raise if one is off the board or open."""
    if not isinstance(cells, Iterable):
        raise InputError(f"expected a list of cells, not {cells!r}")
    checked = list(dict.fromkeys(check_cell(c, position.width, position.height) for c in cells))
    for cell in checked:
        if position.cells[cell] >= 0:
            raise InputError(f"cell {cell_name(cell)} is open already")
    return checked
