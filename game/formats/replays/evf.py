"""EVF, from Metasweeper.

Its bit for question marks is not used: games that were played without them have it set to "on".
"""

import struct

from mines.game.formats.replays import toollib
from mines.game.formats.replays.recording import Recording

_NEWEST = 4
_SIZE = struct.Struct(">BBHB")  # height, width, mines, a cell's pixels
_LEAST_PIXELS = 5


def matches(data: bytes) -> bool:
    """EVF has no signature, so this asks whether the header makes sense."""
    if len(data) < 3 + _SIZE.size or data[0] > _NEWEST:
        return False
    height, width, mine_count, pixels = _SIZE.unpack_from(data, 2 if data[0] < 3 else 3)
    return bool(mine_count < height * width and pixels >= _LEAST_PIXELS)


def read(data: bytes, timeout: float) -> Recording | None:
    return toollib.read(data, "evf", timeout)
