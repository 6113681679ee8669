"""Reading the replays of other programs (AVF, RMV, EVF, MVF), and our own game records."""

import json
import math
import subprocess
import sys
from importlib.util import find_spec
from os import PathLike
from pathlib import Path, PurePath
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mines.game.board import Board
from mines.game.errors import InputError, LimitError, missing_extra
from mines.game.formats.base.source import is_image, load_file
from mines.game.formats.replays.record import Action, is_record, parse_record
from mines.game.formats.replays.replay import Replay, Turn
from mines.game.grid import check_cell
from mines.game.position import FLAG, HIDDEN, Position

PARSE_TIMEOUT = 20.0
_PROGRAMS = {
    "avf": "Minesweeper Arbiter",
    "evf": "Metasweeper",
    "rmv": "Viennasweeper",
    "mvf": "Minesweeper Clone",
}
_SIGNATURES = {"rmv": b"*rmv", "mvf": b"\x11Minesweeper"}  # AVF and EVF have none
_CHILD = Path(__file__).with_name("replays") / "replay_child.py"
_ACCEPTED = "AVF, RMV, EVF or MVF, or a record from `mines play --save`"

# The parser's numbers.
_MINE = -1
_FLAGS = (11, 14)  # the second is a wrong flag, as shown after a loss
_STANDARD_MODE = 0
_MODES = {4: "Windows 7 rules"} | dict.fromkeys(range(5, 9), "a no-guess mode")
_MODES |= dict.fromkeys((9, 10), "a guessable mode")


def read_replay(path: str | PathLike[str], timeout: float = PARSE_TIMEOUT) -> Replay:
    """The game in a replay file or a record."""
    return parse_replay(load_file(path), PurePath(path).name, timeout)


def parse_replay(data: bytes, name: str = "", timeout: float = PARSE_TIMEOUT) -> Replay:
    """The game that `data` holds. Only the ending of `name` is used, as a clue to the format."""
    if not data.strip():
        raise InputError("the replay is empty")
    suffix = PurePath(name).suffix[1:].lower()
    if is_record(data) or suffix == "json":
        return Replay.from_record(parse_record(data))
    if is_image(data) or b"\0" not in data:
        found = "a picture" if is_image(data) else "text"
        raise InputError(f"this is {found}, not a replay; give {_ACCEPTED}")
    if find_spec("ms_toollib") is None:
        raise missing_extra("reading a replay", "replays")
    signed = [kind for kind, signature in _SIGNATURES.items() if data.startswith(signature)]
    named = [suffix] if suffix in _PROGRAMS else []
    for kind in signed or dict.fromkeys([*named, "avf", "evf"]):
        if replay := _try_format(data, kind, timeout):
            return replay
    raise _unreadable(next(iter(signed + named), None))


def _unreadable(kind: str | None) -> InputError:
    if kind is None:
        return InputError(f"this is not a replay, or not a whole one; give {_ACCEPTED}")
    message = (
        f"cannot read this as an {kind.upper()} replay: it is cut short, damaged, "
        f"or from a release of {_PROGRAMS[kind]} that the parser does not know"
    )
    return InputError(message + " (it is known to read 0.97 beta only)" * (kind == "mvf"))


def _try_format(data: bytes, kind: str, timeout: float) -> Replay | None:
    try:
        child = subprocess.run(
            [sys.executable, "-P", _CHILD, kind],
            input=data,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            timeout=timeout,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise LimitError(f"the replay was not read within {timeout:g} s") from None
    except OSError as error:
        raise LimitError(f"cannot start the replay parser: {error.strerror}") from None
    if child.returncode != 0:
        return None
    parsed = json.loads(child.stdout.splitlines()[-1])
    if not parsed["clicks"]:
        raise InputError("the replay has no click in it that opened a cell")
    try:
        return _build(parsed)
    except (ValueError, LimitError):  # the parser took the file, but what it found is no game
        return None


def _build(parsed: dict[str, Any]) -> Replay:
    def grid(packed: str) -> NDArray[np.int8]:
        return np.frombuffer(bytes.fromhex(packed), np.int8).reshape(parsed["size"])

    board = Board(grid(parsed["board"]) == _MINE)
    truth = np.where(board.is_mine, _MINE, board.clues())

    def position(packed: str) -> Position:
        seen = grid(packed)
        is_open = (seen >= 0) & (seen <= 8)
        if (seen != truth)[is_open].any():
            raise InputError("a clue disagrees with the board")
        unopened = np.where(np.isin(seen, _FLAGS), FLAG, HIDDEN)
        return Position(np.where(is_open, seen, unopened), board.mine_count)

    turns = []
    for place, seconds, packed in parsed["clicks"]:
        cell, before = check_cell(place, board.width, board.height), position(packed)
        action = Action.CHORD if before.cells[cell] >= 0 else Action.OPEN
        turns.append(Turn(action, cell, before, seconds if math.isfinite(seconds) else None))
    return Replay(board, tuple(turns), position(parsed["final"]), _mode_warnings(parsed["mode"]))


def _mode_warnings(mode: int) -> tuple[str, ...]:
    if mode == _STANDARD_MODE:
        return ()
    return (
        f"this game was played in mode {mode} ({_MODES.get(mode, 'not the standard game')}), "
        "which may choose or move the mines; the risks shown are those of the standard game, "
        "and may not be the ones that the player ran",
    )
