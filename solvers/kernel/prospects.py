"""What opening a cell would bring, estimated from its surroundings without counting."""

from typing import NamedTuple

import numpy as np

from mines.solvers.kernel.bits import lowest_bit, unsigned, word
from mines.solvers.kernel.count import risk_of
from mines.solvers.kernel.counter import Counter
from mines.solvers.kernel.field import DOWN, FIRST_GROUP, RIGHT, Field
from mines.solvers.kernel.jit import kernel
from mines.solvers.kernel.sweep import WINDOW

# Sets of cells are drawn on an 8x8 window, with the cell in question at row 3, column 3.
_CENTRE = 8 * 3 + 3
_MASK_CENTRE = 8 * 1 + 1  # where `WINDOW` has the cell whose mask it draws
_NEIGHBOUR_SHIFT = np.array(_CENTRE - _MASK_CENTRE + 8 * DOWN + RIGHT)


class Prospects(NamedTuple):
    progress: float  # the chance that its clue, alone or with one other, proves a cell safe
    more_progress: float  # the same, summed over all the other clues
    zero: float  # the chance that its clue adds no mine to those accounted for
    doubt: float  # the variance of its clue; 0 only where the clue is known already
    covers: bool  # it touches all the cells of some clue
    linked: bool  # its being safe seems to clear another group


@kernel
def _chances(field: Field, counter: Counter, cell: int, cells: int) -> tuple[float, float, float]:
    """For some cells of the window: that all are safe, that all are mines, and the variance."""
    safe, mines, variance = 1.0, 1.0, 0.0
    while cells:
        bit = lowest_bit(cells)
        cells &= cells - 1
        risk = risk_of(field, counter, cell + ((bit >> 3) - 3) * field.stride + (bit & 7) - 3)
        safe, mines, variance = safe * (1 - risk), mines * risk, variance + risk * (1 - risk)
    return safe, mines, variance


@kernel
def prospects(field: Field, counter: Counter, cell: int) -> Prospects:
    around = word(field.unknown_mask[unsigned(cell)])
    own = WINDOW[around] << _CENTRE - _MASK_CENTRE
    clues = 0
    while around:
        k = lowest_bit(around)
        around &= around - 1
        clues |= WINDOW[field.clue_mask[unsigned(cell + field.steps[k])]] << _NEIGHBOUR_SHIFT[k]

    unexplained, best, total, doubt = own, 0.0, 0.0, 9.0
    while clues:
        bit = lowest_bit(clues)
        clues &= clues - 1
        clue = unsigned(cell + ((bit >> 3) - 3) * field.stride + (bit & 7) - 3)
        theirs = WINDOW[field.unknown_mask[clue]] << bit - _MASK_CENTRE & ~(1 << _CENTRE)
        if theirs & ~unexplained == 0:
            unexplained &= ~theirs
        # The two clues together give the mines that only one touches, less those of the other.
        own_safe, own_mines, own_doubt = _chances(field, counter, cell, own & ~theirs)
        their_safe, their_mines, their_doubt = _chances(field, counter, cell, theirs & ~own)
        progress = own_safe * their_mines if own & ~theirs else 0.0
        progress += their_safe * own_mines if theirs & ~own else 0.0
        best, total = max(best, progress), total + progress
        doubt = min(doubt, own_doubt + their_doubt)
    zero, _, own_doubt = _chances(field, counter, cell, unexplained)
    doubt = min(doubt, own_doubt)
    if doubt == 0:
        return Prospects(0.0, 0.0, 0.0, 0.0, unexplained != own, False)
    linked = _has_twin(counter, field.group_of[unsigned(cell)])
    return Prospects(max(best, zero), min(total, 2.0), zero, doubt, unexplained != own, linked)


@kernel
def _has_twin(counter: Counter, group: int) -> bool:
    """Whether another group expects exactly as many mines as one cell of this group."""
    if group < FIRST_GROUP:
        return False
    risk, found = counter.risk[group], False
    for other in range(max(FIRST_GROUP, group - 12), min(counter.group_count, group + 13)):
        size = word(counter.first_cell[other + 1]) - word(counter.first_cell[other])
        found |= abs(counter.risk[other] * size - risk) < 1e-12 and other != group
    return found


@kernel
def promise(safety: float, seen: Prospects) -> float:
    """A quick score for a guess, which decides what is worth counting."""
    if seen.doubt == 0:
        return safety / 2
    return safety * (1 + 0.12 * seen.progress + 0.03 * seen.linked + 0.01 * seen.more_progress)
