import json
import subprocess
import sys

import pytest

from mines.game import Board, Game
from mines.game.formats.boards import write_board
from mines.game.formats.replays.record import parse_record
from mines.solvers import analyze
from mines.solvers.strategies import STRATEGIES

# The last two cells are a 50/50.
BOARD = Board.from_cells(2, 3, [(0, 0)], first_click=(2, 0))


def played(mines, *words, stdin=None):
    return json.loads(mines("play", *words, "--json", stdin=stdin).stdout)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_it_repeats_the_games_of_bench(mines, tmp_path, strategy):
    settings = ["--level", "7x7x10", "--seed", 8, "--first-click", "random", "--strategy", strategy]
    mines("bench", *settings, "--games", 8, "--jobs", 1, "--csv", tmp_path / "games.csv")
    rows = (tmp_path / "games.csv").read_text().split()[1:]
    assert len(rows) == 8
    for row in rows:
        number, *ending = map(int, row.split(",")[4:])
        game = played(mines, *settings, "--game", number)
        assert [*game["moves"][0]["cell"], game["won"], game["guesses"]] == ending


def test_the_record_and_the_risks_are_those_of_the_game(mines, tmp_path):
    path = tmp_path / "game.json"
    document = played(mines, "--level", "intermediate", "--strategy", "equation", "--save", path)
    record = parse_record(path.read_bytes())
    game = Game(record.board)
    assert document["guesses"] > 0
    for move, told in zip(record.moves, document["moves"], strict=True):
        if told["kind"] != "first":
            assert told["probability"] == float(analyze(game.position).probability(move.cell))
        assert (list(move.cell), len(move.play(game))) == (told["cell"], told["opened"])
    assert (game.won, game.position.rows()) == (document["won"], document["position"])
    assert played(mines, path, "--strategy", "equation") == document
    assert "--force" in mines("play", "--save", path).stderr


def test_a_guess_is_shown_with_its_risk(mines):
    output = mines("play", "-", "--strategy", "csp", stdin=write_board(BOARD, "text")).stdout
    assert "first click: opens 4 cells" in output
    assert "[?]" in output
    assert "guess, 50.0% risk: a mine" in output
    assert "Lost at (0,0) after 2 moves, with 1 guess." in output


@pytest.mark.parametrize("format", ["mbf", "hex"])
def test_a_board_without_a_first_click_needs_one(mines, format):
    data = write_board(BOARD, format)
    refused = mines("play", "-", stdin=data)
    assert refused.exit_code == 2
    assert "--first-click" in refused.stderr
    words = "-", "--strategy", "csp", "--rule", "opening", "--first-click"
    assert played(mines, *words, "0,1", stdin=data)["moves"][0]["cell"] == [0, 1]
    assert played(mines, *words, "random", stdin=data)["moves"][0]["opened"] == 4
    assert "off the board" in played(mines, *words, "3,0", stdin=data)["error"]


def test_game_picks_among_the_boards_of_a_file(mines):
    data = write_board(BOARD, "text") + write_board(Board([[0, 0, 0, 1]], (0, 0)), "text")
    assert "--game 0 to 1" in played(mines, "-", stdin=data)["error"]
    assert "--game 0 to 1" in played(mines, "-", "--game", 2, stdin=data)["error"]
    assert played(mines, "-", "--game", 1, "--strategy", "csp", stdin=data)["width"] == 4


@pytest.mark.parametrize("words", ["--game -1", "--strategy luck", "absent", "- --level beginner"])
def test_bad_usage(mines, words):
    result = mines("play", *words.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("error: ")


def test_one_game_needs_no_processes():
    """It must run in a browser, as must dealing, rating and choosing."""
    script = """
import sys
from mines.solvers import choose, generate, rate
from mines.solvers.strategies.referee import Referee
from mines.solvers.strategies.table import STRATEGIES, Strategy
board = generate("beginner", difficulty="medium")
rate(board)
for name in STRATEGIES:
    referee = Referee(Strategy(name), board, 0, 0, keeps_moves=True)
    choose(referee.game.position, name)
    list(referee.turns())
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "mines.solvers.strategies.csp" in loaded
    unwanted = "multiprocessing", "concurrent", "loky", "sqlite3", "mines.solvers.simulation"
    assert [name for name in loaded if name.startswith(unwanted)] == []


@pytest.mark.parametrize("command", ["play", "dataset --output d.npz", "openings"])
def test_two_backends_are_for_bench(mines, command):
    result = mines(*command.split(), "--strategy=csp", "--backend=typo", "--backend=dfs", "--json")
    assert result.exit_code == 2
    assert "takes one --backend" in json.loads(result.stdout)["error"]


@pytest.mark.parametrize("command", ["play", "generate", "bench --games 1 --jobs 1"])
def test_no_repeated_option_is_dropped_in_silence(mines, command):
    words = *command.split(), "--level=beginner", "--json"
    result = mines(*words, "--seed=1", "--json", "--seed", 2)
    (warning,) = json.loads(result.stdout)["warnings"]
    assert result.stderr == f"warning: {warning}\n"
    assert warning == "--seed takes one value, so only '2' is used"
    assert json.loads(mines(*words).stdout)["warnings"] == []
