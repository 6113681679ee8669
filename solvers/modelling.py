"""A position as a constraint problem, for those who want to see how it is solved."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import islice
from math import comb, inf
from typing import NamedTuple

import numpy as np

from mines.game import FLAG, HIDDEN, Constraint, Position, frontier
from mines.game.grid import Cell, cells_where
from mines.game.json_shape import JsonShape
from mines.solvers.backends import dfs, load_backend
from mines.solvers.backends.protocol import Component
from mines.solvers.backends.trace import Trace
from mines.solvers.exact.reduce import Reduction, contradiction, reduce_constraints
from mines.solvers.limits import Deadline


class RowSums(NamedTuple):
    """The rows of the solution matrix that have one number of mines."""

    mine_count: int
    solutions: int
    column_sums: list[int]
    weight: int | None  # the ways to put the other mines off the frontier; None without a total


@dataclass(frozen=True)
class Model(JsonShape):
    position: Position
    trust_flags: bool
    reduce: bool = True
    deadline: Deadline = field(default_factory=lambda: Deadline(inf))
    JSON_KEYS = "variables constraints settled_safe settled_mines"

    @cached_property
    def constraints(self) -> list[Constraint]:
        return frontier(self.position, self.trust_flags)

    @cached_property
    def variables(self) -> list[Cell]:
        """The cells that some clue counts, in row order."""
        return sorted({cell for constraint in self.constraints for cell in constraint.cells})

    @cached_property
    def reduction(self) -> Reduction:
        return reduce_constraints(self.constraints, self.reduce, self.deadline)

    @property
    def settled_safe(self) -> list[Cell]:
        return sorted(cell for cell, is_mine in self.reduction.settled.items() if not is_mine)

    @property
    def settled_mines(self) -> list[Cell]:
        return sorted(cell for cell, is_mine in self.reduction.settled.items() if is_mine)

    @cached_property
    def unknown_cells(self) -> list[Cell]:
        cells = self.position.cells
        return cells_where(cells == HIDDEN if self.trust_flags else cells < 0)

    @property
    def other_cells(self) -> int:
        """The unopened cells off the frontier. A crop has no such number."""
        return len(self.unknown_cells) - len(self.variables)

    @property
    def mines_to_place(self) -> int | None:
        flags = int(np.count_nonzero(self.position.cells == FLAG)) if self.trust_flags else 0
        return None if self.position.mine_count is None else self.position.mine_count - flags

    def rows(self, most: int) -> list[list[int]]:
        """The first rows of the solution matrix: a column for each variable, and 1 for a mine."""
        search = dfs.Search(dfs.unreduced_component(self.constraints))
        return [list(values) for values in islice(dfs.assignments(search, self.deadline), most)]

    @cached_property
    def row_sums(self) -> list[RowSums]:
        """The sums of the whole matrix, which may be too long to list, from the tallies."""
        settled, components = reduce_constraints(self.constraints, True, self.deadline)
        column = {cell: index for index, cell in enumerate(self.variables, 1)}
        # For each number of mines: the solutions, and then the sum of each column.
        start = np.zeros(1 + len(column), object)
        start[[0, *(column[cell] for cell, is_mine in settled.items() if is_mine)]] = 1
        sums = {sum(settled.values()): start}
        for component in components:
            if not (tally := load_backend("sweep").count(component, self.deadline)):
                raise contradiction(component.groups[0][0])
            before, sums = sums, {}
            for added, (solutions, mines) in tally.items():
                own = np.zeros_like(start)
                for group, amount in zip(component.groups, mines, strict=True):
                    own[[column[cell] for cell in group]] = amount // len(group)
                for placed, old in before.items():
                    self.deadline.check()
                    joined = old * solutions + own * old[0]
                    sums[placed + added] = sums.get(placed + added, 0) + joined
        return [RowSums(k, sums[k][0], list(sums[k][1:]), self._weight(k)) for k in sorted(sums)]

    @property
    def layouts(self) -> int:
        return sum((rows.weight or 0) * rows.solutions for rows in self.row_sums)

    def weighted_sums(self) -> list[int]:
        """For each variable, the layouts in which it is a mine."""
        weighted = [[(s.weight or 0) * amount for amount in s.column_sums] for s in self.row_sums]
        return [sum(amounts) for amounts in zip(*weighted, strict=True)]

    def other_probability(self) -> Fraction:
        left = self.mines_to_place or 0
        mines = sum((s.weight or 0) * s.solutions * (left - s.mine_count) for s in self.row_sums)
        return Fraction(mines, self.layouts * self.other_cells)

    def trace(self, most_steps: int) -> Trace:
        """Count each component as the `dfs` backend does, and note what it does."""
        trace = Trace(most_steps)
        for component in self.reduction.components:
            trace.follow(component, self.sources(component), self.deadline)
        return trace

    def sources(self, component: Component) -> list[Cell]:
        """For each clue of a component, an open cell that says it."""
        return [
            self._clues[frozenset(c for g in groups for c in component.groups[g]), mine_count]
            for groups, mine_count in component.clues
        ]

    @cached_property
    def _clues(self) -> dict[tuple[frozenset[Cell], int], Cell]:
        settled = self.reduction.settled
        clues: dict[tuple[frozenset[Cell], int], Cell] = {}
        for clue, cells, need in self.constraints:
            still_needed = need - sum(settled.get(cell, 0) for cell in cells)
            clues.setdefault((frozenset(cells).difference(settled), still_needed), clue)
        return clues

    def _weight(self, placed: int) -> int | None:
        if self.mines_to_place is None:
            return None
        left = self.mines_to_place - placed
        return comb(self.other_cells, left) if left >= 0 else 0
