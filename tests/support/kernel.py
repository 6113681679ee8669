"""Putting the kernel under conditions that only a very hard position would."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from mines.solvers.compiled.calls import with_room, workspace
from mines.solvers.kernel.counting.counter import Counter


@contextmanager
def kernel_giving_up():
    """Every count of this thread fails, on boards up to the size of expert."""
    counter = with_room((30, 30), lambda: workspace(Counter), layouts=2000)
    counter.is_stopped = True
    try:
        yield
    finally:
        counter.is_stopped = False


def in_new_thread(task):
    """A new thread starts with the smallest workspaces."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(task).result()
