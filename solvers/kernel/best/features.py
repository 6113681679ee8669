"""The numbers that describe each hidden region to the network. Changing one means fitting anew."""

import math
from enum import IntEnum, auto
from typing import Annotated

import numpy as np

from mines.solvers.kernel.best.hazards import KINDS, Hazards, is_link
from mines.solvers.kernel.best.patterns import OUTLINE, WIDTH, Patterns, add_pattern, shape_around
from mines.solvers.kernel.best.prospects import ProgressTable, promise, prospects, rough_promise
from mines.solvers.kernel.best.regions import MAX_REGIONS, NO_REGION, Regions
from mines.solvers.kernel.counting.counter import Counter
from mines.solvers.kernel.counting.field import BLOCKED, DOWN, OUTSIDE, RIGHT, SAFE, UNKNOWN, Field
from mines.solvers.kernel.runtime.bits import count_ones, word
from mines.solvers.kernel.runtime.workspace import Floats, Singles, Words, Workspace

SHORTLIST = 5  # guesses in a region whose prospects are worked out
_DESCRIBED = 3  # the best of those are shown to the network
_SAFE_STUDIED = 5
_LARGEST_FITTED = 2500  # a larger region's sums are scaled down to this many cells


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
    ZEROS = auto()  # the chance that none is, for frontier cells
    CLUES = auto()
    LINKS = auto()  # clues that need one mine in two cells
    NEED = auto()  # the mines that the clues still need
    RIM_EDGE = auto()
    FRONTIER_INSET_1 = auto()
    FRONTIER_INSET_2 = auto()
    FRONTIER_CORNER_NEARNESS = auto()
    HAZARDS = 22  # one for each of the four kinds
    RISK_BANDS = 26  # frontier cells by their risk, in six bands
    CORNERS = 32
    FRONTIER_CORNERS = auto()
    # Its safe cells that are still to open.
    SAFE = auto()
    LIVE = auto()  # those whose clue is not known yet
    STALL = auto()  # the chance that none of them proves another cell safe
    NO_ZERO = auto()
    SAFE_OUTSIDE = auto()  # their neighbours off the frontier
    SAFE_AROUND = auto()
    SAFE_EDGE = auto()
    SAFE_VARIANCE = auto()
    SAFE_PROGRESS = auto()
    SAFE_COVERS = auto()
    SAFE_BEYOND = auto()
    SAFE_WALLS = auto()
    SAFE_INSET = auto()
    SAFE_CORNER_NEARNESS = auto()
    # The region as a whole.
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
    GUESSES = auto()  # a `GuessFeature` series for each of the most promising


class GuessFeature(IntEnum):
    """The numbers that describe one guess. `Prospects` explains those from PROGRESS to BEYOND."""

    EFFECTIVE_RISK = 0  # see `effective_safety`
    RISK = auto()
    PROMISE = auto()
    PROGRESS = auto()
    MORE_PROGRESS = auto()
    ZERO = auto()
    VARIANCE = auto()
    LINKED = auto()
    BEYOND = auto()
    OUTSIDE = auto()  # its neighbours off the frontier
    BORDERS = auto()
    CONTACT = auto()  # 1 for being on the frontier, and 1 for touching all the cells of a clue
    WALLS = auto()


F, G = Feature, GuessFeature
_PER_GUESS = len(GuessFeature)
PATTERN_SUMS = F.GUESSES + _DESCRIBED * _PER_GUESS
INPUTS = PATTERN_SUMS + WIDTH


class Centre(IntEnum):
    """What lies at the centre of a pattern."""

    NONE = 0
    RIM = 1
    SAFE = 2
    BEST_GUESS = 3
    FRONTIER = 4  # one for each of six bands of risk
    FRONTIER_HAZARD = 10  # one for each of five bands of `Hazards.benefit`
    RIM_HAZARD = 15  # the same five bands
    CLUE = 20  # one for each need


class Features(Workspace):
    regions: Regions
    hazards: Hazards
    progress_table: ProgressTable
    patterns: Patterns

    rows: Annotated[Singles, MAX_REGIONS, INPUTS]  # the network's inputs for each region
    shortlist: Annotated[Words, MAX_REGIONS, SHORTLIST]  # most promising first; 0 for none
    shortlist_score: Annotated[Floats, MAX_REGIONS, SHORTLIST]
    safe_choice: Annotated[Words, MAX_REGIONS]  # the live safe cell that would tell most, or 0
    safe_score: Annotated[Floats, MAX_REGIONS]
    guess_features: Annotated[Singles, SHORTLIST, _PER_GUESS]
    guess_order: Annotated[Words, SHORTLIST]


