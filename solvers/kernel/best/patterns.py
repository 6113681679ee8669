"""How the network sees shapes. Each 3x3 pattern of cells has a fitted row in a table, and the
network is shown the sum of the rows of a region's patterns.

A pattern is hashed from the pairs of a corner and a side that meet round its centre, so it has the
same row however it is turned or mirrored. The low half of the hash is its *outline*, which tells
only unknown cells from clear and from blocked ones. That works since the low half of a sum or a
product depends on the low halves of its terms alone.
"""

from typing import Annotated

import numpy as np

from mines.solvers.kernel.best.regions import MAX_REGIONS
from mines.solvers.kernel.counting.field import BLOCKED, CLEAR, FIRST_GROUP, OUTSIDE, SAFE, Field
from mines.solvers.kernel.runtime.bits import shift_down, word, wrapping_product, wrapping_sum
from mines.solvers.kernel.runtime.splitmix import STEP, mix
from mines.solvers.kernel.runtime.workspace import Indices, Singles, Words, Workspace

_SLOT_BITS = 16  # the fitting tools keep a slot in 16 bits
SLOTS, WIDTH = 2**_SLOT_BITS, 8
OUTLINE = 2**32 - 1
# A neighbour's *look* is OUTSIDE, CLEAR, BLOCKED, FIRST_GROUP for any frontier group, or one of
# these two: safe but unopened, and in the same frontier group as the centre.
_SAFE_LOOK, _OWN_LOOK = FIRST_GROUP + 1, FIRST_GROUP + 2
_OUTLINE_OF_LOOK = OUTSIDE, CLEAR, BLOCKED, OUTSIDE, CLEAR, OUTSIDE


def _random_words(salt: int) -> Words:
    return np.array(
        [
            mix(salt + 10 + look) & ~OUTLINE | mix(salt + outline) & OUTLINE | 1
            for look, outline in enumerate(_OUTLINE_OF_LOOK)
        ]
    )


_CORNER, _SIDE = _random_words(100), _random_words(200)


class Patterns(Workspace):
    table: Annotated[Singles, SLOTS, WIDTH]
    sums: Annotated[Singles, MAX_REGIONS, WIDTH]
    seen_count: int
    seen: Annotated[Indices, lambda room: 4 * room.cells, 2]  # slots and regions, to fit the table


def shape_around(field: Field, cell: int) -> int:
    """The hash of a cell's eight neighbours."""
    own = word(field.group_of[cell])
    own = own if own >= FIRST_GROUP else -1
    left, right = _SIDE[_look(field, cell - 1, own)], _SIDE[_look(field, cell + 1, own)]
    shape = 0
    for middle in (cell - field.stride, cell + field.stride):
        side = _SIDE[_look(field, middle, own)]
        first = wrapping_product(_CORNER[_look(field, middle - 1, own)], wrapping_sum(side, left))
        last = wrapping_product(_CORNER[_look(field, middle + 1, own)], wrapping_sum(side, right))
        shape = wrapping_sum(shape, wrapping_sum(first, last))
    return shape


def _look(field: Field, cell: int, own: int) -> int:
    group = word(field.group_of[cell])
    # This uses arithmetic in place of `if`, since the processor could not predict the branches.
    look = min(group, FIRST_GROUP) + (_OWN_LOOK - FIRST_GROUP) * (group == own)
    return word(look + (_SAFE_LOOK - CLEAR) * (field.state[cell] == SAFE))


def add_pattern(work: Patterns, region: int, shape: int, centre: int) -> None:
    slot = shift_down(wrapping_product(wrapping_sum(shape, centre), STEP), 64 - _SLOT_BITS)
    work.seen[work.seen_count, 0], work.seen[work.seen_count, 1] = slot, region
    work.seen_count += 1
    sums, row = work.sums[region], work.table[slot]
    for place in range(WIDTH):
        sums[place] += row[place]
