"""What the classic strategies share: open all that can be deduced, and else make one guess."""

from abc import ABC, abstractmethod
from random import Random
from typing import NamedTuple

from mines.game import InputError, Position
from mines.game.grid import Cell
from mines.solvers.backends import BackendChoice
from mines.solvers.limits import DEFAULT_TIMEOUT
from mines.solvers.strategies.notes import Notes
from mines.solvers.strategies.player import Click, Revealed

NEEDS_TOTAL = "no cell is safe, and a guess cannot be weighed without the mine total"


class CountSettings(NamedTuple):
    """How a strategy that counts solutions is to count them."""

    backend: BackendChoice = "sweep"
    timeout: float = DEFAULT_TIMEOUT  # seconds for one position
    reduce: bool = True


class ClassicPlayer(ABC):
    """A classic strategy, playing on from a position that has a layout."""

    def __init__(self, position: Position, random: Random, counting: CountSettings) -> None:
        self.notes = Notes(position)
        self.random = random
        self.counting = counting

    @abstractmethod
    def deduce(self) -> None:
        """Mark what the rules prove, until there is a safe spot to open or they prove no more."""

    @abstractmethod
    def guess(self) -> int:
        """The spot to open when `deduce` has found none."""

    def next_clicks(self, revealed: Revealed) -> list[Click]:
        self.notes.take_in(revealed)
        if safe := self._find_safe():
            return [Click(cell, False) for cell in safe]
        return [Click(self.notes.cell(self.guess()), True)]

    def choose(self) -> list[Cell]:
        """All the cells that the rules prove safe before any is opened, or else one guess."""
        safe = []
        while found := self._find_safe():
            safe += found
        if safe or not self.notes.unknown:
            return sorted(safe)
        return [self.notes.cell(self.guess())]

    def mines_left_for_guess(self) -> int:
        if self.notes.mines_left is None:
            raise InputError(NEEDS_TOTAL)
        return self.notes.mines_left

    def _find_safe(self) -> list[Cell]:
        self.deduce()
        safe, self.notes.safe = self.notes.safe, []
        return [self.notes.cell(spot) for spot in sorted(safe)]
