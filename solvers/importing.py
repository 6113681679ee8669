"""A user's own strategy or backend, named `package.module:object`."""

import os
import sys
import traceback
from importlib import import_module
from pathlib import Path

from mines.game import InputError


def import_named(name: str, role: str) -> object:
    """What `name` names, or None if its module lacks it. The current folder is searched first."""
    module_name, _, path = name.partition(":")
    if not all(word.isidentifier() for word in (*module_name.split("."), *path.split("."))):
        last = "function" if role == "strategy" else "object"
        raise InputError(f"a {role} of your own is named package.module:{last}, not {name!r}")
    folder = os.getcwd()  # noqa: PTH109, since sys.path holds strings
    if folder not in sys.path:
        sys.path.append(folder)  # for what the module imports later
    sys.path.insert(0, folder)  # only for now, or the folder could hide modules that we need
    try:
        found: object = import_module(module_name)
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot load the {role} {name}: {describe_error(error)}") from error
    finally:
        sys.path.remove(folder)
    for attribute in path.split("."):
        found = getattr(found, attribute, None)
    return found


def describe_error(error: BaseException) -> str:
    """An exception in one line, with the place in the user's code that it came through."""
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    for frame in traceback.extract_tb(error.__traceback__):
        is_ours = Path(frame.filename).is_relative_to(Path(__file__).parent)
        if not is_ours and "importlib" not in frame.filename:
            return f"{text} ({frame.filename}, line {frame.lineno})"
    return text
