from collections import Counter
from math import comb

import pytest
from scipy.stats import chisquare

from mines.game import InputError
from mines.game.dealing import GAMMA, Dealer, mix
from mines.game.levels import Level, Rule


def test_the_generator_is_splitmix64():
    outputs = [mix(GAMMA * step % 2**64) for step in (1, 2, 3)]
    assert outputs == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]


@pytest.mark.parametrize(
    ("dealer", "game", "expected"),
    [
        (
            Dealer(Level(9, 9, 10), Rule.SAFE, (0, 0), 0),
            0,
            ((0, 0), [5, 6, 11, 14, 26, 30, 50, 51, 55, 65]),
        ),
        (
            Dealer(Level(9, 9, 10), Rule.OPENING, None, 7),
            12345,
            ((0, 2), [4, 9, 24, 26, 30, 40, 42, 45, 46, 79]),
        ),
        (
            Dealer(Level(30, 16, 6), Rule.HARD, (0, 0), 2**63 - 1),
            2**63 - 1,
            ((0, 0), [167, 170, 292, 328, 391, 416]),
        ),
    ],
)
def test_boards_never_change(dealer, game, expected):
    board = dealer.deal(game)
    assert (board.first_click, board.is_mine.ravel().nonzero()[0].tolist()) == expected


@pytest.mark.parametrize(("rule", "room"), [(Rule.HARD, 9), (Rule.SAFE, 8), (Rule.OPENING, 5)])
def test_every_allowed_board_is_equally_likely(rule, room):
    dealer = Dealer(Level(3, 3, 2), rule, (0, 0), seed=1)
    boards = Counter(dealer.deal(game) for game in range(3000))
    assert len(boards) == comb(room, 2)
    assert chisquare(list(boards.values())).pvalue > 0.001
    assert any(board.is_mine[0, 0] for board in boards) == (rule is Rule.HARD)
    assert any(board.clues()[0, 0] for board in boards) == (rule is not Rule.OPENING)


def test_a_random_first_click_is_uniform_and_keeps_the_rule():
    dealer = Dealer(Level(5, 3, 6), Rule.OPENING, None, seed=1)
    boards = [dealer.deal(game) for game in range(1500)]
    clicks = Counter(board.first_click for board in boards)
    assert len(clicks) == 15 and chisquare(list(clicks.values())).pvalue > 0.001
    assert not any(b.is_mine[b.first_click] or b.clues()[b.first_click] for b in boards)


@pytest.mark.parametrize(
    ("rule", "click", "seed", "complaint"),
    [
        (Rule.OPENING, (1, 1), 0, "do not fit"),
        (Rule.OPENING, None, 0, "do not fit"),
        (Rule.SAFE, (3, 0), 0, "off the board"),
        (Rule.SAFE, (0, 0), -1, "seed"),
        (Rule.SAFE, (0, 0), 2**63, "seed"),
    ],
)
def test_impossible_settings_are_refused(rule, click, seed, complaint):
    with pytest.raises(InputError, match=complaint):
        Dealer(Level(3, 3, 2), rule, click, seed)
