import json

import pytest
from support import ROOT

from mines.solvers import drills

GAME = ROOT / "examples" / "lost_game.json"


def test_the_json_is_that_of_the_library(mines):
    found = json.loads(
        mines("drills", "--topic", "1-1", "--count", 2, "--seed", 4, "--json").stdout
    )
    expected = [drill.to_json() for drill in drills("1-1", 2, 4)]
    assert found["drills"] == json.loads(json.dumps(expected))


def test_the_questions_come_before_the_answers(mines):
    text = mines("drills", GAME).stdout
    assert text.index("Drill 2: The 1-2-1 pattern") < text.index("Answer 1: open (0,7)")
    assert "so (1,5) is safe" in " ".join(text.split())
    assert "Drill 2" not in mines("drills", GAME, "--topic", "guess").stdout
    assert "nothing to drill" in mines("drills", GAME, "--topic", "total").stdout


def test_a_game_on_another_grid_is_named_and_skipped(mines, tmp_path):
    board = {"mines_record": 1, "width": 4, "height": 3, "mine_cells": [[0, 2]]}
    game = board | {"first_click": [2, 0], "moves": [["open", 2, 0], ["open", 0, 2]]}
    (tmp_path / "a.json").write_text(json.dumps(game | {"mines_record": 2, "grid": "hex"}))
    (tmp_path / "b.json").write_text(json.dumps(game))
    result = mines("drills", tmp_path)
    assert (result.exit_code, "skipped a.json: a drill" in result.stderr) == (0, True)
    assert "Answer 1: flag (0,2)." in result.stdout
    assert mines("drills", tmp_path / "a.json").exit_code == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "give replays, or a --topic"),
        (["--topic", "hard"], "unknown topic"),
        ([GAME, "--topic", "hard"], "unknown topic"),
        ([GAME, "--seed", 1], "no --seed"),
        ([GAME, "--count", -1], "count"),
    ],
)
def test_bad_requests(mines, arguments, cause):
    result = mines("drills", *arguments)
    assert (result.exit_code, cause in result.stderr) == (2, True)
