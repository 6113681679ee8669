"""Reading a played game: our own record, or another program's replay."""

from collections.abc import Callable
from os import PathLike
from pathlib import PurePath
from typing import NamedTuple

from mines.game.errors import InputError
from mines.game.formats.base.source import is_image, load_file
from mines.game.formats.boards.mbf import is_mbf
from mines.game.formats.replays import avf, rawvf
from mines.game.formats.replays.mouse import play_recording
from mines.game.formats.replays.record import is_record, parse_record
from mines.game.formats.replays.recording import Recording
from mines.game.formats.replays.replay import Replay
from mines.game.formats.replays.toollib import is_evf, is_mvf, read_evf, read_mvf, read_rmv

PARSE_TIMEOUT = 20.0
_ACCEPTED = "AVF, RMV, EVF, MVF or RAWVF, or a game record"


class _ReplayFormat(NamedTuple):
    matches: Callable[[bytes], bool]  # it may still be a damaged file
    read: Callable[[bytes, float], Recording | None]  # within so many seconds; None if damaged
    program: str
    limit: str = ""


_FORMATS = {
    "rmv": _ReplayFormat(lambda data: data.startswith(b"*rmv"), read_rmv, "Viennasweeper"),
    "mvf": _ReplayFormat(is_mvf, read_mvf, "Minesweeper Clone", " (it reads 0.97 beta only)"),
    "avf": _ReplayFormat(avf.matches, avf.read, "Minesweeper Arbiter"),
    # Neither EVF nor MBF has a signature, and MBF's test is the stricter.
    "evf": _ReplayFormat(lambda data: is_evf(data) and not is_mbf(data), read_evf, "Metasweeper"),
    "rawvf": _ReplayFormat(rawvf.matches, rawvf.read, "the format"),
}


def read_replay(path: str | PathLike[str], timeout: float = PARSE_TIMEOUT) -> Replay:
    """The game in a replay file or a record."""
    return parse_replay(load_file(path), PurePath(path).name, timeout)


def parse_replay(data: bytes, name: str = "", timeout: float = PARSE_TIMEOUT) -> Replay:
    """The game that `data` holds. The file's `name` serves only to explain a broken one."""
    if is_record(data):
        return Replay.from_record(parse_record(data))
    if (suffix := _format_of(data)) is None:
        raise _no_replay(data, PurePath(name).suffix[1:].lower())
    if (recording := _FORMATS[suffix].read(data, timeout)) is None:
        raise _unreadable(suffix)
    return play_recording(recording)


def is_replay(data: bytes) -> bool:
    """Whether `data` claims to be a replay or a record. It may still be a damaged one."""
    return is_record(data) or _format_of(data) is not None


def _format_of(data: bytes) -> str | None:
    if is_image(data):
        return None
    return next((suffix for suffix, kind in _FORMATS.items() if kind.matches(data)), None)


def _no_replay(data: bytes, suffix: str) -> InputError:
    if not data.strip():
        return InputError("the replay is empty")
    if suffix == "json":
        parse_record(data)  # raises, with what it lacks
    if is_image(data) or b"\0" not in data:
        found = "a picture" if is_image(data) else "text"
        return InputError(f"this is {found}, not a replay; give {_ACCEPTED}")
    if suffix in _FORMATS:
        return _unreadable(suffix)
    return InputError(f"this is not a replay, or not a whole one; give {_ACCEPTED}")


def _unreadable(suffix: str) -> InputError:
    kind = _FORMATS[suffix]
    return InputError(
        f"cannot read this as an {suffix.upper()} replay: it is cut short, damaged, "
        f"or from a release of {kind.program} that the parser does not know{kind.limit}"
    )
