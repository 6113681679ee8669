"""The engines that count a component. Each has its own method, so that they check one another.

A new backend is a module with a `count` function, and a line in `BACKENDS`. It may list
keyword arguments of that function in `OPTIONS`. A user's own backend is any object with such a
function, and needs no line.
"""

from collections.abc import Iterator, Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import Protocol, TypeAlias, cast

from mines.game import InputError, MinesError
from mines.game.errors import check_choice, missing_extra
from mines.solvers.backends.built_in import BuiltInBackend
from mines.solvers.backends.enumerating import enumerator
from mines.solvers.backends.outside import OutsideBackend, backend_name
from mines.solvers.backends.protocol import Clue, Component, Count, LoadedBackend, Tally
from mines.solvers.limits import Deadline

__all__ = [
    "Backend",
    "Clue",
    "Component",
    "Count",
    "Deadline",
    "Tally",
    "check_backend",
    "enumerator",
]

BACKENDS = {
    "sweep": ".sweep",
    "dfs": ".dfs",
    "cpsat": ".cpsat",
    "pysat": ".pysat",
    "ganak": ".ganak",
}
NAME_YOUR_OWN = "name your own as package.module:object"
PROVERS = ("pysat", "cpsat")  # the backends that can also prove without counting
SEARCHERS = ("dfs", "pysat", "cpsat")  # those that report their decisions and conflicts
# The packages that may be absent: Ganak's comes with an extra, and neither runs in a browser.
_PACKAGES = {"ganak": "pyganak", "cpsat": "ortools"}


class Backend(Protocol):
    def count(self, component: Component, deadline: Deadline) -> Tally:
        """The whole tally, which is empty if there is no solution; or else a LimitError."""


BackendChoice: TypeAlias = str | Backend  # a name with its options, module:object, or the object


class Prover(Protocol):
    def examples(
        self, component: Component, claims: Mapping[int, int], deadline: Deadline
    ) -> Iterator[list[int]]:
        """The mines in each group: of any solution, and then of more until none breaks a claim.

        A claim is that a group is empty or is full. The caller takes out each that is broken.
        """


def kind_of(name: str) -> str:
    """A backend's name without its options: dfs, for `dfs,order=row`."""
    return name.partition(",")[0].strip()


def is_installed(name: str) -> bool:
    return kind_of(name) not in _PACKAGES or find_spec(_PACKAGES[kind_of(name)]) is not None


def load_backend(name: BackendChoice) -> LoadedBackend:
    """Import a backend on first use, so that nobody waits for a solver they did not ask for."""
    if not isinstance(name, str) or ":" in kind_of(name):
        return OutsideBackend(name)
    kind = check_choice("backend", kind_of(name), BACKENDS, NAME_YOUR_OWN)
    if not is_installed(kind):
        raise missing_extra(f"the {kind} backend", kind)
    return BuiltInBackend(name, import_module(BACKENDS[kind], __name__))


def check_backend(backend: BackendChoice) -> None:
    """Test a backend against brute force. Raises MinesError, with the smallest case that fails.

    >>> check_backend("dfs")
    """
    from mines.solvers.backends.conformance import first_failure

    if failure := first_failure(load_backend(backend).count):
        raise MinesError(f"the backend {backend_name(backend)} {failure}")


def can_prove(backend: BackendChoice) -> bool:
    return isinstance(backend, str) and kind_of(backend) in PROVERS


def prover_for(backend: BackendChoice) -> str:
    """The engine that proves for a backend: itself, if it can."""
    return str(backend) if can_prove(backend) else PROVERS[0]


def load_prover(name: str) -> Prover:
    if not can_prove(name):
        raise InputError(f"{name!r} is no backend that proves; choose from {', '.join(PROVERS)}")
    return cast(Prover, load_backend(name))
