"""What the classic strategies know: the unknown cells, and equations on them.

An *index* is a cell as one integer: its place, in row order, on the grid with a frame around it.
A cell is *unknown* until it is open, or proven to be safe or a mine. It is then taken out of
every equation, so the work after a click is only where the board changed.
"""

from collections.abc import Iterable

import numpy as np

from mines.game import Position, frontier
from mines.game.grid import Cell, framed_steps
from mines.solvers.strategies.player import Revealed


class Equation:
    """Exactly `mine_count` of `indices` are mines. With no cells left, it is spent."""

    __slots__ = ("indices", "mine_count")

    def __init__(self, indices: set[int], mine_count: int) -> None:
        self.indices = indices
        self.mine_count = mine_count


class Notes:
    """One player's notes on a position that has a layout. Flags count as hidden cells."""

    def __init__(self, position: Position) -> None:
        self.height, self.width = position.height, position.width
        self._stride = self.width + 2
        self._steps = framed_steps(self.width, self.height, position.grid)
        framed = np.zeros((self.height + 2, self._stride), np.bool_)
        framed[1:-1, 1:-1] = position.cells < 0
        self.unknown: set[int] = set(np.flatnonzero(framed).tolist())
        self.mines: set[int] = set()
        self.safe: list[int] = []  # proven, and waiting to be opened
        self.equations_on: dict[int, list[Equation]] = {}
        # Equations that are new or have changed: to look at alone, and to compare in pairs.
        self.to_check: list[Equation] = []
        self.to_compare: dict[Equation, None] = {}
        self._mine_count = position.mine_count
        if len(self.unknown) < position.cells.size:
            for constraint in frontier(position):
                self.add({self.index(cell) for cell in constraint.cells}, constraint.mine_count)

    @property
    def mines_left(self) -> int | None:
        return None if self._mine_count is None else self._mine_count - len(self.mines)

    def index(self, cell: Cell) -> int:
        return (cell[0] + 1) * self._stride + cell[1] + 1

    def cell(self, index: int) -> Cell:
        return index // self._stride - 1, index % self._stride - 1

    def around(self, index: int) -> list[int]:
        return [index + step for step in self._steps[index]]

    def take_in(self, revealed: Revealed) -> None:
        """Note the cells that opened, and an equation for each new clue."""
        unknown, stride = self.unknown, self._stride
        clues = []
        for (row, col), clue in revealed:
            index = (row + 1) * stride + col + 1
            if index in unknown:
                unknown.remove(index)
                if index in self.equations_on:
                    self._substitute(index, 0)
            if clue:  # the game has opened all around a 0
                clues.append((index, clue))
        for index, clue in clues:
            around = [index + step for step in self._steps[index]]
            if indices := unknown.intersection(around):
                self.add(indices, clue - len(self.mines.intersection(around)))

    def add(self, indices: set[int], mine_count: int) -> None:
        equation = Equation(indices, mine_count)
        for index in indices:
            self.equations_on.setdefault(index, []).append(equation)
        self._note_change(equation)

    def subtract(self, equation: Equation, part: Equation) -> None:
        """Replace `equation` by what is left of it without `part`, which lies within it."""
        for index in part.indices:
            self.equations_on[index].remove(equation)
        equation.indices -= part.indices
        equation.mine_count -= part.mine_count
        self._note_change(equation)

    def overlapping(self, equation: Equation) -> list[Equation]:
        """The other equations that share a cell with this one."""
        found = {other: None for index in equation.indices for other in self.equations_on[index]}
        found.pop(equation, None)
        return list(found)

    def apply_one_clue_rule(self, once: bool = False) -> None:
        """Where no mine is missing, the cells are safe; where all are needed, they are mines."""
        while self.to_check:
            equation = self.to_check.pop()
            if equation.indices and equation.mine_count in (0, len(equation.indices)):
                (self.mark_mines if equation.mine_count else self.mark_safe)(equation.indices)
                if once:
                    return

    def mark_proven(self, safe: Iterable[Cell], mines: Iterable[Cell]) -> None:
        self.mark_mines(set(map(self.index, mines)))
        self.mark_safe(set(map(self.index, safe)))

    def mark_safe(self, indices: set[int]) -> None:
        for index in list(indices):
            if index in self.unknown:  # not so, if it lies beyond the side of a crop
                self.unknown.remove(index)
                self.safe.append(index)
            self._substitute(index, 0)

    def mark_mines(self, indices: set[int]) -> None:
        for index in list(indices):
            self.unknown.discard(index)
            self.mines.add(index)
            self._substitute(index, 1)

    def _substitute(self, index: int, value: int) -> None:
        for equation in self.equations_on.pop(index, ()):
            equation.indices.remove(index)
            equation.mine_count -= value
            self._note_change(equation)

    def _note_change(self, equation: Equation) -> None:
        if equation.indices:
            self.to_check.append(equation)
            self.to_compare[equation] = None
