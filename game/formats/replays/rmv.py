"""RMV, from Viennasweeper."""

import struct

from mines.game.formats.replays import toollib
from mines.game.formats.replays.recording import Recording

# By version: the header, with the lengths of the sections that come before the settings.
_HEADERS = {1: struct.Struct(">10x5H8x"), 2: struct.Struct(">12x4H10x")}


def matches(data: bytes) -> bool:
    return data.startswith(b"*rmv")


def read(data: bytes, timeout: float) -> Recording | None:
    recording = toollib.read(data, "rmv", timeout)
    if recording is None or not (header := _HEADERS.get(int.from_bytes(data[4:6]))):
        return recording
    settings = data[header.size + sum(header.unpack_from(data)) :]
    return recording._replace(question_marks=bool(settings[0]) if settings else None)
