"""Every error that Mines raises on purpose. Each message is fit to show to a user as it stands."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from mines.game.remedies import Message, Remedy


class MinesError(Exception):
    """The base of all our errors. Raised as it is, it means that the answer is no."""

    @property
    def message(self) -> Message:
        text = self.args[0] if self.args else ""
        return text if isinstance(text, Message) else Message(str(self))

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        """What the caller could do about it."""
        return self.message.remedies


class InputError(MinesError, ValueError):
    """A file, an argument or a setting makes no sense."""


class NoLayoutError(MinesError):
    """No placement of mines agrees with the position."""

    def __init__(self, message: str | Message, cells: tuple[tuple[int, int], ...] = ()) -> None:
        super().__init__(message)
        self.cells = cells  # the clues and trusted flags that conflict, where they are known


class LimitError(MinesError):
    """A limit of time, size or memory was reached before there was an answer."""


class FaultError(MinesError):
    """Something broke that is neither the input nor a limit: a cluster, or Mines itself."""


@contextmanager
def prefixing(prefix: str, kind: type[MinesError] = MinesError) -> Iterator[None]:
    """Have the errors of a block say what they are about, such as "board 3: "."""
    try:
        yield
    except kind as error:
        error.args = (error.message.prefixed(prefix),)
        raise


def check_choice(what: str, given: str, choices: Iterable[str], otherwise: str = "") -> str:
    """Return `given`, or raise an error that lists the choices, and what to do `otherwise`."""
    if given not in (names := list(choices)):
        offered = ", ".join([*names, f"or {otherwise}"] if otherwise else names)
        raise InputError(f"unknown {what} {given!r:.60}; choose from {offered}")
    return given


def missing_extra(what: str, extra: str) -> InputError:
    """The error for a feature whose optional packages are not installed."""
    if sys.platform == "emscripten":
        return InputError(
            f"{what} does not run in a browser; for that, install Mines on a computer, "
            "as its README says, and use the same page through mines serve"
        )
    return InputError(
        f"{what} needs the '{extra}' extra; in the source folder of Mines, "
        f'run: pip install ".[{extra}]"'
    )
