"""A backend from a function that just yields the solutions, as a first backtracker does."""

import ctypes
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, pairwise, product
from typing import TypeAlias

import numpy as np

from mines.game.wording import cell_names
from mines.solvers.backends.outside import FaultyBackendError, backend_name
from mines.solvers.backends.protocol import Component, Count, Tally, tally_of
from mines.solvers.limits import Deadline, check_memory

_Constraints: TypeAlias = list[tuple[list[int], int]]
_Solutions: TypeAlias = Callable[[int, _Constraints], Iterable[Sequence[int]]]

_SEEN_BYTES = 100  # for each solution that is remembered, besides its values


def enumerator(solutions: _Solutions) -> "Enumerator":
    """A backend from `solutions(variables, constraints)`, which yields each solution once.

    A constraint is a list of variables, numbered from 0, and their sum. A solution is a list with
    a 0 or a 1 for every variable.
    """
    return Enumerator(solutions)


class Enumerator:
    def __init__(self, solutions: _Solutions) -> None:
        self._solutions, self.__name__ = solutions, backend_name(solutions)

    def count(self, component: Component, deadline: Deadline) -> Tally:
        """The function knows nothing of groups, so it gets a variable for each cell."""
        groups = [range(*ends) for ends in pairwise(accumulate(component.sizes(), initial=0))]
        cells = [cell for group in component.groups for cell in group]
        sums = [([v for g in own for v in groups[g]], need) for own, need in component.clues]
        with _interrupting_at(deadline):
            ungrouped = Component(tuple((cell,) for cell in cells), ())
            tally = tally_of(ungrouped, self._checked_solutions(len(cells), sums))
        for (_, mines), group in product(tally.values(), groups):
            if len({mines[v] for v in group}) > 1:
                alike = cell_names([cells[v] for v in group], len(group))
                raise FaultyBackendError(
                    f"misses solutions: {alike} are in the same constraints, "
                    "but it does not make them mines equally often"
                )
        return {
            mine_count: Count(solutions, [mines[group.start] * len(group) for group in groups])
            for mine_count, (solutions, mines) in tally.items()
        }

    def _checked_solutions(self, variables: int, sums: _Constraints) -> Iterator[bytes]:
        seen: set[bytes] = set()
        # The function gets a copy of the constraints, which it is free to change.
        for found in self._solutions(variables, [(list(own), need) for own, need in sums]):
            values = list(found) if isinstance(found, Sequence | np.ndarray) else []
            if len(values) != variables or not all(value in (0, 1) for value in values):
                fault = f"is not a list of {variables} values, each 0 or 1"
            elif broken := [(own, n) for own, n in sums if sum([values[v] for v in own]) != n]:
                fault = f"breaks the constraint {broken[0]}"
            elif (packed := bytes(map(int, values))) in seen:
                fault = "it had yielded before"
            else:
                seen.add(packed)
                check_memory(len(seen) * (variables + _SEEN_BYTES), "there are too many solutions")
                yield packed
                continue
            raise FaultyBackendError(f"yielded {found!r:.200}, which {fault}")


class _TimeIsUp(BaseException):
    """Not an Exception, so that an `except Exception` in the user's function lets it through."""


@contextmanager
def _interrupting_at(deadline: Deadline) -> Iterator[None]:
    """Raise in this thread when the time is up, since the function never looks at a clock."""
    thread, error = ctypes.c_ulong(threading.get_ident()), ctypes.py_object(_TimeIsUp)
    seconds = min(deadline.seconds_left(), threading.TIMEOUT_MAX)
    timer = threading.Timer(seconds, ctypes.pythonapi.PyThreadState_SetAsyncExc, (thread, error))
    try:
        try:
            timer.start()
            yield
        finally:
            timer.cancel()
            timer.join()
    except _TimeIsUp:
        raise deadline.error() from None
