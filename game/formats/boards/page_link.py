"""Our own page's link to a board: `#v=3&view=play&board=4x2&start=0&layout=11`.

The layout has a bit for each cell, in row order, as hexadecimal digits. `start` is the first
click, counted in the same order.
"""

import re

import numpy as np

from mines.game.board import Board
from mines.game.errors import InputError
from mines.game.formats.base.source import check_version
from mines.game.formats.text.addresses import address_fields, number_field, only_address
from mines.game.formats.text.page_address import VERSION
from mines.game.grid import check_size

_FRAGMENT = re.compile(r"#(v=[0-9]+&[\w=&;]*\bboard=[\w=&;]*)")


def is_declared(text: str) -> bool:
    return _FRAGMENT.search(text) is not None


def read(text: str) -> list[Board]:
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
    bits = [bit == "1" for digit in digits for bit in f"{int(digit, 16):04b}"]
    is_mine = np.array(bits[: width * height]).reshape(height, width)
    return [Board(is_mine, None if start is None else divmod(start, width))]
