"""Links to a board. Their digits hold a bit for each cell, in row order.

Our own page writes `#v=3&view=play&board=4x2&start=0&layout=11`, in hexadecimal, where `start` is
the first click, counted in the same order. Other programs write `?b=SIZE&m=BITS`, in base 32.
"""

import re

import numpy as np
from numpy.typing import NDArray

from mines.game.board import Board
from mines.game.errors import InputError
from mines.game.formats.base.source import check_version
from mines.game.formats.text.addresses import address_fields, number_field, only_address
from mines.game.formats.text.page_address import VERSION
from mines.game.grid import check_size

_FRAGMENT = re.compile(r"#(v=[0-9]+&[\w=&;]*\bboard=[\w=&;]*)")
_SIZE = re.compile(r"[?&]b=([0-9]{1,8})\b")
_BITS = re.compile(r"[?&]m=([0-9a-v]+)")
_LEVELS = {"1": (9, 9), "2": (16, 16), "3": (30, 16)}


def is_declared(text: str) -> bool:
    return _FRAGMENT.search(text) is not None


def read_ours(text: str) -> list[Board]:
    if not (fragment := only_address(_FRAGMENT, text)):
        return []
    fields = address_fields(fragment[1])
    check_version(number_field(fields, "v"), VERSION, "the link")
    size = re.fullmatch("([0-9]{1,4})x([0-9]{1,4})", fields["board"])
    width, height = map(int, size.groups()) if size else (0, 0)
    digits, start = fields.get("layout", ""), number_field(fields, "start")
    if not (size and re.fullmatch(f"[0-9a-f]{{{(width * height + 3) // 4}}}", digits)):
        raise InputError("the board in this link is damaged, cut short or broken over two lines")
    check_size(width, height)
    is_mine = _mines(digits, 4, width, height)
    return [Board(is_mine, None if start is None else divmod(start, width))]


def read_others(text: str) -> list[Board]:
    size, digits = _SIZE.search(text), _BITS.search(text)
    if not (size and digits):
        return []
    width, height = _sides(size[1])
    check_size(width, height)
    if len(digits[1]) != (needed := (width * height + 4) // 5):
        raise InputError(
            f"the link to a {width}x{height} board needs {needed} characters after m=, "
            f"but has {len(digits[1])}"
        )
    return [Board(_mines(digits[1], 5, width, height))]


def _mines(digits: str, bits_a_digit: int, width: int, height: int) -> NDArray[np.bool_]:
    bits = "".join(f"{int(digit, 32):0{bits_a_digit}b}" for digit in digits)[: width * height]
    return np.array([bit == "1" for bit in bits]).reshape(height, width)


def _sides(size: str) -> tuple[int, int]:
    if size in _LEVELS:
        return _LEVELS[size]
    half, odd = divmod(len(size), 2)
    if odd:
        raise InputError(f"b={size} in the link is not a board size")
    return int(size[:half]), int(size[half:])
