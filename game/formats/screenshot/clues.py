"""What single clues say about a grid, as a check on how it was named."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from mines.game.formats.screenshot.arrays import Integers, Mask
from mines.game.grid import count_around

_INNER = slice(1, -1), slice(1, -1)


class Settled(NamedTuple):
    conflicts: Mask  # the clues that were the first to be unable to hold
    mines: Mask
    safe: Mask


def _with_unseen(unopened: Mask, cropped: Collection[str]) -> Mask:
    """`unopened` in a ring of further cells, which are unopened where the board goes on."""
    ringed = np.pad(unopened, 1, constant_values=True)
    for side, edge in ("top", 0), ("bottom", -1):
        ringed[edge] &= side in cropped
    for side, edge in ("left", 0), ("right", -1):
        ringed[:, edge] &= side in cropped
    return ringed


def settle(grid: Integers, cropped: Collection[str]) -> Settled:
    """Apply each clue on its own until nothing more follows. Flags count as hidden cells."""
    clues = np.pad(grid, 1, constant_values=-1)
    is_clue, unknown = clues >= 0, _with_unseen(grid < 0, cropped)
    mines = np.zeros_like(unknown)
    while True:
        missing, room = clues - count_around(mines), count_around(unknown)
        conflicts = is_clue & ((missing < 0) | (missing > room))
        full = unknown & (count_around(is_clue & (missing == room)) > 0)
        clear = unknown & (count_around(is_clue & (missing == 0)) > 0)
        if conflicts.any() or not (full | clear).any():
            safe = (grid < 0) & ~(unknown | mines)[_INNER]
            return Settled(conflicts[_INNER], mines[_INNER], safe)
        mines |= full
        unknown &= ~(full | clear)
