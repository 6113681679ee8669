"""Describing the public interface as plain values, so that two releases can be compared."""

import inspect
from importlib import import_module


def resolved(path):
    """What `module:name.attribute` names."""
    module, names = path.split(":")
    found = import_module(module)
    for name in names.split("."):
        found = getattr(found, name)
    return found


def arguments(function):
    """The names that can be given by position, in order; and each argument's default as text."""
    parameters = inspect.signature(function).parameters.values()
    given = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    return {
        "positional": [p.name for p in given if p.kind is p.POSITIONAL_OR_KEYWORD],
        "defaults": {p.name: None if p.default is p.empty else repr(p.default) for p in given},
    }


def key_paths(value, path=""):
    """Every key of a JSON document, at any depth, as in `.best.cell` or `.results[].wins`."""
    if isinstance(value, list):
        return {found for item in value for found in key_paths(item, f"{path}[]")}
    if isinstance(value, dict):
        inner = [key_paths(item, f"{path}.{key}") for key, item in value.items()]
        return {f"{path}.{key}" for key in value}.union(*inner)
    return set()


def options(command):
    """Each spelling of a command's options, with its default as text."""
    return {
        flag: str(option.default)
        for option in command.params
        for flag in option.opts
        if flag.startswith("-")
    }
