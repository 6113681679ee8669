"""Puzzles on puzz.link and pzv.jp: `p?mines/COLUMNS/ROWS/BODY`."""

import re
from dataclasses import replace

import numpy as np

from mines.game.errors import InputError
from mines.game.formats.base.reading import Reading
from mines.game.formats.base.request import Request
from mines.game.formats.text.addresses import only_address
from mines.game.grid import cell_name, check_size
from mines.game.position import HIDDEN

_ADDRESS = re.compile(
    r"(?:[?&]|^)mines(?:_edit|_play)?/"
    r"((?:v:[^/\s]*/)?([0-9]{1,9})/([0-9]{1,9})(?:/([\w.+-]*))?)",
    re.M,
)


def read(text: str, request: Request) -> list[Reading]:
    if "mines" not in text or not (address := only_address(_ADDRESS, text)):
        return []
    if address[1].startswith("v:"):
        raise InputError("the link is marked as a variant: a puzzle with other rules than ours")
    width, height, body = int(address[2]), int(address[3]), address[4] or ""
    check_size(width, height)
    cells = np.full(width * height, HIDDEN, np.int8)  # as are those after the end of the body
    index = 0
    for offset, code in enumerate(body):
        if index >= cells.size:
            if body[offset:] == ".":  # the end of a sentence
                break
            raise InputError(f"the puzzle's link is damaged: it has over {cells.size} cells")
        if "g" <= code <= "z":
            index += ord(code) - ord("f")
            continue
        if code not in "012345678":
            what = "a clue with no number" if code == "." else f"{code!r}, which is no clue"
            raise InputError(
                f"cell {cell_name(divmod(index, width))} of the puzzle is {what}; "
                "a position has only numbers from 0 to 8 and hidden cells"
            )
        cells[index] = int(code)
        index += 1
    reading = request.reading(cells.reshape(height, width), "puzz.link address")
    return [replace(reading, is_puzzle=True)]
