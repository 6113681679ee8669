"""Self-play from Python: samples to fit the network on, and quick estimates of a win rate."""

import functools
import sys
import threading
from pathlib import Path
from typing import NamedTuple

import numpy as np
from noted_games import Notebook, play_and_note
from scipy import sparse
from weighted_games import Dice, play_rivals, play_weighted

from mines.game import Position
from mines.game.dealing import Dealer
from mines.game.grid import Cell
from mines.solvers.compiled.calls import call, with_room, workspace
from mines.solvers.compiled.loader import Library
from mines.solvers.compiled.planning import EFFORTS, Arrays, Effort, set_up
from mines.solvers.compiled.playing import deal_boards
from mines.solvers.kernel.best.patterns import SLOTS

sys.path.append(str(Path(__file__).resolve().parents[1]))
from building.linking import build

_BUILDING = threading.Lock()


class Targets(NamedTuple):
    """Lower lambdas and more side lines mean less noise, and more trust in the network so far."""

    wave_lambda: float
    cell_lambda: float
    side_lines: int


class Samples(NamedTuple):
    rows: np.ndarray  # the features of each region, sample after sample
    patterns: sparse.csr_array  # and how often it has the pattern in each slot
    first_row: np.ndarray
    region_count: np.ndarray
    simple_value: np.ndarray
    target: np.ndarray
    weight: np.ndarray

    @staticmethod
    def of(rows: np.ndarray, patterns: sparse.csr_array, *columns: np.ndarray) -> "Samples":
        counts = columns[0].astype(np.int64)
        return Samples(rows, patterns, np.cumsum(counts) - counts, counts, *columns[1:])

    def part(self, chosen: np.ndarray) -> "Samples":
        counts = self.region_count[chosen]
        shifts = self.first_row[chosen] - (np.cumsum(counts) - counts)
        rows = np.arange(counts.sum()) + np.repeat(shifts, counts)
        columns = (column[chosen] for column in self[3:])
        return Samples.of(self.rows[rows], self.patterns[rows], *columns)

    @staticmethod
    def joined(parts: list["Samples"]) -> "Samples":
        rows, patterns, _, *columns = zip(*parts, strict=True)
        joined = map(np.concatenate, columns)
        return Samples.of(np.concatenate(rows), sparse.vstack(patterns, "csr"), *joined)


def estimate_games(dealer: Dealer, games: range, effort: Effort, network: Arrays) -> np.ndarray:
    """For each game a number whose mean is the win rate, with much of the luck taken out."""
    boards, first_clicks = deal_boards(dealer, games.start, games.stop)
    results = np.zeros(len(games))
    arguments = boards, first_clicks, _first_seed(dealer, games), results
    _run(play_weighted, arguments, boards.shape[1:], effort, network)
    return results


def play_out(position: Position, cells: list[Cell], layouts: int, seed: int) -> np.ndarray:
    """The chance that `best` wins after each guess, estimated on the same drawn layouts."""
    results = np.zeros((layouts, len(cells)))
    arguments = position.cells, position.mine_count, np.array(cells), seed, results
    _run(play_rivals, arguments, position.cells.shape, EFFORTS["normal"], None)
    return results.mean(axis=0)


def sample_games(
    dealer: Dealer, games: range, effort: Effort, network: Arrays, targets: Targets
) -> Samples:
    boards, first_clicks = deal_boards(dealer, games.start, games.stop)

    def prepare() -> None:
        notes = workspace(Notebook)
        notes.wave_lambda, notes.cell_lambda, notes.side_lines = targets
        workspace(Dice).state = _first_seed(dealer, games)

    arguments = boards, first_clicks
    _run(play_and_note, arguments, boards.shape[1:], effort, network, prepare)
    notes = workspace(Notebook)
    slots = notes.patterns[: notes.pattern_count].astype(np.int32)
    ends = notes.pattern_ends[: notes.row_count + 1].astype(np.int32)
    patterns = sparse.csr_array((np.ones(len(slots), np.int8), slots, ends), (len(ends) - 1, SLOTS))
    columns = notes.region_count, notes.simple_value, notes.target, notes.weight
    return Samples.of(
        notes.rows[: notes.row_count].astype(np.float16),
        patterns,
        *(column[: notes.sample_count].copy() for column in columns),
    )


def _first_seed(dealer: Dealer, games: range) -> int:
    return dealer.seed * 10**9 + games.start


def _run(entry, arguments, shape, effort, network, prepare=lambda: None) -> None:
    with _BUILDING:
        library = _library()

    def attempt() -> None:
        set_up(effort, network)
        prepare()
        call(entry, *arguments, library=library)

    with_room(shape, attempt, effort.endgame_layouts)


@functools.cache
def _library() -> Library:
    """Self-play is not shipped, so it is built here, as the shipped kernel is."""
    return Library(build([play_and_note, play_weighted, play_rivals]))
