"""Games played turn by turn, with a row of data for each position that the strategy moved in."""

import time
import warnings
from functools import partial

import numpy as np
from numpy.typing import NDArray

from mines.game import Board, LimitError, MinesError, Position
from mines.game.grid import Cell, cells_where
from mines.solvers.compiled.counting import probabilities
from mines.solvers.compiled.fallback import FallbackWarning
from mines.solvers.simulation.batch import Batch, Endings, Turns, preload
from mines.solvers.simulation.referee import Ending, play_game
from mines.solvers.strategies.player import Click, Mistake, Player, Revealed
from mines.solvers.strategies.table import Strategy

MOST_CELLS = 2**25  # in all the positions of a game, which are held until its outcome is known


class Recorder:
    """Stands between the referee and a player, and keeps each position with its move."""

    def __init__(self, strategy: Strategy, board_shape: tuple[int, int]) -> None:
        self._strategy, self._shape = strategy, board_shape
        self._untold: list[tuple[Cell, int]] = []  # what has opened since the player was asked
        self._seen: list[NDArray[np.int8]] = []
        self._risks: list[NDArray[np.float64]] = []
        self._moves: list[NDArray[np.bool_]] = []

    def ask(self, player: Player, position: Position, revealed: Revealed) -> list[Click]:
        if (len(self._seen) + 1) * position.cells.size > MOST_CELLS:
            raise LimitError(f"a dataset takes games of up to {MOST_CELLS:,} cells times turns")
        risks = probabilities(position, timeout=self._strategy.counting.timeout)
        move = risks == 0
        self._untold += revealed
        # A compiled strategy opens every safe cell, and would only count again to find them.
        if self._strategy.uses_kernel(position.grid) and (safe := cells_where(move)):
            clicks = [Click(cell, False) for cell in safe]
        else:
            clicks, self._untold = player.next_clicks(self._untold), []
            move[:] = False
            for click in clicks:
                move[click.cell] = True
        self._seen.append(position.cells)
        self._risks.append(risks)
        self._moves.append(move)
        return clicks

    def turns(self, number: int, ending: Ending) -> Turns:
        count = len(self._seen)
        shape, turn = (count, *self._shape), np.arange(count, dtype=np.int32)
        risks = np.array(self._risks, np.float64).reshape(shape)
        move = np.array(self._moves, np.bool_).reshape(shape)
        exploded = not ending.won and not ending.mistakes[Mistake.ILLEGAL_MOVE]
        return {
            "game": np.full(count, number, np.int64),
            "turn": turn,
            "cells": np.array(self._seen, np.int8).reshape(shape),
            "probabilities": np.fmax(risks, 0),  # NaN, on open cells, becomes 0
            "safe": risks == 0,
            "certain_mines": risks == 1,
            "move": move,
            "guess": (move & (risks > 0)).any(axis=(1, 2)),
            "hit_mine": (turn == count - 1) & exploded,
            "won": np.full(count, ending.won),
        }


def no_turns(board_shape: tuple[int, int]) -> Turns:
    """The columns with their types and shapes, and no rows."""
    return Recorder(Strategy("safest"), board_shape).turns(0, Ending(True, 0, []))


def record_batch(batch: Batch) -> Endings:
    """As `play_batch`, for one strategy, with the turns of each game."""
    (strategy,), games = batch.strategies, batch.games
    preload(strategy)
    started = time.thread_time()
    boards, clicks = games.deal(compiled=True)
    endings, turns, fallbacks = [], [], 0
    for number, is_mine, (row, col) in zip(games.numbers, boards, clicks.tolist(), strict=True):
        recorder = Recorder(strategy, games.shape)
        board = Board(is_mine, grid=games.grid)
        play = partial(play_game, strategy, board, (row, col), games.seed, number)
        try:
            if strategy.is_compiled:  # which warns of nothing else
                with warnings.catch_warnings(record=True, action="always") as caught:
                    endings.append(play(ask=recorder.ask))
                fallbacks += any(each.category is FallbackWarning for each in caught)
            else:
                endings.append(play(ask=recorder.ask))
        except MinesError as error:
            error.args = (games.blame(number, strategy, error.message),)
            raise
        turns.append(recorder.turns(number, endings[-1]))
    won, guesses, mistakes = (np.array([column]) for column in zip(*endings, strict=True))
    spent = np.array([time.thread_time() - started])
    start = games.numbers.start
    return Endings(start, clicks, won, guesses, spent, np.array([fallbacks]), 0, mistakes, turns)
