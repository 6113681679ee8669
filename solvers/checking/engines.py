"""The backends and the compiled counter, as things to run side by side and to time."""

import os
import sys
import time
from collections.abc import Iterable
from importlib import import_module

from mines.game import HIDDEN, Position
from mines.solvers.backends import BACKENDS, is_installed, load_backend, unknown_backend

COMPILED = "compiled"
ENGINES = (*BACKENDS, COMPILED)
SMALL_POSITION = Position([[1, HIDDEN], [HIDDEN, HIDDEN]], 1)  # to warm an engine up on


def chosen_engines(names: Iterable[str] | None) -> list[str]:
    """The engines named, each once; or all that are installed."""
    if not names:
        return [name for name in ENGINES if is_installed(name)]
    chosen = list(dict.fromkeys([names] if isinstance(names, str) else names))
    for name in chosen:
        if ":" in name:
            load_backend(name)
        elif name not in ENGINES:
            raise unknown_backend(name, ENGINES)
    return chosen


def import_engine(name: str) -> None:
    if name == COMPILED:
        import_module("mines.solvers.compiled.counting")
    else:
        load_backend(name)


def cpu_seconds() -> float:
    """A clock of CPU time that includes finished child processes, such as Ganak's."""
    if sys.platform == "win32":  # whose CPU clock ticks every 16 ms, too slowly to time a position
        return time.perf_counter()
    times = os.times()
    return time.process_time() + times.children_user + times.children_system
