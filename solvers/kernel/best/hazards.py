"""Finding the 50/50s that exist already, and those that are likely to arise.

A *hazard* is a set of cells whose mines can lie in two ways that no open clue tells apart: two
cells side by side, a 2x2 block, or a chain of clues that each need one mine in two cells. Its
*chance* is that the mines do lie in one of those ways, and that every other cell that could tell
which is a mine. Half of that chance is lost however well the rest is played.

Chances are estimated from the risks of single cells. A chance of 1, though, is proven.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from mines.solvers.kernel.best.regions import MAX_REGIONS, Regions
from mines.solvers.kernel.counting.count import risk_of
from mines.solvers.kernel.counting.counter import Counter
from mines.solvers.kernel.counting.field import DOWN, FIRST_GROUP, OUTSIDE, RIGHT, UNKNOWN, Field
from mines.solvers.kernel.runtime.bits import count_ones, lowest_bit, word
from mines.solvers.kernel.runtime.workspace import Floats, Indices, Words, Workspace, per_cell

PAIR, BLOCK, CHAIN, SQUARED, KINDS = range(5)
_NEGLIGIBLE = 3e-4


class Hazards(Workspace):
    regions: Regions

    survival: float  # the chance that no hazard costs the game
    hazard_sums: Annotated[Floats, MAX_REGIONS, KINDS]  # of chances by kind, and of their squares
    benefit: Annotated[Floats, per_cell]  # per near cell: what opening it would add to `survival`
    free_guess: int  # a guess that will be forced anyway, and so is best made now; or 0
    forced_count: int
    forced: Annotated[Indices, per_cell, 2]  # each cell of a certain 50/50, with the first of them

    chain_count: int  # in all positions so far, so that `chain_of` never needs clearing
    first_chain: int  # the number of this position's first chain
    chain_of: Annotated[Words, per_cell]
    members: Annotated[Indices, per_cell]  # the cells of the hazard being examined
    side: Annotated[NDArray[np.int8], per_cell]  # 1 or -1: in which of the two ways it is a mine
    balance: Annotated[NDArray[np.int8], per_cell]  # the sum of `side` around a cell


def find_hazards(field: Field, counter: Counter, hazards: Hazards) -> None:
    """Find the hazards among the near cells of a counted field whose proven cells are settled."""
    hazards.survival = 1.0
    hazards.free_guess = hazards.forced_count = 0
    hazards.first_chain = hazards.chain_count + 1
    for region in range(hazards.regions.region_count):
        for kind in range(KINDS):
            hazards.hazard_sums[region, kind] = 0.0
    for slot in range(hazards.regions.near_count):
        hazards.benefit[hazards.regions.near[slot]] = 0.0
    for slot in range(field.clue_count):
        clue = field.clues[slot]
        if is_link(field, clue):
            cell = clue + field.steps[lowest_bit(field.unknown_mask[clue])]
            if hazards.chain_of[cell] < hazards.first_chain:
                _follow_chain(field, counter, hazards, cell)
    stride = field.stride
    for slot in range(hazards.regions.near_count):
        cell = word(hazards.regions.near[slot])
        if field.state[cell] != UNKNOWN:
            continue
        group = field.group_of[cell]
        for down in range(2):
            if field.group_of[cell + (stride if down else 1)] == group:
                _try_pair(field, counter, hazards, cell, down)
        if field.unknown_mask[cell] & 0b11010000 == 0b11010000:
            _try_block(field, counter, hazards, cell)


def is_link(field: Field, clue: int) -> bool:
    """Whether a clue needs one mine in two cells."""
    return bool(field.need[clue] == 1 and count_ones(field.unknown_mask[clue]) == 2)


def _exclusive(field: Field, cell: int, down: int, right: int) -> bool:
    """Whether `cell` and the cell at this offset are unknown, and share a clue that needs 1."""
    if field.state[cell] != UNKNOWN or field.state[cell + down * field.stride + right] != UNKNOWN:
        return False
    clues = word(field.clue_mask[cell])
    while clues:
        k = lowest_bit(clues)
        clues &= clues - 1
        touches = abs(DOWN[k] - down) <= 1 and abs(RIGHT[k] - right) <= 1
        if touches and field.need[cell + field.steps[k]] == 1:
            return True
    return False


def _try_pair(field: Field, counter: Counter, hazards: Hazards, cell: int, down: int) -> None:
    """Examine two cells of one group: `cell`, and the one below it or else to its right."""
    right = 1 - down
    along, across = down * field.stride + right, right * field.stride + down
    walled = 1.0  # the chance that every cell that touches just one of the two is a mine
    for end in (cell - along, cell + 2 * along):
        walled *= risk_of(field, counter, end - across) * risk_of(field, counter, end)
        walled *= risk_of(field, counter, end + across)
    if walled < _NEGLIGIBLE:
        return
    group = field.group_of[cell]
    for steps in (-1, 2):
        end = cell + steps * along
        if field.group_of[end] >= FIRST_GROUP and (
            _exclusive(field, end, right, down) or _exclusive(field, end, -right, -down)
        ):
            return
        if group == OUTSIDE:
            continue
        for aside in range(-1, 2):
            if _exclusive(field, cell, steps * down + aside * right, steps * right + aside * down):
                return
    chance = walled * counter.one_of_two[group]
    if walled == 1 and group != OUTSIDE and counter.possible[group] < 0b100:
        # The group never holds two mines, and no clue can tell these cells apart: guess now.
        hazards.free_guess = hazards.free_guess or cell
        size = word(counter.first_cell[group + 1]) - word(counter.first_cell[group])
        chance = 1.0 if size == 2 and counter.possible[group] == 0b10 else min(chance, 1 - 1e-9)
    else:
        chance = min(chance, 1 - 1e-9)
    hazards.members[0], hazards.members[1] = cell, cell + along
    _note(hazards, PAIR, 2, chance)


def _try_block(field: Field, counter: Counter, hazards: Hazards, cell: int) -> None:
    """Examine the 2x2 block of unknown cells that has `cell` at its top left."""
    stride = field.stride
    walled = 1.0
    for row in (cell - stride, cell + 2 * stride):
        walled *= risk_of(field, counter, row - 1) * risk_of(field, counter, row + 2)
    if walled < 10 * _NEGLIGIBLE:
        return
    chain, clues = hazards.chain_of[cell], 0
    chained = chain >= hazards.first_chain
    for corner in range(4):
        member = cell + corner // 2 * stride + corner % 2
        hazards.members[corner] = member
        chained &= hazards.chain_of[member] == chain
        clues |= field.clue_mask[member]
    if chained:
        return
    if clues:  # the two diagonals are equally likely, so the lower estimate is the safer one
        diagonal = min(_diagonal(field, counter, cell, 1), _diagonal(field, counter, cell + 1, -1))
    else:
        diagonal = (counter.risk[OUTSIDE] * (1 - counter.risk[OUTSIDE])) ** 2
    _note(hazards, BLOCK, 4, min(2 * diagonal * walled, 1 - 1e-9))


def _diagonal(field: Field, counter: Counter, top: int, right: int) -> float:
    """The chance of mines on just one diagonal of a block: `top`, and one down and `right`."""
    bottom = top + field.stride + right
    first, second = risk_of(field, counter, top), risk_of(field, counter, bottom)
    for down in range(2):
        aside = right * (1 - down)
        safety = 1 - risk_of(field, counter, top + down * field.stride + aside)
        if not _exclusive(field, top, down, aside):
            first *= safety
        if _exclusive(field, bottom, down - 1, aside - right):
            second /= safety
    return first * min(second, 1.0)


def _follow_chain(field: Field, counter: Counter, hazards: Hazards, start: int) -> None:
    """Examine the cells joined to `start` by links. Along them, mines and safe cells alternate."""
    hazards.chain_count += 1
    chain = hazards.chain_of[start] = hazards.chain_count
    hazards.members[0], hazards.side[start] = start, 1
    done, size, surplus = 0, 1, 0
    while done < size:
        cell = word(hazards.members[done])
        done += 1
        surplus += hazards.side[cell]
        clues = word(field.clue_mask[cell])
        while clues:
            k = lowest_bit(clues)
            clues &= clues - 1
            clue = cell + field.steps[k]
            if is_link(field, clue):
                other = clue + field.steps[lowest_bit(field.unknown_mask[clue] & ~(128 >> k))]
                if hazards.chain_of[other] != chain:
                    hazards.chain_of[other], hazards.side[other] = chain, -hazards.side[cell]
                    hazards.members[size] = other
                    size += 1
    gap = abs(word(hazards.members[1]) - start)
    is_pair = size == 2 and (gap == 1 or gap == field.stride)
    if surplus or is_pair:  # with a surplus, the mine total may yet tell the two ways apart
        return
    for slot in range(size):
        cell = word(hazards.members[slot])
        for k in range(8):
            hazards.balance[cell + field.steps[k]] += hazards.side[cell]
    chance = 1.0
    for slot in range(size):
        for k in range(8):
            near = hazards.members[slot] + field.steps[k]
            if hazards.balance[near] and hazards.chain_of[near] != chain:
                chance *= risk_of(field, counter, near)
            hazards.balance[near] = 0
    if chance > _NEGLIGIBLE:
        _note(hazards, CHAIN, size, chance)


def _note(hazards: Hazards, kind: int, size: int, chance: float) -> None:
    first = hazards.members[0]
    hazards.survival *= 1 - chance / 2
    hazards.hazard_sums[hazards.regions.region[first], kind] += chance
    hazards.hazard_sums[hazards.regions.region[first], SQUARED] += chance * chance
    for slot in range(size):
        hazards.benefit[hazards.members[slot]] += chance / (2 - chance)
        if chance == 1:
            hazards.free_guess = hazards.free_guess or word(first)
            hazards.forced[hazards.forced_count, 0] = hazards.members[slot]
            hazards.forced[hazards.forced_count, 1] = first
            hazards.forced_count += 1
