import pickle
import random
import subprocess
import sys
import threading

import numpy as np
import pytest

from mines.cli.remedies import worded
from mines.game import Board, Game, InputError, LimitError, MinesError
from mines.game.dealing import Dealer
from mines.game.grid import cells_where
from mines.game.levels import Level, Rule
from mines.game.remedies import Action, Message
from mines.solvers import choose, simulate
from mines.solvers.compiled.playing import KernelStrategy, PlayedGames
from mines.solvers.simulation.batch import preload
from mines.solvers.simulation.games import DealtGames
from mines.solvers.strategies import STRATEGIES
from mines.solvers.strategies.player import CountSettings
from mines.solvers.strategies.table import Strategy


def deal(level, games, rule=Rule.SAFE):
    dealer = Dealer(Level.parse(level), rule, (0, 0), seed=4)
    return np.array([dealer.deal(number).is_mine for number in range(games)])


BOARDS = deal("8x8x10", 200)


def endings(results):
    return results.won.tolist(), results.guesses.tolist()


@pytest.mark.parametrize(
    ("strategy", "low", "high"),
    [
        ("single-point", 0.35, 0.55),
        ("equation", 0.66, 0.85),
        ("csp", 0.71, 0.89),
        ("safest", 0.72, 0.9),
        ("best", 0.72, 0.9),
    ],
)
def test_no_game_is_lost_on_a_safe_cell(strategy, low, high):
    for boards in (deal("expert", 40), deal("intermediate", 60), BOARDS):
        results = simulate(strategy, boards)  # raises if one is
        assert results.guesses[~results.won].min() >= 1
    assert low < results.won.mean() < high


@pytest.mark.parametrize("strategy", ["single-point", "equation", "csp"])
def test_a_classic_strategy_that_calls_a_mine_safe_is_caught(strategy, monkeypatch):
    from mines.solvers.strategies.notes import Notes

    preload(Strategy(strategy), "square")
    monkeypatch.setattr(Notes, "mark_mines", Notes.mark_safe)
    with pytest.raises(MinesError, match=r"board 1: .*called safe"):
        simulate(strategy, [[[0, 0, 0, 0, 1]], [[0, 0, 1, 0, 0]]])


@pytest.mark.parametrize("strategy", ["safest", "best"])
@pytest.mark.parametrize("fault", ["called safe", "no answer"])
def test_a_compiled_fault_names_its_board(strategy, fault, monkeypatch):
    def play_boards(self, boards, first_clicks, timeout):
        is_it = (boards == BOARDS[150]).all(axis=(1, 2))
        if is_it.any() and fault == "no answer":
            raise LimitError(fault)
        return PlayedGames(~is_it, np.zeros(len(boards), np.int32), is_it, is_it)

    preload(Strategy(strategy), "square")
    monkeypatch.setattr(KernelStrategy, "play_boards", play_boards)
    with pytest.raises(MinesError, match=f"board 150: .*{fault}"):
        simulate(strategy, BOARDS)


@pytest.mark.parametrize("strategy", ["equation", "safest"])
def test_jobs_change_nothing(strategy):
    assert endings(simulate(strategy, BOARDS, jobs=2)) == endings(simulate(strategy, BOARDS))


def test_the_seed_changes_random_guesses():
    assert endings(simulate("equation", BOARDS)) != endings(simulate("equation", BOARDS, seed=1))


