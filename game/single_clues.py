"""What clues show when each is read on its own, worked out for the whole board at once."""

from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mines.game.grid import count_around
from mines.game.position import FLAG, HIDDEN, Position

_QUICK_ROUNDS = 20


class Settled(NamedTuple):
    """Masks of the board. A crop has one more row or column on each cropped side."""

    mines: NDArray[np.bool_]
    unknown: NDArray[np.bool_]  # the unopened cells that are neither these nor safe


def settle(
    position: Position, trust_flags: bool = False, rounds: int | None = None
) -> Settled | None:
    """Apply every clue, for so many rounds or until no more follows. None if one cannot be met."""
    around = partial(count_around, grid=position.grid)
    frame = [
        (int(before in position.cropped), int(after in position.cropped))
        for before, after in (("top", "bottom"), ("left", "right"))
    ]
    cells = np.pad(position.cells, frame, constant_values=HIDDEN)
    is_clue = cells >= 0
    mines = (cells == FLAG) & trust_flags
    unknown = ~is_clue & ~mines
    for _ in count() if rounds is None else range(rounds):
        needed, room = cells - around(mines), around(unknown)
        if (is_clue & ((needed < 0) | (needed > room))).any():
            return None
        cleared = unknown & (around(is_clue & (needed == 0)) > 0)
        filled = unknown & (around(is_clue & (needed == room)) > 0)
        if not (cleared.any() or filled.any()):
            break
        mines |= filled
        unknown &= ~(cleared | filled)
    return Settled(mines, unknown)


def fits_locally(position: Position, trust_flags: bool = False) -> bool:
    """False if single clues, or the total, soon lead to a contradiction."""
    if not (settled := settle(position, trust_flags, _QUICK_ROUNDS)):
        return False
    mines, total = settled.mines.sum(), position.mine_count
    return total is None or bool(mines <= total <= mines + settled.unknown.sum())
