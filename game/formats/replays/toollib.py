"""The board and the mouse events of a replay, as `ms_toollib` parses them in a child process."""

import json
import math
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


def read(data: bytes, suffix: str, timeout: float) -> Recording | None:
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
