import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import shared
from support.boards import parse_board, read_board

from mines.game import Board, InputError
from mines.game.formats.boards import BOARD_FORMATS, parse_boards, write_board
from mines.game.formats.detect import find_boards

CORNERS = Board([[1, 0, 0], [0, 0, 1]])
STARTED = Board(CORNERS.is_mine, (0, 2))


@st.composite
def boards(draw):
    width, height = draw(st.integers(1, 12)), draw(st.integers(1, 12))
    is_mine = np.random.default_rng(draw(st.integers(0, 999))).random((height, width)) < 0.3
    start = draw(st.integers(0, height - 1)), draw(st.integers(0, width - 1))
    is_mine[start] = False
    return Board(is_mine, draw(st.sampled_from([None, start])))


@pytest.mark.parametrize("name", ["text", "mbf", "hex", "tatham"])
@given(board=boards())
def test_a_board_comes_back(name, board):
    start = board.first_click if BOARD_FORMATS[name].keeps_first_click else None
    assert parse_board(write_board(board, name)) == Board(board.is_mine, start)


def test_a_spoiler_board_uncovers_what_the_first_click_opens():
    board = Board([[0, 0, 0, 1], [0, 0, 0, 0]], (0, 0))
    data = write_board(board, "discord")
    assert data == b":zero::zero::one:||:boom:||\n:zero::zero::one:||:one:||\n"
    assert parse_board(data) == board


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("text", b"mines-board 1\n3x2x2\nfirst-click 0,2\n*..\n..*\n"),
        ("mbf", bytes.fromhex("0302000200000201")),
        ("hex", b"03 02 00 02 00 00 02 01\n"),
        ("tatham", b"3x2n2:2,0,u84\n"),
    ],
)
def test_what_is_written(name, data):
    assert write_board(STARTED, name) == data


@pytest.mark.parametrize("name", ["text", "hex", "tatham", "discord"])
def test_a_board_saved_on_windows(name):
    text = write_board(STARTED, name).decode().replace("\n", " \r\n")
    assert (parse_board(text.encode("utf-16")).is_mine == STARTED.is_mine).all()


@pytest.mark.parametrize(
    "text",
    [
        "*..\n..*",
        "*21\n12*",
        "[[-1, 2, 1], [1, 2, -1]]",
        "3x2x2\nM2h\nhhm",
        "https://example.org/?b=32&m=gg",
        "https://example.org/mines.html#3x2%3Au84",
        "030200020000\n0201",
        "# MINESWEEPER-BOARD v0.1\nrows: 2\ncolumns: 3\nmines: 2\n[real]\n*21\n12*",
        '{"width": 3, "height": 2, "mine_cells": [[0, 0], [1, 2]]}',
    ],
)
def test_other_ways_to_give_a_board(text):
    assert parse_board(text.encode()) == CORNERS


def test_a_masked_tatham_id_is_the_plain_one():
    masked = parse_board(b"9x9:4,4,m00b7d48a3e0231c419200")
    assert write_board(masked, "tatham") == b"9x9n35:4,4,ufcfa08b4483c12b0703c0\n"


def test_several_boards():
    fields = {"width": 3, "height": 2, "mine_cells": [[0, 0], [1, 2]], "first_click": [0, 2]}
    generated = json.dumps({"format": 1, "warnings": [], "boards": [fields] * 2}).encode()
    written = [write_board(STARTED, n) * 2 for n, f in BOARD_FORMATS.items() if f.holds_several]
    for data in [generated, *written]:
        assert parse_boards(data) == [STARTED] * 2
        with pytest.raises(InputError, match="holds 2 boards"):
            parse_board(data)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (bytes.fromhex("03020002000002"), "has 8 bytes, but this has 7"),
        (bytes.fromhex("0302000200000000"), r"\(0,0\) twice"),
        (bytes.fromhex("030200010500"), "off the board"),
        (b"9x9n10#12345", "random seed"),
        (b"9x9:r10,u,abcdef", "random seed"),
        (b"3x2:u8", "2 hex digits"),
        (b"3x2n1:u84", "says 1 mines, but holds 2"),
        (b"mines-board 3\n", "version 3"),
        (b"mines-board 1\n3x2x2\n*..\n.o*", "line 4, column 2: unexpected 'o'"),
        (b"mines-board 1\n3x2x2\n*..", "has 1 rows"),
        (b"mines-board 1\n3x1x2\n*..", "has 1 mines"),
        (b"3x2x1\nF1H\n11H", "not a board"),
        (b"*1.\n...", "not a board"),
    ],
)
def test_a_broken_board_gets_a_message(data, message):
    with pytest.raises(InputError, match=message):
        parse_board(data, "game.mbf" if b"\0" in data else "game.txt")


def test_mbf_refuses_what_it_cannot_hold():
    with pytest.raises(InputError, match="255x255"):
        write_board(Board(np.zeros((1, 256), bool)), "mbf")


@pytest.mark.parametrize(
    ("file", "name", "twin"),
    [
        ("won_expert.mbf", "mbf", "won_expert.mbf"),
        ("won_8x30.mbf", "hex", "won_8x30.mbf.hex.txt"),
        ("won_8x30.mbf.hex.txt", "mbf", "won_8x30.mbf"),
        ("tatham_9x9_35.id.txt", "mbf", "tatham_9x9_35.mbf"),
        ("tatham_9x9_35.mbf", "mbf", "tatham_9x9_35.mbf"),
    ],
)
def test_real_boards_are_written_back_byte_for_byte(file, name, twin):
    board = read_board(shared(f"files/boards/{file}"))
    assert write_board(board, name) == shared(f"files/boards/{twin}").read_bytes()
    assert parse_board(write_board(board, "text")) == board


@pytest.mark.parametrize("text", ["4x4n1X3Y2:3,2,u8000", "4x4n1aX3Y2:u8000", "4X3Y2:u8000"])
def test_a_tatham_id_with_the_first_click_in_its_parameters(text):
    assert parse_board(text.encode()) == Board.from_cells(4, 4, [(0, 0)], (2, 3))


def test_a_spoiler_board_whose_numbers_do_not_fit_is_refused():
    with pytest.raises(InputError, match=r"number at \(0,0\)"):
        parse_board(b"| 1 || 2 || ?")


def test_an_mbf_that_begins_as_an_evf_does():
    board = Board.from_cells(4, 30, [(0, 3), *((row, 1) for row in range(5, 20))])
    assert find_boards(write_board(board, "mbf")) == [board]
