"""The memory that kernels work in, declared once for the builder and for the caller.

A workspace is a class of annotated fields. A thread has one of each kind, and kernels pass it
around as one pointer. A field, like a function's parameter, is one of:

- an `int`, a `float` or a `bool`;
- another kind of workspace, which is a pointer to this thread's workspace of that kind;
- `Annotated[NDArray[type], *shape]`. The first length of a field may be a function of the `Room`,
  and a parameter's first lengths may be `ANY`. A bare `NDArray[type]` has one such length.
"""

import functools
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

ANY = None
Signal = Annotated[bool, "another thread may set it at any moment"]

Bytes = NDArray[np.uint8]
Indices = NDArray[np.uint32]
Words = NDArray[np.int64]
Singles = NDArray[np.float32]
Floats = NDArray[np.float64]

Grid = Annotated[NDArray[np.int8], ANY, ANY]  # the cells of a position
Mask = Annotated[NDArray[np.bool_], ANY, ANY]  # a board's mines, or any set of its cells
Boards = Annotated[NDArray[np.bool_], ANY, ANY, ANY]
CellList = Annotated[Words, ANY, 2]  # row and column


class Workspace:
    """The base of every kind of workspace. Each starts out as zeros."""


class Room(NamedTuple):
    """How much a thread's workspaces hold."""

    cells: int  # of a board with its frame
    nodes: int  # of one count
    layouts: int  # of one endgame


def per_cell(room: Room) -> int:
    return room.cells


class Array(NamedTuple):
    element: np.dtype[Any]
    shape: tuple[Any, ...]

    @property
    def is_fixed(self) -> bool:
        return all(isinstance(length, int) for length in self.shape)


@functools.cache
def declared(owner: Callable[..., object]) -> dict[str, Any]:
    """The annotations of a class or a function, with each array as an `Array`."""
    found = get_type_hints(owner, include_extras=True)
    for name, hint in found.items():
        base, *shape = get_args(hint) if get_origin(hint) is Annotated else (hint, ANY)
        if get_origin(base) in (np.ndarray, NDArray):
            element = get_args(base)[-1]
            found[name] = Array(np.dtype((*get_args(element), element)[0]), tuple(shape))
    return found


def is_workspace(hint: object) -> bool:
    return isinstance(hint, type) and issubclass(hint, Workspace)


@functools.cache
def layout(kind: type) -> np.dtype[np.void]:
    """The part of a workspace that no `Room` changes.

    Numbers and arrays of a fixed size are stored in place. Other arrays and workspaces are stored
    as an address and a length, in a field whose name starts with "&".
    """
    fields: list[Any] = []
    for name, hint in declared(kind).items():
        if isinstance(hint, Array) and hint.is_fixed:
            fields.append((name, *hint))
        elif isinstance(hint, Array) or is_workspace(hint):
            fields.append((f"&{name}", np.uint64, 2))
        else:
            fields.append((name, {int: np.int64, float: np.float64}.get(hint, np.bool_)))
    return np.dtype(fields, align=True)


@functools.cache
def interface(hint: Any) -> str:
    """A function's signature or a type's layout as text, so that a change can be detected."""
    if isinstance(hint, Array):
        return f"{hint.element}{[n if isinstance(n, int) else '?' for n in hint.shape]}"
    parts = get_args(hint) or declared(hint).items()
    return getattr(hint, "__name__", "") + " ".join(
        f"({part[0]}: {interface(part[1])})" if isinstance(part, tuple) else str(part)
        for part in parts
    )
