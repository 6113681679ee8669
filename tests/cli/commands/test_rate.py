import json
import re

import pytest
from support import shared

from mines.game import Board
from mines.game.formats.replays.record import Record, write_record

COIN_TOSS = "mines-board 1\n3x2x1\nfirst-click 0,0\n..*\n...\n"
ONE_TWO_ONE = "mines-board 1\n3x3x2\nfirst-click 0,0\n...\n...\n*.*\n"


def test_a_no_guess_board(mines):
    result = mines("rate", "-", stdin=ONE_TWO_ONE)
    assert result.stdout == (
        "3x3x2 from (0,0): 3BV 2, no guess, medium (needs two clues together); "
        "steps: one-clue 1, two-clues 1; greedy ZiNi 2\n"
    )


def test_a_board_that_needs_a_guess_shows_where(mines):
    result = mines("rate", "-", stdin=COIN_TOSS)
    assert result.exit_code == 0
    assert "needs a guess (logic leaves 1 safe cell unopened)" in result.stdout
    assert "1 | .  1  ?" in result.stdout


def test_json_rates_every_board(mines):
    first, second = json.loads(mines("rate", "-", "--json", stdin=COIN_TOSS + ONE_TWO_ONE).stdout)[
        "ratings"
    ]
    assert (first["no_guess"], first["difficulty"]) == (False, None)
    assert first["position"] == ["01?", "01?"]
    assert (second["difficulty"], second["hardest_proof"]) == ("medium", "two-clues")
    assert (first["zini"], second["zini"]) == (2, 2)
    assert second["steps"] == {"one-clue": 1, "two-clues": 1, "several-clues": 0, "mine-total": 0}


def test_another_first_click(mines):
    assert "needs a guess" in mines("rate", "-", "--first-click", "1,1", stdin=ONE_TWO_ONE).stdout


def test_a_random_first_click_is_the_one_that_play_takes(mines):
    def click(command, *options):
        text = mines(command, "-", "--first-click", "Random", *options, stdin=ONE_TWO_ONE).stdout
        return re.search(r"\(\d,\d\)", text)[0]

    clicks = [click("rate", "--seed", str(seed)) for seed in range(6)]
    assert clicks == [click("play", "--seed", str(seed)) for seed in range(6)]
    assert len(set(clicks)) > 2
    assert {click("rate", "--rule", "opening", "--seed", str(n))[1] for n in range(6)} == {"0"}


def test_a_game_record(mines):
    record = write_record(Record(Board.from_cells(3, 3, [(2, 2)], (0, 0)), ()))
    assert "3BV 1, no guess, easy" in mines("rate", "-", stdin=record).stdout


def test_a_start_that_was_chosen_is_pointed_out(mines):
    result = mines("rate", shared("files/boards/tatham_9x9_35.mbf"))
    assert "no first click" in result.stderr
    assert "no guess" in result.stdout


@pytest.mark.parametrize(
    ("text", "click", "message"),
    [
        (ONE_TWO_ONE, "2,0", "is a mine"),
        (ONE_TWO_ONE + COIN_TOSS, "2,1", "board 1: cell (2,1) is off the board"),
        (ONE_TWO_ONE, "corner", "ROW,COL"),
        ("01?\n01?\n", "0,0", "not a board"),
    ],
)
def test_bad_input(mines, text, click, message):
    result = mines("rate", "-", "--first-click", click, stdin=text)
    assert result.exit_code == 2
    assert message in result.stderr
