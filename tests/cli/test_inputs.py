"""Every command takes each input that makes sense for it, or names the command that does."""

import json

import pytest
from support.replays import as_avf, as_evf, as_rawvf, record
from support.screenshots import played, saved, window
from support.skins import CLASSIC

from mines.game import Board, InputError, Position
from mines.game.formats.boards import write_board
from mines.game.formats.replays.record import write_record
from mines.game.remedies import Action

ROWS = ".../.../*.*"
BOARD = Board(record(ROWS).board.is_mine, (0, 1))
OPENED = ["000", "121", "???"]
RECORD = record(ROWS, ("flag", 2, 0), ("open", 0, 1))
GAMES = {
    "record": json.dumps(json.loads(write_record(RECORD)), sort_keys=True).encode(),
    "avf": as_avf(ROWS, "L 0 1"),
    "rawvf": as_rawvf(ROWS, "L 0 1"),
    "evf": as_evf(RECORD),
}
STARTED = {name: write_board(BOARD, name) for name in ("text", "tatham", "discord")} | {
    "json": b'{"width": 3, "height": 3, "mine_cells": [[2, 0], [2, 2]], "first_click": [0, 1]}'
}


@pytest.mark.parametrize("name", GAMES)
def test_rate_and_play_take_a_game_from_its_first_click(mines, name):
    if name == "evf":
        pytest.importorskip("ms_toollib")
    rated = mines("rate", "-", stdin=GAMES[name])
    assert rated.stdout.startswith("3x3x2 from (0,1): 3BV 2") and "warning" not in rated.stderr
    result = mines("play", "-", "--strategy", "csp", "--json", stdin=GAMES[name])
    assert json.loads(result.stdout)["won"]


def test_a_game_lost_at_once_has_no_first_click_to_pass_on(mines):
    result = mines("rate", "-", stdin=as_rawvf(ROWS, "L 2 0"))
    assert result.exit_code == 0 and "no first click" in result.stderr


@pytest.mark.parametrize("name", STARTED)
def test_a_board_gives_the_position_after_its_first_click(mines, name, tmp_path):
    answer = json.loads(mines("solve", "-", "--json", stdin=STARTED[name]).stdout)
    assert (answer["position"], answer["mine_count"], answer["safe"]) == (OPENED, 2, [[2, 1]])
    (tmp_path / "board").write_bytes(STARTED[name])
    assert Position.read(tmp_path / "board").rows() == OPENED


@pytest.mark.parametrize("command", ["check --backend dfs", "compare --backend dfs", "export"])
def test_so_it_does_to_the_other_commands(mines, command):
    assert mines(*command.split(), "-", stdin=STARTED["tatham"]).exit_code == 0


@pytest.mark.parametrize(
    ("command", "data", "message"),
    [
        *[("solve", game, "`mines review` reads it") for game in GAMES.values()],
        ("solve", write_board(BOARD, "mbf"), "no first click; `mines play` and `mines rate`"),
        ("solve", write_board(Board(BOARD.is_mine), "text"), "no first click; `mines play`"),
        ("solve", b"3x3n2:0,2,u028", "first click is a mine"),
        ("solve", STARTED["text"] * 2, "holds 2 boards"),
        ("solve", STARTED["text"][:-4], "has 2 rows, but says 3"),
        ("review", STARTED["text"], "a board, not a replay; `mines play` and `mines rate`"),
        ("review", write_board(BOARD, "mbf"), "a board, not a replay"),
        ("review", b"01?\n01?", "a position, not a replay; `mines solve`"),
        ("review", saved(window(played(9, 9, 10, seed=1)[1].cells, CLASSIC, 16, 9)), "mines solve"),
        ("rate", b"01?\n01?", "`mines solve` reads positions"),
        ("play", GAMES["avf"][:-60], "AVF replay: it is cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mismatch_is_named(mines, command, data, message):
    result = mines(command, "-", stdin=data)
    assert result.exit_code == 2 and message in result.stderr


def test_the_library_gives_the_remedy_as_a_value():
    with pytest.raises(InputError) as raised:
        Position.parse(GAMES["rawvf"].decode())
    assert [remedy.action for remedy in raised.value.remedies] == [Action.REVIEW_GAME]
    assert "mines " not in str(raised.value)
