"""Whole games, many at a time: on one core, on all, or on a cluster."""

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mines.game import InputError
from mines.game.dealing import Boards, Clicks, check_number
from mines.game.grid import SQUARE, Cell, check_cell, check_size
from mines.game.levels import Level
from mines.solvers.backends import BackendChoice
from mines.solvers.compiled.fallback import FallbackWarning
from mines.solvers.simulation.batch import Batch
from mines.solvers.simulation.games import GivenGames
from mines.solvers.simulation.study import Study
from mines.solvers.strategies.function import Function
from mines.solvers.strategies.player import CountSettings
from mines.solvers.strategies.table import Strategy

__all__ = ["Results", "simulate"]


@dataclass(frozen=True, eq=False)
class Results:
    """How each board ended."""

    won: NDArray[np.bool_]
    guesses: NDArray[np.int32]  # the first click is not one
    cpu_seconds: float  # for all the games, without imports or loading
    fallbacks: int = 0  # games that passed the kernel's limits, and went on by exact counting


def simulate(
    strategy: str | Function,
    boards: ArrayLike,
    first_click: Cell | ArrayLike = (0, 0),
    jobs: int | None = 1,
    seed: int = 0,
    *,
    backend: BackendChoice = "sweep",
    grid: str = SQUARE,
) -> Results:
    """Play each of `boards`, a bool array (games, height, width) that is true on the mines.

    `strategy` is a built-in name, `package.module:function`, or a function of your own.
    `first_click` is a cell, or one for each board; a mine there loses the game. `jobs` is the
    number of cores, or None for all, and never changes the results. `seed` settles the strategy's
    random choices, and `backend` counts for `csp`.

    >>> simulate("csp", [[[False, False, True]], [[True, False, False]]]).won.tolist()
    [True, False]
    """
    chosen = Strategy(strategy, CountSettings(backend))
    stack = _checked_boards(boards)
    clicks = _checked_clicks(first_click, stack)
    seed = check_number("seed", seed)
    level = Level(stack.shape[2], stack.shape[1], int(stack[:1].sum()), grid)
    study = Study([Batch(GivenGames(stack, clicks, level, seed, range(len(stack))), (chosen,))])
    (totals,) = study.totals
    won, guesses = np.zeros(len(stack), np.bool_), np.zeros(len(stack), np.int32)
    for _, endings in study.play(jobs):
        totals.add(endings)
        span = slice(endings.start, endings.start + endings.games)
        won[span], guesses[span] = endings.won[0], endings.guesses[0]
    for warning in study.warnings():
        warnings.warn(str(warning), FallbackWarning, stacklevel=2)
    return Results(won, guesses, float(totals.cpu_seconds[0]), int(totals.fallbacks[0]))


def _checked_boards(boards: ArrayLike) -> Boards:
    try:
        given = np.asarray(boards)
    except ValueError:
        raise InputError("the boards must all have the same size") from None
    if given.ndim != 3:
        raise InputError(
            f"the boards must be an array (games, height, width), not one of shape {given.shape}; "
            "for Board objects, give [board.is_mine for board in boards]"
        )
    check_size(given.shape[2], given.shape[1])
    if given.dtype != np.bool_ and not (given.dtype.kind in "iuf" and np.isin(given, (0, 1)).all()):
        raise InputError("the cells of a board must be true or false")
    if (full := given.all(axis=(1, 2))).any():
        raise InputError(f"board {np.argmax(full)} has no safe cell")
    return given.astype(np.bool_, copy=False)


def _checked_clicks(first_click: ArrayLike, boards: Boards) -> Clicks:
    games, height, width = boards.shape
    try:
        given = np.asarray(first_click)
    except ValueError:
        given = np.empty(0)
    if given.dtype.kind not in "iu" or given.shape not in ((2,), (games, 2)):
        raise InputError(
            "the first click must be (row, col), or one such for each board, "
            f"not {first_click!r:.60}"
        )
    cells = given.reshape(-1, 2)
    for cell in cells[((cells < 0) | (cells >= (height, width))).any(axis=1)]:
        check_cell(cell, width, height)
    return np.broadcast_to(given.astype(np.int64), (games, 2))
