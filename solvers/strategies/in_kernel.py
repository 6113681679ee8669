"""How Python calls a strategy that runs in compiled code."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mines.game import Position
from mines.game.grid import Cell, cells_where
from mines.solvers.compiled import total_of
from mines.solvers.kernel.counter import Counter
from mines.solvers.kernel.field import Field
from mines.solvers.kernel.play import Table
from mines.solvers.kernel.record import workspace
from mines.solvers.kernel.status import limit_error


class Outcomes(NamedTuple):
    """One entry for each game."""

    won: NDArray[np.bool_]
    guesses: NDArray[np.int32]  # the first click is not one
    lost_on_safe: NDArray[np.bool_]


def choose_in_kernel(entry: Callable[..., int], position: Position, *own: object) -> list[Cell]:
    """The cells that `entry` opens now. `own` are the strategy's workspaces."""
    to_open = np.zeros(position.cells.shape, np.bool_)
    total = total_of(position)
    if not entry(workspace(Field), workspace(Counter), *own, position.cells, total, to_open):
        return cells_where(to_open)
    # Exact arithmetic says why there is no layout, or copes with what the kernel cannot hold.
    from mines.solvers.exact.analysis import analyze

    analysis = analyze(position)
    risks = np.nan_to_num(analysis.probabilities, nan=1)
    return sorted(analysis.safe) or cells_where((risks == risks.min()) & (risks < 1))[:1]


def play_in_kernel(
    entry: Callable[..., int],
    own: object,
    boards: NDArray[np.bool_],
    first_clicks: NDArray[np.int64],
) -> Outcomes:
    """Have `entry` play each board from its first click, which must be on the board."""
    games = len(boards)
    outcomes = Outcomes(np.zeros(games, bool), np.zeros(games, np.int32), np.zeros(games, bool))
    # Any other kind of array would have Numba compile everything again.
    boards = np.require(boards, np.bool_, ["C", "W", "E"])
    first_clicks = np.require(first_clicks, np.int64, ["C", "W", "E"])
    spaces = workspace(Field), workspace(Counter), workspace(Table), own
    if status := entry(*spaces, boards, first_clicks, *outcomes):
        raise limit_error(status)
    return outcomes
