"""The replays that `ms_toollib` parses for us, in a child process.

They are EVF from Metasweeper, RMV from Viennasweeper, and MVF from Minesweeper Clone 0.97 beta.
"""

import json
import math
import struct
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mines.game.board import Board
from mines.game.errors import LimitError, missing_extra
from mines.game.formats.replays.recording import Button, MouseEvent, Recording, mode_warning

_CHILD = Path(__file__).with_name("toollib_child.py")
_STANDARD_MODE = 0
_MODES = {4: "Windows 7 rules"} | dict.fromkeys(range(5, 9), "a no-guess mode")
_MODES |= dict.fromkeys((9, 10), "a guessable mode")

_NEWEST_EVF, _LEAST_PIXELS = 4, 5
_EVF_SIZE = struct.Struct(">BBHB")  # height, width, mines, a cell's pixels
_MVF_HEADER = struct.Struct(">96x?")  # question marks
# By version: the header, with the lengths of the sections that come before the settings.
_RMV_HEADERS = {1: struct.Struct(">10x5H8x"), 2: struct.Struct(">12x4H10x")}


def is_evf(data: bytes) -> bool:
    """EVF has no signature, so this asks whether the header makes sense."""
    if len(data) < 3 + _EVF_SIZE.size or data[0] > _NEWEST_EVF:
        return False
    height, width, mine_count, pixels = _EVF_SIZE.unpack_from(data, 2 if data[0] < 3 else 3)
    return bool(mine_count < height * width and pixels >= _LEAST_PIXELS)


def is_mvf(data: bytes) -> bool:
    return data.startswith(b"\x11Minesweeper")


def read_evf(data: bytes, timeout: float) -> Recording | None:
    """Its bit for question marks is not used: games played without them have it set to "on"."""
    return _read(data, "evf", timeout)


def read_mvf(data: bytes, timeout: float) -> Recording | None:
    if len(data) < _MVF_HEADER.size or not (recording := _read(data, "mvf", timeout)):
        return None
    return recording._replace(question_marks=_MVF_HEADER.unpack_from(data)[0])


def read_rmv(data: bytes, timeout: float) -> Recording | None:
    recording = _read(data, "rmv", timeout)
    if recording is None or not (header := _RMV_HEADERS.get(int.from_bytes(data[4:6]))):
        return recording
    settings = data[header.size + sum(header.unpack_from(data)) :]
    return recording._replace(question_marks=bool(settings[0]) if settings else None)


def _read(data: bytes, suffix: str, timeout: float) -> Recording | None:
    """None if the parser does not take `data` as the format that has this suffix."""
    if find_spec("ms_toollib") is None:
        raise missing_extra(f"reading an {suffix.upper()} replay", "replays")
    try:
        # When it aborts, the parser writes a crash.log into its working folder.
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            child = subprocess.run(
                [sys.executable, "-P", _CHILD, suffix],
                input=data,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=folder,
                timeout=timeout,
                check=False,
            )
    except subprocess.TimeoutExpired:
        raise LimitError(f"the replay was not read within {timeout:g} s") from None
    except OSError as error:
        raise LimitError(f"cannot start the replay parser: {error.strerror}") from None
    if child.returncode != 0:
        return None
    try:
        return _recording(json.loads(child.stdout.splitlines()[-1]))
    except (ValueError, LimitError):  # the parser took the file, but what it found is no game
        return None


def _recording(parsed: dict[str, Any]) -> Recording:
    mode, seconds = parsed["mode"], parsed["seconds"]
    named_mode = f"{mode} ({_MODES.get(mode, 'not the standard game')})"
    return Recording(
        Board(parsed["is_mine"]),
        [MouseEvent(time, Button(name), (row, col)) for time, name, row, col in parsed["events"]],
        question_marks=None,
        seconds=seconds if math.isfinite(seconds) else None,
        warnings=() if mode == _STANDARD_MODE else (mode_warning(named_mode),),
    )
