"""The engines that count a component. Each has its own method, and none calls another.

A new backend is a module with a `count` function, and a line in `BACKENDS`.
"""

from collections.abc import Iterator, Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import Protocol, cast

from mines.game import InputError
from mines.game.errors import missing_extra
from mines.solvers.backends.protocol import Component, Tally
from mines.solvers.limits import Deadline

BACKENDS = {
    "sweep": ".sweep",
    "dfs": ".dfs",
    "cpsat": ".cpsat",
    "pysat": ".pysat",
    "ganak": ".ganak",
}
PROVERS = ("pysat", "cpsat")  # the backends that can also prove without counting
_EXTRAS = {"ganak": "pyganak"}  # the backends that come with an extra, and the package of each


class Backend(Protocol):
    def count(self, component: Component, deadline: Deadline) -> Tally:
        """The whole tally, which is empty if there is no solution; or else a LimitError."""


class Prover(Protocol):
    def examples(
        self, component: Component, claims: Mapping[int, int], deadline: Deadline
    ) -> Iterator[list[int]]:
        """The mines in each group: of any solution, and then of more until none breaks a claim.

        A claim is that a group is empty or is full. The caller takes out each that is broken.
        """


def is_installed(name: str) -> bool:
    return name not in _EXTRAS or find_spec(_EXTRAS[name]) is not None


def load_backend(name: str) -> Backend:
    """Import a backend on first use, so that nobody waits for a solver they did not ask for."""
    if name not in BACKENDS:
        raise InputError(f"unknown backend {name!r}; choose from {', '.join(BACKENDS)}")
    if not is_installed(name):
        raise missing_extra(f"the {name} backend", name)
    backend: Backend = import_module(BACKENDS[name], __name__)
    return backend


def prover_for(backend: str) -> str:
    """The engine that proves for a backend: itself, if it can."""
    return backend if backend in PROVERS else PROVERS[0]


def load_prover(name: str) -> Prover:
    if name not in PROVERS:
        raise InputError(f"{name!r} is no backend that proves; choose from {', '.join(PROVERS)}")
    return cast(Prover, load_backend(name))
