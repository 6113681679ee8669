import numpy as np
import pytest
from support import position

from mines.game import FLAG, HIDDEN, Game, InputError, NoLayoutError, Position
from mines.game.dealing import Dealer
from mines.game.grid import cells_where
from mines.game.levels import Level, Rule
from mines.solvers import analyze, choose
from mines.solvers.strategies import STRATEGIES

each_strategy = pytest.mark.parametrize("strategy", STRATEGIES)


@each_strategy
def test_an_answer_is_proven_safe_or_one_guess(strategy):
    dealer = Dealer(Level(7, 6, 9), Rule.SAFE, None, seed=1)
    random = np.random.default_rng(1)
    several = 0
    for number in range(40):
        board = dealer.deal(number)
        shown = ~board.is_mine & (random.random(board.is_mine.shape) < 0.4)
        unopened = np.where(random.random(shown.shape) < 0.2, FLAG, HIDDEN)
        scattered = Position(np.where(shown, board.clues(), unopened), 9)
        cells = choose(scattered, strategy)
        assert cells
        assert set(cells) <= set(cells_where(~shown))
        if len(cells) > 1:
            assert set(cells) <= analyze(scattered).safe
            several += 1
    assert several > 20


@each_strategy
def test_a_flag_is_only_an_opinion(strategy):
    assert choose(position("0F?/???", 1), strategy) == choose(position("0??/???", 1), strategy)
    assert (0, 1) in choose(position("0F?/???", 1), strategy)


@each_strategy
@pytest.mark.parametrize("mine_count", [1, None])
def test_a_won_game_has_no_move(strategy, mine_count):
    assert choose(position("1?/11", mine_count), strategy) == []
    assert choose(position("1F/11", mine_count), strategy) == []


@each_strategy
@pytest.mark.parametrize(
    ("rows", "mine_count"), [("1?/??", 2), ("2?/00", 1), ("2?/11", None), ("0???1/?????", 6)]
)
def test_a_contradiction_has_no_move(strategy, rows, mine_count):
    with pytest.raises(NoLayoutError):
        choose(position(rows, mine_count), strategy)


@each_strategy
def test_without_a_total_the_clues_still_prove_cells(strategy):
    assert choose(position("0??/???"), strategy) == [(0, 1), (1, 0), (1, 1)]


@pytest.mark.parametrize("strategy", [name for name in STRATEGIES if name != "single-point"])
def test_without_a_total_no_guess_is_weighed(strategy):
    with pytest.raises(InputError, match="mine total"):
        choose(position("??/11/00"), strategy)


@each_strategy
def test_cells_beyond_a_crop_count_but_are_not_named(strategy):
    cropped = Position([[0, HIDDEN], [HIDDEN, HIDDEN], [1, HIDDEN]], cropped=["left"])
    assert choose(cropped, strategy) == [(0, 1), (1, 0), (1, 1)]


@each_strategy
def test_games_can_be_played_from_the_start(strategy):
    dealer = Dealer(Level(8, 8, 3), Rule.HARD, (0, 0), seed=2)
    wins = 0
    for number in range(10):
        game = Game(dealer.deal(number))
        while not game.lost and (cells := choose(game.position, strategy)):
            for cell in cells:
                game.open(cell)
        assert game.won or game.lost
        wins += game.won
    assert wins >= 6


def test_the_seed_settles_random_choices():
    blank = position("????/????", 2)
    picks = [choose(blank, "single-point", seed=seed) for seed in range(60)]
    assert picks == [choose(blank, "single-point", seed=seed) for seed in range(60)]
    assert len({cell for (cell,) in picks}) == 8


def test_a_function_is_a_strategy():
    assert choose(position("1?/??", 1), lambda _: np.array([[1, 1]])) == [(1, 1)]


@pytest.mark.parametrize("strategy", ["luck", "", 3])
def test_an_unknown_strategy_gets_the_choices(strategy):
    with pytest.raises(InputError, match="choose from single-point, equation, csp, safest, best"):
        choose(position("1?/??", 1), strategy)


def test_only_a_position_is_taken():
    with pytest.raises(InputError, match="Position"):
        choose("1?\n??", "csp")
