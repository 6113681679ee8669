import csv
import json
import sys

import numpy as np
import pytest

from mines.game import Game, Position
from mines.game.dealing import Dealer
from mines.game.grid import cells_where
from mines.game.levels import Level, Rule
from mines.solvers import analyze, choose
from mines.solvers.simulation import recording

GAMES = 25
PLAYING = ["--level=7x5x6", f"--games={GAMES}", "--seed=4", "--first-click=random", "--jobs=1"]
DATASET = ["dataset", *PLAYING, "--strategy=safest"]


@pytest.fixture(autouse=True)
def own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (path := tmp_path / "own.py").write_text(
        "def play(position): return [divmod(int((position.cells < 0).argmax()), position.width)]"
    )
    yield path
    sys.modules.pop("own", None)


def load(name="out.npz"):
    with np.load(name) as arrays:
        return dict(arrays)


@pytest.mark.parametrize("strategy", ["safest", "best", "single-point", "own:play"])
def test_the_rows_are_the_games_of_bench(mines, tmp_path, strategy):
    settings = *PLAYING, "--rule=hard", "--strategy", strategy
    summary = json.loads(mines("dataset", *settings, "--output=out.npz", "--json").stdout)
    mines("bench", *settings, "--csv=games.csv")
    data, dealer = load(), Dealer(Level(7, 5, 6), Rule.HARD, None, 4)
    benched = list(csv.DictReader((tmp_path / "games.csv").read_text().splitlines()))
    assert (summary["games"], summary["positions"]) == (GAMES, len(data["game"]))
    assert summary["wins"] == sum(row["won"] == "1" for row in benched)
    assert 0 < len(set(data["game"])) < GAMES  # some end on the first click
    for number, expected in enumerate(benched):
        game, rows = Game(dealer.deal(number)), np.flatnonzero(data["game"] == number)
        game.open(game.board.first_click)
        for turn, index in enumerate(rows):
            row = {key: column[index] for key, column in data.items() if column.ndim}
            exact, move = analyze(game.position), cells_where(row["move"])
            assert (row["turn"], Position(row["cells"], 6)) == (turn, game.position)
            assert row["probabilities"] == pytest.approx(np.nan_to_num(exact.probabilities))
            assert set(cells_where(row["safe"])) == exact.safe
            assert set(cells_where(row["certain_mines"])) == exact.certain_mines
            assert row["guess"] == (not exact.safe >= set(move))
            if strategy != "single-point":  # which guesses at random
                assert move == sorted(choose(game.position, strategy))
            for cell in move:
                game.open(cell)
            assert (row["hit_mine"], row["won"]) == (game.lost, expected["won"] == "1")
        assert (game.won, game.lost) == (expected["won"] == "1", expected["won"] == "0")


def test_lines_hold_what_the_arrays_hold(mines, tmp_path):
    assert " from 25 games " in mines(*DATASET, "--output=out.npz").stdout
    mines(*DATASET, "--output=out.JSONL")
    data, lines = load(), (tmp_path / "out.JSONL").read_text().splitlines()
    assert len(lines) == len(data["game"]) > GAMES
    for index, line in enumerate(lines):
        row, fields = {k: v[index] if v.ndim else v for k, v in data.items()}, json.loads(line)
        assert Position.parse(line) == Position(row["cells"], 6)
        shown = np.where(row.pop("cells") < 0, row.pop("probabilities"), None)
        assert fields["probabilities"] == shown.tolist()
        for key, value in row.items():
            assert fields[key] == (np.argwhere(value) if value.ndim else value).tolist()


@pytest.mark.parametrize("suffix", [".npz", ".jsonl"])
def test_the_bytes_do_not_depend_on_jobs(mines, tmp_path, suffix):
    for jobs in 1, 2:
        mines(*DATASET, "--games=300", "--jobs", jobs, "--output", f"{jobs}{suffix}")
    assert (tmp_path / f"1{suffix}").read_bytes() == (tmp_path / f"2{suffix}").read_bytes()


def test_another_grid(mines, tmp_path):
    settings = *PLAYING, "--grid=hex", "--json"
    summary = json.loads(mines("dataset", *settings, "--output=out.jsonl").stdout)
    assert summary["wins"] == json.loads(mines("bench", *settings).stdout)["results"][0]["wins"]
    for line in (tmp_path / "out.jsonl").read_text().splitlines():
        fields, shown = json.loads(line), Position.parse(line)
        assert (fields["format"], fields["strategy"], shown.grid) == (2, "safest", "hex")
        assert set(map(tuple, fields["safe"])) == analyze(shown).safe


def test_games_that_need_no_move_give_empty_arrays(mines):
    assert mines(*DATASET, "--level=4x3x0", "--output=out.npz").exit_code == 0
    assert load()["cells"].shape == (0, 3, 4)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--output=own.py"], "give --force"),
        (["--output=out.csv"], "ends in .npz or .jsonl"),
        (["--output=no/out.npz"], "no folder"),
        (["--output=out.npz", "--games=0"], "number of games"),
        (["--output=out.npz", "--jobs=0"], "number of jobs"),
        (["--output=out.npz", "--grid=hex", "--strategy=best"], "safest plays on any"),
        ([], "Missing option"),
    ],
)
def test_bad_settings(mines, own, words, cause):
    result = mines(*DATASET, *words)
    assert (result.exit_code, list(own.parent.iterdir())) == (2, [own])
    assert cause in result.stderr


def fails_in_time(own, how):
    """Make the strategy do `how` once it has played a few games."""
    own.write_text(
        own.read_text() + "\nusual, calls = play, []\n"
        "def play(position):\n"
        "    calls.append(1)\n"
        f"    if len(calls) == 12: {how}\n"
        "    return usual(position)\n"
    )
    return *DATASET, "--strategy=own:play", "--output=out.npz", "--force"


def test_a_failed_run_leaves_the_old_file(mines, own):
    (old := own.with_name("out.npz")).write_text("old")
    result = mines(*fails_in_time(own, "return []"))
    assert result.exit_code == 2
    assert "--illegal lose" in result.stderr
    assert (old.read_text(), set(own.parent.iterdir())) == ("old", {old, own})


def test_an_illegal_move_can_lose_its_game(mines, own):
    result = mines(*fails_in_time(own, "return []"), "--illegal=lose", "--json")
    assert "1 game ended on an illegal move" in result.stderr
    assert load()["hit_mine"].sum() == GAMES - json.loads(result.stdout)["wins"] - 1


def test_ctrl_c_saves_whole_games(mines, own):
    result = mines(*fails_in_time(own, "raise KeyboardInterrupt"), "--json")
    summary, data = json.loads(result.stdout), load()
    assert (result.exit_code, summary["interrupted"]) == (130, True)
    assert 0 < len(data["cells"]) == summary["positions"] < 12
    assert data["hit_mine"][-1] or data["won"][-1]


def test_a_game_too_large_to_hold_is_a_limit(mines, monkeypatch, own):
    monkeypatch.setattr(recording, "MOST_CELLS", 70)
    result = mines(*DATASET, "--output=out.npz")
    assert (result.exit_code, list(own.parent.iterdir())) == (3, [own])
    assert "up to 70 cells" in result.stderr
