"""Strategies: which cells to open now."""

from random import Random

import numpy as np

from mines.game import HIDDEN, InputError, Position
from mines.game.dealing import check_number
from mines.game.grid import Cell
from mines.game.position import check_position
from mines.solvers.strategies.function import Function
from mines.solvers.strategies.player import NEEDS_TOTAL
from mines.solvers.strategies.table import STRATEGIES, Strategy, default_strategy

__all__ = ["STRATEGIES", "choose"]


def choose(
    position: Position, strategy: str | Function | None = None, *, seed: int = 0
) -> list[Cell]:
    """The cells to open now: proven safe ones, or else one guess. In a won game, none.

    `strategy` is a built-in name, `package.module:function`, or a function of your own; by default
    `best`, or `safest` on a grid that is not square. A flag is a hidden cell, so a flagged cell may
    be named. `seed` settles the random choices of the classic strategies. Beyond the limits of the
    compiled counter, `best` and `safest` give the safest cell by exact counting, with a
    `FallbackWarning`.

    Raises NoLayoutError if the position contradicts itself, and InputError if only a guess is
    left and there is no mine total to weigh it by.

    >>> choose(Position.parse("1???\\n????", mine_count=1), "csp")
    [(0, 2), (0, 3), (1, 2), (1, 3)]
    """
    from mines.solvers.exact.proving import prove

    check_position(position)
    grid, total = position.grid, position.mine_count
    chosen = Strategy(default_strategy(grid) if strategy is None else strategy)
    kernel, seed = chosen.kernel(grid), check_number("seed", seed)
    unflagged = Position(np.maximum(position.cells, HIDDEN), total, position.cropped, grid)
    unopened = np.count_nonzero(position.cells < 0)
    if kernel and total is not None and unopened > total:
        return kernel.choose(unflagged)

    proven = prove(unflagged)
    if len(proven.certain_mines) == unopened:
        return []
    if not kernel:
        random = Random(seed.to_bytes(8) + unflagged.cells.tobytes())
        return chosen.player(unflagged if chosen.is_built_in else position, random).choose()
    if safe := proven.safe_to_play():  # the kernel cannot do without the total
        return safe
    raise InputError(NEEDS_TOTAL)
