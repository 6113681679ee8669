"""What follows from each clue on its own. It is a quick check, for those who have no solver."""

from collections.abc import Collection
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mines.game.grid import SQUARE, count_around
from mines.game.position import FLAG, HIDDEN, Position

_QUICK_ROUNDS = 20


class Settled(NamedTuple):
    conflicts: NDArray[np.bool_]  # the clues that were the first to be unable to hold
    mines: NDArray[np.bool_]
    safe: NDArray[np.bool_]


def settle(
    cells: NDArray[np.integer[Any]],
    cropped: Collection[str],
    grid: str = SQUARE,
    trust_flags: bool = False,
    rounds: int | None = None,
) -> Settled:
    """Apply the clues until nothing more follows, one fails, or the `rounds` are over."""
    top, bottom, left, right = (int(side in cropped) for side in ("top", "bottom", "left", "right"))
    shown = slice(top, top + cells.shape[0]), slice(left, left + cells.shape[1])
    # Where the board goes on, the clues at the edge also count hidden cells beyond it.
    cells = np.pad(cells, [(top, bottom), (left, right)], constant_values=HIDDEN)
    is_clue, mines = cells >= 0, (cells == FLAG) & trust_flags
    unknown = ~is_clue & ~mines
    for done in count():
        missing, room = cells - count_around(mines, grid), count_around(unknown, grid)
        conflicts = is_clue & ((missing < 0) | (missing > room))
        full = unknown & (count_around(is_clue & (missing == room), grid) > 0)
        clear = unknown & (count_around(is_clue & (missing == 0), grid) > 0)
        if done == rounds or conflicts.any() or not (full | clear).any():
            break
        mines |= full
        unknown &= ~(full | clear)
    return Settled(conflicts[shown], mines[shown], ~(is_clue | unknown | mines)[shown])


def fits_locally(position: Position, trust_flags: bool = False) -> bool:
    """False if single clues, or the total, soon lead to a contradiction."""
    found = settle(position.cells, position.cropped, position.grid, trust_flags, _QUICK_ROUNDS)
    least, most = found.mines.sum(), (position.cells < 0).sum() - found.safe.sum()
    total = position.mine_count
    return not found.conflicts.any() and (total is None or bool(least <= total <= most))
