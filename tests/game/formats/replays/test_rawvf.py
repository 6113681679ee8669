import re

import pytest

from mines.game import InputError
from mines.game.formats.replay_files import parse_replay

GAME = """RawVF_Version: Rev6
Player: Zoë
Width: 3
Height: 2
Mines: 1
SquareSize: 24
Board:
0*0
000
Events:
-0.10 lc 1 1 (5 5) (l)
0.25 lr 1 1 (5 5)
0.25 start
number1 1 1
0.90 mv 0 0 (-30 -30)
1.00 lc 2 1
1.25 lr (47 23)
1.25 boom
"""


@pytest.mark.parametrize(
    "data",
    [
        GAME.encode(),
        GAME.upper().encode("cp1252"),
        GAME.replace("\n", " \r\n").encode("utf-16"),
        GAME.replace(".", ",").encode(),
        GAME.replace("Events:\n", "").encode(),
        GAME.replace("Board:\n", "").encode(),
        re.sub("(RawVF.*|Board:|Events:)\n", "", GAME).encode(),
    ],
    ids=range(7),
)
def test_writers_differ(data):
    game = parse_replay(data)
    assert [(turn.cell, turn.seconds) for turn in game.turns] == [((0, 0), 0), ((0, 1), 1)]
    assert (game.lost, game.seconds, game.warnings) == (True, 1, ())


def test_the_stated_time_sets_the_clock():
    game = parse_replay(f"Time: 1.25\n{GAME}".encode())
    assert [game.seconds, *(turn.seconds for turn in game.turns)] == [1.25, 0.25, 1.25]


def test_a_mode_that_may_move_mines_is_warned_of():
    [warning] = parse_replay(f"Mode: Lucky\n{GAME}".encode()).warnings
    assert "mode 'lucky'" in warning


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Board:\n0*0\n000\n", "", "has no board"),
        ("Mines: 1", "Mines: 2", '"Mines: 2", but its board has 1'),
        ("Width: 3", "Width: wide", "must be a whole number"),
        ("000\n", "00\n", "rows of one length"),
        ("0*0\n000\n", "", "rows of one length"),
        ("0*0", "0x0", "has 'x'"),
        ("(47 23)", "(47", "line 17 must have"),
        ("lr 1 1", "lr 2 1", "line 12 the cell and the pixels disagree"),
    ],
)
def test_a_damaged_file_gets_a_message(old, new, message):
    with pytest.raises(InputError, match=message):
        parse_replay(GAME.replace(old, new).encode())
