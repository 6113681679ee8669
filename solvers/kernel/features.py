"""The numbers that describe each hidden region to the network. Changing one means fitting anew."""

import math
from enum import IntEnum, auto
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from mines.solvers.kernel.bits import count_ones, unsigned, word
from mines.solvers.kernel.counter import Counter
from mines.solvers.kernel.field import BLOCKED, DOWN, OUTSIDE, RIGHT, SAFE, UNKNOWN, Field
from mines.solvers.kernel.hazards import KINDS, Hazards, is_link
from mines.solvers.kernel.jit import kernel
from mines.solvers.kernel.prospects import Prospecting, promise, prospects, rough_promise
from mines.solvers.kernel.record import Floats, Words
from mines.solvers.kernel.survey import MAX_REGIONS, NO_REGION

SHORTLIST = 5  # guesses in a region whose prospects are worked out
_DESCRIBED = 3  # of which so many are shown to the network
_PER_GUESS = 13
_SAFE_STUDIED = 5
_LARGEST_FITTED = 2500  # a larger region is described as one of this size and the same make-up


class Feature(IntEnum):
    # Sums over the region's unknown cells.
    SIZE = 0
    OUTSIDE = auto()  # off the frontier
    RIM = auto()  # off the frontier, but touching it
    EDGE = auto()
    FRONTIER_EDGE = auto()
    FRONTIER_MINES = auto()
    FRONTIER_VARIANCE = auto()
    ENCLOSED = auto()  # on the frontier, and touching no cell off it
    LONELY = auto()  # at most one unknown neighbour
    NARROW = auto()  # at most three
    WALLS = auto()  # known mines beside cells off the frontier
    FRONTIER_WALLS = auto()
    EDGE_WALLS = auto()
    WALLED_IN = auto()  # the chance that every unknown neighbour is a mine
    ZEROS = auto()  # the chance of none, on the frontier
    CLUES = auto()
    LINKS = auto()
    NEED = auto()
    RIM_EDGE = auto()
    FRONTIER_INSET_1 = auto()
    FRONTIER_INSET_2 = auto()
    FRONTIER_CORNER_PULL = auto()
    HAZARDS = 22  # one for each of the four kinds
    RISK_BANDS = 26  # frontier cells by their risk, in six bands
    CORNERS = 32
    FRONTIER_CORNERS = auto()
    # Its safe cells that are still to open.
    SAFE = auto()
    LIVE = auto()  # whose clue is not known yet
    STALL = auto()  # the chance that none of them proves another cell safe
    NO_ZERO = auto()
    SAFE_OUTSIDE = auto()  # their neighbours off the frontier
    SAFE_AROUND = auto()
    SAFE_EDGE = auto()
    SAFE_DOUBT = auto()
    SAFE_PROGRESS = auto()
    SAFE_COVERS = auto()
    SAFE_BEYOND = auto()
    SAFE_WALLS = auto()
    SAFE_INSET = auto()
    SAFE_CORNER_PULL = auto()
    # The whole.
    STUCK = auto()  # no live safe cell
    STALL_RISK = auto()
    LOWEST_RISK = auto()
    LOG_SIZE = auto()
    LOG_OUTSIDE = auto()
    ALL_FRONTIER = auto()
    FIXED_TOTAL = auto()
    DENSITY = auto()  # off the frontier
    CROWDING = auto()  # grows as the expected number of forced guesses does
    LOG_ELSEWHERE = auto()  # unknown cells in other regions
    OUTSIDE_ELSEWHERE = auto()
    LOG_LAYOUTS = auto()
    GUESSES = auto()  # `_PER_GUESS` numbers for each of the most promising


F = Feature
INPUTS = F.GUESSES + _DESCRIBED * _PER_GUESS
Singles = NDArray[np.float32]


class Features(Hazards, Prospecting):
    features: Annotated[Singles, MAX_REGIONS, INPUTS]
    shortlist: Annotated[Words, MAX_REGIONS, SHORTLIST]  # most promising first; 0 for none
    shortlist_score: Annotated[Floats, MAX_REGIONS, SHORTLIST]
    safe_choice: Annotated[Words, MAX_REGIONS]  # the live safe cell that would tell most, or 0
    safe_doubt: Annotated[Floats, MAX_REGIONS]
    guess_features: Annotated[Singles, SHORTLIST, _PER_GUESS]
    guess_order: Annotated[Words, SHORTLIST]


