"""The time and memory that one answer may take."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from numbers import Real
from time import perf_counter, process_time

from mines.game import InputError, LimitError, Position

DEFAULT_TIMEOUT = 60.0
MEMORY_LIMIT = 2 * 10**9  # bytes
_LARGE_BOARD = 100_000  # cells
_SELDOM = 2_000_000  # new objects between two garbage collections


class OutOfTimeError(LimitError):
    """The deadline passed before there was an answer."""


class Deadline:
    """The moment, `timeout` seconds from now, at which to give up. Infinity means never.

    Made from another deadline, it is the same moment: so one timeout can bound several steps.
    """

    def __init__(self, timeout: "float | Deadline" = DEFAULT_TIMEOUT) -> None:
        if isinstance(timeout, Deadline):
            vars(self).update(vars(timeout))
            return
        if not isinstance(timeout, float | Real) or not timeout > 0:  # NaN is not above 0 either
            raise InputError(f"the timeout must be a number of seconds above 0, not {timeout!r}")
        self._timeout = float(timeout)
        # Not `monotonic`, which on Windows moves in ticks of 16 ms.
        self._end = perf_counter() + self._timeout

    def seconds_left(self) -> float:
        return max(0.0, self._end - perf_counter())

    def share(self, part: float, most: float = inf) -> "Deadline":
        """An earlier deadline, after this part of the time that is left, or `most` seconds."""
        earlier = Deadline(self)
        earlier._end = min(self._end, perf_counter() + min(part * self.seconds_left(), most))
        return earlier

    def check(self) -> None:
        """Raise if the time is up."""
        if perf_counter() >= self._end:
            raise self.error()

    def error(self) -> OutOfTimeError:
        return OutOfTimeError(f"no answer within the timeout of {self._timeout:g} s")


def cpu_seconds() -> float:
    """A clock of CPU time that includes finished child processes, such as Ganak's."""
    if sys.platform in ("win32", "emscripten"):  # whose CPU clocks are too coarse, or absent
        return perf_counter()
    times = os.times()
    return process_time() + times.children_user + times.children_system


def check_memory(size: float, problem: str) -> None:
    """Raise, before they are allocated, if `size` bytes are too many."""
    if size > MEMORY_LIMIT:
        raise LimitError(f"{problem} to count exactly in {MEMORY_LIMIT / 10**9:g} GB of memory")


def without_traceback(error: LimitError) -> LimitError:
    """A copy that is fit to keep. The error itself would keep the abandoned work in memory."""
    return type(error)(error.message)


@contextmanager
def collecting_seldom(position: Position) -> Iterator[None]:
    """A large frontier is millions of tuples, on which garbage collection takes half the time."""
    thresholds = gc.get_threshold()
    if position.cells.size > _LARGE_BOARD:
        gc.set_threshold(_SELDOM)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
