"""Results go to standard output; progress, warnings and errors to standard error."""

import json
import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from mines.cli.remedies import worded
from mines.game.formats.base.documents import JSON_FORMAT
from mines.game.remedies import Message

if TYPE_CHECKING:
    from rich.console import Console

PAGE_WIDTH = 100  # of a pipe or a file
option_warnings: list[str] = []  # about the command line itself, for the JSON of any command


def printable(text: str) -> str:
    """`text` with its control characters spelled out, so that it cannot steer a terminal."""
    return "".join(
        char if char.isprintable() or char == "\n" else char.encode("unicode_escape").decode()
        for char in text
    )


def showable(text: str) -> str:
    """A user's text as one line, in characters that standard output can encode."""
    encoding = sys.stdout.encoding or "ascii"
    line = printable(text).replace("\n", "\\n")
    return line.encode(encoding, "backslashreplace").decode(encoding)


def console(stderr: bool = False) -> "Console":
    """A console that takes strings as they are: no markup, no emoji codes, no highlighting."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def text_width() -> int:
    """The width to wrap sentences at."""
    screen = console()
    return max(20, min(screen.width, PAGE_WIDTH)) if screen.is_terminal else PAGE_WIDTH


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """A bar, if there is a terminal to show it. Gives the function that advances it."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.advance(task, done)


def print_note(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def print_warnings(messages: Iterable[str | Message]) -> None:
    for message in messages:
        print_note(f"warning: {worded(message)}")


def print_json(fields: Mapping[str, object], warnings: Iterable[str | Message] = ()) -> None:
    """Print the one document of a `--json` run."""
    said = [*option_warnings, *map(worded, warnings)]
    document = {"format": JSON_FORMAT, "warnings": said, **fields}
    print(json.dumps(document, allow_nan=False), flush=True)


class _NoticeHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print_note(record.getMessage())


def show_solver_notices() -> None:
    """Pass on what the solvers log, such as a warning during a long run."""
    logger = logging.getLogger("mines")
    logger.setLevel(logging.INFO)
    logger.handlers = [_NoticeHandler()]
    logger.propagate = False