@kernel
def describe(field: Field, counter: Counter, work: Features) -> None:
    """Fill `features` for a counted field whose hazards have been found."""
    for region in range(work.region_count):
        for feature in range(INPUTS):
            work.features[region, feature] = 0
        work.features[region, F.STALL.value] = work.features[region, F.NO_ZERO.value] = 1
        work.safe_choice[region], work.safe_doubt[region] = 0, 0.0
        for rank in range(SHORTLIST):
            work.shortlist[region, rank], work.shortlist_score[region, rank] = 0, 0.0
    for slot in range(work.near_count):
        cell = work.near[slot]
        if field.state[cell] == UNKNOWN:
            _add_unknown(field, counter, work, cell)
        elif field.state[cell] == SAFE and field.unknown_mask[cell]:
            _add_safe(field, counter, work, cell)
    for slot in range(field.clue_count):
        clue = field.clues[slot]
        if field.unknown_mask[clue] and work.region[clue] != NO_REGION:
            row = work.features[work.region[clue]]
            row[F.CLUES.value] += 1
            row[F.LINKS.value] += is_link(field, clue)
            row[F.NEED.value] += field.need[clue]
    for region in range(work.region_count):
        _add_far_cells(counter, work, region)
        if work.features[region, F.SIZE.value]:
            _add_guesses(field, counter, work, region)
            _add_whole(field, counter, work, region)


@kernel
def surroundings(field: Field, counter: Counter, cell: int) -> tuple[float, float, int]:
    """The chance that no unknown neighbour is a mine, that all are, and how many are outside."""
    zero, walled, outside, stride = 1.0, 1.0, 0, field.stride
    for k in range(8):
        group = field.group_of[unsigned(cell + DOWN[k] * stride + RIGHT[k])]
        risk = counter.risk[group]
        zero *= 1 - risk + (group == BLOCKED)
        walled *= risk + (risk == 0)
        outside += group == OUTSIDE
    return zero, walled, outside


@kernel
def effective_safety(risk: float, relief: float) -> float:
    """A cell's safety, less the part of its risk that a 50/50 would take later anyway."""
    return min((1 - risk) * (1 + relief), 1.0)


@kernel
def _add_unknown(field: Field, counter: Counter, work: Features, index: int) -> None:
    cell = unsigned(index)
    region, group = work.region[cell], field.group_of[cell]
    row, risk = work.features[region], counter.risk[group]
    zero, walled, outside = surroundings(field, counter, index)
    around, walls = count_ones(field.unknown_mask[cell]), -field.need[cell]
    on_edge, in_corner = work.borders[cell] > 0, work.borders[cell] == 2
    row[F.SIZE.value] += 1
    row[F.EDGE.value] += on_edge
    row[F.EDGE_WALLS.value] += on_edge * walls
    row[F.LONELY.value] += around <= 1
    row[F.NARROW.value] += around <= 3
    row[F.WALLED_IN.value] += walled
    if group == OUTSIDE:
        row[F.OUTSIDE.value] += 1
        row[F.RIM.value] += outside < around
        row[F.RIM_EDGE.value] += on_edge & (outside < around)
        row[F.WALLS.value] += walls
        row[F.CORNERS.value] += in_corner
    else:
        row[F.FRONTIER_EDGE.value] += on_edge
        row[F.FRONTIER_CORNERS.value] += in_corner
        row[F.FRONTIER_INSET_1.value] += work.inset[cell] == 1
        row[F.FRONTIER_INSET_2.value] += work.inset[cell] == 2
        row[F.FRONTIER_CORNER_PULL.value] += work.corner_pull[cell]
        row[F.FRONTIER_MINES.value] += risk
        row[F.FRONTIER_VARIANCE.value] += risk * (1 - risk)
        row[F.FRONTIER_WALLS.value] += walls
        row[F.ENCLOSED.value] += outside == 0
        row[F.ZEROS.value] += zero * (1 - risk)
        band = (risk > 0.061) + (risk > 0.131) + (risk > 0.231) + (risk > 0.41) + (risk > 0.59)
        row[F.RISK_BANDS.value + band] += 1

    safety = effective_safety(risk, work.relief[cell])
    score = rough_promise(safety if around else safety / 2, outside, group != OUTSIDE, in_corner)
    rank = SHORTLIST
    while rank and work.shortlist_score[region, rank - 1] < score - 1e-12:
        rank -= 1
        if rank + 1 < SHORTLIST:
            work.shortlist[region, rank + 1] = work.shortlist[region, rank]
            work.shortlist_score[region, rank + 1] = work.shortlist_score[region, rank]
    if rank < SHORTLIST:
        work.shortlist[region, rank], work.shortlist_score[region, rank] = index, score


@kernel
def _add_safe(field: Field, counter: Counter, work: Features, cell: int) -> None:
    region = work.region[cell]
    row = work.features[region]
    zero, _, outside = surroundings(field, counter, cell)
    progress, doubt = zero, 0.5
    if row[F.LIVE.value] < _SAFE_STUDIED:
        seen = prospects(field, counter, work, cell)
        progress, zero, doubt = seen.progress, seen.zero, seen.doubt
        row[F.SAFE_PROGRESS.value] += seen.more_progress
        row[F.SAFE_COVERS.value] += seen.covers and doubt > 0
        row[F.SAFE_BEYOND.value] = max(row[F.SAFE_BEYOND.value], seen.beyond)
    row[F.SAFE.value] += 1
    if doubt > 0:
        row[F.LIVE.value] += 1
        row[F.STALL.value] *= 1 - progress
        row[F.NO_ZERO.value] *= 1 - zero
        row[F.SAFE_OUTSIDE.value] += outside
        row[F.SAFE_AROUND.value] += count_ones(field.unknown_mask[cell])
        row[F.SAFE_EDGE.value] += work.borders[cell]
        row[F.SAFE_DOUBT.value] += doubt
        if doubt + progress > work.safe_doubt[region]:
            work.safe_choice[region], work.safe_doubt[region] = cell, doubt + progress
            row[F.SAFE_WALLS.value], row[F.SAFE_INSET.value] = -field.need[cell], work.inset[cell]
            row[F.SAFE_CORNER_PULL.value] = work.corner_pull[cell]


