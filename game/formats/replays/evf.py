"""EVF, from Metasweeper.

Its bit for question marks is not used: some readers take it to mean on, and others off.
"""

import struct

from mines.game.formats.replays import toollib
from mines.game.formats.replays.recording import Recording

_NEWEST = 4
_SIZE = struct.Struct(">BBHBH")  # height, width, mines, a cell's pixels, mode
_MOST_MODES = 256


def matches(data: bytes) -> bool:
    """EVF has no signature, so this asks whether the header makes sense."""
    if len(data) < 3 + _SIZE.size or data[0] > _NEWEST:
        return False
    height, width, mine_count, pixels, mode = _SIZE.unpack_from(data, 2 if data[0] < 3 else 3)
    return bool(mine_count < height * width and pixels and mode < _MOST_MODES)


def read(data: bytes, timeout: float) -> Recording | None:
    return toollib.read(data, "evf", timeout)
