"""Self-play from Python: samples to fit the network on, and quick estimates of a win rate."""

from typing import NamedTuple

import numpy as np

from mines.game.dealing import Dealer
from mines.solvers.kernel.counter import Counter
from mines.solvers.kernel.deal import deal_boards
from mines.solvers.kernel.field import Field
from mines.solvers.kernel.play import Table
from mines.solvers.kernel.record import view, workspace
from mines.solvers.kernel.selfplay import Notebook, play_and_note
from mines.solvers.planning import Arrays, Effort, planner

EXPLORATION_PERCENT = 15


class Targets(NamedTuple):
    """Lower lambdas and more side lines mean less noise, and more trust in the network so far."""

    wave_lambda: float
    guess_lambda: float
    side_lines: int


class Samples(NamedTuple):
    rows: np.ndarray  # the features of each region, sample after sample
    region_count: np.ndarray
    simple_value: np.ndarray
    target: np.ndarray
    weight: np.ndarray

    def shuffled(self, random: np.random.Generator) -> "Samples":
        order = random.permutation(len(self.target))
        counts = self.region_count.astype(np.int64)
        old_starts, new_counts = (np.cumsum(counts) - counts)[order], counts[order]
        shifts = np.repeat(old_starts - (np.cumsum(new_counts) - new_counts), new_counts)
        rows = self.rows[np.arange(len(self.rows)) + shifts]
        return Samples(rows, *(column[order] for column in self[1:]))

    @staticmethod
    def joined(parts: list["Samples"]) -> "Samples":
        return Samples(*map(np.concatenate, zip(*parts, strict=True)))


def estimate_games(dealer: Dealer, games: range, effort: Effort, network: Arrays) -> np.ndarray:
    """For each game a number whose mean is the win rate, with much of the luck taken out."""
    notes = view(workspace(Notebook))
    notes.keeps_samples, notes.wave_lambda, notes.guess_lambda = False, 1.0, 1.0
    return _play(dealer, games, effort, network)


def sample_games(
    dealer: Dealer, games: range, effort: Effort, network: Arrays, targets: Targets
) -> Samples:
    notes = view(workspace(Notebook))
    notes.keeps_samples, notes.exploration = True, EXPLORATION_PERCENT
    notes.wave_lambda, notes.guess_lambda, notes.side_lines = targets
    notes.random_state = dealer.seed * 10**9 + games.start
    _play(dealer, games, effort, network)
    count = notes.sample_count
    return Samples(
        notes.rows[: notes.row_count].astype(np.float16),
        notes.region_count[:count].copy(),
        notes.simple_value[:count].copy(),
        notes.target[:count].copy(),
        notes.weight[:count].copy(),
    )


def _play(dealer: Dealer, games: range, effort: Effort, network: Arrays) -> np.ndarray:
    boards, first_clicks = deal_boards(dealer, games.start, games.stop)
    estimates = np.zeros(len(games))
    spaces = workspace(Field), workspace(Counter), workspace(Table), planner(effort, network)
    play_and_note(*spaces, workspace(Notebook), boards, first_clicks, estimates)
    return estimates
