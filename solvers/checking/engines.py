"""The backends and the compiled counter, as things to run side by side and to time."""

from collections.abc import Iterable
from importlib import import_module

from mines.game import HIDDEN, Position
from mines.solvers.backends import BACKENDS, is_installed, kind_of, load_backend, unknown_backend

COMPILED = "compiled"
ENGINES = (*BACKENDS, COMPILED)
SMALL_POSITION = Position([[1, HIDDEN], [HIDDEN, HIDDEN]], 1)  # to warm an engine up on


def chosen_engines(names: Iterable[str] | None) -> list[str]:
    """The engines named, each once; or all that are installed."""
    if not names:
        return [name for name in ENGINES if is_installed(name)]
    chosen = list(dict.fromkeys([names] if isinstance(names, str) else names))
    for name in chosen:
        if ":" in name or kind_of(name) in BACKENDS:
            load_backend(name)
        elif name != COMPILED:
            raise unknown_backend(name, ENGINES)
    return chosen


def import_engine(name: str) -> None:
    if name == COMPILED:
        import_module("mines.solvers.compiled.counting")
    else:
        load_backend(name)
