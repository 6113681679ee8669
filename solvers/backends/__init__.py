"""The engines that count a component. Each has its own method, and none calls another.

A new backend is a module with a `count` function, and a line in `BACKENDS`.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import Protocol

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
_EXTRAS = {"ganak": "pyganak"}  # the backends that come with an extra, and the package of each


class Backend(Protocol):
    def count(self, component: Component, deadline: Deadline) -> Tally:
        """The whole tally, which is empty if there is no solution; or else a LimitError."""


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
