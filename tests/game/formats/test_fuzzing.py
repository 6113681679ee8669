"""Damaged files end in a result or in one of our errors, and never in a control character."""

import json
import os
import random

import pytest
from support.boards import parse_board

from mines.game import Board, MinesError
from mines.game.formats.boards import BOARD_FORMATS, write_board
from mines.solvers.reading import read

ROUNDS = int(os.environ.get("MINES_FUZZ_ROUNDS", "250"))  # for each sample
BOARD = Board([[0, 0, 0, 1], [0, 0, 0, 0], [1, 0, 0, 0]], (0, 0))
POSITIONS = [
    "Title\n3x2x1\nF1H\n11H\nGame created by somebody",
    "2\nx x x\n1 2 !",
    ".1x\n.1*",
    "  1.\n111.\n....",
    "    1 ?\n1 1 1 ?\n? ? ? ?",
    ",,,\n,0,1,\n,1,?,",
    "\tA\tB\n1\t1\t\n2\t\t",
    "  0 1 2 3\n0 | ? ? ? ?\n1 | ? 1 ? ?",
    "```\n| 1 | ? |\n|---|---|\n| ? | ? |\n```",
    "1\ufe0f\u20e3\u2b1c\n\U0001f6a9:one:",
    "a = [[0, 1, 10],\n [0, 1, 11]]",
    '["01?", "01?"]',
    '[["B","1","E"],["B","1","M"]]',
    '{"board": [[1, 10], [10, null]], "total_mines": 1}',
    '{"format": 1, "position": ["1?"], "cropped": ["top"], "uncertain": [[0, 1]], "width": 2}',
    "?analysis=adacaaab2bScS",
    "https://puzz.link/p?mines/3/2/i121",
    "?w=4&h=2&mines=1&board=1xxxxxxx",
    "#v=1&mines=1&crop=top&density=0.2&trust=1&doubt=1.2&rows=1H.HH",
    "# a puzzle\n#\n2\n3\n...\n121\n-----\nMines: 2",
    "See [code]1: ???<br>2: 121[/code] or ??/11",
    "|?|?|\n|-|-|\n|1|1|",
    "# MINESWEEPER-BOARD v0.1\nrows: 1\ncolumns: 2\nmines: 1\n[real]\n1*\n[view]\n1U",
    "3x2, 1 mine\n    0  1\n0 |(1)[S]\n1 | X  M\n    2\n0 | ?\n1 | ?",
]
BOARDS = [
    "9x9:4,4,m00b7d48a3e0231c419200",
    "?b=32&m=gg",
    "*21\n12*",
    json.dumps(
        {"boards": [{"width": 2, "height": 1, "mine_cells": [[0, 0]], "first_click": [0, 1]}]}
    ),
]
SAMPLES = [text.encode() for text in POSITIONS + BOARDS]
SAMPLES += [write_board(BOARD, name) for name in BOARD_FORMATS]
PIECES = [
    *(bytes([byte]) for byte in b'\n\n\n  \t,;|"[]{}:?x.*0019-#>`\0\x1b\x07\x0c\x1c\xff'),
    *(text.encode() for text in ("\x9b", "\u202e", "\u0663", "\u00df", "\u0130", "\U0001f4a5")),
    *(b"99999999", b"null", b"true", b"[]", b"{}", b'""', b"1e999", b"-1", b"word", rb"\ud800"),
]


def damaged(data, rng):
    for _ in range(rng.choice((1, 1, 2, 4))):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice((0, 0, 1, 1, 3, 8, len(data)))
        other = rng.choice(SAMPLES)
        piece = rng.choice((b"", rng.choice(PIECES), rng.choice(PIECES), other[start:end]))
        data = data[:start] + piece + data[end:] if rng.random() < 0.9 else data[start:]
    return data


def said_about(data):
    """All that the two readers have to say to a user."""
    try:
        parse_board(data, "game.mbf")
    except MinesError as error:
        yield str(error)
    try:
        reading = read(data)
    except MinesError as error:
        yield str(error)
    else:
        yield from (reading.description, *map(str, reading.warnings))


@pytest.mark.parametrize("seed", range(len(SAMPLES)))
def test_damaged_files(seed):
    rng = random.Random(seed)
    for _ in range(ROUNDS):
        data = damaged(SAMPLES[seed], rng)
        assert all(text.isprintable() for text in said_about(data)), data