@pytest.mark.parametrize("strategy", ["safest", "best"])
def test_a_game_through_choose_ends_as_in_simulate(strategy):
    by_turns = simulate(lambda position: choose(position, strategy), BOARDS[:50])
    assert endings(by_turns) == endings(simulate(strategy, BOARDS[:50]))


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_games_that_end_at_the_first_click(strategy):
    boards = np.array([[[1, 0, 0]], [[1, 1, 0]], [[0, 0, 0]], [[0, 1, 1]]], bool)
    assert endings(simulate(strategy, boards)) == ([False, False, True, True], [0] * 4)
    own_clicks = [(0, 2), (0, 0), (0, 1), (0, 1)]
    assert simulate(strategy, boards, own_clicks).won.tolist() == [True, False, True, False]
    assert endings(simulate(strategy, boards[:0])) == ([], [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"boards": BOARDS[0]}, "games, height, width"),
        ({"boards": [Board(BOARDS[0])]}, "is_mine"),
        ({"boards": [[[0]], [[0, 1]]]}, "same size"),
        ({"boards": BOARDS * 2}, "true or false"),
        ({"boards": [[["a"]]]}, "true or false"),
        ({"boards": [[[0, 1]], [[1, 1]]]}, "board 1 has no safe cell"),
        ({"boards": BOARDS[:, :0]}, "at least one cell"),
        ({"first_click": (8, 0)}, "off the board"),
        ({"first_click": (0, -1)}, "off the board"),
        ({"first_click": (0.5, 1)}, "row, col"),
        ({"first_click": None}, "row, col"),
        ({"jobs": 0}, "jobs"),
        ({"jobs": 1.5}, "jobs"),
        ({"seed": -1}, "seed"),
        ({"backend": "abacus"}, "unknown backend"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        simulate(**{"strategy": "csp", "boards": BOARDS} | arguments)


@pytest.mark.parametrize(
    ("strategy", "cause"),
    [
        (lambda _: [], "no cell"),
        (lambda _: None, "list of cells"),
        (lambda _: (0, 1), "list of cells"),
        (lambda _: [(0, 0)], r"\(0,0\) is open already"),
        (lambda _: [(0, -1)], "off the board"),
        (lambda _: [(0.0, 1.0)], "whole numbers"),
        (lambda _: 1 / 0, r"ZeroDivisionError.*test_simulate.py, line"),
        (lambda _: (1 / 0 for _ in "?"), "ZeroDivisionError"),
        (lambda _: sys.exit(), "SystemExit"),
        (lambda position: position.cells.fill(0), "read-only"),
    ],
)
def test_a_users_fault_names_its_board(strategy, cause):
    with pytest.raises(InputError, match=f"board 1: .*{cause}"):
        simulate(strategy, [[[0, 0, 0, 1]], [[0, 1, 0, 0]]])


def test_a_users_strategy_sees_what_a_player_sees():
    seen = []

    def first_hidden(position):
        seen.append(position)
        return cells_where(position.cells < 0)[:1]

    simulate(first_hidden, BOARDS[:1])
    game = Game(Board(BOARDS[0]))
    game.open((0, 0))
    for position in seen:
        assert position == game.position
        assert isinstance(position.cells.base, bytes)  # a copy, which leads nowhere
        game.open(cells_where(position.cells < 0)[0])
    assert game.lost


def test_a_users_random_choices_are_seeded_without_a_trace():
    def anywhere(position):
        hidden = cells_where(position.cells < 0)
        return [hidden[(random.randrange(64) + np.random.randint(64)) % len(hidden)]]

    state = random.getstate()
    first = endings(simulate(anywhere, BOARDS[:20]))
    assert random.getstate() == state
    random.random(), np.random.random()
    assert endings(simulate(anywhere, BOARDS[:20])) == first
    assert endings(simulate(anywhere, BOARDS[:20], seed=1)) != first


def test_a_plain_script_can_use_processes(tmp_path):
    (tmp_path / "script.py").write_text(
        "import numpy as np\n"
        "from mines.solvers import simulate\n"
        "print('once')\n"
        "def own(position): return np.argwhere(position.cells < 0)[-1:]\n"
        "print(simulate(own, [[[0, 1, 0, 0]], [[0, 1, 0, 1]]], jobs=2).won)\n"
    )
    done = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, timeout=300
    )
    assert done.stdout == "once\n[ True False]\n"
    assert "once" not in done.stderr


def test_a_strategy_that_cannot_be_pickled_is_bad_input():
    lock = threading.Lock()
    with pytest.raises(InputError, match="cannot be pickled"):
        simulate(lambda position: lock, BOARDS[:2], jobs=2)


def test_a_fault_carries_the_settings_that_repeat_its_game():
    strategy = Strategy("csp", CountSettings("dfs", 2.5, reduce=False))
    games = DealtGames(Dealer(Level(9, 9, 10), Rule.SAFE, None, seed=4), range(9))
    blamed = games.blame(7, strategy, Message("too slow", Action.ALLOW_MORE_TIME))
    assert "--" not in str(blamed)
    assert worded(pickle.loads(pickle.dumps(blamed))) == (
        "csp, game 7: too slow; give a longer --timeout, or repeat the game with\n"
        "  mines play --level beginner --rule safe --first-click random --seed 4 --game 7 "
        "--strategy csp --backend dfs --timeout 2.5 --no-reduce"
    )
