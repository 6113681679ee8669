"""Workers, handed out so that no request waits behind a slow one.

They are processes because a thread cannot be stopped, and because Numba holds the GIL while it
compiles. A pool keeps one worker spare, up to its limit, so it grows only while it is busy.
"""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from mines.cli.web.server.worker import Call, Worker
from mines.game import MinesError
from mines.solvers.limits import Deadline

T = TypeVar("T")

GRACE = 1.0  # seconds that a call gets to end by itself, which is cheaper than a new worker
_KEPT_IDLE = 2
_TRIM_SECONDS = 60


class Pool:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._workers: set[Worker] = set()
        self._idle: list[Worker] = []  # the most recently used last
        self._idle_count = asyncio.Semaphore(0)
        self._starting = 0  # workers
        self._waiting = 0  # requests
        self._first_warm_ups: dict[Call, asyncio.Task[bytes]] = {}
        self._tasks: set[asyncio.Task[Any]] = set()

    @property
    def notices(self) -> list[str]:
        """What is being compiled now."""
        return sorted({worker.notice for worker in self._workers if worker.notice})

    def open(self) -> None:
        self._keep_one_spare()
        self._detach(self._trim())

    async def close(self) -> None:
        self._limit = 0
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await asyncio.gather(*(worker.stop() for worker in self._workers))

    async def run(self, call: Call, seconds: float, warm_up: Call | None = None) -> bytes:
        """The answer to `call`, within `seconds` of the end of `warm_up`.

        Cancelling this stops the call, but never a warm-up: the next request would need it again.
        """
        if warm_up:
            await self._compiled(warm_up)
        return await self._run(call, seconds, warm_up)

    async def _compiled(self, warm_up: Call) -> None:
        """Have one worker compile for all: the others then load its code from the disk."""
        first = self._first_warm_ups.get(warm_up)
        if first is None or (first.done() and first.exception()):
            first = self._first_warm_ups[warm_up] = self._detach(self._run(None, 0, warm_up))
        await asyncio.shield(first)

    async def _run(self, call: Call | None, seconds: float, warm_up: Call | None) -> bytes:
        self._waiting += 1
        self._keep_one_spare()
        try:
            await self._idle_count.acquire()
        finally:
            self._waiting -= 1
        worker = max(reversed(self._idle), key=lambda worker: warm_up in worker.warmed)
        self._idle.remove(worker)
        abandoned = asyncio.Event()
        try:
            return await asyncio.shield(
                self._detach(self._use(worker, call, seconds, warm_up, abandoned))
            )
        finally:
            abandoned.set()

    async def _use(
        self,
        worker: Worker,
        call: Call | None,
        seconds: float,
        warm_up: Call | None,
        abandoned: asyncio.Event,
    ) -> bytes:
        try:
            if not worker.is_running:
                await worker.start()
            if warm_up and warm_up not in worker.warmed:
                await worker.run(warm_up)
                worker.warmed.add(warm_up)
            if call is None or abandoned.is_set():
                return b""
            return await self._run_in_time(worker, call, seconds, abandoned)
        finally:
            if worker.is_running:
                self._make_idle(worker, len(self._idle))
            else:
                self._workers.remove(worker)
                self._keep_one_spare()

    async def _run_in_time(
        self, worker: Worker, call: Call, seconds: float, abandoned: asyncio.Event
    ) -> bytes:
        running, unwanted = self._detach(worker.run(call)), self._detach(abandoned.wait())
        either: list[asyncio.Task[Any]] = [running, unwanted]
        await asyncio.wait(either, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        try:
            return await asyncio.wait_for(running, GRACE)
        except TimeoutError:
            await worker.stop()
            raise Deadline(seconds).error() from None

    def _keep_one_spare(self) -> None:
        while (
            len(self._idle) + self._starting <= self._waiting and len(self._workers) < self._limit
        ):
            self._starting += 1
            self._workers.add(worker := Worker())
            self._detach(self._grow(worker))

    async def _grow(self, worker: Worker) -> None:
        with suppress(MinesError):  # its first user tries again, and is told what is wrong
            await worker.start()
        self._starting -= 1
        self._make_idle(worker, 0)

    def _make_idle(self, worker: Worker, place: int) -> None:
        self._idle.insert(place, worker)
        self._idle_count.release()

    async def _trim(self) -> None:
        while True:
            await asyncio.sleep(_TRIM_SECONDS)
            if len(self._idle) > _KEPT_IDLE:
                await self._idle_count.acquire()
                self._workers.remove(worker := self._idle.pop(0))
                await worker.stop()
                self._keep_one_spare()

    def _detach(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Run `work` to its end, whether or not anybody is left to take its outcome."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)
        return task

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._tasks.remove(task)
        if not task.cancelled():
            task.exception()  # or asyncio would log the error of an abandoned call
