"""RAWVF, the text into which the replays of most programs can be converted.

Width: 3
Height: 1
Marks: on
Board:
00*
Events:
0.000 lc (8 8)
0.090 lr 1 1 (8 8)
"""

import re

from mines.game.board import Board
from mines.game.errors import InputError
from mines.game.formats.base.source import clean, decode, quoted
from mines.game.formats.replays.recording import Button, MouseEvent, Recording, mode_warning

_VERSION = re.compile(r"^[ \t]*RawVF_Version[ \t]*:", re.M | re.I)
_HEADER = re.compile(r"^[ \t]*(?:Width|Board)[ \t]*:", re.M | re.I)
_AFTER_HEADER = re.compile(
    r"^[ \t]*(?:Events[ \t]*:[ \t\r]*$|-?[0-9.,]++[ \t]+[lr]c\b)", re.M | re.I
)
_BOARD = re.compile(r"Board *:", re.I)
_ROW = re.compile(r"[0*]+")
_SECONDS = r"-?[0-9]{1,9}(?:[.,][0-9]{1,20})?"
_PAIR = r"(-?[0-9]{1,9})[\s,]+(-?[0-9]{1,9})"
# The time, the name, column and row from 1, x and y in pixels, and the buttons that are held.
_EVENT = re.compile(rf"({_SECONDS})\s+\w+(?:\s+{_PAIR})?(?:\s*\(\s*{_PAIR}\s*\).*)?")
_BUTTONS = frozenset(Button)
_PIXELS = 16
_PLAIN_MODES = ("", "classic", "normal", "standard", "density")


def matches(data: bytes) -> bool:
    try:
        text = decode(data)
    except InputError:
        return False
    return bool(_VERSION.search(text) or (_HEADER.search(text) and _AFTER_HEADER.search(text)))


def read(data: bytes, timeout: float) -> Recording:
    """Some writers leave out the line `Board:`, and some `Events:`. Rows have no colon or space."""
    lines = [line.strip() for line in clean(decode(data)).split("\n")]
    starts = (i for i, line in enumerate(lines) if _BOARD.fullmatch(line) or _ROW.fullmatch(line))
    if (start := next(starts, None)) is None:
        raise _damaged("it has no board")
    end = next((i for i in range(start + 1, len(lines)) if re.search("[: ]", lines[i])), len(lines))
    pairs = (line.lower().partition(":") for line in lines[:start])
    settings = {key.strip(): value.strip() for key, _, value in pairs}
    board = _board([line for line in lines[start:end] if line and ":" not in line], settings)
    pixels = _number(settings, "SquareSize") or _PIXELS
    numbered = enumerate(lines[end:], end + 1)
    events = [event for number, line in numbered if (event := _event(line, number, pixels))]
    marks = settings.get("marks", settings.get("questionmarks", ""))
    time, mode = settings.get("time", ""), settings.get("mode", "")
    return Recording(
        board,
        events,
        {"on": True, "off": False}.get(marks),
        _seconds(time) if re.fullmatch(_SECONDS, time) else None,
        () if mode in _PLAIN_MODES else (mode_warning(quoted(mode)),),
    )


def _board(rows: list[str], settings: dict[str, str]) -> Board:
    if stray := re.search(r"[^0*]", "".join(rows)):
        raise _damaged(f"its board has {quoted(stray[0])}, where a cell is '0' or '*'")
    if len(set(map(len, rows))) != 1:
        raise _damaged("its board needs rows of one length")
    board = Board([[symbol == "*" for symbol in row] for row in rows])
    for key, found in (
        ("Width", board.width),
        ("Height", board.height),
        ("Mines", board.mine_count),
    ):
        if (stated := _number(settings, key)) not in (None, found):
            raise _damaged(f'it says "{key}: {stated}", but its board has {found}')
    return board


def _event(line: str, number: int, pixels: int) -> MouseEvent | None:
    """None for a move of the mouse, and for what writers add, such as `start` or `number1`."""
    line = line.strip().lower()
    words = line.replace("(", " ").split(maxsplit=2)
    if len(words) < 2 or words[1] not in _BUTTONS:
        return None
    button, found = Button(words[1]), _EVENT.fullmatch(line)
    if not found or not (found[2] or found[4] or button == Button.SWITCH_MARKS):
        raise _damaged(f'line {number} must have a time, an event and a place: "1.25 lc (40 8)"')
    time, col, row, x, y = found.groups()
    cell = (int(row) - 1, int(col) - 1) if row else (0, 0)
    if x:
        stated, cell = cell, (int(y) // pixels, int(x) // pixels)
        # Off the top or the left, writers round toward the board.
        if row and min(cell) >= 0 and cell != stated:
            raise _damaged(f'in line {number} the cell and the pixels disagree; check "SquareSize"')
    return MouseEvent(_seconds(time), button, cell)


def _number(settings: dict[str, str], key: str) -> int | None:
    value = settings.get(key.lower())
    if value and not re.fullmatch(r"[0-9]{1,9}", value):
        raise _damaged(f'"{key}" must be a whole number, not {quoted(value)}')
    return int(value) if value else None


def _seconds(text: str) -> float:
    return float(text.replace(",", "."))


def _damaged(cause: str) -> InputError:
    return InputError(f"the RAWVF replay is damaged: {cause}")
