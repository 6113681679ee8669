"""Where batches run on this machine: in line, on threads, or in processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from multiprocessing import resource_tracker
from numbers import Integral
from pickle import PicklingError
from typing import NamedTuple

from mines.game import InputError, LimitError
from mines.solvers.simulation.batch import Batch, Endings, play_batch

_MOST_JOBS_A_CORE = 4  # more would only use up memory
_MOST_WINDOWS_PROCESSES = 60  # the most that loky can wait for there
# These reach every process of a terminal or a job. The parent alone acts on them.
_INTERRUPTS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class Workers(NamedTuple):
    submit: Callable[[Batch], Callable[[], Endings]]  # gives a function that waits for the batch
    how_many: Callable[[], int]
    batch_seconds: float = 0.1  # short, since Ctrl-C cannot stop compiled code


def check_jobs(jobs: int | None) -> int:
    """The number of workers to use. None asks for one on each core."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    if jobs is None:
        return cores
    if not isinstance(jobs, Integral) or jobs < 1:
        raise InputError(f"the number of jobs must be a whole number from 1, not {jobs!r}")
    return min(int(jobs), _MOST_JOBS_A_CORE * cores)


def local_workers(jobs: int | None, releases_gil: bool) -> AbstractContextManager[Workers]:
    """Threads are enough for games that release the GIL. Any others need processes."""
    jobs = check_jobs(jobs)
    if jobs == 1:
        return nullcontext(Workers(lambda batch: partial(play_batch, batch), lambda: 1))
    if releases_gil:
        return _threads(jobs)
    return _processes(min(jobs, _MOST_WINDOWS_PROCESSES) if sys.platform == "win32" else jobs)


@contextmanager
def _threads(jobs: int) -> Iterator[Workers]:
    executor = ThreadPoolExecutor(jobs)
    try:
        yield Workers(lambda batch: executor.submit(play_batch, batch).result, lambda: jobs)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


@contextmanager
def _processes(jobs: int) -> Iterator[Workers]:
    """Loky's workers do not run the caller's script again, and take its functions by value."""
    from loky import ProcessPoolExecutor

    lifeline, held_end = multiprocessing.Pipe(duplex=False)
    with _interrupt_blocked():  # this starts loky's own tracker of resources
        executor = ProcessPoolExecutor(jobs, initializer=_prepare_worker, initargs=(lifeline.poll,))

    def submit(batch: Batch) -> Callable[[], Endings]:
        future: Future[Endings] = Future()
        try:
            future = executor.submit(play_batch, batch)
        except BrokenExecutor as error:  # left for the first batch that it cost to report
            future.set_exception(error)
        return partial(_wait, future, batch)

    with lifeline, held_end:
        try:
            with _interrupt_blocked():
                executor.submit(int)  # the first task starts every worker
            yield Workers(submit, lambda: jobs)
        finally:
            executor.shutdown(kill_workers=True)  # one may be in a game that never ends


def _wait(future: Future[Endings], batch: Batch) -> Endings:
    try:
        return future.result()
    except PicklingError:
        raise InputError("the strategy cannot be pickled for another process; use 1 job") from None
    except BrokenExecutor:
        raise LimitError(
            f"a worker process died in game {batch.games.numbers.start} or soon after: "
            "it was killed, ran out of memory, or crashed in a strategy"
        ) from None


@contextmanager
def _interrupt_blocked() -> Iterator[None]:
    """A child inherits the mask, so Ctrl-C cannot end its imports with a traceback."""
    if sys.platform == "win32":
        yield
    else:
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, _INTERRUPTS)
        try:
            resource_tracker.ensure_running()  # a child too, whose start lifts part of the mask
            signal.pthread_sigmask(signal.SIG_BLOCK, _INTERRUPTS)
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _prepare_worker(wait_for_parent: Callable[[None], object]) -> None:
    def exit_with_parent() -> None:
        """Leave no worker behind when a run is killed outright."""
        with suppress(OSError):  # how Windows reports the end of a pipe
            wait_for_parent(None)
        os._exit(1)

    for each in _INTERRUPTS:
        signal.signal(each, signal.SIG_IGN)
    sys.stdout = sys.stderr  # what a strategy prints must not get among the results
    threading.Thread(target=exit_with_parent, daemon=True).start()
