"""`kill`, a closed terminal and Ctrl-Break end a command as Ctrl-C does: in good order."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

INTERRUPTED = 130  # a shell reports 128 plus the number of the signal
_LIKE_CTRL_C = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


@contextmanager
def ending_in_order() -> Iterator[None]:
    """Raise KeyboardInterrupt for those signals, and exit with the code of the one that came."""
    received: list[int] = []
    terminals = [descriptor for descriptor in (1, 2) if os.isatty(descriptor)]

    def interrupt(number: int, _frame: object) -> None:
        for descriptor in terminals:
            if not os.isatty(descriptor):  # it was closed, and printing to it would fail
                os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        received.append(number)
        if len(received) == 1:  # these often come in pairs, and the second must not stop the saving
            raise KeyboardInterrupt

    for each in _LIKE_CTRL_C:
        if signal.getsignal(each) is not signal.SIG_IGN:  # as it is under nohup
            signal.signal(each, interrupt)
    try:
        yield
    finally:
        if received:
            sys.exit(128 + received[0])


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Let Ctrl-C and its like take effect only after the block."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[int] = []
    handlers = {
        each: signal.signal(each, lambda number, _frame: held.append(number))
        for each in (signal.SIGINT, *_LIKE_CTRL_C)
    }
    try:
        yield
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)
    for number in held:
        signal.raise_signal(number)
