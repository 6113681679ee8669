"""A process that runs one call at a time for the server, and can be killed in the middle of it.

Both ends are here. They exchange pickles, each after its length, over the worker's standard
input and output. The worker may send notices, as strings, before the outcome of a call.
"""

import asyncio
import logging
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import BinaryIO, NamedTuple

from pydantic import BaseModel

from mines.game import InputError, LimitError, MinesError

_LENGTH_BYTES = 4
_log = logging.getLogger(__name__)


class Call(NamedTuple):
    """A function of `tasks`, by name: the server itself need not import the solvers."""

    name: str
    arguments: tuple[object, ...] = ()


class Worker:
    """The server's end."""

    def __init__(self) -> None:
        self.warmed: set[Call] = set()
        self.notice: str | None = None  # what it is compiling
        self._process: asyncio.subprocess.Process | None = None

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.returncode is None

    async def start(self) -> None:
        """Return once the worker has imported the library."""
        self.warmed.clear()
        try:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                # Out of reach of Ctrl-C; each of these two does nothing on the other's platform.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise LimitError(f"cannot start a solver process: {error.strerror}") from None
        await self._outcome()

    async def run(self, call: Call) -> bytes:
        """The answer to `call` as JSON. Raises the MinesError that it raised."""
        assert self._process and self._process.stdin
        self._process.stdin.write(_packed(call))
        return await self._outcome()

    async def stop(self) -> None:
        process, self._process = self._process, None
        if process and process.returncode is None:
            with suppress(ProcessLookupError):
                if sys.platform == "win32":
                    process.kill()
                else:
                    os.killpg(process.pid, signal.SIGKILL)
            await process.communicate()

    async def _outcome(self) -> bytes:
        try:
            while isinstance(message := await self._receive(), str):
                self.notice = message
                _log.info("%s", message)
        finally:
            self.notice = None
        if isinstance(message, MinesError):
            raise message
        return message

    async def _receive(self) -> str | bytes | MinesError:
        assert self._process and self._process.stdout
        replies = self._process.stdout
        try:
            length = int.from_bytes(await replies.readexactly(_LENGTH_BYTES))
            message: str | bytes | MinesError = pickle.loads(await replies.readexactly(length))
        except asyncio.IncompleteReadError:
            await self.stop()
            return LimitError("the solver stopped unexpectedly, perhaps for lack of memory")
        return message


def serve() -> None:
    """The worker's end. It returns when the server has gone."""
    # Whatever a library prints must not get among the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    logger = logging.getLogger("mines")
    logger.setLevel(logging.INFO)
    logger.addHandler(_Notices(replies))
    tasks = import_module("mines.cli.web.api.tasks")
    with suppress(BrokenPipeError), replies:
        _send(replies, b"")
        while length := int.from_bytes(sys.stdin.buffer.read(_LENGTH_BYTES)):
            name, arguments = pickle.loads(sys.stdin.buffer.read(length))
            _send(replies, _attempt(getattr(tasks, name), arguments))


def _attempt(task: Callable[..., BaseModel | None], arguments: tuple[object, ...]) -> object:
    try:
        answer = task(*arguments)
    except MinesError as error:
        # As a plain kind: a subclass may not unpickle, or may make the server import a solver.
        kind = next((k for k in (InputError, LimitError) if isinstance(error, k)), MinesError)
        return kind(error.message)
    except MemoryError:
        return LimitError("the machine ran out of memory")
    return answer.model_dump_json().encode() if answer else b""


class _Notices(logging.Handler):
    def __init__(self, replies: BinaryIO) -> None:
        super().__init__()
        self._replies = replies

    def emit(self, record: logging.LogRecord) -> None:
        _send(self._replies, record.getMessage())


def _send(replies: BinaryIO, message: object) -> None:
    replies.write(_packed(message))
    replies.flush()


def _packed(message: object) -> bytes:
    data = pickle.dumps(message)
    return len(data).to_bytes(_LENGTH_BYTES) + data
