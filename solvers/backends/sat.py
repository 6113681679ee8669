"""Constraints as clauses, and a way to run a PySAT solver that can be stopped."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, pairwise
from typing import Any

from mines.solvers.limits import Deadline

_CONFLICTS_AT_A_TIME = 1000
_PROPAGATIONS_AT_A_TIME = 1_500_000  # enough to give each cell of the largest board a value


def cell_variables(sizes: Sequence[int]) -> list[range]:
    """For groups of these sizes, a variable for each cell, numbered from 1."""
    return [range(start, stop) for start, stop in pairwise(accumulate(sizes, initial=1))]


def exactly(variables: Sequence[int], count: int) -> Iterator[list[int]]:
    """Clauses that say that `count` of `variables` are true, with no auxiliary variables.

    A clue has at most 8 cells, so this is at most 112 clauses. An impossible count gives the
    empty clause.
    """
    if not 0 <= count <= len(variables):
        yield []
        return
    for too_many in combinations(variables, count + 1):
        yield [-variable for variable in too_many]
    for too_few in combinations(variables, len(variables) - count + 1):
        yield list(too_few)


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
