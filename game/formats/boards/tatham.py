"""Game IDs of Simon Tatham's Mines, such as `3x2n1:2,1,u80`: size, first click, mine bits."""

import hashlib
import re
from urllib.parse import unquote

import numpy as np

from mines.game.board import Board
from mines.game.errors import InputError
from mines.game.grid import check_size

_ID = re.compile(
    r"(?:^[ \t`]*|\.html#)(?P<width>[0-9]{1,9})(?:x(?P<height>[0-9]{1,9}))?"
    r"(?:n(?P<mines>[0-9]{1,9}))?a?(?:X(?P<col>[0-9]{1,9})Y(?P<row>[0-9]{1,9})a?)?"
    r"(?P<rest>[:#][^\s`]+)[ \t`]*$",
    re.M | re.I,
)
_LAYOUT = re.compile(r":(?:([0-9]{1,9}),([0-9]{1,9}),)?([mu]?)([0-9a-f]+)")
_KEPT_CLEAR = 9  # the first click and its neighbours


def read(text: str) -> list[Board]:
    return [_board(game_id) for game_id in _ID.finditer(unquote(text))]


def write(board: Board) -> bytes:
    digits = np.packbits(board.is_mine).tobytes().hex()[: _digit_count(board.is_mine.size)]
    start = "" if board.first_click is None else "{1},{0},".format(*board.first_click)
    return f"{board.width}x{board.height}n{board.mine_count}:{start}u{digits}\n".encode()


def warning(board: Board) -> str | None:
    most = board.is_mine.size - _KEPT_CLEAR
    if board.mine_count <= most:
        return None
    room = f"at most {most}" if most > 0 else "none"
    return (
        f"Tatham's Mines will refuse this ID: it keeps {_KEPT_CLEAR} cells free of mines, so a "
        f"{board.width}x{board.height} board may have {room}, and this has {board.mine_count}"
    )


def _board(game_id: re.Match[str]) -> Board:
    width, height = int(game_id["width"]), int(game_id["height"] or game_id["width"])
    check_size(width, height)
    rest = game_id["rest"].lower()
    if rest.startswith(("#", ":r")):
        raise InputError(
            "this Tatham ID holds a random seed, not the mines; "
            "make the first click in that game, then copy its game ID"
        )
    if not (layout := _LAYOUT.fullmatch(rest)):
        raise InputError("a Tatham ID goes on after its colon with X,Y, then m or u, then hex")
    col, row, masking, digits = layout.groups()
    if row is None:  # the parameters may have the first click too
        row, col = game_id["row"], game_id["col"]
    size = width * height
    if len(digits) != _digit_count(size):
        raise InputError(
            f"a Tatham ID of a {width}x{height} board has {_digit_count(size)} hex digits, "
            f"but this has {len(digits)}"
        )
    data = bytes.fromhex(digits + "0" * (len(digits) % 2))
    if masking == "m":
        data = _unmasked(data, size)
    is_mine = np.unpackbits(np.frombuffer(data, np.uint8), count=size).reshape(height, width)
    board = Board(is_mine, None if row is None else (int(row), int(col)))
    if game_id["mines"] and int(game_id["mines"]) != board.mine_count:
        raise InputError(
            f"the Tatham ID says {game_id['mines']} mines, but holds {board.mine_count}"
        )
    return board


def _digit_count(size: int) -> int:
    return (size + 3) // 4


def _unmasked(data: bytes, size: int) -> bytes:
    """Each half of the bits was masked with a hash of the other."""
    first, second = data[: len(data) // 2], data[len(data) // 2 :]
    second = _xor_with_hash(second, first)
    padding = -size % 8
    second = second[:-1] + bytes([second[-1] >> padding << padding])
    return _xor_with_hash(first, second) + second


def _xor_with_hash(data: bytes, seed: bytes) -> bytes:
    seeded = hashlib.sha1(seed, usedforsecurity=False)
    stream = bytearray()
    while len(stream) < len(data):
        block = seeded.copy()
        block.update(b"%d" % (len(stream) // seeded.digest_size))
        stream += block.digest()
    return bytes(byte ^ mask for byte, mask in zip(data, stream, strict=False))
