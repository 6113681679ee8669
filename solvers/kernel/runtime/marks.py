"""Decorators that tell the builder how to treat a function."""

from collections.abc import Callable
from typing import TypeVar

F = TypeVar("F", bound=Callable[..., object])


def entry(function: F) -> F:
    """Python may call it. Its workspaces come first, and then arrays, integers and bools."""
    function.__dict__["is_entry"] = True
    return function


def inlined(function: F) -> F:
    """Each caller gets a copy of its own, fitted to the sizes that it passes."""
    function.__dict__["is_inlined"] = True
    return function
