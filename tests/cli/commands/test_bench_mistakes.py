import csv
import json
import sys

import pytest

from mines.game import Game
from mines.game.dealing import Dealer
from mines.game.levels import Level, Rule
from mines.solvers import analyze

BENCH = ["bench", "--level", "6x5x4", "--games", 40, "--jobs", 1]
KEYS = ["illegal_moves", "needless_guesses", "provable_mines"]
SLOPPY = """
def play(position):
    hidden = (position.cells < 0).ravel()
    return [divmod(int(hidden.argmax()) if hidden.sum() % 7 else 0, position.width)]
"""


@pytest.fixture(autouse=True)
def own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    (path := tmp_path / "own.py").write_text(SLOPPY)
    yield path
    sys.modules.pop("own", None)


def sloppy_game(number):
    """Whether it is won, and its mistakes, by `analyze` and a loop of its own."""
    game = Game(Dealer(Level(6, 5, 4), Rule.SAFE, (0, 0), 0).deal(number))
    game.open((0, 0))
    needless = provable = 0
    while not (game.won or game.lost):
        (cell,) = sys.modules["own"].play(game.position)
        if cell == (0, 0):
            return [0, 1, needless, provable]
        analysis = analyze(game.position)
        provable += cell in analysis.certain_mines
        needless += bool(analysis.safe) and cell not in analysis.safe | analysis.certain_mines
        game.open(cell)
    return [int(game.won), 0, needless, provable]


@pytest.mark.parametrize("jobs", [1, 2])
def test_mistakes_in_the_csv_the_json_and_the_table(mines, tmp_path, jobs):
    command = [*BENCH, "--strategy=csp", "--strategy=own:play", "--illegal=lose", "--jobs", jobs]
    built_in, outside = json.loads(mines(*command, "--json", "--csv=out").stdout)["results"]
    rows = list(csv.DictReader((tmp_path / "out").read_text().splitlines()))
    expected = [sloppy_game(number) for number in range(40)]
    assert [[int(row[key]) for key in ("won", *KEYS)] for row in rows[1::2]] == expected
    assert {row[key] for row in rows[::2] for key in KEYS} == {""}
    _, *totals = map(sum, zip(*expected, strict=True))
    assert all(totals)
    assert [outside[key] for key in ("judged_games", *KEYS)] == [40, *totals]
    assert [built_in[key] for key in ("judged_games", *KEYS)] == [0, None, None, None]
    table = mines(*command, "--jobs", 1).stdout.split("Mistakes:")[1].splitlines()
    assert table[3].split() == ["6x5x4", "own:play", "40", *map(str, totals)]


@pytest.mark.parametrize("answer", ["[(0, 0)]", "[(9, 9)]", "[]", "None", "'e4'", "[(1.5, 2)]"])
def test_any_answer_but_unopened_cells_is_illegal(mines, own, answer):
    own.write_text(f"def play(position): return {answer}")
    stopped = mines(*BENCH, "--strategy=own:play")
    assert stopped.exit_code == 2
    assert "give --illegal lose to count it as a loss, or repeat the game" in stopped.stderr
    lost = mines(*BENCH, "--strategy=own:play", "--illegal=lose", "--json")
    (result,) = json.loads(lost.stdout)["results"]
    assert result["illegal_moves"] == 40 - result["wins"] > 30  # a first click can win


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_first_illegal_move_is_named(mines, own, jobs):
    own.write_text("def play(position): return 4, 5")
    command = [*BENCH[:-2], "--strategy=own:play", "--illegal=lose", "--checkpoint=run", "--json"]
    for _ in range(2):  # the second time, from the checkpoint
        result = mines(*command, "--jobs", jobs)
        (warning,) = json.loads(result.stdout)["warnings"]
        assert warning in result.stderr
        assert "own:play, game 0: the strategy must return a list of cells" in warning
        assert "not (4, 5); repeat the game with\n  mines play --level 6x5x4" in warning


def test_a_strategy_that_raises_still_stops_the_run(mines, own):
    own.write_text("def play(position): raise TimeoutError")
    result = mines(*BENCH, "--strategy=own:play", "--illegal=lose")
    assert result.exit_code == 2
    assert "raised TimeoutError" in result.stderr


def test_a_run_that_an_illegal_move_stopped_can_go_on(mines, tmp_path):
    command = [*BENCH, "--strategy=own:play"]
    assert mines(*command, "--checkpoint=run").exit_code == 2
    mines(*command, "--illegal=lose", "--csv=whole")
    for _ in range(2):  # the second time, every game is read back
        mines(*command, "--illegal=lose", "--checkpoint=run", "--csv=resumed", "--force")
        assert (tmp_path / "resumed").read_text() == (tmp_path / "whole").read_text()


def test_a_checkpoint_is_not_resumed_by_an_edited_strategy(mines, own):
    command = [*BENCH, "--strategy=own:play", "--illegal=lose", "--checkpoint=run"]
    assert mines(*command).exit_code == 0
    own.write_text("from mines.solvers import choose as play")
    refused = mines(*command)
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert "the code of own:play was sha256:" in refused.stderr
