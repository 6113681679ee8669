"""Constraints as clauses, and a way to run a PySAT solver that can be stopped."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, combinations, count, pairwise
from math import comb
from typing import Any

from mines.game import Constraint
from mines.game.grid import Cell
from mines.solvers.limits import Deadline

_MOST_SUBSETS = 250
_CONFLICTS_AT_A_TIME = 1000
_PROPAGATIONS_AT_A_TIME = 1_500_000  # enough to give each cell of the largest board a value


def cell_variables(sizes: Sequence[int]) -> list[range]:
    """For groups of these sizes, a variable for each cell, numbered from 1."""
    return [range(start, stop) for start, stop in pairwise(accumulate(sizes, initial=1))]


def exactly(
    variables: Sequence[int], mines: int, fresh: Iterator[int] | None = None
) -> Iterator[list[int]]:
    """Clauses that say that `mines` of `variables` are true. An impossible count gives [].

    They rule out each wrong subset, which for up to 8 cells takes at most 112 clauses. Where that
    would take far more, they use `fresh` variables. The cells determine those, so that the number
    of models is the same.
    """
    size = len(variables)
    if not 0 <= mines <= size:
        yield []
    elif fresh and comb(size, mines + 1) + comb(size, size - mines + 1) > _MOST_SUBSETS:
        if 2 * mines > size:
            variables, mines = [-variable for variable in variables], size - mines
        yield from _sequential_counter(variables, mines, fresh)
    else:
        for too_many in combinations(variables, mines + 1):
            yield [-variable for variable in too_many]
        for too_few in combinations(variables, size - mines + 1):
            yield list(too_few)


def _sequential_counter(
    literals: Sequence[int], mines: int, fresh: Iterator[int]
) -> Iterator[list[int]]:
    """Sinz's encoding, with each implication both ways. Those of PySAT leave variables free."""
    true = next(fresh)
    yield [true]
    at_least = [true] + [-true] * (mines + 1)  # for each number: so many of the literals so far
    for literal in literals:
        after = [true]
        for fewer, enough in pairwise(at_least):
            after.append(now := next(fresh))
            yield from ([-enough, now], [-fewer, -literal, now])
            yield from ([-now, enough, fewer], [-now, enough, literal])
        at_least = after
    yield from ([at_least[mines]], [-at_least[mines + 1]])


def is_satisfiable(solver: Any, deadline: Deadline, assumptions: Sequence[int] = ()) -> bool:
    """Solve in short spells, between which the deadline and Ctrl-C are seen.

    `expect_interrupt` keeps PySAT from installing its own handler for Ctrl-C.
    """
    while True:
        deadline.check()
        solver.conf_budget(_CONFLICTS_AT_A_TIME)
        solver.prop_budget(_PROPAGATIONS_AT_A_TIME)
        answer: bool | None = solver.solve_limited(assumptions, expect_interrupt=True)
        if answer is not None:
            return answer


class SwitchedClues:
    """A formula in which a clue holds only in the questions that name it."""

    def __init__(self, deadline: Deadline) -> None:
        from pysat.solvers import Solver

        self._solver, self._deadline = Solver(name="minisat22"), deadline
        self._fresh = count(1)
        self._variables: dict[Cell, int] = defaultdict(self._fresh.__next__)
        self._switches: dict[Constraint, int] = {}

    def close(self) -> None:
        self._solver.delete()

    def can_meet(self, clues: Iterable[Constraint], *literals: int) -> bool:
        return is_satisfiable(self._solver, self._deadline, [*literals, *map(self._switch, clues)])

    def forces(self, clues: Iterable[Constraint], cell: Cell, mine: bool) -> bool:
        """Whether `clues` leave the cell no other value."""
        return not self.can_meet(clues, -self._variables[cell] if mine else self._variables[cell])

    def blamed(self, clues: Iterable[Constraint]) -> list[Constraint]:
        """Those of `clues` that the last answer of no rests on."""
        core = set(self._solver.get_core())
        return [clue for clue in clues if self._switches[clue] in core]

    def _switch(self, clue: Constraint) -> int:
        if clue not in self._switches:
            self._deadline.check()
            switch = self._switches[clue] = next(self._fresh)
            variables = [self._variables[cell] for cell in clue.cells]
            for clause in exactly(variables, clue.mine_count, self._fresh):
                self._solver.add_clause([-switch, *clause])
        return self._switches[clue]
