"""The unit of work: some games, each played by every strategy, with the same end anywhere."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mines.game import Board, LimitError, MinesError, Position
from mines.game.dealing import Dealer
from mines.game.grid import SQUARE
from mines.game.levels import Level, Rule
from mines.game.remedies import Message
from mines.solvers.backends import load_backend
from mines.solvers.backends.outside import OutsideBackend
from mines.solvers.simulation.games import Boards, Clicks, DealtGames, Games
from mines.solvers.simulation.referee import LOST_ON_SAFE, play_game
from mines.solvers.strategies.classic import CountSettings
from mines.solvers.strategies.player import Mistake
from mines.solvers.strategies.table import Strategy

Turns: TypeAlias = dict[str, NDArray[Any]]  # the columns of one game, each with a row for a turn


@dataclass(frozen=True)
class Batch:
    games: Games
    strategies: tuple[Strategy, ...]
    count_opened: bool = False  # whether to measure what the first clicks open

    def __post_init__(self) -> None:
        for strategy in self.strategies:
            strategy.check_grid(self.games.grid)

    def __len__(self) -> int:
        return len(self.games.numbers)

    def part(self, start: int, stop: int) -> "Batch":
        return replace(self, games=self.games.part(start, stop))


class Endings(NamedTuple):
    """How the games of a batch ended."""

    start: int  # the number of the first game
    first_clicks: Clicks
    won: NDArray[np.bool_]  # (strategies, games)
    guesses: NDArray[np.int32]  # (strategies, games)
    cpu_seconds: NDArray[np.float64]  # for each strategy, dealing included
    fallbacks: NDArray[np.int64]  # for each strategy, the games that passed the kernel's limits
    opened: int = 0  # the cells that the first clicks opened, if that was asked
    # (strategies, games, Mistake). None without an outside strategy, and in older checkpoints.
    mistakes: NDArray[np.int32] | None = None
    turns: Sequence[Turns] = ()  # of each game, where they were recorded

    @property
    def games(self) -> int:
        return len(self.first_clicks)


class _Played(NamedTuple):
    """One strategy's part of `Endings`."""

    won: ArrayLike
    guesses: ArrayLike
    mistakes: ArrayLike = 0
    fallbacks: int = 0


def play_batch(batch: Batch) -> Endings:
    """Play every game. An error names the game that it came from."""
    grid = batch.games.grid
    for strategy in batch.strategies:
        preload(strategy, grid)
    started = time.thread_time()
    boards, clicks = batch.games.deal(any(s.is_compiled for s in batch.strategies))
    seconds = np.full(len(batch.strategies), time.thread_time() - started)
    won = np.zeros((len(batch.strategies), len(batch)), np.bool_)
    guesses = np.zeros(won.shape, np.int32)
    mistakes = np.zeros((*won.shape, len(Mistake)), np.int32)
    fallbacks = np.zeros(len(won), np.int64)
    for index, strategy in enumerate(batch.strategies):
        started = time.thread_time()
        play = _play_compiled if strategy.uses_kernel(grid) else _play_in_python
        played = play(strategy, batch.games, boards, clicks)
        won[index], guesses[index], mistakes[index], fallbacks[index] = played
        seconds[index] += time.thread_time() - started
    opened = 0
    if batch.count_opened:
        from mines.solvers.simulation.flood import cells_opened

        opened = cells_opened(boards, clicks)
    judged = None if all(s.is_built_in for s in batch.strategies) else mistakes
    start = batch.games.numbers.start
    return Endings(start, clicks, won, guesses, seconds, fallbacks, opened, judged)


def preload(strategy: Strategy, grid: str = SQUARE) -> None:
    """Load what a strategy needs, so that no game's CPU time is charged for that."""
    if strategy.is_built_in:
        backend = strategy.counting.backend
        # A user's backend counts only the user's games, so that a fault names one of those.
        if isinstance(load_backend(backend), OutsideBackend):
            backend = "sweep"
        _rehearse(Strategy(strategy.name, CountSettings(backend)), grid)
    else:
        strategy.function()
        _load_counter()


@cache
def _rehearse(strategy: Strategy, grid: str) -> None:
    """Enough games to take every path of a strategy once."""
    games = DealtGames(Dealer(Level(6, 6, 7, grid), Rule.SAFE, (0, 0), seed=0), range(12))
    play = _play_compiled if strategy.uses_kernel(grid) else _play_in_python
    play(strategy, games, *games.deal(strategy.is_compiled))


@cache
def _load_counter() -> None:
    from mines.solvers.compiled.counting import probabilities

    probabilities(Position([[1, -1], [-1, -1]], 1))


def _play_in_python(strategy: Strategy, games: Games, boards: Boards, clicks: Clicks) -> _Played:
    endings = []
    for number, is_mine, (row, col) in zip(games.numbers, boards, clicks.tolist(), strict=True):
        try:
            board = Board(is_mine, grid=games.grid)
            endings.append(play_game(strategy, board, (row, col), games.seed, number))
        except MinesError as error:
            error.args = (games.blame(number, strategy, error.message),)
            raise
    won, guesses, mistakes = zip(*endings, strict=True)
    return _Played(won, guesses, mistakes)


def _play_compiled(strategy: Strategy, games: Games, boards: Boards, clicks: Clicks) -> _Played:
    try:
        played = strategy.compiled().play_boards(boards, clicks, strategy.counting.timeout)
    except LimitError as error:
        if len(boards) == 1:
            raise LimitError(games.blame(games.numbers[0], strategy, error.message)) from None
        for index in range(len(boards)):  # one at a time, to find the game
            span = slice(index, index + 1)
            _play_compiled(strategy, games.part(index, index + 1), boards[span], clicks[span])
        raise
    if played.lost_on_safe.any():
        number = games.numbers[int(played.lost_on_safe.argmax())]
        raise MinesError(games.blame(number, strategy, Message(LOST_ON_SAFE)))
    return _Played(played.won, played.guesses, fallbacks=int(played.fell_back.sum()))
