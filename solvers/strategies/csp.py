"""Chris Studholme's strategy, from "Minesweeper as a Constraint Satisfaction Problem" (2000).

Simplify the equations, count the solutions of each component, and play every safe move. With
none left, take a *crapshoot* if there is one: a component about which no more can be learned.
Otherwise open the index that is a mine in the fewest solutions, unless the *far* indices, which
touch no clue, look safer.

All solutions weigh the same, whatever their mine count. That is his approximation, and the main
thing that sets this strategy apart from `safest`.
"""

from random import Random
from typing import NamedTuple, TypeAlias

from mines.game import Constraint, Position
from mines.game.grid import TORUS
from mines.solvers.backends.protocol import Tally
from mines.solvers.exact.count import tally_of_whole
from mines.solvers.exact.reduce import split
from mines.solvers.limits import Deadline
from mines.solvers.strategies.classic import ClassicPlayer
from mines.solvers.strategies.player import CountSettings

LEAST_FAR_RISK = 0.01

_Equations: TypeAlias = frozenset[tuple[frozenset[int], int]]


class _Tallied(NamedTuple):
    groups: list[list[int]]  # the indices of each group of the tally
    tally: Tally

    def mined(self) -> list[int]:
        """For each group, its mines summed over all solutions."""
        by_mine_count = [count.mines for count in self.tally.values()]
        return [sum(amounts) for amounts in zip(*by_mine_count, strict=True)]

    def solutions(self) -> int:
        return sum(count.solutions for count in self.tally.values())

    def safest(self) -> tuple[float, int]:
        """The least share of solutions in which a cell is a mine, and the first such cell."""
        solutions = self.solutions()
        return min(
            (mined / (solutions * len(group)), min(group))
            for group, mined in zip(self.groups, self.mined(), strict=True)
        )


class Player(ClassicPlayer):
    def __init__(self, position: Position, random: Random, counting: CountSettings) -> None:
        super().__init__(position, random, counting)
        self._counted: dict[_Equations, _Tallied] = {}  # most components outlast a move
        self._components: list[_Tallied] = []
        self._is_endless = position.grid == TORUS  # which has no corners or edges to prefer

    def deduce(self) -> None:
        while True:
            self._simplify()
            if self.notes.safe:
                return
            self._count()
            self._discard_totals_that_cannot_fit()
            if not self._mark_certain():
                return

    def guess(self) -> int:
        notes = self.notes
        far_risk = self._far_risk()
        if len(notes.unknown) == notes.width * notes.height:
            return notes.index((0, 0))
        for component in self._components:
            if self._is_crapshoot(component):
                return component.safest()[1]
        if self._components:
            risk, index = min(component.safest() for component in self._components)
            if risk <= far_risk:
                return index
        return self.random.choice(self._best_far_indices())

    def _simplify(self) -> None:
        """Apply the one-clue rules, and take each equation out of those that contain it."""
        notes = self.notes
        notes.apply_one_clue_rule()
        while notes.to_compare and not notes.safe:
            equation = notes.to_compare.popitem()[0]
            for other in notes.overlapping(equation):
                if equation.indices <= other.indices:
                    notes.subtract(other, equation)
                elif other.indices < equation.indices:
                    notes.subtract(equation, other)
            notes.apply_one_clue_rule()

    def _count(self) -> None:
        deadline = Deadline(self.counting.timeout)
        self._counted = {
            equations: self._counted.get(equations) or self._count_one(equations, deadline)
            for equations in self._split()
        }
        self._components = list(self._counted.values())

    def _split(self) -> list[_Equations]:
        """The sets of equations that share no cell with each other."""
        on_index = self.notes.equations_on
        equations = list(dict.fromkeys(e for index in sorted(on_index) for e in on_index[index]))
        return [
            frozenset((frozenset(e.indices), e.mine_count) for e in part)
            for part in split(equations, lambda equation: equation.indices)
        ]

    def _count_one(self, equations: _Equations, deadline: Deadline) -> _Tallied:
        notes, counting = self.notes, self.counting
        constraints = [
            Constraint(notes.cell(min(indices)), tuple(map(notes.cell, indices)), mine_count)
            for indices, mine_count in equations
        ]
        component, tally = tally_of_whole(constraints, counting.backend, deadline, counting.reduce)
        return _Tallied([list(map(notes.index, group)) for group in component.groups], tally)

    def _discard_totals_that_cannot_fit(self) -> None:
        mines_left = self.notes.mines_left
        if mines_left is None:
            return
        least = sum(min(component.tally) for component in self._components)
        most = sum(max(component.tally) for component in self._components) + self._far_count()
        for number, (groups, tally) in enumerate(self._components):
            least -= min(tally)
            most -= max(tally)
            fitting = {k: count for k, count in tally.items() if least <= mines_left - k <= most}
            self._components[number] = _Tallied(groups, fitting)
            least += min(fitting)
            most += max(fitting)

    def _mark_certain(self) -> bool:
        """Mark the cells on which all solutions agree. Returns whether there were any."""
        safe: set[int] = set()
        mines: set[int] = set()
        if sum(min(component.tally) for component in self._components) == self.notes.mines_left:
            safe = self._far_indices()
        for component in self._components:
            solutions = component.solutions()
            for group, mined in zip(component.groups, component.mined(), strict=True):
                if mined == 0:
                    safe.update(group)
                elif mined == solutions * len(group):
                    mines.update(group)
        self.notes.mark_mines(mines)
        self.notes.mark_safe(safe)
        return bool(safe or mines)

    def _is_crapshoot(self, component: _Tallied) -> bool:
        """Whether neither the mine total nor any other click can tell more about it."""
        if len(component.tally) > 1:
            return False
        indices = {index for group in component.groups for index in group}
        around = {near for index in indices for near in self.notes.around(index)}
        return self.notes.unknown.isdisjoint(around - indices)

    def _far_count(self) -> int:
        return len(self.notes.unknown) - len(self.notes.equations_on)

    def _far_indices(self) -> set[int]:
        return self.notes.unknown.difference(self.notes.equations_on)

    def _far_risk(self) -> float:
        mines_left = self.mines_left_for_guess()
        if not self._far_count():
            return 1
        expected = sum(sum(c.mined()) / c.solutions() for c in self._components)
        return max((mines_left - expected) / self._far_count(), LEAST_FAR_RISK)

    def _best_far_indices(self) -> list[int]:
        """The corners; failing those the edges; failing those, the nearest to the frontier."""
        notes = self.notes
        far = sorted(self._far_indices())
        rows, cols = (0, notes.height - 1), (0, notes.width - 1)
        ranks = [(row in rows) + (col in cols) for row, col in map(notes.cell, far)]
        if self._is_endless or not any(ranks):
            ranks = [
                sum(near in notes.equations_on for near in notes.around(index)) for index in far
            ]
        best = max(ranks)
        return [index for index, rank in zip(far, ranks, strict=True) if rank == best]
