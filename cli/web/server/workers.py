"""Running a task in a worker process, since a thread cannot be stopped."""

import asyncio
import os
from contextlib import nullcontext
from importlib import import_module

from anyio import BrokenWorkerProcess, CapacityLimiter, to_process

from mines.cli.web.api.dispatch import TASK_MODULE, Reply, answer, late
from mines.game import LimitError

MOST_WORKERS = 8
GRACE = 1.0  # seconds that a task gets to end by itself, which is cheaper than a new worker
_UNREAD = Reply(204, "")  # for a client that has hung up


class TaskRunner:
    def __init__(self, most: int = MOST_WORKERS) -> None:
        os.environ["PYTHONSAFEPATH"] = "1"  # a worker is not to import from the user's folder
        self._places = asyncio.Semaphore(most)
        self._limiter = CapacityLimiter(most)
        self._compiling = asyncio.Lock()  # one worker at a time, so that another is free for edits

    async def start(self) -> None:
        """Have two ready, so that an edit on the page waits for no import."""
        await asyncio.gather(
            *(to_process.run_sync(_load) for _ in range(2)), return_exceptions=True
        )

    async def run(
        self, task: str, question: object, seconds: float, unwanted: asyncio.Event
    ) -> Reply:
        """A task that is late or `unwanted` is killed after its grace."""
        async with self._places:
            try:
                await self._prepare(task, unwanted)
                if unwanted.is_set():
                    return _UNREAD
                return await self._in_time(task, question, seconds, unwanted)
            except (BrokenWorkerProcess, OSError):
                cause = "the solver stopped unexpectedly, perhaps for lack of memory"
                raise LimitError(cause) from None

    async def _prepare(self, task: str, unwanted: asyncio.Event) -> None:
        """Get a worker ready, which is not on the task's clock. The next call gets the same one.

        Each edit abandons a search for a guess. If that could kill a worker while it compiles the
        search, a typist would start one worker after another, and none would ever be ready.
        """
        searches = task == "advise"
        async with self._compiling if searches else nullcontext():
            if not unwanted.is_set():
                await to_process.run_sync(_load, searches, limiter=self._limiter)

    async def _in_time(
        self, task: str, question: object, seconds: float, unwanted: asyncio.Event
    ) -> Reply:
        call = to_process.run_sync(
            answer, task, question, seconds, cancellable=True, limiter=self._limiter
        )
        work, hang_up = asyncio.ensure_future(call), asyncio.ensure_future(unwanted.wait())
        try:
            await asyncio.wait([work, hang_up], timeout=seconds, return_when="FIRST_COMPLETED")
            return await asyncio.wait_for(work, GRACE)
        except TimeoutError:
            raise late(seconds) from None
        finally:
            work.cancel()
            hang_up.cancel()


def _load(searches: bool = False) -> None:
    tasks = import_module(TASK_MODULE)
    if searches:
        tasks.compile_search()
