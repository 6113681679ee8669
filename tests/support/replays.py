"""Small games of our own, as records and as EVF files."""

import struct

import numpy as np

from mines.game import Board
from mines.game.formats.replays.record import Move, MoveKind, Record

PLAYER = "Somebody Private"
_PIXELS = 16
_BUTTONS = {"open": (2, 3), "flag": (4, 5), "chord": (6, 7)}  # EVF's codes for press and release


def record(rows, *moves):
    """A record from rows such as `*../...`, and moves such as `("open", 0, 2)`."""
    board = Board([[symbol == "*" for symbol in row] for row in rows.split("/")])
    return Record(board, tuple(Move(MoveKind(action), (row, col)) for action, row, col in moves))


def as_evf(game, mode=0):
    """A record as an EVF file of version 3."""
    board = game.board
    size = board.height, board.width, board.mine_count
    data = struct.pack(">BBBBBHBHH", 3, 0, 0, *size, _PIXELS, mode, 1)
    data += (1000 * len(game.moves)).to_bytes(3)
    texts = ["test", PLAYER, "", "", "1700000000000000", "1700000009000000", "", ""]
    data += "".join(text + "\0" for text in texts).encode()
    data += np.packbits(board.is_mine).tobytes()
    for second, (action, (row, col)) in enumerate(game.moves):
        for button in _BUTTONS[action]:
            data += bytes([button]) + (1000 * second).to_bytes(3)
            data += struct.pack(">HH", col * _PIXELS + 8, row * _PIXELS + 8)
    return data + b"\xff"
