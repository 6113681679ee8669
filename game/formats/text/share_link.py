"""JSMinesweeper's share links, `?analysis=CODE`: size and total in base 62, then runs of cells."""

import re
from contextlib import suppress
from string import ascii_letters, digits

import numpy as np

from mines.game.errors import InputError, MinesError
from mines.game.formats.base.reading import Reading
from mines.game.formats.base.request import Request
from mines.game.formats.text.addresses import only_address
from mines.game.formats.text.positions import to_cells
from mines.game.grid import check_size, count_around

_ALPHABET = ascii_letters + digits
# Each symbol writes the length of its run in digits of its own.
_DIGITS = {
    "0": "abcdefghij",
    "1": "klmnopq",
    "2": "rstuv",
    "3": "wxyzA",
    "4": "BCDE",
    "5": "FGH",
    "6": "IJK",
    "7": "L",
    "8": "M",
    "I": "NOPQ",
    "H": "RSTUVWXYZ0",
    "F": "12345678",
    "O": "9",
}
_MEANINGS = {"0": "blank", "I": "hidden", "H": "hidden", "F": "flag", "O": "flag"}
_SYMBOLS = {digit: symbol for symbol, own in _DIGITS.items() for digit in own}
_RUN = re.compile("|".join(f"[{own}]+" for own in _DIGITS.values()))
_LINK = re.compile(r"analysis=([0-9a-zA-Z]*)")
_BARE_CODE = re.compile(r"\s*([a-q][0-9a-zA-Z][a-q][0-9a-zA-Z]{6,})\s*")
_LONGEST_NUMBER = 20  # digits


def read(text: str, request: Request) -> list[Reading]:
    if link := only_address(_LINK, text):
        return [_reading(link[1], request)]
    if code := _BARE_CODE.fullmatch(text):
        with suppress(MinesError):  # then it is a word or a row
            return [_reading(code[1], request)]
    return []


def _reading(code: str, request: Request) -> Reading:
    if len(code) <= 8:
        raise InputError("the share link is cut short: it has no cells after analysis=")
    width, height, total = (_number(part, _ALPHABET) for part in (code[:2], code[2:4], code[4:8]))
    check_size(width, height)
    symbols = _expanded(code[8:], width * height)
    cells = to_cells([symbols], _MEANINGS).reshape(height, width)
    # The link's clues are lowered by the mines that its writer knew.
    known = np.isin(np.frombuffer(symbols.encode(), "S1"), (b"F", b"I")).reshape(height, width)
    cells = np.where(cells < 0, cells, cells + count_around(known))
    return request.reading(cells, "JSMinesweeper share link", total)


def _expanded(runs: str, size: int) -> str:
    parts, count = [], 0
    for run in _RUN.finditer(runs):
        symbol = _SYMBOLS[run[0][0]]
        own = _DIGITS[symbol]
        length = len(run[0]) if len(own) == 1 else _number(run[0][:_LONGEST_NUMBER], own)
        count += length
        if not length or count > size:
            raise InputError(f"the share link is damaged: its runs do not make up {size} cells")
        parts.append(symbol * length)
    if count < size:
        raise InputError(f"the share link is cut short: it has {count} of its {size} cells")
    return "".join(parts)


def _number(text: str, own_digits: str) -> int:
    value = 0
    for digit in text:
        value = value * len(own_digits) + own_digits.index(digit)
    return value
