"""The hidden truth of a game: where the mines are."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mines.game.drawing import grid_repr, grid_svg, marked
from mines.game.errors import InputError
from mines.game.grid import SQUARE, Cell, check_cell, check_grid, check_size, count_around
from mines.game.levels import Level
from mines.game.position import Position


@dataclass(frozen=True, eq=False, repr=False)
class Board:
    """An immutable grid of mines, with the cell to start from if the board has one."""

    __slots__ = ("first_click", "grid", "is_mine")
    is_mine: NDArray[np.bool_]  # the rows, read-only
    first_click: Cell | None
    grid: str  # which cells are neighbours: square, torus, hex or knight

    def __init__(
        self, is_mine: ArrayLike, first_click: Cell | None = None, grid: str = SQUARE
    ) -> None:
        try:
            given = np.asarray(is_mine)
        except ValueError:
            raise InputError("the rows of a board must all have the same length") from None
        if given.ndim != 2:
            raise InputError(f"a board is a grid with 2 dimensions, not {given.ndim}")
        height, width = given.shape
        check_size(width, height)
        grid = grid if grid == SQUARE else check_grid(grid, width, height)
        if given.dtype != np.bool_ and not np.isin(given, (0, 1)).all():
            raise InputError("the cells of a board must be true or false")
        cells = given.astype(np.bool_, copy=False).tobytes()
        if 0 not in cells:
            raise InputError("the board has no safe cell, so there is no game to play on it")
        first_click = None if first_click is None else check_cell(first_click, width, height)
        object.__setattr__(self, "is_mine", np.ndarray(given.shape, np.bool_, cells))
        object.__setattr__(self, "first_click", first_click)
        object.__setattr__(self, "grid", grid)

    @classmethod
    def from_cells(
        cls,
        width: int,
        height: int,
        mine_cells: Iterable[Cell],
        first_click: Cell | None = None,
        grid: str = SQUARE,
    ) -> "Board":
        """A board with mines on the cells given."""
        check_size(width, height)
        is_mine = np.zeros((height, width), np.bool_)
        for cell in mine_cells:
            is_mine[check_cell(cell, width, height)] = True
        return cls(is_mine, first_click, grid)

    @property
    def height(self) -> int:
        return len(self.is_mine)

    @property
    def width(self) -> int:
        return int(self.is_mine.shape[1])

    @property
    def mine_count(self) -> int:
        return int(np.count_nonzero(self.is_mine))

    @property
    def level(self) -> Level:
        return Level(self.width, self.height, self.mine_count, self.grid)

    def clues(self) -> NDArray[np.int8]:
        """For each cell, the mines that touch it."""
        return count_around(self.is_mine, self.grid)

    def __repr__(self) -> str:
        return grid_repr(*self._drawn())

    def _repr_svg_(self) -> str:
        return grid_svg(*self._drawn(), self.grid)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        # Through the constructor, since an unpickled array would be writable.
        return type(self), (self.is_mine, self.first_click, self.grid)

    def _drawn(self) -> tuple[str, list[str]]:
        rows = marked(Position(self.clues()).rows(), {"*": self.is_mine})
        return f"Board {self.level}, first_click={self.first_click}", rows

    def _key(self) -> tuple[object, ...]:
        return self.is_mine.tobytes(), self.width, self.first_click, self.grid


def check_board(board: object) -> None:
    """Raise unless this is a `Board`, and not the array that one is made from."""
    if not isinstance(board, Board):
        raise InputError(f"expected a Board, not {type(board).__name__}; make one with Board(...)")
