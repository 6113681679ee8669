import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from mines.game import Game, InputError, Position
from mines.game.dealing import Dealer
from mines.game.levels import LEVELS, Level, Rule
from mines.solvers import analyze, choose, generate
from mines.solvers.simulation.bench import Bench
from mines.solvers.simulation.games import DealtGames
from mines.solvers.strategies.table import Strategy

NAME = "mines.solvers.environment:Mines-v0"
pytestmark = pytest.mark.filterwarnings("error")


def make(level="beginner", **settings):
    return gymnasium.make(NAME, level=level, **settings)


@pytest.mark.parametrize("rule", list(Rule))
@pytest.mark.parametrize("probabilities", [False, True])
def test_gymnasiums_own_check(rule, probabilities):
    check_env(make(rule=rule, probabilities=probabilities, render_mode="ansi").unwrapped)


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_copies_play_side_by_side(mode):
    spawned = {"context": "spawn"} if mode == "async" else {}
    envs = gymnasium.make_vec(NAME, 2, mode, spawned, level="beginner", probabilities=True)
    _, info = envs.reset(seed=7)
    ended = np.zeros(2, int)
    for _ in range(50):
        actions = np.array([mask.argmax() for mask in info["action_mask"]])
        cells, _, terminated, _, info = envs.step(actions)
        assert (info["game"] == ended).all()
        ended += terminated
    envs.close()
    assert ended.all()
    assert info["seed"].tolist() == [7, 8]
    assert cells.shape == info["probabilities"].shape == (2, 9, 9)


@pytest.mark.parametrize(
    ("level", "rule"), [("8x5x7", "safe"), ("4x3x2", "hard"), ("5x4x4 hex", "safe")]
)
def test_a_strategy_wins_the_games_that_it_wins_in_bench(level, rule):
    size = Level.parse(level)
    run = Bench([DealtGames(Dealer(size, Rule(rule), None, 3), range(60))], [Strategy("safest")])
    expected = [won for _, endings in run.play(1) for won in endings.won[0].tolist()]
    env, returns = make(level, rule=rule, first_click="random"), []
    for number in range(60):
        cells, info = env.reset(seed=None if number else 3)
        returns.append(0)
        terminated = False
        while not terminated:
            row, col = (
                choose(Position(cells, size.mine_count, grid=size.grid), "safest") or [(0, 0)]
            )[0]
            cells, reward, terminated, truncated, info = env.step(row * size.width + col)
            returns[-1] += reward
            assert not truncated
        assert (info["game"], info["won"]) == (number, expected[number])
    assert returns == [1 if won else -1 for won in expected]
    assert 0 < sum(expected) < 60


def test_what_one_game_shows():
    env = make("expert", rule="opening", probabilities=True, render_mode="ansi")
    cells, info = env.reset(seed=5, options={"game": 12})
    game = Game(Dealer(LEVELS["expert"], Rule.OPENING, (3, 3), 5).deal(12))
    game.open((3, 3))
    assert Position(cells, 99) == game.position == Position.parse(env.render())
    assert cells.flags.writeable
    assert (info["action_mask"] == (cells.ravel() < 0)).all()
    assert (info["action_mask"] == env.get_wrapper_attr("action_masks")()).all()
    assert cells.flat[env.action_space.sample(info["action_mask"])] < 0
    exact = np.nan_to_num(analyze(game.position).probabilities)
    assert info["probabilities"] == pytest.approx(exact, abs=1e-9)
    assert env.reset()[1]["game"] == 13


@pytest.mark.parametrize(("grid", "width"), [("square", 30 * 24), ("hex", 30 * 24 + 12)])
def test_the_picture_that_stable_baselines_asks_for(grid, width):
    env = make("expert", rule="opening", grid=grid, render_mode="rgb_array")
    check_env(env.unwrapped)
    cells, _ = env.reset(seed=5)
    picture = env.render()
    assert (picture.shape, picture.dtype) == ((16 * 24, width, 3), np.uint8)
    looks = set()
    for (row, col), clue in np.ndenumerate(cells):
        left = 24 * col + (width - 30 * 24) * (row % 2)
        looks.add((clue, picture[24 * row : 24 * row + 24, left : left + 24].tobytes()))
    assert len(looks) == len({tile for _, tile in looks}) == len(np.unique(cells)) > 3


def test_a_copy_plays_on_by_itself():
    env = make("expert", rule="opening")
    env.reset(seed=2)
    env.reset()
    twin = copy.deepcopy(env)
    for _ in range(40):  # past the boards that were dealt early
        cells, info = env.reset()
        assert (twin.reset()[0] == cells).all()
    assert (twin.reset(seed=2, options={"game": info["game"]})[0] == cells).all()
    assert (twin.reset(seed=3, options={"game": info["game"]})[0] != cells).any()


def test_no_guess_boards_are_those_of_generate():
    env = make("8x7x12", no_guess=True, probabilities=True)
    for number in range(10):
        cells, info = env.reset(seed=None if number else 4)
        while not info["won"]:
            safe = np.flatnonzero(info["action_mask"] & (info["probabilities"].ravel() == 0))
            cells, *_, info = env.step(safe[0] if len(safe) else 0)
        assert (
            (cells < 0)
            == generate("8x7x12", None, True, seed=4, rule="safe", number=number).is_mine
        ).all()


def test_another_grid():
    env = make(grid="knight", probabilities=True, render_mode="ansi")
    _, info = env.reset(seed=1)
    shown = Position.parse(env.render())
    assert shown.grid == "knight"
    assert (info["probabilities"] == np.nan_to_num(analyze(shown).probabilities)).all()


def test_unseeded_copies_differ_and_say_how_to_repeat_them():
    (cells, first), (_, second) = make(rule="opening").reset(), make().reset()
    assert first["seed"] != second["seed"]
    assert "probabilities" not in first
    assert (make(rule="opening").reset(seed=first["seed"])[0] == cells).all()


def test_an_open_cell_costs_a_little_and_cannot_be_named_for_ever():
    env = make(rewards={"progress": 0.25})
    env.reset(seed=0)
    board = Dealer(LEVELS["beginner"], Rule.SAFE, (0, 0), 0).deal(0)
    hidden = env.get_wrapper_attr("action_masks")()
    cells, reward, *_ = env.step(np.argmax(hidden & ~board.is_mine.ravel()))
    assert reward == 0.25
    steps = [env.step(0) for _ in range(80)]
    assert [step[1:4] for step in steps] == [(-0.1, False, False)] * 79 + [(-0.1, False, True)]
    assert (steps[-1][0] == cells).all()
    with pytest.raises(ResetNeeded):
        env.step(0)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"level": "huge"}, "unknown level"),
        ({"rule": "soft"}, "unknown rule"),
        ({"first_click": (9, 0)}, "off the board"),
        ({"rewards": {"draw": 0}}, "unknown reward 'draw'"),
        ({"rewards": {"win": "1"}}, "must be a number"),
    ],
)
def test_bad_settings(settings, cause):
    with pytest.raises(InputError, match=cause):
        make(**settings)


def test_bad_actions_and_options():
    env = make().unwrapped
    env.reset(seed=0)
    for action in -1, 81, 1.5, (1, 2):
        with pytest.raises(InputError, match="from 0 to 80"):
            env.step(action)
    with pytest.raises(InputError, match="unknown option 'board'"):
        env.reset(options={"board": 1})
