"""AVF, from Minesweeper Arbiter. Read here, since ms_toollib aborts on a click with Shift.

Byte 5 is the level, and a custom one is followed by its size. Then come the mines, as row and
column from 1; a text in brackets, which ends with the time; and events of eight bytes. Filler of
any length lies between these parts.
"""

import re
import struct

from mines.game.board import Board
from mines.game.formats.replays.recording import Button, MouseEvent, Recording
from mines.game.grid import Cell

_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
_CUSTOM = 6
_PIXELS = 16
_MARKS_ON = b"\x11"
_TEXT = re.compile(rb"([\x11\x7f]).\[([0-9]\|[^\]]{0,500})\]", re.S)
_TIME = re.compile(rb"T([0-9]{1,9})[.,]([0-9]{1,3})$")
_CLOCK_START = 1  # Arbiter counts its seconds from 1
_EVENT = struct.Struct("8B")
_MOVED = 1
_BUTTONS = {
    3: Button.LEFT_DOWN,
    5: Button.LEFT_UP,
    9: Button.RIGHT_DOWN,
    11: Button.SHIFT_LEFT_DOWN,
    17: Button.RIGHT_UP,
    21: Button.LEFT_UP,
    33: Button.MIDDLE_DOWN,
    65: Button.MIDDLE_UP,
    145: Button.RIGHT_UP,
    193: Button.MIDDLE_UP,
}
_MOST_FILLER = 1000


def matches(data: bytes) -> bool:
    return _header(data) is not None


def read(data: bytes, timeout: float) -> Recording | None:
    if (header := _header(data)) is None:
        return None
    width, height, mines, text = header
    if not all(0 <= row < height and 0 <= col < width for row, col in mines):
        return None
    if (events := _events(data[text.end() :], width)) is None:
        return None
    time = _TIME.search(text[2])
    seconds = float(b".".join(time.groups())) - _CLOCK_START if time else None
    return Recording(Board.from_cells(width, height, mines), events, text[1] == _MARKS_ON, seconds)


def _header(data: bytes) -> tuple[int, int, list[Cell], re.Match[bytes]] | None:
    if len(data) < 10 or data[5] not in (*_LEVELS, _CUSTOM):
        return None
    if data[5] == _CUSTOM:
        start, width, height, mine_count = 10, data[6] + 1, data[7] + 1, int.from_bytes(data[8:10])
    else:
        start, (width, height, mine_count) = 6, _LEVELS[data[5]]
    end = start + 2 * mine_count
    if not (text := _TEXT.search(data, end, end + _MOST_FILLER)):
        return None
    mines = [(row - 1, col - 1) for row, col in struct.iter_unpack("BB", data[start:end])]
    return width, height, mines, text


def _events(data: bytes, width: int) -> list[MouseEvent] | None:
    """None if they break off before their end, which is an event with a time of 0."""
    # The first is the one that lies on the board, with the clock at its start.
    first = rb".[\0-\x%02x]\x01.\0.\0" % (width * _PIXELS >> 8)
    if not (found := re.search(first, data[:_MOST_FILLER], re.S)):
        return None
    events: list[MouseEvent] = []
    for offset in range(found.start(), len(data) - _EVENT.size + 1, _EVENT.size):
        code, x_high, low, x, hundredths, y_high, high, y = _EVENT.unpack_from(data, offset)
        if not (whole := high << 8 | low):
            return events
        if code in _BUTTONS:
            cell = (y_high << 8 | y) // _PIXELS, (x_high << 8 | x) // _PIXELS
            events.append(MouseEvent(whole - _CLOCK_START + hundredths / 100, _BUTTONS[code], cell))
        elif code != _MOVED:
            break
    return None
