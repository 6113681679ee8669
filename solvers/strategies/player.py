"""What a strategy is told in a game, and what it answers. No player is ever handed a board."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Sequence
from enum import IntEnum
from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mines.game import InputError, Position
from mines.game.grid import Cell
from mines.solvers.backends import BackendChoice
from mines.solvers.limits import DEFAULT_TIMEOUT

NEEDS_TOTAL = "no cell is safe, and a guess cannot be weighed without the mine total"

Revealed: TypeAlias = Sequence[tuple[Cell, int]]  # cells that have just opened, with their clues


class CountSettings(NamedTuple):
    """How a strategy that counts solutions is to count them."""

    backend: BackendChoice = "sweep"
    timeout: float = DEFAULT_TIMEOUT  # seconds for one position
    reduce: bool = True


class Mistake(IntEnum):
    """What only an outside strategy does. A move is judged on the position that it was shown."""

    ILLEGAL_MOVE = 0
    NEEDLESS_GUESS = 1  # some other cell was proven safe
    PROVABLE_MINE = 2


class IllegalMoveError(InputError):
    """A strategy's answer is not one or more unopened cells."""


class Click(NamedTuple):
    cell: Cell
    is_guess: bool  # false says that the cell is proven safe
    mistake: Mistake | None = None
    action: str = "open"  # or flag or chord, as in a game record


class Player(ABC):
    """A strategy in the middle of one game. It plays on from a position that has a layout."""

    fell_back = False  # whether a guess was simply the safest, because the kernel gave up

    def __init__(self, position: Position, random: Random, counting: CountSettings) -> None:
        self.random, self.counting = random, counting
        self._start, self._cells = position, array("b", position.cells.tobytes())
        self._position: Position | None = position  # most players seldom need it, so it is lazy
        self._risks: NDArray[np.float64] | None = None

    @abstractmethod
    def next_clicks(self) -> list[Click]:
        """One or more hidden cells, to be opened in this order."""

    def choose(self) -> list[Cell]:
        """The cells to open, for a caller who asks about one position only."""
        return [click.cell for click in self.next_clicks()]

    def see(self, revealed: Revealed) -> None:
        cells, width = self._cells, self._start.width
        for (row, col), clue in revealed:
            cells[row * width + col] = clue
        self._position = self._risks = None

    @property
    def position(self) -> Position:
        """All that the player has seen."""
        if self._position is None:
            start = self._start
            cells = np.frombuffer(self._cells, np.int8).reshape(start.cells.shape)
            self._position = Position(cells, start.mine_count, (), start.grid)
        return self._position

    @property
    def risks(self) -> NDArray[np.float64]:
        """Each cell's chance of a mine in that position, counted only once."""
        if self._risks is None:
            from mines.solvers.compiled.counting import probabilities

            self._risks = probabilities(self.position, timeout=self.counting.timeout)
        return self._risks