def describe(field: Field, counter: Counter, work: Features) -> None:
    """Fill `rows` for a counted field whose hazards have been found."""
    work.patterns.seen_count = 0
    for region in range(work.regions.region_count):
        for place in range(WIDTH):
            work.patterns.sums[region, place] = 0
        for feature in range(INPUTS):
            work.rows[region, feature] = 0
        work.rows[region, F.STALL] = work.rows[region, F.NO_ZERO] = 1
        work.safe_choice[region], work.safe_score[region] = 0, 0.0
        for rank in range(SHORTLIST):
            work.shortlist[region, rank], work.shortlist_score[region, rank] = 0, 0.0
    for slot in range(work.regions.near_count):
        cell = work.regions.near[slot]
        if field.state[cell] == UNKNOWN:
            _add_unknown(field, counter, work, cell)
        elif field.state[cell] == SAFE and field.unknown_mask[cell]:
            _add_safe(field, counter, work, cell)
    for slot in range(field.clue_count):
        clue = field.clues[slot]
        home = work.regions.region[clue]
        if field.unknown_mask[clue] and home != NO_REGION:
            row = work.rows[home]
            row[F.CLUES] += 1
            row[F.LINKS] += is_link(field, clue)
            row[F.NEED] += field.need[clue]
            outline = shape_around(field, clue) & OUTLINE
            add_pattern(work.patterns, home, outline, Centre.CLUE + field.need[clue])
    for region in range(work.regions.region_count):
        _add_far_cells(counter, work, region)
        if work.rows[region, F.SIZE]:
            _add_guesses(field, counter, work, region)
            _add_whole(field, counter, work, region)


def surroundings(field: Field, counter: Counter, cell: int) -> tuple[float, float, int]:
    """The chance that no unknown neighbour is a mine, that all are, and how many are outside."""
    zero, walled, outside, stride = 1.0, 1.0, 0, field.stride
    for k in range(8):
        group = field.group_of[cell + DOWN[k] * stride + RIGHT[k]]
        risk = counter.risk[group]
        zero *= 1 - risk + (group == BLOCKED)
        walled *= risk + (risk == 0)
        outside += group == OUTSIDE
    return zero, walled, outside


def effective_safety(risk: float, benefit: float) -> float:
    """A cell's chance of being safe, not counting the risk that a 50/50 would force anyway."""
    return min((1 - risk) * (1 + benefit), 1.0)


def _add_shapes(field: Field, work: Features, cell: int, centre: int, hazard: int) -> int:
    """Add a cell's pattern, and its outline if it lies in a likely hazard. Returns the outline."""
    region, shape = work.regions.region[cell], shape_around(field, cell)
    add_pattern(work.patterns, region, shape, centre)
    benefit = work.hazards.benefit[cell]
    if hazard != Centre.NONE and benefit > 0.0061:
        band = (benefit > 0.015) + (benefit > 0.04) + (benefit > 0.12) + (benefit > 0.4)
        add_pattern(work.patterns, region, shape & OUTLINE, hazard + band)
    return shape & OUTLINE


