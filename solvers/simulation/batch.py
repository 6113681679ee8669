"""The unit of work: some games, each played by every strategy, with the same end anywhere."""

import random
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from mines.game import Board, LimitError, MinesError
from mines.game.dealing import Boards, Clicks, Dealer
from mines.game.levels import Level, Rule
from mines.game.regions import regions_at, with_neighbours
from mines.game.remedies import Message
from mines.solvers.backends import load_backend
from mines.solvers.backends.outside import OutsideBackend
from mines.solvers.compiled.fallback import NoKernelError
from mines.solvers.simulation.games import DealtGames, Games
from mines.solvers.simulation.recording import Turns, record_turns
from mines.solvers.strategies.player import CountSettings, Mistake
from mines.solvers.strategies.referee import LOST_ON_SAFE, Referee
from mines.solvers.strategies.table import Strategy

_GLOBAL_GENERATORS = threading.RLock()  # a Dask worker may play on several threads


@dataclass(frozen=True)
class Batch:
    games: Games
    strategies: tuple[Strategy, ...]
    counts_opened: bool = False  # whether to measure what the first clicks open
    records_turns: bool = False

    def __len__(self) -> int:
        return len(self.games.numbers)

    def part(self, start: int, stop: int) -> "Batch":
        return replace(self, games=self.games.part(start, stop))


@dataclass
class Endings:
    """How the games of a batch ended."""

    start: int  # the number of the first game
    first_clicks: Clicks
    won: NDArray[np.bool_]  # (strategies, games)
    guesses: NDArray[np.int32]  # (strategies, games)
    cpu_seconds: NDArray[np.float64]  # for each strategy, dealing included
    fallbacks: NDArray[np.int64]  # for each strategy, the games that passed the kernel's limits
    # (strategies, games, Mistake). None without an outside strategy, and in older checkpoints.
    mistakes: NDArray[np.int32] | None = None
    # For each strategy, what was wrong with its first illegal move. None in those cases too.
    first_illegal: list[str] | None = None
    uncharged_seconds: float = 0
    opened: int = 0  # the cells that the first clicks opened, if that was asked
    turns: list[Turns] = field(default_factory=list)  # of each game, if they were recorded

    @property
    def games(self) -> int:
        return len(self.first_clicks)


def play_batch(batch: Batch) -> Endings:
    """Play every game. An error names the game that it came from."""
    for strategy in batch.strategies:
        preload(strategy, batch.games.level.grid)
    return _play(batch)


def preload(strategy: Strategy, grid: str) -> None:
    """Load what a strategy needs, so that no game's CPU time is charged for that."""
    if not strategy.is_built_in:
        _rehearse(Strategy("safest"), grid, records_turns=True)  # for the count that judges it
        return
    backend = strategy.counting.backend
    # A user's backend counts only the user's games, so that a fault names one of those.
    if isinstance(load_backend(backend), OutsideBackend):
        backend = "sweep"
    _rehearse(Strategy(strategy.name, CountSettings(backend)), grid)


@cache
def _rehearse(strategy: Strategy, grid: str, records_turns: bool = False) -> None:
    """Enough games to take every path of a strategy once."""
    games = DealtGames(Dealer(Level(6, 6, 7, grid), Rule.SAFE, (0, 0), seed=0), range(12))
    _play(Batch(games, (strategy,), records_turns=records_turns))


