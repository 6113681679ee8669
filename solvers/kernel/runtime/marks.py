"""Decorators that tell the builder how to treat a function."""

from collections.abc import Callable
from typing import TypeVar

F = TypeVar("F", bound=Callable[..., object])


def entry(function: F) -> F:
    """Let Python call this function. Workspaces come first, and then arrays, ints and bools."""
    function.__dict__["is_entry"] = True
    return function


def inlined(function: F) -> F:
    """Copy this function into each caller, so that it is optimised for that call's constants."""
    function.__dict__["is_inlined"] = True
    return function
