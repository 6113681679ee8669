"""Calling an entry with this thread's workspaces, which grow as boards and counts need it."""

import mmap
import struct
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from ctypes import addressof, c_char
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from mines.solvers.compiled.loader import SHIPPED, Entry, Library, alarm
from mines.solvers.kernel.counting.counter import MAX_NODES, Counter
from mines.solvers.kernel.counting.field import framed_size
from mines.solvers.kernel.runtime.workspace import (
    Array,
    Room,
    Workspace,
    declared,
    is_workspace,
    layout,
)
from mines.solvers.limits import Deadline

T = TypeVar("T")
W = TypeVar("W", bound=Workspace)

FIRST_ROOM = Room(cells=1021, nodes=31_253, layouts=2000)
_GROWTH = 4
KERNEL = Library(SHIPPED.read_bytes())


class _Memory:
    """A workspace, whose numbers and arrays are attributes for Python to read and write."""

    def __init__(self, kind: type, room: Room) -> None:
        """Allocate one block, with the fixed layout first and then the arrays that it points to."""
        fixed = layout(kind)
        sized = [
            (name, hint.element, (hint.shape[0](room), *hint.shape[1:]))
            for name, hint in declared(kind).items()
            if isinstance(hint, Array) and not hint.is_fixed
        ]
        fields = [*((name, fixed[name]) for name in fixed.names or ()), *sized]
        block = _zeros(np.dtype(fields, align=True))
        for name, _, shape in sized:
            block[f"&{name}"] = block[name].ctypes.data, shape[0]
        for name, hint in declared(kind).items():
            if is_workspace(hint):
                block[f"&{name}"] = _memory(hint)._block.ctypes.data
        vars(self).update(_block=block, _views={name: block[name] for name, *_ in fields})

    def __getattr__(self, name: str) -> Any:
        view = self._views[name]
        return view if view.ndim else view.item()

    def __setattr__(self, name: str, value: object) -> None:
        self._views[name][...] = value


class _Thread(threading.local):
    def __init__(self) -> None:
        self.renew(FIRST_ROOM)

    def renew(self, room: Room) -> None:
        self.room = room
        self.memory: dict[type, _Memory] = {}
        self.kept: dict[object, Any] = {}  # whatever holds an address in those workspaces


class _NeedsRoomError(Exception):
    """A count needs more room than this thread has."""


_thread = _Thread()


def with_room(shape: tuple[int, ...], task: Callable[[], T], layouts: int = 0) -> T:
    """Run `task`, which calls kernels on boards of this shape and endgames of so many layouts.

    If a count outgrows the workspaces, the task starts over in larger ones, so its result never
    depends on their size. It must therefore be safe to repeat, and fill the workspaces itself.
    """
    _reserve(framed_size(*shape), 0, layouts)
    while True:
        try:
            return task()
        except _NeedsRoomError:
            _reserve(0, min(_GROWTH * _thread.room.nodes + 1, MAX_NODES), 0)


def call(entry: Entry, *arguments: Any, library: Library = KERNEL) -> Any:
    """Call `entry`, within `with_room`. Its workspaces are left out of the arguments."""
    bound = _thread.kept.get(entry) or bind(entry, library)
    result = bound.function(bound.words(arguments))
    if bound.needs_room:
        raise _NeedsRoomError
    return result


class Bound:
    """An entry with this thread's workspaces."""

    def __init__(self, entry: Entry, library: Library) -> None:
        *hints, _ = declared(entry).values()
        kinds = list(filter(is_workspace, hints))
        self.function = library.function(entry)
        # A live NumPy view, so the kernel's writes show here.
        self.needs_room = _memory(Counter)._views["needs_room"] if kinds else False
        self._addresses = [_memory(kind)._block.ctypes.data for kind in kinds]
        self._hints = hints[len(kinds) :]

    def words(self, arguments: Sequence[Any]) -> bytes:
        """The workspaces' addresses and the arguments, as the 64-bit words of `function`."""
        words = list(self._addresses)
        for hint, argument in zip(self._hints, arguments, strict=True):
            words += _address_and_lengths(argument, hint) if isinstance(hint, Array) else [argument]
        return struct.pack(f"{len(words)}q", *words)


def _address_and_lengths(array: NDArray[Any], hint: Array) -> list[int]:
    """How an array is passed. Lengths that its annotation fixes are left out."""
    (element, wanted), shape, flags = hint, array.shape, array.flags
    free = wanted.count(None)
    fits = len(shape) == len(wanted) and shape[free:] == wanted[free:]
    if not (fits and array.dtype == element and flags.c_contiguous):
        raise TypeError(f"the kernel takes a contiguous {element} {wanted}, not {array!r}")
    is_plain = flags.writeable and array.size  # then there is a much quicker way to its address
    address = addressof(c_char.from_buffer(cast("Any", array))) if is_plain else array.ctypes.data
    return [address, *shape[:free]]


def bind(entry: Entry, library: Library = KERNEL) -> Bound:
    if entry not in _thread.kept:
        _thread.kept[entry] = Bound(entry, library)
    bound: Bound = _thread.kept[entry]
    return bound


def thread_cache() -> dict[object, Any]:
    """A cache for objects that hold a workspace's address. It is emptied when workspaces move."""
    return _thread.kept


def workspace(kind: type[W]) -> W:
    """This thread's workspace of that kind, for Python to read and write."""
    return cast("W", _memory(kind))


@contextmanager
def stopping_at(deadline: Deadline) -> Iterator[None]:
    """Have this thread's counts, and the searches on them, stop once the time is up."""
    deadline.check()
    counter, seconds = workspace(Counter), deadline.seconds_left()
    if seconds > threading.TIMEOUT_MAX:
        yield
        return
    try:
        with alarm(seconds, lambda: setattr(counter, "is_stopped", True)):
            yield
    finally:
        counter.is_stopped = False


def _reserve(cells: int, nodes: int, layouts: int) -> None:
    room = _thread.room
    if cells > room.cells or nodes > room.nodes or layouts > room.layouts:
        _thread.renew(Room(*map(max, room, (cells, nodes, layouts))))


def _zeros(dtype: np.dtype[np.void]) -> Any:
    """Zeroed memory that costs nothing until it is used. With NumPy's huge pages, it would."""
    private: dict[str, Any] = {} if sys.platform == "win32" else {"access": mmap.ACCESS_COPY}
    return np.ndarray((), dtype, mmap.mmap(-1, dtype.itemsize, **private))


def _memory(kind: type) -> _Memory:
    if kind not in _thread.memory:
        _thread.memory[kind] = _Memory(kind, _thread.room)
    return _thread.memory[kind]
