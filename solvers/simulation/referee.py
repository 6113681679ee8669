"""One game between a board and a strategy in Python. Only the referee sees the mines."""

import random
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

import numpy as np

from mines.game import HIDDEN, Board, Game, MinesError, Position
from mines.game.grid import Cell
from mines.solvers.strategies.player import (
    Click,
    IllegalMoveError,
    Mistake,
    OnIllegal,
    Player,
    Revealed,
)
from mines.solvers.strategies.table import Strategy

LOST_ON_SAFE = "the strategy lost on a cell that it called safe, which is a fault in Mines"

_GLOBAL_GENERATORS = threading.RLock()  # a Dask worker may play on several threads


class Ending(NamedTuple):
    won: bool
    guesses: int  # the first click is not one
    mistakes: list[int]  # how many of each `Mistake`


def play_game(
    strategy: Strategy,
    board: Board,
    first_click: Cell,
    seed: int = 0,
    number: int = 0,
    watch: Callable[[Click], None] | None = None,
    ask: Callable[[Player, Position, Revealed], list[Click]] | None = None,
) -> Ending:
    """Play to the end. `watch` is called before each click but the first.

    `ask` gets each move from the player, in place of the referee. Whatever is random follows from
    `seed` and the game's `number`.
    """
    game = Game(board)
    clues = board.clues().tolist()
    start = Position(
        np.full(board.is_mine.shape, HIDDEN, np.int8), board.mine_count, (), board.grid
    )
    generator = random.Random(seed << 64 | number)
    player = strategy.player(start, generator)
    guesses, mistakes = 0, [0] * len(Mistake)
    opened = dict.fromkeys(game.open(first_click))
    with nullcontext() if strategy.is_built_in else _seeded_globals(generator):
        while not (game.won or game.lost):
            shown = [(cell, clues[cell[0]][cell[1]]) for cell in opened]
            try:
                clicks = ask(player, game.position, shown) if ask else player.next_clicks(shown)
            except IllegalMoveError:
                if strategy.on_illegal is OnIllegal.STOP:
                    raise
                mistakes[Mistake.ILLEGAL_MOVE] += 1
                break
            opened = {}
            for click in clicks:
                if click.cell in opened:  # by the flood from an earlier click
                    continue
                if watch:
                    watch(click)
                guesses += click.is_guess
                if click.mistake is not None:
                    mistakes[click.mistake] += 1
                for cell in game.open(click.cell):
                    opened[cell] = None
                if game.lost and not click.is_guess:
                    raise MinesError(LOST_ON_SAFE)
                if game.lost or game.won:
                    break
    return Ending(game.won, guesses, mistakes)


@contextmanager
def _seeded_globals(generator: random.Random) -> Iterator[None]:
    """Seed `random` and `numpy.random` for now, so that a user's game can be repeated."""
    with _GLOBAL_GENERATORS:
        python_state, numpy_state = random.getstate(), np.random.get_state()
        random.seed(generator.getrandbits(64))
        np.random.seed(generator.getrandbits(32))
        try:
            yield
        finally:
            random.setstate(python_state)
            np.random.set_state(numpy_state)
