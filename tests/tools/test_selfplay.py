"""The fitting tools, on a small scale."""

import sys

import numpy as np
import pytest
from support import ROOT
from support.games import guess_positions

from mines.game.dealing import Dealer
from mines.game.levels import LEVELS, Rule
from mines.solvers import advise
from mines.solvers.compiled.planning import BEST, EFFORTS, NETWORK_FILE, TABLE, shipped
from mines.solvers.compiled.playing import deal_boards

sys.path.append(str(ROOT / "tools" / "best"))
from learner import Learner, unfitted
from self_play import Targets, estimate_games, play_out, sample_games

pytest.importorskip("numba", reason="self-play is compiled with the build extra")

DEALER = Dealer(LEVELS["intermediate"], Rule.SAFE, (0, 0), seed=11)


def test_the_estimate_has_the_mean_of_plain_games_and_less_spread():
    games = range(3000)
    won = BEST.play_boards(*deal_boards(DEALER, 0, len(games))).won
    estimates = estimate_games(DEALER, games, EFFORTS["normal"], shipped(NETWORK_FILE))
    assert abs(np.mean(estimates - won)) < 3 * np.std(estimates - won) / np.sqrt(len(games))
    assert estimates.std() < 0.9 * won.std()


def test_playing_rivals_out_finds_their_exact_chances():
    seen = next(p for p in guess_positions("8x8x16", 30) if advise(p).guesses[0].win_chance)
    rivals = advise(seen).guesses[:3]
    found = play_out(seen, [rival.cell for rival in rivals], layouts=1500, seed=0)
    assert found == pytest.approx([rival.win_chance for rival in rivals], abs=0.02)


def test_fitting_lowers_the_error_and_self_play_uses_the_result():
    random = np.random.default_rng(0)
    network = unfitted(random)
    samples = sample_games(DEALER, range(1500), EFFORTS["low"], network, Targets(1, 1, 0))
    learner = Learner(network, samples.rows)
    before = learner.error(samples)
    learner.fit([samples] * 15, rate=2e-3, random=random)
    assert learner.error(samples) < 0.9 * before
    assert learner.network()[TABLE].any()

    # With lambdas of 0, targets are the kernel's own values of the positions that follow.
    echo = sample_games(DEALER, range(1500), EFFORTS["low"], learner.network(), Targets(0, 0, 0))
    assert echo.target.mean() == pytest.approx(samples.target.mean(), abs=0.04)
    assert learner.error(echo) < 0.7 * learner.error(samples)
