"""The engines that count a component. Each has its own method, and none calls another.

A new backend is a module with a `count` function, and a line in `BACKENDS`. A user's own is any
object with such a function, and needs no line.
"""

from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import Protocol, TypeAlias, cast

from mines.game import InputError, MinesError
from mines.game.errors import missing_extra
from mines.solvers.backends.outside import OutsideBackend, backend_name
from mines.solvers.backends.protocol import (
    Clue,
    Component,
    Count,
    LoadedBackend,
    Table,
    Tally,
    Weighable,
)
from mines.solvers.limits import Deadline

__all__ = ["Backend", "Clue", "Component", "Count", "Deadline", "Tally", "check_backend"]

BACKENDS = {
    "sweep": ".sweep",
    "dfs": ".dfs",
    "cpsat": ".cpsat",
    "pysat": ".pysat",
    "ganak": ".ganak",
}
PROVERS = ("pysat", "cpsat")  # the backends that can also prove without counting
# The packages that may be absent: Ganak's comes with an extra, and neither runs in a browser.
_PACKAGES = {"ganak": "pyganak", "cpsat": "ortools"}


class Backend(Protocol):
    def count(self, component: Component, deadline: Deadline) -> Tally:
        """The whole tally, which is empty if there is no solution; or else a LimitError."""


BackendChoice: TypeAlias = str | Backend  # a built-in name, package.module:object, or the object


class Prover(Protocol):
    def examples(
        self, component: Component, claims: Mapping[int, int], deadline: Deadline
    ) -> Iterator[list[int]]:
        """The mines in each group: of any solution, and then of more until none breaks a claim.

        A claim is that a group is empty or is full. The caller takes out each that is broken.
        """


class BuiltInBackend:
    def __init__(self, name: str) -> None:
        self.name = name
        self._module = import_module(BACKENDS[name], __name__)

    def count(self, component: Component, deadline: Deadline) -> Table:
        return Table(self._module.count(component, deadline))

    def count_to_weigh(self, component: Component, deadline: Deadline) -> Weighable:
        count = getattr(self._module, "count_to_weigh", self.count)
        return count(component, deadline)

    def examples(
        self, component: Component, claims: Mapping[int, int], deadline: Deadline
    ) -> Iterator[list[int]]:
        return cast(Prover, self._module).examples(component, claims, deadline)


def is_installed(name: str) -> bool:
    return name not in _PACKAGES or find_spec(_PACKAGES[name]) is not None


def load_backend(name: BackendChoice) -> LoadedBackend:
    """Import a backend on first use, so that nobody waits for a solver they did not ask for."""
    if not isinstance(name, str) or ":" in name:
        return OutsideBackend(name)
    if name not in BACKENDS:
        raise unknown_backend(name, BACKENDS)
    if not is_installed(name):
        raise missing_extra(f"the {name} backend", name)
    return BuiltInBackend(name)


def unknown_backend(name: str, choices: Iterable[str]) -> InputError:
    return InputError(
        f"unknown backend {name!r}; choose from {', '.join(choices)}, "
        "or name your own as package.module:object"
    )


def check_backend(backend: BackendChoice) -> None:
    """Test a backend against brute force. Raises MinesError, with the smallest case that fails.

    >>> check_backend("dfs")
    """
    from mines.solvers.backends.conformance import first_failure

    if failure := first_failure(load_backend(backend).count):
        raise MinesError(f"the backend {backend_name(backend)} {failure}")


def can_prove(backend: BackendChoice) -> bool:
    return backend in PROVERS


def prover_for(backend: BackendChoice) -> str:
    """The engine that proves for a backend: itself, if it can."""
    return str(backend) if can_prove(backend) else PROVERS[0]


def load_prover(name: str) -> Prover:
    if name not in PROVERS:
        raise InputError(f"{name!r} is no backend that proves; choose from {', '.join(PROVERS)}")
    return cast(Prover, load_backend(name))
