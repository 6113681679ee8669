"""Workspaces that compiled functions pass around as one pointer.

A workspace is declared as a class of annotated fields, and laid out as one NumPy record. Its
arrays have the sizes that the largest board needs; only the pages that get used take memory.
A named tuple of arrays would be copied field by field at each call, which costs more than most
kernels do.
"""

import mmap
import sys
import threading
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray


class Record:
    """Declare fields as `int`, `float`, `bool` or `Annotated[NDArray[type], *shape]`."""


R = TypeVar("R", bound=Record)
_SCALARS = {int: np.int64, float: np.float64, bool: np.bool_}
_owned = threading.local()


def element_type(array_hint: object) -> Any:
    """The `type` of an `NDArray[type]`."""
    last = get_args(array_hint)[-1]
    return get_args(last)[0] if get_args(last) else last


def layout(kind: type[Record]) -> np.dtype[np.void]:
    fields: list[Any] = []
    for name, hint in get_type_hints(kind, include_extras=True).items():
        if get_origin(hint) is Annotated:
            array, *shape = get_args(hint)
            fields.append((name, element_type(array), tuple(shape)))
        else:
            fields.append((name, _SCALARS[hint]))
    return np.dtype(fields, align=True)


def allocate(kind: type[R]) -> list[R]:
    """A zeroed workspace, in an array of one: that is how Python hands it to a kernel."""
    dtype = layout(kind)
    size = dtype.itemsize
    # Mapped by hand, since NumPy would ask for huge pages and so make untouched space count.
    if sys.platform == "win32":
        memory = mmap.mmap(-1, size)
    else:
        memory = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    return cast("list[R]", np.frombuffer(memory, dtype))


def workspace(kind: type[R]) -> list[R]:
    """This thread's workspace of that kind, allocated once."""
    try:
        box: list[R] = _owned.__dict__[kind.__name__]
    except KeyError:
        box = _owned.__dict__[kind.__name__] = allocate(kind)
    return box


def view(box: list[R]) -> R:
    """The workspace in `box`, with its fields as attributes for Python to read and write."""
    array: Any = box
    record: R = array.view(np.recarray)[0]
    return record


Bytes = NDArray[np.uint8]
Indices = NDArray[np.uint32]  # unsigned, so that Numba needs no check for a negative index
Words = NDArray[np.int64]
Floats = NDArray[np.float64]
