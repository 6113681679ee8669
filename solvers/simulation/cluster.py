"""Batches on a Dask cluster. Dask itself plays a batch again if its worker dies."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any

from mines.game import InputError, MinesError
from mines.game.errors import FaultError, missing_extra
from mines.solvers.release import RELEASE
from mines.solvers.simulation.batch import Batch, Endings, play_batch
from mines.solvers.simulation.workers import Workers

CONNECT_SECONDS = 10
_BATCH_SECONDS = 0.5  # long beside the cost of a task; Ctrl-C does not wait for one
_RECOUNT_SECONDS = 5

_log = logging.getLogger(__name__)


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """The workers of the scheduler at `address`, including those that join later."""
    with _connect(address) as client:

        @lru_cache(maxsize=1)
        def count_threads(_period: float) -> int:
            with _reporting(address):
                threads: int = sum(client.nthreads().values())
            if not threads:
                _log.info("Waiting for a worker to join the scheduler.")
            return max(threads, 1)

        def wait(future: Any) -> Endings:
            with _reporting(address):
                endings: Endings | MinesError = future.result()
            if isinstance(endings, MinesError):
                raise endings
            return endings

        def submit(batch: Batch) -> Callable[[], Endings]:
            with _reporting(address):
                return partial(wait, client.submit(_play_on_worker, batch, RELEASE, pure=False))

        yield Workers(
            submit, lambda: count_threads(time.monotonic() // _RECOUNT_SECONDS), _BATCH_SECONDS
        )


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise missing_extra("playing on a cluster", "cluster") from None
    if not address.strip():  # given none, Dask would start a cluster of its own
        raise InputError("the scheduler needs an address, such as tcp://127.0.0.1:8786")
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except Exception as error:  # Dask has many kinds for a bad address
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None


def _play_on_worker(batch: Batch, release: str) -> Endings | MinesError:
    """Our own errors come back as values, to be told from the cluster's."""
    if release != RELEASE:
        return InputError(f"a worker has Mines {RELEASE}, but this is Mines {release}")
    try:
        return play_batch(batch)
    except MinesError as error:
        return error


@contextmanager
def _reporting(address: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        cause = f"{type(error).__name__}: {error}".splitlines()[0]
        raise FaultError(
            f"the cluster at {address} failed ({cause}); "
            "the scheduler must stay up, and it and every worker need Mines installed"
        ) from None