def _add_unknown(field: Field, counter: Counter, work: Features, cell: int) -> None:
    region, group = work.regions.region[cell], field.group_of[cell]
    row, risk = work.rows[region], counter.risk[group]
    zero, walled, outside = surroundings(field, counter, cell)
    around, walls = count_ones(field.unknown_mask[cell]), -field.need[cell]
    on_edge, in_corner = work.regions.borders[cell] > 0, work.regions.borders[cell] == 2
    row[F.SIZE] += 1
    row[F.EDGE] += on_edge
    row[F.EDGE_WALLS] += on_edge * walls
    row[F.LONELY] += around <= 1
    row[F.NARROW] += around <= 3
    row[F.WALLED_IN] += walled
    if group == OUTSIDE:
        row[F.OUTSIDE] += 1
        row[F.RIM] += outside < around
        row[F.RIM_EDGE] += on_edge & (outside < around)
        row[F.WALLS] += walls
        row[F.CORNERS] += in_corner
        if outside < around or walls:
            _add_shapes(field, work, cell, Centre.RIM, Centre.RIM_HAZARD)
    else:
        row[F.FRONTIER_EDGE] += on_edge
        row[F.FRONTIER_CORNERS] += in_corner
        row[F.FRONTIER_INSET_1] += work.regions.inset[cell] == 1
        row[F.FRONTIER_INSET_2] += work.regions.inset[cell] == 2
        row[F.FRONTIER_CORNER_NEARNESS] += work.regions.corner_nearness[cell]
        row[F.FRONTIER_MINES] += risk
        row[F.FRONTIER_VARIANCE] += risk * (1 - risk)
        row[F.FRONTIER_WALLS] += walls
        row[F.ENCLOSED] += outside == 0
        row[F.ZEROS] += zero * (1 - risk)
        band = (risk > 0.061) + (risk > 0.131) + (risk > 0.231) + (risk > 0.41) + (risk > 0.59)
        row[F.RISK_BANDS + band] += 1
        outline = _add_shapes(field, work, cell, Centre.FRONTIER, Centre.FRONTIER_HAZARD)
        add_pattern(work.patterns, region, outline, Centre.FRONTIER + band)

    safety = effective_safety(risk, work.hazards.benefit[cell])
    score = rough_promise(safety if around else safety / 2, outside, group != OUTSIDE, in_corner)
    rank = SHORTLIST
    while rank and work.shortlist_score[region, rank - 1] < score - 1e-12:
        rank -= 1
        if rank + 1 < SHORTLIST:
            work.shortlist[region, rank + 1] = work.shortlist[region, rank]
            work.shortlist_score[region, rank + 1] = work.shortlist_score[region, rank]
    if rank < SHORTLIST:
        work.shortlist[region, rank], work.shortlist_score[region, rank] = cell, score


def _add_safe(field: Field, counter: Counter, work: Features, cell: int) -> None:
    region = work.regions.region[cell]
    row = work.rows[region]
    zero, _, outside = surroundings(field, counter, cell)
    progress, variance = zero, 0.5
    if row[F.LIVE] < _SAFE_STUDIED:
        seen = prospects(field, counter, work.progress_table, cell)
        progress, zero, variance = seen.progress, seen.zero, seen.variance
        row[F.SAFE_PROGRESS] += seen.more_progress
        row[F.SAFE_COVERS] += seen.covers and variance > 0
        row[F.SAFE_BEYOND] = max(row[F.SAFE_BEYOND], seen.beyond)
    row[F.SAFE] += 1
    if variance > 0:
        row[F.LIVE] += 1
        outline = _add_shapes(field, work, cell, Centre.SAFE, Centre.NONE)
        add_pattern(work.patterns, region, outline, Centre.SAFE)
        row[F.STALL] *= 1 - progress
        row[F.NO_ZERO] *= 1 - zero
        row[F.SAFE_OUTSIDE] += outside
        row[F.SAFE_AROUND] += count_ones(field.unknown_mask[cell])
        row[F.SAFE_EDGE] += work.regions.borders[cell]
        row[F.SAFE_VARIANCE] += variance
        if variance + progress > work.safe_score[region]:
            work.safe_choice[region], work.safe_score[region] = cell, variance + progress
            row[F.SAFE_WALLS], row[F.SAFE_INSET] = -field.need[cell], work.regions.inset[cell]
            row[F.SAFE_CORNER_NEARNESS] = work.regions.corner_nearness[cell]


def _add_far_cells(counter: Counter, work: Features, region: int) -> None:
    row = work.rows[region]
    far = work.regions.far_cells[region, 0] + work.regions.far_cells[region, 1]
    if counter.outside:
        row[F.SIZE] += far
        row[F.OUTSIDE] += far
        row[F.EDGE] += work.regions.far_cells[region, 1]


