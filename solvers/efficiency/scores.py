"""Scoring each chord and each safe cell by the clicks that it is likely to save.

To clear a board in few clicks is to cover its cells with chords that share their flags. Most of
the board is still hidden, so the plan cannot be a fixed set of chords. Instead each cell gets a
*chance of being chorded* later, which is high where a chord would open cells that no other chord
does, and would need few new flags. A click then scores well if it does what the plan leaves undone,
and if it may reveal something.

The cells are taken as independent, and the weights were tuned on no-guess expert boards. They only
rank clicks that are proven safe, so they can waste a click but never lose a game.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mines.game import FLAG, Position
from mines.game.grid import neighbour_table

Values = NDArray[np.float64]  # one for each cell, in row order

_ROUNDS = 3  # of adjusting the plan; more gain nothing
_MOST_CHORDED = 0.4  # even a good chord often gives way to a better one, once more is known
_SHARPNESS = 4  # how quickly the chance of a chord rises with its gain


class Around:
    """Sums and products over each cell's neighbours."""

    def __init__(self, width: int, height: int, grid: str) -> None:
        # A neighbour off the board has the index -1, which picks the value that is appended.
        self._table = np.ascontiguousarray(neighbour_table(width, height, grid).T, np.intp)

    def sum(self, values: Values | NDArray[np.bool_]) -> Values:
        return np.asarray(np.append(values, 0.0)[self._table].sum(axis=0))

    def product(self, values: Values) -> Values:
        return np.asarray(np.append(values, 1.0)[self._table].prod(axis=0))


_around_of = lru_cache(1)(Around)


class _Plan(NamedTuple):
    chorded: Values  # the chance that the cell is chorded later
    unreached: Values  # the chance that no later chord opens or flags it
    gain: Values  # the clicks that a chord there saves, beside the other chords


def click_scores(position: Position, risks: Values) -> Values:
    """The score of chording each clue and opening each hidden cell; -inf unless that is safe.

    `risks` is 0 on the open cells, and on a hidden one it is 0 or 1 only if that is proven.
    """
    around = _around_of(position.width, position.height, position.grid)
    cells = position.cells.ravel()
    is_hidden, is_undecided = cells < 0, (risks > 0) & (risks < 1)
    safety = is_hidden * (1 - risks)
    no_mines = around.product(1 - risks)
    zero = safety * no_mines
    # Without chords, a number costs a click unless a 0 beside it opens it, and the zeros of an
    # opening share one click. Zeros come in clusters, which the square root allows for.
    clicks = safety * (1 - no_mines) * np.sqrt(around.product(1 - zero)) + 0.5 * zero
    flags = risks * (cells != FLAG)
    plan = _plan_chords(around, clicks - flags, (1 - risks) * (1 - no_mines), is_hidden)

    # Only a clue that touches an undecided cell can prove anything new.
    may_tell = around.sum(is_undecided) > 0
    clears_all = may_tell * around.product(np.where(is_undecided, 1 - risks, 1))
    chording = around.sum(
        clicks * (1 + plan.unreached)
        - flags * (0.4 + 2.3 * plan.unreached)  # a flag that no other chord shares costs most
        + 0.4 * safety * may_tell
    )
    opening = (
        (2.7 * clicks + 0.8) * plan.unreached  # it will cost a click of its own anyway
        + (1.5 * plan.chorded + 0.2 * plan.gain)  # it is a good place for a chord
        + 0.4 * np.maximum(around.sum(clicks - flags) - 1, 0)  # that chord pays for itself
        + (1.2 * zero + 0.9 * clears_all + 0.3 * may_tell)  # its clue may reveal more
        - 1
    )
    can_chord = (cells > 0) & ~may_tell & (around.sum(safety) > 0)
    return np.select([can_chord, is_hidden & (risks == 0)], [chording, opening], -np.inf)


def _plan_chords(
    around: Around, savings: Values, is_number: Values, is_hidden: NDArray[np.bool_]
) -> _Plan:
    """`savings` are the clicks that a chord saves on each neighbour, and are negative on a mine."""
    chorded, gain = np.zeros((2, len(savings)))
    for _ in range(_ROUNDS):
        # A chord also gains by opening a cell that is to be chorded in its turn.
        worth = savings * around.product(1 - chorded) + 0.7 * chorded * is_hidden
        # Dividing takes the chord's own part out of its neighbours' chances of being reached.
        gain = around.sum(worth) / (1 - chorded) - 0.55
        target = _MOST_CHORDED * is_number / (1 + np.exp(-_SHARPNESS * gain))
        chorded = (chorded + target) / 2  # half a step, or rival chords would swing to and fro
    return _Plan(chorded, around.product(1 - chorded), gain)
