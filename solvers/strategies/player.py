"""What a strategy is told in a game, and what it answers. No player is ever handed a board."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeAlias

from mines.game.grid import Cell

Revealed: TypeAlias = Sequence[tuple[Cell, int]]  # cells that have just opened, with their clues


class Click(NamedTuple):
    cell: Cell
    is_guess: bool  # false says that the cell is proven safe


class Player(Protocol):
    """A strategy in the middle of one game."""

    def next_clicks(self, revealed: Revealed) -> list[Click]:
        """Take in what the last clicks revealed, and name at least one more hidden cell."""