def _add_guesses(field: Field, counter: Counter, work: Features, region: int) -> None:
    """Sort the shortlist by promise, and add the features of its first few guesses."""
    row, cells, scores = work.rows[region], work.shortlist[region], work.shortlist_score[region]
    lowest = 1.0
    for slot in range(SHORTLIST):
        cell, numbers = cells[slot], work.guess_features[slot]
        rank, score = slot, 0.0
        if cell:
            score = _describe_guess(field, counter, work, cell, scores[slot], numbers)
            lowest = min(lowest, numbers[G.EFFECTIVE_RISK])
        else:
            for number in range(_PER_GUESS):
                numbers[number] = 0.5 if number <= G.PROMISE else 0.0
        while rank and scores[rank - 1] < score - 1e-12:
            cells[rank], scores[rank] = cells[rank - 1], scores[rank - 1]
            work.guess_order[rank] = work.guess_order[rank - 1]
            rank -= 1
        cells[rank], scores[rank], work.guess_order[rank] = cell, score, slot
    for rank in range(_DESCRIBED):
        for number in range(_PER_GUESS):
            value = work.guess_features[work.guess_order[rank], number]
            row[F.GUESSES + rank * _PER_GUESS + number] = value
    row[F.LOWEST_RISK] = lowest
    if cells[0] and row[F.LIVE] == 0:
        outline = _add_shapes(field, work, cells[0], Centre.BEST_GUESS, Centre.NONE)
        add_pattern(work.patterns, region, outline, Centre.BEST_GUESS)


def _describe_guess(
    field: Field, counter: Counter, work: Features, cell: int, rough: float, numbers: Singles
) -> float:
    """Fill in a guess's numbers, and return its promise."""
    group, walls = field.group_of[cell], -field.need[cell]
    risk, seen = counter.risk[group], prospects(field, counter, work.progress_table, cell)
    score = promise(rough, walls, seen)
    numbers[G.EFFECTIVE_RISK] = 1 - effective_safety(risk, work.hazards.benefit[cell])
    numbers[G.RISK], numbers[G.PROMISE] = risk, score
    numbers[G.PROGRESS], numbers[G.MORE_PROGRESS] = seen.progress, seen.more_progress
    numbers[G.ZERO], numbers[G.VARIANCE] = seen.zero, seen.variance
    numbers[G.LINKED], numbers[G.BEYOND] = seen.linked, seen.beyond
    numbers[G.OUTSIDE] = surroundings(field, counter, cell)[2]
    numbers[G.BORDERS], numbers[G.WALLS] = work.regions.borders[cell], walls
    numbers[G.CONTACT] = (group != OUTSIDE) + seen.covers
    return score


def _add_whole(field: Field, counter: Counter, work: Features, region: int) -> None:
    row = work.rows[region]
    size, outside = word(row[F.SIZE]), word(row[F.OUTSIDE])
    mines = row[F.FRONTIER_MINES]
    density = counter.risk[OUTSIDE] if outside else mines / size
    for kind in range(KINDS):
        row[F.HAZARDS + kind] = work.hazards.hazard_sums[region, kind]
    row[F.STUCK] = row[F.LIVE] == 0
    row[F.STALL_RISK] = row[F.STALL] * row[F.GUESSES + G.EFFECTIVE_RISK]
    row[F.ALL_FRONTIER] = outside == 0
    row[F.FIXED_TOTAL] = outside == 0 and abs(mines - np.rint(mines)) < 1e-4
    row[F.DENSITY] = density
    row[F.OUTSIDE_ELSEWHERE] = min(counter.outside - outside, 8)
    row[F.LOG_ELSEWHERE] = math.log(1.0 + min(field.unknown_left - size, 200))
    row[F.LOG_LAYOUTS] = min(counter.log_layouts, 25.0)
    scale = min(_LARGEST_FITTED / size, 1)
    for place in range(WIDTH):
        row[PATTERN_SUMS + place] = work.patterns.sums[region, place] * scale
    if size > _LARGEST_FITTED:
        for feature in range(F.CORNERS):
            row[feature] *= _LARGEST_FITTED / size
    row[F.CROWDING] = row[F.OUTSIDE] * min(density, 0.3) ** 5 * 10
    row[F.LOG_SIZE] = math.log(row[F.SIZE])
    row[F.LOG_OUTSIDE] = math.log(1 + row[F.OUTSIDE])
    # The first few safe cells matter most.
    for feature in (F.SAFE, F.LIVE, F.SAFE_EDGE, F.SAFE_VARIANCE):
        row[feature] /= 2 + row[feature]
    for feature in (F.SAFE_OUTSIDE, F.SAFE_AROUND):
        row[feature] /= 10 + row[feature]
