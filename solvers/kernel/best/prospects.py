"""What opening a cell would bring, estimated from its surroundings without counting."""

from typing import Annotated, NamedTuple

import numpy as np

from mines.solvers.kernel.counting.count import risk_of
from mines.solvers.kernel.counting.counter import Counter
from mines.solvers.kernel.counting.field import DOWN, FIRST_GROUP, RIGHT, Field
from mines.solvers.kernel.counting.sweep import WINDOW
from mines.solvers.kernel.runtime.bits import count_ones, lowest_bit, word
from mines.solvers.kernel.runtime.workspace import Floats, Workspace

# Sets of cells are drawn on an 8x8 window, with the cell in question at row 3, column 3.
_CENTRE = 8 * 3 + 3
_MASK_CENTRE = 8 * 1 + 1  # where `WINDOW` has the cell whose mask it draws
_NEIGHBOUR_SHIFT = np.array(_CENTRE - _MASK_CENTRE + 8 * DOWN + RIGHT)


class Prospects(NamedTuple):
    progress: float  # the chance that its clue, alone or with one other, proves a cell safe
    more_progress: float  # the same, summed over all the other clues
    zero: float  # the chance that it has no mines around but those that other clues require
    variance: float  # of its clue; 0 only where the clue is known already
    covers: bool  # it touches all the cells of some clue
    linked: bool  # if it is safe, another group is probably safe too
    beyond: int  # unknown cells two steps away, into which progress could run on


class ProgressTable(Workspace):
    progress_by_clue: Annotated[Floats, 17]  # by the mines among the cell's unknown neighbours


def _chances(field: Field, counter: Counter, cell: int, cells: int) -> tuple[float, float, float]:
    """The chances that these cells are all safe, and all mines, and their expected mines."""
    safe, mines, mean = 1.0, 1.0, 0.0
    while cells:
        bit = lowest_bit(cells)
        cells &= cells - 1
        risk = risk_of(field, counter, cell + ((bit >> 3) - 3) * field.stride + (bit & 7) - 3)
        safe, mines, mean = safe * (1 - risk), mines * risk, mean + risk
    return safe, mines, mean


def _part_of_clue(
    field: Field, counter: Counter, cell: int, part: int, rest: int, need: int, scale: float
) -> tuple[float, float]:
    """The chances that `part` of a clue's cells are all safe, and all mines. It also has `rest`."""
    if part == 0:
        return 1.0, 1.0
    safe, mines, mean = _chances(field, counter, cell, part)
    size, others = count_ones(part), count_ones(rest)
    mean = min(mean * scale, min(size, need))
    if need == 1 or size == 1:
        return 1 - mean, mean if size == 1 else 0.0
    if size > need:
        mines = 0.0
    elif others == 1:  # the part holds all of the need, or one less
        mines = 1 - (need - mean) if size == need else need - mean
    return safe if others >= need else 0.0, mines


