"""Standard output and error when they go to a file or a pipe, which can fill up or be closed."""

import errno
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

CLOSED_PIPE = 141  # as a shell reports it; 1 would say that the answer is no
_FULL = 3  # a limit


class _Outlet(io.FileIO):
    """Keeps its first failure, and drops whatever is written after it."""

    failure: OSError | None = None
    ends_command = False

    def write(self, data: Any, /) -> int:
        if self.failure is None:
            try:
                return super().write(data)
            except OSError as error:
                self.failure = error
                if self.ends_command:
                    raise SystemExit from None  # `guarded_streams` sets the code
        return len(data)


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Results that cannot be written end the command, with an exit code that says so."""
    sys.stdout, sys.stderr = _guarded(sys.stdout), _guarded(sys.stderr)
    if not (outlet := _results_outlet()):
        yield
        return
    outlet.ends_command = True
    try:
        yield
    finally:
        outlet.ends_command = False
        sys.stdout.flush()
        if failure := outlet.failure:
            # Windows reports a closed pipe as an invalid argument.
            if isinstance(failure, BrokenPipeError) or failure.errno == errno.EINVAL:
                sys.exit(CLOSED_PIPE)
            print(f"error: cannot write the output: {failure.strerror}", file=sys.stderr)
            sys.exit(_FULL)


def outlast_the_output() -> None:
    """Let the command run to its end even if its results cannot be written."""
    if outlet := _results_outlet():
        outlet.ends_command = False


def _results_outlet() -> _Outlet | None:
    raw = getattr(getattr(sys.stdout, "buffer", None), "raw", None)
    return raw if isinstance(raw, _Outlet) else None


def _guarded(stream: TextIO) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper):  # it is closed
        return stream
    if stream.isatty():
        stream.reconfigure(errors="backslashreplace")
        return stream
    # UTF-8, since the code page that Windows would choose cannot spell every file's name.
    return io.TextIOWrapper(
        io.BufferedWriter(_Outlet(stream.fileno(), "w", closefd=False)),
        "utf-8",
        "backslashreplace",
        line_buffering=stream.line_buffering or stream.write_through,
    )
