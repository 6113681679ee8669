"""Calling an entry with this thread's workspaces, which grow as boards and counts need it."""

import functools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np

from mines.solvers.compiled.loader import SHIPPED, Entry, Library
from mines.solvers.kernel.counting.field import framed_size
from mines.solvers.kernel.counting.ledger import MAX_NODES, Ledger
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
_KERNEL = Library(SHIPPED.read_bytes())


class _Thread(threading.local):
    def __init__(self) -> None:
        self.renew(FIRST_ROOM)

    def renew(self, room: Room) -> None:
        self.room = room
        self.memory: dict[type[Workspace], Any] = {}  # each as an array of one record
        self.bound: dict[Entry, Entry] = {}


class _CrampedError(Exception):
    """A count needs more room than this thread has."""


_thread = _Thread()


def with_room(shape: tuple[int, ...], task: Callable[[], T], layouts: int = 0) -> T:
    """Run `task`, which calls kernels on boards of this shape and endgames of so many layouts.

    Where a count outgrows the workspaces, the task starts over in larger ones. So its result never
    depends on their size; but it must set up all that it needs, and change nothing else.
    """
    _reserve(Room(framed_size(*shape), 0, layouts))
    while True:
        try:
            return task()
        except _CrampedError:
            _reserve(Room(0, min(_GROWTH * _thread.room.nodes + 1, MAX_NODES), 0))


def call(entry: Entry, *arguments: Any, library: Library = _KERNEL) -> Any:
    """Call `entry`, within `with_room`. Its workspaces are left out of the arguments."""
    *parameters, _ = declared(entry).values()
    hints = [hint for hint in parameters if not is_workspace(hint)]
    has_workspaces = len(hints) < len(parameters)
    flat: list[object] = []
    for hint, given in zip(hints, arguments, strict=True):
        flat += _flattened(hint, given) if isinstance(hint, Array) else [given]
    result = _bound(entry, library)(*flat)
    if has_workspaces and Ledger in _thread.memory and _thread.memory[Ledger]["is_cramped"][0]:
        raise _CrampedError
    return result


def shortcut(entry: Entry, height: int, width: int) -> Entry:
    """`entry` as a C function with its workspaces bound, for where microseconds count.

    Nothing checks its arguments. After any status but DONE, ask again by `call`.
    """
    if (cells := framed_size(height, width)) > _thread.room.cells:
        _reserve(Room(cells, 0, 0))
    return _thread.bound.get(entry) or _bound(entry, _KERNEL)


def workspace(kind: type[W]) -> W:
    """This thread's workspace of that kind, for Python to read and write."""
    record: W = _memory(kind)[0]
    return record


@contextmanager
def stopping_at(deadline: Deadline) -> Iterator[None]:
    """Have this thread's counts, and the searches on them, stop once the time is up."""
    deadline.check()
    ledger, seconds = workspace(Ledger), min(deadline.seconds_left(), threading.TIMEOUT_MAX)
    timer = threading.Timer(seconds, setattr, (ledger, "is_stopped", True))
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
        ledger.is_stopped = False


def bytes_held() -> int:
    """The size of this thread's workspaces."""
    return sum(memory.nbytes for memory in _thread.memory.values())


def _reserve(needed: Room) -> None:
    room = Room(*map(max, _thread.room, needed))
    if room != _thread.room:
        _thread.renew(room)


def _bound(entry: Entry, library: Library) -> Entry:
    if entry not in _thread.bound:
        kinds = filter(is_workspace, declared(entry).values())
        addresses = [_memory(kind).ctypes.data for kind in kinds]
        _thread.bound[entry] = functools.partial(library.function(entry), *addresses)
    return _thread.bound[entry]


def _memory(kind: type[Workspace]) -> Any:
    if kind not in _thread.memory:
        _thread.memory[kind] = _allocate(kind)
    return _thread.memory[kind]


def _allocate(kind: type) -> Any:
    """One block: the fixed layout, and after it the arrays that it points to."""
    fixed, hints = layout(kind), declared(kind)
    sized = [
        (name, hint.element, (hint.shape[0](_thread.room), *hint.shape[1:]))
        for name, hint in hints.items()
        if isinstance(hint, Array) and not hint.is_fixed
    ]
    fields = [(name, fixed[name]) for name in fixed.names or ()]
    memory = np.zeros(1, np.dtype([*fields, *sized], align=True)).view(np.recarray)
    for name, _, shape in sized:
        memory[f"&{name}"] = memory[name].ctypes.data, shape[0]
    for name, hint in hints.items():
        if is_workspace(hint):
            memory[f"&{name}"] = _memory(hint).ctypes.data
    return memory


def _flattened(hint: Array, array: Any) -> list[int]:
    lengths = list(zip(hint.shape, array.shape, strict=True))
    fits = all(fixed in (None, length) for fixed, length in lengths)
    if not (fits and array.dtype == hint.element and array.flags.c_contiguous):
        raise TypeError(f"the kernel takes a contiguous {hint}, not {array!r}")
    return [array.ctypes.data, *(length for fixed, length in lengths if fixed is None)]
