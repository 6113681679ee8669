"""Where batches run on this machine: in line, on threads, or in processes."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from multiprocessing.context import SpawnContext, SpawnProcess
from numbers import Integral
from types import ModuleType
from typing import Any, NamedTuple

from mines.game import InputError, MinesError
from mines.solvers.simulation.batch import Batch, Outcome, play_batch, warm_up
from mines.solvers.strategies.table import Strategy

_MOST_JOBS_A_CORE = 4  # more would only use up memory
_MOST_WINDOWS_PROCESSES = 61


class Pool(NamedTuple):
    submit: Callable[[Batch], Callable[[], Outcome]]  # gives a function that waits for the outcome
    workers: Callable[[], int]
    batch_seconds: float = 0.1  # short, since Ctrl-C cannot stop compiled code


def check_jobs(jobs: int | None) -> int:
    """The number of workers to use. None asks for one on each core."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    if jobs is None:
        return cores
    if not isinstance(jobs, Integral) or jobs < 1:
        raise InputError(f"the number of jobs must be a whole number from 1, not {jobs!r}")
    return min(int(jobs), _MOST_JOBS_A_CORE * cores)


def local_pool(strategies: Sequence[Strategy], jobs: int | None) -> AbstractContextManager[Pool]:
    """Threads if every strategy releases the GIL, and processes if not."""
    jobs = check_jobs(jobs)
    for strategy in strategies:
        warm_up(strategy)  # here, so that the workers do not all compile the same code
    if jobs == 1:
        return nullcontext(Pool(lambda batch: partial(play_batch, batch), lambda: 1))
    if all(strategy.is_compiled for strategy in strategies):
        return _threads(jobs)
    return _processes(min(jobs, _MOST_WINDOWS_PROCESSES) if sys.platform == "win32" else jobs)


@contextmanager
def _threads(jobs: int) -> Iterator[Pool]:
    executor = ThreadPoolExecutor(jobs)
    try:
        yield Pool(lambda batch: executor.submit(play_batch, batch).result, lambda: jobs)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


@contextmanager
def _processes(jobs: int) -> Iterator[Pool]:
    context = _WorkerContext()
    executor = ProcessPoolExecutor(jobs, context, _prepare_worker)

    def submit(batch: Batch) -> Callable[[], Outcome]:
        future: Future[Outcome] = Future()
        try:
            future = executor.submit(_play_pickled, _pickled(batch))
        except BrokenExecutor as error:  # left for the first batch that it cost to report
            future.set_exception(error)
        return partial(_wait, future, batch)

    try:
        yield Pool(submit, lambda: jobs)
    finally:
        for worker in context.workers:  # one may be in a game that never ends
            if worker.pid is not None:
                worker.kill()
        executor.shutdown()


def _wait(future: Future[Outcome], batch: Batch) -> Outcome:
    try:
        return future.result()
    except BrokenExecutor:
        raise MinesError(
            f"a worker process died in game {batch.games.numbers.start} or soon after: "
            "it was killed, ran out of memory, or crashed in a strategy"
        ) from None


def _pickled(batch: Batch) -> bytes:
    """By value where need be, since a worker cannot import a function from a script."""
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(batch))
    except (pickle.PicklingError, TypeError) as error:
        raise InputError(
            f"the strategy cannot go to another process ({error}); use 1 job"
        ) from None


def _play_pickled(batch: bytes) -> Outcome:
    return play_batch(pickle.loads(batch))


class _Worker(SpawnProcess):
    """A fresh interpreter that does not run the caller's script again, nor hear its Ctrl-C."""

    def start(self) -> None:
        script = sys.modules["__main__"]
        sys.modules["__main__"] = ModuleType("__main__")
        if sys.platform != "win32":  # the child inherits the mask, and so is deaf from birth
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            super().start()
        finally:
            sys.modules["__main__"] = script
            if sys.platform != "win32":
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)


class _WorkerContext(SpawnContext):
    def __init__(self) -> None:
        self.workers: list[_Worker] = []

    def Process(self, **settings: Any) -> _Worker:  # type: ignore[override]  # noqa: N802
        self.workers.append(_Worker(**settings))
        return self.workers[-1]


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # what a strategy prints must not get among the results
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """Leave no worker behind when a run is killed outright."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
