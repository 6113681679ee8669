"""Self-play from Python: samples to fit the network on, and quick estimates of a win rate."""

import functools
import sys
import threading
from pathlib import Path
from typing import NamedTuple

import numpy as np
from noted_games import Notebook, play_and_note

from mines.game.dealing import Dealer
from mines.solvers.compiled.calls import call, with_room, workspace
from mines.solvers.compiled.loader import Library
from mines.solvers.compiled.planning import Arrays, Effort, set_up
from mines.solvers.compiled.playing import deal_boards

sys.path.append(str(Path(__file__).resolve().parents[1]))
from building.linking import build

_BUILDING = threading.Lock()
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
    return _play(dealer, games, effort, network, Targets(1.0, 1.0, 0), keeps_samples=False)


def sample_games(
    dealer: Dealer, games: range, effort: Effort, network: Arrays, targets: Targets
) -> Samples:
    _play(dealer, games, effort, network, targets, keeps_samples=True)
    notes = workspace(Notebook)
    count = notes.sample_count
    return Samples(
        notes.rows[: notes.row_count].astype(np.float16),
        notes.region_count[:count].copy(),
        notes.simple_value[:count].copy(),
        notes.target[:count].copy(),
        notes.weight[:count].copy(),
    )


def _play(
    dealer: Dealer,
    games: range,
    effort: Effort,
    network: Arrays,
    targets: Targets,
    keeps_samples: bool,
) -> np.ndarray:
    boards, first_clicks = deal_boards(dealer, games.start, games.stop)
    estimates = np.zeros(len(games))
    with _BUILDING:
        library = _library()

    def attempt() -> None:
        set_up(effort, network)
        notes = workspace(Notebook)
        notes.keeps_samples, notes.exploration = keeps_samples, EXPLORATION_PERCENT
        notes.wave_lambda, notes.guess_lambda, notes.side_lines = targets
        notes.random_state = dealer.seed * 10**9 + games.start
        call(play_and_note, boards, first_clicks, estimates, library=library)

    with_room(boards.shape[1:], attempt, effort.endgame_layouts)
    return estimates


@functools.cache
def _library() -> Library:
    """Self-play is not shipped, so it is built here, as the shipped kernel is."""
    return Library(build([play_and_note]))
