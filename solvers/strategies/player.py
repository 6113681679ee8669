"""What a strategy is told in a game, and what it answers. No player is ever handed a board."""

from collections.abc import Sequence
from enum import IntEnum, StrEnum
from typing import NamedTuple, Protocol, TypeAlias

from mines.game import InputError
from mines.game.grid import Cell

Revealed: TypeAlias = Sequence[tuple[Cell, int]]  # cells that have just opened, with their clues


class Mistake(IntEnum):
    """What only an outside strategy does. A move is judged on the position that it was shown."""

    ILLEGAL_MOVE = 0
    NEEDLESS_GUESS = 1  # some other cell was proven safe
    PROVABLE_MINE = 2


class IllegalMoveError(InputError):
    """A strategy's answer is not one or more unopened cells."""


class OnIllegal(StrEnum):
    """What an illegal move does."""

    STOP = "stop"  # the run, with an error
    LOSE = "lose"  # the game


class Click(NamedTuple):
    cell: Cell
    is_guess: bool  # false says that the cell is proven safe
    mistake: Mistake | None = None


class Player(Protocol):
    """A strategy in the middle of one game."""

    def next_clicks(self, revealed: Revealed) -> list[Click]:
        """Take in what the last clicks revealed, and name at least one more hidden cell."""
