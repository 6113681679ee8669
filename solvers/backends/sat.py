"""What the users of SAT solvers share: constraints as clauses, and solving with a deadline."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, pairwise
from math import comb
from typing import Any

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
