"""A game as rows of data: one for each position that the strategy moved in."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mines.game import LimitError, Position
from mines.solvers.strategies.player import Click
from mines.solvers.strategies.referee import Referee

MOST_CELLS = 2**25  # in all the positions of a game, which are held until its outcome is known

Turns: TypeAlias = dict[str, NDArray[Any]]  # the columns of one game, each with a row for a turn


def record_turns(referee: Referee, number: int) -> Turns:
    """Play game `number` to its end."""
    game, player = referee.game, referee.player
    turns: list[tuple[Position, NDArray[np.float64], list[Click]]] = []
    for clicks in referee.turns():  # the player has yet to see what these opened
        if (len(turns) + 1) * game.board.is_mine.size > MOST_CELLS:
            raise LimitError(f"a dataset takes games of up to {MOST_CELLS:,} cells times turns")
        turns.append((player.position, player.risks, clicks))
    count = len(turns)
    shape = (count, *game.board.is_mine.shape)
    cells, risks, move = np.empty(shape, np.int8), np.empty(shape), np.zeros(shape, np.bool_)
    for turn, (position, chances, clicks) in enumerate(turns):
        cells[turn], risks[turn] = position.cells, chances
        for click in clicks:
            move[turn, *click.cell] = True
    return {
        "game": np.full(count, number, np.int64),
        "turn": np.arange(count, dtype=np.int32),
        "cells": cells,
        "probabilities": np.fmax(risks, 0),  # NaN, on open cells, becomes 0
        "safe": risks == 0,
        "certain_mines": risks == 1,
        "move": move,
        "guess": (move & (risks > 0)).any(axis=(1, 2)),
        "hit_mine": (np.arange(count) == count - 1) & game.lost,
        "won": np.full(count, game.won),
    }
