"""MVF, from Minesweeper Clone. The parser knows release 0.97 beta alone."""

import struct

from mines.game.formats.replays import toollib
from mines.game.formats.replays.recording import Recording

_HEADER = struct.Struct(">96x?")  # question marks


def matches(data: bytes) -> bool:
    return data.startswith(b"\x11Minesweeper")


def read(data: bytes, timeout: float) -> Recording | None:
    if len(data) < _HEADER.size or not (recording := toollib.read(data, "mvf", timeout)):
        return None
    return recording._replace(question_marks=_HEADER.unpack_from(data)[0])
