"""How kernels are compiled: `@entry` for those that Python calls, `@kernel` for the rest."""

import functools
import hashlib
import logging
import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, get_type_hints

import numba
from numba.core import codegen, compiler, event

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no reference counts (`_nrt`); nor do they raise.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_SCALARS = {int: numba.int64, float: numba.float64, bool: numba.boolean}
_log = logging.getLogger(__name__)


class _Unfinished(codegen.JITCodeLibrary):  # type: ignore[misc]
    """A kernel's code, left as it is until an entry links it in.

    Numba would optimise it and generate machine code, and do so again inside every caller, which
    triples the wait. This leans on Numba's insides, so `pyproject.toml` pins its minor version.
    """

    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _KernelCompiler(compiler.Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        self.state.library = _Unfinished(self.state.targetctx.codegen(), "kernel")
        return super().define_pipelines()


def kernel(function: F) -> F:
    """Compile `function` for other kernels to call, when the first of them is compiled."""
    dispatcher = numba.njit(
        function, no_cpython_wrapper=True, pipeline_class=_KernelCompiler, **_OPTIONS
    )
    resolve = dispatcher.get_call_template

    # Numba would compile a copy for each width of integer, and each constant, that is passed.
    def resolve_as_annotated(given: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        hints = [hint for name, hint in get_type_hints(function).items() if name != "return"]
        declared = [_SCALARS.get(hint, found) for hint, found in zip(hints, given, strict=True)]
        return resolve(tuple(declared), keywords)

    dispatcher.get_call_template = resolve_as_annotated
    compiled: F = dispatcher
    return compiled


def entry(purpose: str) -> Callable[[F], F]:
    """Compile a function on its first call, saying so, and keep the result on disk."""

    def decorate(function: F) -> F:
        folder = cache_folder()
        # Numba reads this setting while it decorates; other users of Numba keep theirs.
        setting, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
        try:
            dispatcher = numba.njit(cache=folder is not None, nogil=True, **_OPTIONS)(function)
        finally:
            numba.config.CACHE_DIR = setting
        _announcer.purposes[dispatcher] = purpose
        compiled: F = dispatcher
        return compiled

    return decorate


def fingerprint(folder: Path) -> str:
    """A digest of every kernel file. Numba's own key misses changes to the files of callees."""
    digest = hashlib.sha256(f"{numba.__version__} {sys.version}".encode())
    for path in sorted(folder.glob("*.py")):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:16]


@functools.cache
def cache_folder() -> Path | None:
    """Where compiled code is kept: the first place that can be written, if any can."""
    source = Path(__file__).parent
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    places = [
        os.environ.get("NUMBA_CACHE_DIR"),
        source / "__pycache__",
        user_cache or os.path.expanduser("~/.cache"),  # noqa: PTH111 (Path's raises with no home)
    ]
    name = f"mines-{fingerprint(source)}"
    for place in filter(None, places):
        folder = Path(place, name)
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError:
            continue
        if os.access(folder, os.W_OK):
            return folder
    return None


class _Announcer(event.Listener):  # type: ignore[misc]
    """Logs that an entry is being compiled. Numba sends no event when the cache has it."""

    def __init__(self) -> None:
        self.purposes: dict[object, str] = {}

    def on_start(self, started: Any) -> None:
        if purpose := self.purposes.get(started.data["dispatcher"]):
            kept = "once" if cache_folder() else "for this run only, as no cache can be written"
            _log.info("Compiling %s, %s; this takes under a minute.", purpose, kept)

    def on_end(self, ended: Any) -> None:
        pass


_announcer = _Announcer()
event.register("numba:compile", _announcer)
