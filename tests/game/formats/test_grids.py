import json

import pytest
from support.exact import OTHER_GRIDS

from mines.game import Board, InputError, Position
from mines.game.formats import read_text, request_of
from mines.game.formats.boards import BOARD_FORMATS, parse_boards, write_board
from mines.game.formats.detect import find_boards
from mines.game.formats.replays.record import Record, parse_record, write_record

ROWS = "01???\n02???\n01???"
HEX = Position(Position.parse(ROWS).cells, 3, grid="hex")


@pytest.mark.parametrize(
    "text",
    [
        f"5x3x3 hex\n{ROWS}",
        f"5 X 3 X 3\tHEX \r\n\r\n{ROWS}",
        f"My game\n```\n5x3x3 (hex)\n{ROWS}\n```",
        f"5x3x3, hex grid\n{ROWS}",
        f"5x3x3 grid=hex\n{ROWS}",
        f"5x3x3hex\n{ROWS}",
        f"5x3x3\nhex\n{ROWS}",
        f"Grid: hex\nMines: 3\n{ROWS}",
        "> 5x3x3 hex\n> 01???\n> 02???\n> 01???",
        "5x3x3 hex\n0 1 ? ? ?\n 0 2 ? ? ?\n0 1 ? ? ?",
        "5x3x3 hex\n01???\n 02???\n01???",
        "5x3x3 hex,,,,\n0,1,?,?,?\n0,2,?,?,?\n0,1,?,?,?",
        "5x3x3;hex;;;\n0;1;?;?;?\n0;2;?;?;?\n0;1;?;?;?",
        "hex\nMines: 3\n[[0,1,-1,-1,-1],\n[0,2,-1,-1,-1],\n[0,1,-1,-1,-1]]",
        json.dumps({"rows": ROWS.split(), "grid": "Hex", "mines": 3}),
        json.dumps({"cells": ROWS.split(), "grid": "hex", "mines": 3}),
        json.dumps({"position": f"5x3x3 hex\n{ROWS}"}),
    ],
)
def test_a_grid_as_people_write_it(text):
    assert Position.parse(text) == Position.parse(text, grid="hex") == HEX


@pytest.mark.parametrize("grid", OTHER_GRIDS)
@pytest.mark.parametrize("total", [None, 3])
def test_position_text_keeps_the_grid(grid, total):
    position = Position.parse(ROWS, total, grid)
    assert position.grid == grid
    assert Position.parse(str(position)) == position


@pytest.mark.parametrize(
    ("text", "grid", "message"),
    [
        (f"\n5x3x3 hexagon\n{ROWS}", None, "line 2: unknown grid 'hexagon'; choose from"),
        (f"5x3x3 hex, move 2\n{ROWS}", None, "the text says 'hex'"),
        (f"5x3 toroidal\n{ROWS}", None, "the text says 'toroidal'"),
        (f"5x3x3 hex\n{ROWS}", "square", "on a hex grid, not on the square grid"),
        (f"torus\n5x3x3 hex\n{ROWS}", None, "line 2: the input is on a hex grid, not on the torus"),
        ("3x2 torus\n1??\n???", None, "at least 3x3"),
        ("?w=4&h=2&mines=1&board=1xxxxxxx", "hex", "on a square grid, not on the hex"),
        ('{"format": 2, "position": ["?"]}', None, 'lost its "grid"'),
        ('{"rows": ["?"], "grid": "cube"}', None, "unknown grid"),
        ('{"rows": ["?"], "grid": "cube-3d"}', None, "unknown grid"),
        ("mines-board 2\n2x1x1\n*.", None, "no grid follows its size"),
        ("01234\n?????\n?????", "knight", "could be cells, or labels"),
    ],
)
def test_what_is_refused(text, grid, message):
    with pytest.raises(InputError, match=message):
        Position.parse(text, grid=grid)


def test_the_size_lets_a_row_count_up():
    assert Position.parse("5x3 knight\n01234\n?????\n?????").rows()[0] == "01234"


def test_a_title_names_no_grid_but_may_raise_a_doubt():
    assert Position.parse(f"5x3x3 beginner\n{ROWS}").grid == "square"
    assert Position.parse(f"5x3 example\n{ROWS}").grid == "square"
    assert Position.parse("1X1X1EEE\n11111EEE").rows() == ["1?1?1???", "11111???"]
    with pytest.raises(InputError, match="says 'hexagonal', so it may not be on a square grid"):
        read_text(f"From my hexagonal game\n{ROWS}")
    assert Position.parse(f"From my hexagonal game\n{ROWS}", grid="square").grid == "square"


def test_the_grid_settles_a_dialect():
    """The 1 has one neighbour on a knight's grid, so that must be hidden."""
    rows = "3x2x1 knight\n1..\n..-"
    assert Position.parse(rows).rows() == ["100", "00?"]


@pytest.mark.parametrize("grid", OTHER_GRIDS)
def test_a_board_format_keeps_the_grid_or_refuses_it(grid):
    board = Board.from_cells(4, 3, [(0, 0), (2, 1)], (1, 3), grid)
    assert write_board(board, "text").startswith(f"mines-board 2\n4x3x2 {grid}\n".encode())
    assert parse_boards(write_board(board, "text")) == [board]
    assert parse_record(write_record(Record(board, ()))).board == board
    for name in BOARD_FORMATS.keys() - {"text"}:
        with pytest.raises(InputError, match="for square grids only"):
            write_board(board, name)


def test_a_drawn_board_has_the_numbers_of_its_grid():
    expected = [Board.from_cells(3, 2, [(0, 1)], grid="hex")]
    assert parse_boards(b"3x2x1 hex\n1*1\n110") == expected
    on_hex = request_of(grid="hex")
    for drawn in b"1*1\n110", b".*.\n...":
        assert find_boards(drawn, request=on_hex) == expected
