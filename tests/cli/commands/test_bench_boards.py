"""Games on no-guess boards, and on the boards of a file."""

import csv
import json
import shlex
from pathlib import Path

import numpy as np
import pytest

from mines.game import Board
from mines.game.formats.boards import parse_boards, write_board

DEALING = ["--level=8x7x12", "--rule=safe", "--first-click=random", "--seed=3"]


@pytest.fixture(autouse=True)
def boards(mines, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mines("generate", *DEALING, "--no-guess", "--count=20", "--output=boards.txt")
    return parse_boards(Path("boards.txt").read_bytes())


def endings(name):
    rows = csv.DictReader(Path(name).read_text().splitlines())
    return [[int(row[key]) for key in ("first_row", "first_col", "won", "guesses")] for row in rows]


@pytest.mark.parametrize("jobs", [1, 2])
def test_no_guess_games_are_on_the_boards_of_generate(mines, boards, jobs):
    words = "bench", "--strategy=safest", "--strategy=single-point", "--jobs", jobs, "--json"
    dealt = json.loads(mines(*words, *DEALING, "--no-guess", "--games=20", "--csv=a").stdout)
    given = json.loads(mines(*words, "--boards=boards.txt", "--seed=3", "--csv=b").stdout)
    assert endings("a") == endings("b")
    assert endings("a")[::2] == [[*board.first_click, 1, 0] for board in boards]
    assert 0 < dealt["results"][1]["wins"] < 20
    assert [dealt["results"][0][key] for key in ("no_guess", "boards")] == [True, None]
    assert [given["results"][0][key] for key in ("level", "rule")] == ["8x7x12", None]


def test_a_dataset_of_either(mines, boards):
    words = "dataset", "--jobs=1", "--games=12"
    mines(*words, *DEALING, "--no-guess", "--output=a.npz")
    mines(*words, "--boards=boards.txt", "--output=b.npz")
    with np.load("a.npz") as dealt, np.load("b.npz") as given:
        assert np.array_equal(dealt["cells"], given["cells"])
        assert dealt["no_guess"] and str(given["boards"]).startswith("sha256:")
        assert dealt["won"].all() and not dealt["guess"].any()
        for game, cells in zip(given["game"], given["cells"], strict=True):
            assert (cells == boards[game].clues())[cells >= 0].all()


def test_a_fault_on_a_no_guess_board_can_be_repeated(mines, boards):
    words = "--no-guess", "--strategy=csp", "--timeout=1e-9", "--jobs=1"
    failed = mines("bench", *DEALING, *words)
    repeat = shlex.split(failed.stderr.split("\n  mines")[1])
    assert mines(*repeat, "--save=game.json").exit_code == failed.exit_code == 3
    number = int(repeat[repeat.index("--game") + 1])
    assert json.loads(mines("rate", "game.json", "--json").stdout)["ratings"][0]["no_guess"]
    assert json.loads(mines("play", "game.json", "--json").stdout) == json.loads(
        mines("play", "boards.txt", "--game", number, "--json").stdout
    )


def test_a_checkpoint_knows_its_boards(mines, boards):
    Path("renamed.txt").write_bytes(Path("boards.txt").read_bytes())
    Path("reversed.txt").write_bytes(b"".join(write_board(b, "text") for b in boards[::-1]))
    kinds = [DEALING, [*DEALING, "--no-guess"], ["--boards=boards.txt"], ["--boards=reversed.txt"]]
    words = "bench", "--strategy=safest", "--games=20", "--jobs=1"
    for index, begun in enumerate(kinds):
        assert mines(*words, *begun, f"--checkpoint={index}").exit_code == 0
        codes = [mines(*words, *kind, f"--checkpoint={index}").exit_code for kind in kinds]
        assert codes == [0 if kind is begun else 2 for kind in kinds]
    assert mines(*words, "--boards=renamed.txt", "--checkpoint=2").exit_code == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--level expert", "--boards or --level, not both"),
        ("--no-guess", "--boards or --no-guess, not both"),
        ("--games 21", "holds 20 boards"),
        ("--rule opening", "--rule only says"),
        ("--first-click 9,9", "off the board"),
        ("--seed -1", "seed"),
    ],
)
@pytest.mark.parametrize("command", ["bench", "dataset --output d.npz"])
def test_options_that_do_not_go_with_a_file(mines, command, words, cause):
    result = mines(*command.split(), "--boards=boards.txt", *words.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_boards_need_one_level_and_a_first_click(mines, boards):
    mixed = write_board(boards[0], "text") + write_board(Board([[0, 0, 1]], (0, 0)), "text")
    assert "board 1: it is 3x1x1, but" in mines("bench", "--boards=-", stdin=mixed).stderr
    bare, words = write_board(boards[0], "mbf"), ("bench", "--boards=-", "--jobs=1")
    assert "board 0: the board has no first click" in mines(*words, stdin=bare).stderr
    mines(*words, "--first-click={},{}".format(*boards[0].first_click), "--csv=a", stdin=bare)
    assert endings("a") == [[*boards[0].first_click, 1, 0]]
