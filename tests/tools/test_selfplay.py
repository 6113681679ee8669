"""The fitting tools, on a small scale."""

import sys

import numpy as np
import pytest
from support import ROOT

from mines.game.dealing import Dealer
from mines.game.levels import LEVELS, Rule
from mines.solvers.compiled.planning import EFFORTS, LAYERS, NETWORK_FILE, shipped
from mines.solvers.compiled.playing import deal_boards
from mines.solvers.strategies import best

sys.path.append(str(ROOT / "tools" / "best"))
from learner import Learner
from self_play import Targets, estimate_games, sample_games

pytest.importorskip("numba", reason="self-play is compiled with the build extra")

DEALER = Dealer(LEVELS["intermediate"], Rule.SAFE, (0, 0), seed=11)


def test_the_estimate_has_the_mean_of_plain_games_and_less_spread():
    games = range(3000)
    won = best.play_boards(*deal_boards(DEALER, 0, len(games))).won
    estimates = estimate_games(DEALER, games, EFFORTS["normal"], shipped(NETWORK_FILE))
    assert abs(np.mean(estimates - won)) < 3 * np.std(estimates - won) / np.sqrt(len(games))
    assert estimates.std() < 0.9 * won.std()


def test_fitting_lowers_the_error_and_self_play_uses_the_result():
    unfitted, random = dict.fromkeys(LAYERS, np.float32(0)), np.random.default_rng(0)
    samples = sample_games(DEALER, range(1500), EFFORTS["low"], unfitted, Targets(1, 1, 0))
    samples = samples.shuffled(random)
    learner = Learner(samples.rows, random)
    before = learner.error(samples)
    learner.fit([samples], epochs=20, rate=3e-3, random=random)
    assert learner.error(samples) < 0.9 * before

    # With lambdas of 0, targets are the kernel's own values of the positions that follow.
    echo = sample_games(DEALER, range(1500), EFFORTS["low"], learner.network(), Targets(0, 0, 0))
    assert echo.target.mean() == pytest.approx(samples.target.mean(), abs=0.04)
    assert learner.error(echo) < 0.7 * learner.error(samples)
