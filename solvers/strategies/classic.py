"""What the classic strategies share: open all that can be deduced, and else make one guess."""

from abc import abstractmethod
from random import Random

from mines.game import InputError, Position
from mines.game.grid import Cell
from mines.solvers.strategies.notes import Notes
from mines.solvers.strategies.player import NEEDS_TOTAL, Click, CountSettings, Player, Revealed


class ClassicPlayer(Player):
    def __init__(self, position: Position, random: Random, counting: CountSettings) -> None:
        super().__init__(position, random, counting)
        self.notes = Notes(position)

    @abstractmethod
    def deduce(self) -> None:
        """Mark what the rules prove, until there is a safe cell to open or they prove no more."""

    @abstractmethod
    def guess(self) -> int:
        """The cell to open when `deduce` has found none."""

    def see(self, revealed: Revealed) -> None:
        super().see(revealed)
        self.notes.take_in(revealed)

    def next_clicks(self) -> list[Click]:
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
        return [self.notes.cell(index) for index in sorted(safe)]
