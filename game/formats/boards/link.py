"""Layout links, `?b=SIZE&m=BITS`, with five cells to each base-32 digit."""

import re

import numpy as np

from mines.game.board import Board
from mines.game.errors import InputError
from mines.game.grid import check_size

_SIZE = re.compile(r"[?&]b=([0-9]{1,8})\b")
_BITS = re.compile(r"[?&]m=([0-9a-v]+)")
_LEVELS = {"1": (9, 9), "2": (16, 16), "3": (30, 16)}


def read(text: str) -> list[Board]:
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
    bits = "".join(f"{int(digit, 32):05b}" for digit in digits[1])[: width * height]
    return [Board(np.frombuffer(bits.encode(), np.uint8).reshape(height, width) == ord("1"))]


def _sides(size: str) -> tuple[int, int]:
    if size in _LEVELS:
        return _LEVELS[size]
    half, odd = divmod(len(size), 2)
    if odd:
        raise InputError(f"b={size} in the link is not a board size")
    return int(size[:half]), int(size[half:])
