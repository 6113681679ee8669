"""Putting the kernel under conditions that only a very hard position would."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from mines.solvers.compiled.calls import with_room, workspace
from mines.solvers.kernel.counting.ledger import Ledger


@contextmanager
def kernel_giving_up():
    """Every count of this thread fails, on boards up to the size of expert."""
    ledger = with_room((30, 30), lambda: workspace(Ledger), layouts=2000)
    ledger.is_stopped = True
    try:
        yield
    finally:
        ledger.is_stopped = False


def in_new_thread(task):
    """A new thread starts with the smallest workspaces."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(task).result()
