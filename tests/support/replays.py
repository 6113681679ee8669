"""Small games of our own, as records and as the replays of other programs."""

import struct

import numpy as np

from mines.game import Board, Game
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


def clicks(script):
    """Mouse events from `lc 0 2, lr 0 2`, half a second apart. `L` and `R` are whole clicks."""
    whole = {"L": ("lc", "lr"), "R": ("rc", "rr")}
    steps = [step.split() for step in script.split(",")]
    events = [(part, int(r), int(c)) for name, r, c in steps for part in whole.get(name, [name])]
    return [(max(index - 1, 0) / 2, *event) for index, event in enumerate(events)]


def as_rawvf(rows, script, settings="Marks: off"):
    lines = [f"Player: {PLAYER}", settings, "Board:", *rows.replace(".", "0").split("/"), "Events:"]
    lines += [f"{t:.3f} {name} ({c * 16 + 8} {r * 16 + 8})" for t, name, r, c in clicks(script)]
    return "\n".join([*lines, ""]).encode()


def as_avf(rows, script, marks=False):
    board, events = record(rows).board, clicks(script)
    data = b"4\1\2\3\4\6"
    data += struct.pack(">BBH", board.width - 1, board.height - 1, board.mine_count)
    data += (np.argwhere(board.is_mine) + 1).astype(np.uint8).tobytes()
    data += b"\5[\7" + (b"\x11" if marks else b"\x7f")
    data += b"=[3|W1H1M1|1.1.2020.0:0:0:0|HS|B1T%.2f]\3\5\x09" % (events[-1][0] + 1)
    codes = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "sc": 11, "rr": 17, "mc": 33, "mr": 65}
    for seconds, name, row, col in events:
        x, y = divmod(col * 16 + 8, 256), divmod(row * 16 + 8, 256)
        hundredths = int(seconds % 1 * 100)
        data += bytes(
            [codes.get(name, 77), x[0], int(seconds) + 1, x[1], hundredths, y[0], 0, y[1]]
        )
    return data + b"\1" + bytes(15) + f"cs=\r{PLAYER}\rMinesweeper Arbiter".encode()


def played(record):
    """The game after a record's last move."""
    game = Game(record.board)
    for move in record.moves:
        move.play(game)
    return game
