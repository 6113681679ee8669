"""MBF: a byte each for width and height, two for the mine count, then x and y of each mine."""

import re
import struct

from mines.game.board import Board
from mines.game.errors import InputError
from mines.game.grid import cell_name, cells_where

_HEADER = struct.Struct(">BBH")
_MAX_SIDE = 255


def is_mbf(data: bytes) -> bool:
    """MBF has no signature, but its length follows from its header."""
    if len(data) < _HEADER.size:
        return False
    width, height, mine_count = _HEADER.unpack_from(data)
    mines_fit = mine_count <= width * height
    return bool(width and height and mines_fit and len(data) == _HEADER.size + 2 * mine_count)


def read(data: bytes) -> Board:
    if len(data) < _HEADER.size:
        raise InputError(f"an MBF board has at least {_HEADER.size} bytes, not {len(data)}")
    width, height, mine_count = _HEADER.unpack_from(data)
    if len(data) != (length := _HEADER.size + 2 * mine_count):
        raise InputError(
            f"an MBF board with {mine_count} mines has {length} bytes, but this has {len(data)}"
        )
    mines = set()
    for col, row in struct.iter_unpack("BB", data[_HEADER.size :]):
        if (row, col) in mines:
            raise InputError(f"the MBF board lists the mine at {cell_name((row, col))} twice")
        mines.add((row, col))
    return Board.from_cells(width, height, sorted(mines))


def write(board: Board) -> bytes:
    if max(board.width, board.height) > _MAX_SIDE:
        raise InputError(
            f"MBF holds boards up to {_MAX_SIDE}x{_MAX_SIDE}, not {board.width}x{board.height}"
        )
    mines = b"".join(bytes((col, row)) for row, col in cells_where(board.is_mine))
    return _HEADER.pack(board.width, board.height, board.mine_count) + mines


def read_hex(text: str) -> list[Board]:
    digits = "".join(text.split())
    if not re.fullmatch(r"[0-9a-fA-F]{8,}", digits):
        return []
    # A grid may be all hex digits too: zeros and ones, with labels or a slip among them.
    lengths = [len(word) for word in text.split()]
    are_pairs = " " in text.strip() and set(lengths[:-1]) == {2} and lengths[-1] <= 2
    if set(digits) <= set("01"):
        is_hex = len(lengths) == 1 and _fits(digits)
    else:
        is_hex = lengths[0] > 1 and ("\n" not in text.strip() or _fits(digits))
    if not (are_pairs or is_hex):
        return []
    if len(digits) % 2:
        raise InputError(f"MBF in hex has two digits a byte, but this has {len(digits)} digits")
    return [read(bytes.fromhex(digits))]


def _fits(digits: str) -> bool:
    return len(digits) % 2 == 0 and is_mbf(bytes.fromhex(digits))


def write_hex(board: Board) -> bytes:
    return f"{write(board).hex(' ')}\n".encode()