def prospects(field: Field, counter: Counter, work: ProgressTable, cell: int) -> Prospects:
    """Compare the cell's future clue with each clue that shares an unknown neighbour with it."""
    around = word(field.unknown_mask[cell])
    own = WINDOW[around] << _CENTRE - _MASK_CENTRE
    clues = beyond = 0
    while around:
        k = lowest_bit(around)
        around &= around - 1
        near = cell + field.steps[k]
        clues |= WINDOW[field.clue_mask[near]] << _NEIGHBOUR_SHIFT[k]
        beyond |= WINDOW[field.unknown_mask[near]] << _NEIGHBOUR_SHIFT[k]
    for shown in range(9):
        work.progress_by_clue[shown] = 0.0

    unexplained, explained_mines, total, variance = own, 0, 0.0, 9.0
    untouched, zero = own, 1.0
    while clues:
        bit = lowest_bit(clues)
        clues &= clues - 1
        clue = cell + ((bit >> 3) - 3) * field.stride + (bit & 7) - 3
        theirs = WINDOW[field.unknown_mask[clue]] << bit - _MASK_CENTRE
        need = word(field.need[clue])
        # If the cell is safe, its share of the clue's mines falls on the others.
        scale = need / (need - risk_of(field, counter, cell)) if theirs >> _CENTRE & 1 else 1.0
        theirs &= ~(1 << _CENTRE)
        shared, only_own, only_theirs = own & theirs, own & ~theirs, theirs & ~own
        if theirs & ~unexplained == 0:
            unexplained, explained_mines = unexplained & ~theirs, explained_mines + need
        if only_theirs == 0:
            zero = 0.0
        elif shared & untouched and zero > 0:
            part = shared & untouched
            zero *= _part_of_clue(field, counter, cell, part, theirs & ~part, need, scale)[0]
            untouched &= ~part
        # The difference of two clues is that of the mines on the cells that only one touches.
        own_safe, own_mines, own_mean = _chances(field, counter, cell, only_own)
        safe, mines = _part_of_clue(field, counter, cell, only_theirs, shared, need, scale)
        if only_own and count_ones(only_theirs) <= need:
            total += _note_progress(work, need - count_ones(only_theirs), own_safe * mines)
        if only_theirs:
            total += _note_progress(work, need + count_ones(only_own), safe * own_mines)
        variance = min(variance, _variance(own_mean, only_own) + (0.2 if only_theirs else 0.0))
    _note_progress(work, 0, zero * _chances(field, counter, cell, untouched)[0])
    rest_safe, _, rest_mean = _chances(field, counter, cell, unexplained)
    if variance == 0 or unexplained == 0:
        return Prospects(0.0, 0.0, 0.0, 0.0, unexplained != own, False, 0)
    if explained_mines:
        _note_progress(work, explained_mines, rest_safe)
    progress = 0.0
    for shown in range(9):
        progress += work.progress_by_clue[shown]
    return Prospects(
        min(progress, 1.0),
        min(total, 2.0),
        work.progress_by_clue[min(explained_mines, 8)],
        min(variance, _variance(rest_mean, unexplained)),
        unexplained != own,
        _has_linked_group(counter, field.group_of[cell]),
        count_ones(beyond & ~own & ~(1 << _CENTRE)),
    )


def _note_progress(work: ProgressTable, shown: int, chance: float) -> float:
    work.progress_by_clue[shown] = max(work.progress_by_clue[shown], chance)
    return chance


def _variance(mean: float, cells: int) -> float:
    """The variance of the mines on these cells, if they were independent and equally risky."""
    return max(mean * (1 - mean / count_ones(cells)), 1e-6) if cells else 0.0


def _has_linked_group(counter: Counter, group: int) -> bool:
    """Whether another group expects exactly as many mines as one cell of this group."""
    if group < FIRST_GROUP:
        return False
    risk, found = counter.risk[group], False
    for other in range(max(FIRST_GROUP, group - 12), min(counter.group_count, group + 13)):
        size = word(counter.first_cell[other + 1]) - word(counter.first_cell[other])
        found |= abs(counter.risk[other] * size - risk) < 1e-12 and other != group
    return found


def rough_promise(safety: float, outside: int, on_frontier: bool, in_corner: bool) -> float:
    """A quick score for a guess, which decides what is worth a closer look.

    `outside` counts its neighbours off the frontier. The weights here and in `promise` are rounded
    from a fit to the look-ahead's own ranking; they only order its work.
    """
    return safety * (1 - outside * (0.009 if on_frontier else 0.018) + 0.04 * in_corner)


def promise(rough: float, walls: int, seen: Prospects) -> float:
    """`rough_promise` refined by the cell's prospects and the known mines beside it."""
    if seen.variance == 0:
        return rough / 2
    reach = 0.004 * min(seen.beyond, 8) - 0.075 * min(seen.variance, 0.6)
    return rough * (1 + 0.035 * seen.linked + 0.005 * walls + reach)