@kernel
def _add_far_cells(counter: Counter, work: Features, region: int) -> None:
    row = work.features[region]
    far = work.far_cells[region, 0] + work.far_cells[region, 1]
    if counter.outside:
        row[F.SIZE.value] += far
        row[F.OUTSIDE.value] += far
        row[F.EDGE.value] += work.far_cells[region, 1]


@kernel
def _add_guesses(field: Field, counter: Counter, work: Features, region: int) -> None:
    """Put the shortlist in order of promise, and describe its head."""
    row, cells, scores = work.features[region], work.shortlist[region], work.shortlist_score[region]
    lowest = 1.0
    for slot in range(SHORTLIST):
        cell, numbers = cells[slot], work.guess_features[slot]
        rank, score = slot, 0.0
        if cell:
            score = _describe_guess(field, counter, work, cell, scores[slot], numbers)
            lowest = min(lowest, numbers[0])
        else:
            for number in range(_PER_GUESS):
                numbers[number] = 0.5 if number < 3 else 0.0
        while rank and scores[rank - 1] < score - 1e-12:
            cells[rank], scores[rank] = cells[rank - 1], scores[rank - 1]
            work.guess_order[rank] = work.guess_order[rank - 1]
            rank -= 1
        cells[rank], scores[rank], work.guess_order[rank] = cell, score, slot
    for rank in range(_DESCRIBED):
        for number in range(_PER_GUESS):
            value = work.guess_features[work.guess_order[rank], number]
            row[F.GUESSES.value + rank * _PER_GUESS + number] = value
    row[F.LOWEST_RISK.value] = lowest


@kernel
def _describe_guess(
    field: Field, counter: Counter, work: Features, cell: int, rough: float, numbers: Singles
) -> float:
    """Fill in a guess's `_PER_GUESS` numbers, and return its promise."""
    group, walls = field.group_of[cell], -field.need[cell]
    risk, seen = counter.risk[group], prospects(field, counter, work, cell)
    score = promise(rough, walls, seen)
    numbers[0], numbers[1], numbers[2] = 1 - effective_safety(risk, work.relief[cell]), risk, score
    numbers[3], numbers[4], numbers[5] = seen.progress, seen.more_progress, seen.zero
    numbers[6], numbers[7], numbers[8] = seen.doubt, seen.linked, seen.beyond
    numbers[9], numbers[10] = surroundings(field, counter, cell)[2], work.borders[cell]
    numbers[11], numbers[12] = (group != OUTSIDE) + seen.covers, walls
    return score


@kernel
def _add_whole(field: Field, counter: Counter, work: Features, region: int) -> None:
    row = work.features[region]
    size, outside = word(row[F.SIZE.value]), word(row[F.OUTSIDE.value])
    mines = row[F.FRONTIER_MINES.value]
    density = counter.risk[OUTSIDE] if outside else mines / size
    for kind in range(KINDS):
        row[F.HAZARDS.value + kind] = work.hazard_sums[region, kind]
    row[F.STUCK.value] = row[F.LIVE.value] == 0
    row[F.STALL_RISK.value] = row[F.STALL.value] * row[F.GUESSES.value]
    row[F.ALL_FRONTIER.value] = outside == 0
    row[F.FIXED_TOTAL.value] = outside == 0 and abs(mines - np.rint(mines)) < 1e-4
    row[F.DENSITY.value] = density
    row[F.OUTSIDE_ELSEWHERE.value] = min(counter.outside - outside, 8)
    row[F.LOG_ELSEWHERE.value] = math.log(1.0 + min(field.unknown_left - size, 200))
    row[F.LOG_LAYOUTS.value] = min(counter.log_layouts, 25.0)
    if size > _LARGEST_FITTED:
        for feature in range(F.CORNERS.value):
            row[feature] *= _LARGEST_FITTED / size
    row[F.CROWDING.value] = row[F.OUTSIDE.value] * min(density, 0.3) ** 5 * 10
    row[F.LOG_SIZE.value] = math.log(row[F.SIZE.value])
    row[F.LOG_OUTSIDE.value] = math.log(1 + row[F.OUTSIDE.value])
    # The first few safe cells matter most.
    for feature in (F.SAFE.value, F.LIVE.value, F.SAFE_EDGE.value, F.SAFE_DOUBT.value):
        row[feature] /= 2 + row[feature]
    for feature in (F.SAFE_OUTSIDE.value, F.SAFE_AROUND.value):
        row[feature] /= 10 + row[feature]
