"""The functions to compile, and digests of all that their code depends on."""

import functools
import hashlib
import inspect
import pkgutil
import re
from enum import EnumType
from importlib import import_module
from pathlib import Path
from types import FunctionType, ModuleType

import numpy as np

from mines.solvers import kernel
from mines.solvers.kernel.runtime import bits, workspace

_PROSE = re.compile(r'^ *"{3}(?s:.*?)"{3}$|(^|  )# .*', re.MULTILINE)  # docstrings and comments


def shipped_entries() -> list[FunctionType]:
    """Every `@entry` in the kernel."""
    found = pkgutil.walk_packages(kernel.__path__, f"{kernel.__name__}.")
    values = [value for module in found for value in vars(import_module(module.name)).values()]
    return sorted({value for value in values if getattr(value, "is_entry", False)}, key=full_name)


def full_name(function: FunctionType) -> str:
    return f"{function.__module__}.{function.__name__}"


def reached_from(entries: list[FunctionType]) -> list[FunctionType]:
    """The entries and all that they call, but for the instructions in `bits`."""
    found = list(entries)
    for function in found:
        for value in globals_of(function).values():
            is_ours = isinstance(value, FunctionType) and value.__module__ != bits.__name__
            if is_ours and value not in found:
                found.append(value)
    return found


def globals_of(function: FunctionType) -> dict[str, object]:
    """The constants, classes, modules and functions that a function's body names."""
    names = sorted(function.__globals__.keys() & function.__code__.co_names)
    return {name: function.__globals__[name] for name in names}


def digest(function: FunctionType) -> str:
    """It changes whenever the function's own code would, whichever file a constant came from."""
    marks, used = sorted(vars(function)), map(_value, globals_of(function).values())
    source = _without_prose(inspect.getsource(function))
    return _hash(_builder(), full_name(function), _value(function), source, *marks, *used)


def fingerprint(entries: list[FunctionType]) -> str:
    """The digest of a whole build."""
    return _hash(*map(digest, reached_from(entries)))


def _value(value: object) -> str:
    if isinstance(value, EnumType):
        return str({member.name: member.value for member in value})
    if isinstance(value, FunctionType):
        return value.__module__ + workspace.interface(value)
    if isinstance(value, type):
        return workspace.interface(value)
    if isinstance(value, np.ndarray):
        return f"{value.dtype}{value.tolist()}"
    return value.__name__ if isinstance(value, ModuleType) else repr(value)


@functools.cache
def _builder() -> str:
    paths = [*sorted(Path(__file__).parent.glob("*.py")), Path(workspace.__file__)]
    return _hash(*(_without_prose(path.read_text("utf-8")) for path in paths))


def _without_prose(source: str) -> str:
    """So that a better comment needs no build."""
    return "\n".join(filter(None, map(str.rstrip, _PROSE.sub("", source).splitlines())))


def _hash(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:32]