def _play(batch: Batch) -> Endings:
    games, shape = batch.games, (len(batch.strategies), len(batch))
    kernels = [strategy.kernel(games.level.grid) for strategy in batch.strategies]
    started = time.thread_time()
    boards, clicks = games.deal(compiled=any(kernels) or batch.records_turns)
    # A no-guess board can take far longer to make than to play, so that is not charged.
    dealing = time.thread_time() - started
    endings = Endings(
        games.numbers.start,
        clicks,
        won=np.zeros(shape, np.bool_),
        guesses=np.zeros(shape, np.int32),
        cpu_seconds=np.full(len(kernels), 0.0 if games.no_guess else dealing),
        uncharged_seconds=dealing if games.no_guess else 0.0,
        fallbacks=np.zeros(len(kernels), np.int64),
        opened=cells_opened(boards, clicks) if batch.counts_opened else 0,
    )
    if not all(strategy.is_built_in for strategy in batch.strategies):
        endings.mistakes = np.zeros((*shape, len(Mistake)), np.int32)
        endings.first_illegal = [""] * len(kernels)
    for index, strategy in enumerate(batch.strategies):
        play = _play_in_kernel if kernels[index] and not batch.records_turns else _play_by_turns
        with nullcontext() if strategy.is_built_in else _borrowing_generators():
            started = time.thread_time()
            play(batch, index, boards, endings)
            endings.cpu_seconds[index] += time.thread_time() - started
    return endings


def _play_by_turns(batch: Batch, index: int, boards: Boards, endings: Endings) -> None:
    """Fill in how the games end for the strategy with this index."""
    games, strategy = batch.games, batch.strategies[index]
    for game, (row, col) in enumerate(endings.first_clicks.tolist()):
        board, number = Board(boards[game], (row, col), games.level.grid), games.numbers[game]
        referee = Referee(strategy, board, games.seed, number)
        try:
            if batch.records_turns:
                endings.turns.append(record_turns(referee, number))
            else:
                referee.play()
        except MinesError as error:
            error.args = (games.blame(number, strategy, error.message),)
            raise
        endings.won[index, game], endings.guesses[index, game] = referee.game.won, referee.guesses
        endings.fallbacks[index] += referee.player.fell_back
        if endings.mistakes is not None and endings.first_illegal:
            endings.mistakes[index, game] = referee.mistakes
            endings.first_illegal[index] = endings.first_illegal[index] or referee.illegal_move


def _play_in_kernel(batch: Batch, index: int, boards: Boards, endings: Endings) -> None:
    """The same for a compiled strategy, which plays all the games in one call."""
    games, strategy = batch.games, batch.strategies[index]
    kernel = strategy.kernel(games.level.grid)
    assert kernel
    try:
        played = kernel.play_boards(boards, endings.first_clicks, strategy.counting.timeout)
    except NoKernelError:  # no game is to blame
        raise
    except LimitError as error:
        if len(boards) == 1:
            raise LimitError(games.blame(games.numbers[0], strategy, error.message)) from None
        for game in range(len(boards)):  # one at a time, to find the game
            _play(Batch(games.part(game, game + 1), (strategy,)))
        raise
    if played.lost_on_safe.any():
        number = games.numbers[int(played.lost_on_safe.argmax())]
        raise MinesError(games.blame(number, strategy, Message(LOST_ON_SAFE)))
    endings.won[index], endings.guesses[index] = played.won, played.guesses
    endings.fallbacks[index] = played.fell_back.sum()


def cells_opened(boards: Boards, first_clicks: Clicks) -> int:
    """The safe cells that the first clicks open, summed over the boards."""
    count, height, width = boards.shape
    # The boards lie one above the other, with a row between them that no opening crosses.
    between = np.s_[height :: height + 1]
    mines = np.pad(boards, ((0, 0), (0, 1), (0, 0))).reshape(-1, width)
    zeros = ~with_neighbours(mines)
    zeros[between] = False
    clicked = np.arange(count) * (height + 1) + first_clicks[:, 0], first_clicks[:, 1]
    opened = with_neighbours(regions_at(zeros, *clicked))
    opened[between], opened[clicked] = False, ~mines[clicked]
    return int(np.count_nonzero(opened))


@contextmanager
def _borrowing_generators() -> Iterator[None]:
    """The referee seeds `random` and `numpy.random` for a user's strategy. This restores them."""
    with _GLOBAL_GENERATORS:
        python_state, numpy_state = random.getstate(), np.random.get_state()
        try:
            yield
        finally:
            random.setstate(python_state)
            np.random.set_state(numpy_state)
