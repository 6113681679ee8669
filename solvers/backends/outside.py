"""A user's own backend. Nothing is concluded from a tally of it that cannot be right."""

import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from math import comb
from operator import index
from typing import Any

from mines.game import InputError, LimitError
from mines.solvers.backends.protocol import Component, Count, Table
from mines.solvers.importing import describe_error, import_named
from mines.solvers.limits import Deadline, cpu_seconds


class FaultyBackendError(InputError):
    """A user's backend gave a wrong answer."""


class OutsideBackend:
    def __init__(self, backend: object) -> None:
        """From `package.module:object`, or from the object itself."""
        self.name = backend_name(backend)
        with redirect_stdout(sys.stderr):  # what a user's code prints is no part of a result
            found = import_named(backend, "backend") if isinstance(backend, str) else backend
        count = None if isinstance(found, str | list | tuple) else getattr(found, "count", None)
        if isinstance(found, type) or not callable(count):
            lack = "has no count method; for a function that yields solutions, use enumerator"
            if found is None or isinstance(found, type):
                lack = "does not exist" if found is None else "is a class; give an instance"
            raise InputError(f"the backend {self.name} {lack}")
        self._count = count

    def count(self, component: Component, deadline: Deadline) -> Table:
        try:
            with redirect_stdout(sys.stderr):
                answer = self._count(component, deadline)
        except (LimitError, MemoryError):
            raise
        except FaultyBackendError as error:
            raise FaultyBackendError(f"the backend {self.name} {error}") from None
        except (Exception, SystemExit) as error:
            raise InputError(f"the backend {self.name} raised {describe_error(error)}") from error
        deadline.check()  # one that stops when its time is up may return what it had so far
        try:
            return _checked(answer, component)
        except (TypeError, ValueError) as error:
            cause = f"the backend {self.name} gave a malformed tally: {error}"
            raise FaultyBackendError(cause) from None

    count_to_weigh = count

    def confirm(self, component: Component, tally: Any, deadline: Deadline) -> float:
        start = cpu_seconds()
        from mines.solvers.backends.confirming import first_fault  # which imports PySAT

        if fault := first_fault(component, tally, deadline):
            raise FaultyBackendError(f"the backend {self.name} {fault}")
        return cpu_seconds() - start


def backend_name(backend: object) -> str:
    if isinstance(backend, str):
        return backend
    return str(getattr(backend, "__name__", type(backend).__name__))


def _checked(answer: object, component: Component) -> Table:
    if not isinstance(answer, Mapping):
        raise TypeError(f"expected a dict from mine counts to Count, not {answer!r:.60}")
    tally = {}
    for mine_count, (solutions, mines) in answer.items():
        count = Count(index(solutions), list(map(index, mines)))
        if fault := _fault(index(mine_count), count, component):
            raise ValueError(f"for a mine count of {mine_count}, {fault}")
        if count.solutions:
            tally[index(mine_count)] = count
    return Table(tally)


def _fault(mine_count: int, count: Count, component: Component) -> str | None:
    """What rules this count out: each of its solutions has that many mines, and meets each clue."""
    (solutions, mines), sizes = count, component.sizes()
    if len(mines) != len(sizes):
        return f"it has the mines of {len(mines)} groups, not of {len(sizes)}"
    if mine_count < 0 or not 0 <= solutions <= comb(sum(sizes), mine_count):
        return f"{sum(sizes)} cells cannot have that many solutions"
    for group, (amount, size) in enumerate(zip(mines, sizes, strict=True)):
        if not 0 <= amount <= size * solutions or amount % size:
            return f"the mines of group {group} cannot be shared among its {size} cells"
    if sum(mines) != mine_count * solutions:
        return "the groups' mines do not add up to the mine count times the solutions"
    for clue in component.clues:
        if sum(mines[group] for group in clue.groups) != clue.mine_count * solutions:
            return f"its solutions do not all meet {clue}"
    return None
