"""What is known of a position: the cells that are `Proven`, and with counts, an `Analysis`."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mines.game import FLAG, InputError, LimitError, Position
from mines.game.drawing import grid_repr, grid_svg, marked
from mines.game.grid import Cell, cell_name, cells_where, check_cell
from mines.game.wording import counted
from mines.solvers.exact.combine import MINE, SAFE, Chances
from mines.solvers.exact.count import Statistics


@dataclass(frozen=True, repr=False)
class Proven:
    """What `prove` found. A trusted flag is a certain mine."""

    position: Position
    safe: frozenset[Cell]  # the unopened cells that are a mine in no layout
    certain_mines: frozenset[Cell]  # the cells that are a mine in every layout
    limit: LimitError | None = field(default=None, compare=False)  # why something is missing
    complete: bool = True  # whether no other cell follows from the clues and the total

    @cached_property
    def wrong_flags(self) -> frozenset[Cell]:
        """The flags on safe cells."""
        return self.safe.intersection(cells_where(self.position.cells == FLAG))

    def risks(self, otherwise: float = np.nan) -> NDArray[np.float64]:
        """Each cell's chance of a mine as far as that is known, and `otherwise` where it is not."""
        risks = np.full(self.position.cells.shape, otherwise)
        for risk, cells in enumerate((self.safe, self.certain_mines)):
            for cell in cells:
                risks[cell] = risk
        return risks

    def check_complete(self) -> None:
        """Raise the error that cut the proof short, if any did."""
        if self.limit and not self.complete:
            raise self.limit

    def safe_to_play(self) -> list[Cell]:
        """The safe cells in row order. Raises at a limit, rather than say that there are none."""
        if not self.safe:
            self.check_complete()
        return sorted(self.safe)

    def __repr__(self) -> str:
        mines = counted(len(self.certain_mines), "certain mine")
        return f"<Proven: {len(self.safe)} safe, {mines}{'' if self.complete else ', incomplete'}>"


@dataclass(frozen=True, repr=False)
class Analysis(Proven):
    """What `analyze` found. It has probabilities if there was a mine total or a density."""

    chances: Chances[Cell] | None = None
    statistics: Statistics | None = field(default=None, compare=False)  # None at a limit

    @classmethod
    def from_chances(
        cls, position: Position, chances: Chances[Cell], statistics: Statistics
    ) -> "Analysis":
        if position.cropped or (chances.other_cells and chances.other in (SAFE, MINE)):
            # Leave out the cells beyond a crop, and name the free cells if they are proven.
            shown = cells_where(position.cells < 0)
            chances = replace(chances, entries={cell: chances.entry(cell) for cell in shown})
        safe, mines = chances.safe, chances.certain_mines
        weighed = chances if chances.has_probabilities else None
        return cls(position, safe, mines, chances=weighed, statistics=statistics)

    @property
    def has_probabilities(self) -> bool:
        return self.chances is not None

    @property
    def layouts(self) -> int | None:
        """Their exact number, or None without a mine total."""
        return self.chances.layouts if self.chances else None

    @property
    def density(self) -> Fraction | None:
        return self.chances.density if self.chances else None

    @property
    def probabilities(self) -> NDArray[np.float64]:
        """Each cell's chance of a mine, NaN on open cells. Only a proven cell is 0 or 1."""
        return self._rounded.copy()

    def risks(self, otherwise: float = np.nan) -> NDArray[np.float64]:
        return self.probabilities if self.has_probabilities else super().risks(otherwise)

    def probability(self, cell: Cell) -> Fraction:
        """The exact chance that `cell` is a mine."""
        chances = self._required_chances()
        cell = check_cell(cell, self.position.width, self.position.height)
        if self.position.cells[cell] >= 0:
            raise InputError(f"cell {cell_name(cell)} is open, so it has no probability")
        return chances.fraction(chances.entry(cell))

    def first_difference(self, other: "Analysis") -> Cell | None:
        """The first cell on which another analysis of the same position differs at all."""
        if not (self.chances and other.chances):
            differing = (self.safe ^ other.safe) | (self.certain_mines ^ other.certain_mines)
            return min(differing, default=None)
        return self.chances.first_difference(other.chances, cells_where(self.position.cells < 0))

    @cached_property
    def _rounded(self) -> NDArray[np.float64]:
        chances, cells = self._required_chances(), self.position.cells
        table = [ratio.rounded() for ratio in chances.table]
        rounded = np.where(cells < 0, table[chances.other], np.nan)
        grid: Any = rounded.data  # single cells are set more quickly through a memoryview
        for cell, entry in chances.entries.items():
            grid[cell] = table[entry]
        return rounded

    def _required_chances(self) -> Chances[Cell]:
        if self.chances is None:
            needed = "a density" if self.position.cropped else "the mine total or a density"
            raise InputError(f"a probability needs {needed}, and this position has none")
        return self.chances

    def __repr__(self) -> str:
        return grid_repr(*self._title_and_rows())

    def _repr_svg_(self) -> str:
        def risk(cell: Cell) -> str:
            percent = round(100 * self._rounded[cell])
            return {0: "<1", 100: ">99"}.get(percent, str(percent))

        title, rows = self._title_and_rows()
        if self.has_probabilities:
            return grid_svg(f"{title}, risks in %", rows, self.position.grid, risk)
        return grid_svg(title, rows, self.position.grid)

    def _title_and_rows(self) -> tuple[str, list[str]]:
        """The title leaves out the count, which may be longer than Python agrees to print."""
        position, mines = self.position, counted(len(self.certain_mines), "certain mine")
        masks = {"S": self.risks() == 0, "M": self.risks() == 1}
        title = f"Analysis of {position.width}x{position.height}: {len(self.safe)} safe (S)"
        return f"{title}, {mines} (M)", marked(position.rows(), masks)
