"""One position under the `best` strategy: its move and, if asked, what a player would compare."""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from mines.solvers.kernel.best import (
    WHOLE_BOARD,
    Ground,
    Planner,
    best_guess,
    list_region,
    look_around,
)
from mines.solvers.kernel.bits import count_ones
from mines.solvers.kernel.candidates import list_candidates, rank_candidates
from mines.solvers.kernel.count import load_and_count, risk_of, settle_proven
from mines.solvers.kernel.counter import Counter
from mines.solvers.kernel.endgame import GAVE_UP, search_endgame
from mines.solvers.kernel.field import CELLS, UNKNOWN, Field, cell_limit, row_and_col, undo
from mines.solvers.kernel.jit import entry, kernel
from mines.solvers.kernel.lookahead import suppose
from mines.solvers.kernel.record import Floats, Indices, Record, Words
from mines.solvers.kernel.safest import TIE, lowest_risk, mark_safe_cells
from mines.solvers.kernel.status import Status

_MAX_RIVALS = 80
_LOOKAHEAD_RIVALS = 6
_DEAD_CELL_BUDGET = 5_000_000  # frontier cells counted while looking for dead cells


class Study(Record):
    trusts_flags: bool
    wants_rivals: bool

    move: int
    ground: int
    layouts: int  # if the endgame search reached the position
    rival_count: int  # the move comes first
    rival: Annotated[Words, _MAX_RIVALS]
    risk: Annotated[Floats, _MAX_RIVALS]
    progress: Annotated[Floats, _MAX_RIVALS]  # the chance that it is safe and a safe move follows
    wins: Annotated[Words, _MAX_RIVALS]  # of the layouts, or `GAVE_UP`
    dead_count: int
    dead: Annotated[Indices, CELLS]


@entry("the best strategy")
def study_position(
    fields: list[Field],
    counters: list[Counter],
    planners: list[Planner],
    studies: list[Study],
    cells: NDArray[np.int8],
    mine_count: int,
    to_open: NDArray[np.bool_],
) -> int:
    """Mark a position's safe cells, or else its one guess. Returns a `Status`."""
    field, counter, work, study = fields[0], counters[0], planners[0], studies[0]
    study.move = study.rival_count = study.dead_count = study.layouts = 0
    status = load_and_count(field, counter, cells, mine_count, study.trusts_flags)
    if status != Status.DONE:
        return status.value
    settle_proven(field, counter)
    mark_safe_cells(field, to_open)
    if field.unopened_safe or field.unknown_left == 0:
        return Status.DONE.value
    if math.isnan(look_around(field, counter, work)):
        return Status.TOO_WIDE.value
    study.move = best_guess(field, counter, work)
    study.ground = work.ground
    to_open[row_and_col(field, study.move)] = True
    if study.wants_rivals:
        _find_rivals(field, counter, work, study)
        _find_dead_cells(field, counter, work, study)
    return Status.DONE.value


@kernel
def _find_rivals(field: Field, counter: Counter, work: Planner, study: Study) -> None:
    """List the move, the look-ahead's favourites, a safest cell and, in an endgame, all cells."""
    look_around(field, counter, work)
    list_candidates(field, counter, work)
    rank_candidates(field, counter, work)
    look_around(field, counter, work)
    log_layouts, limit = counter.log_layouts, lowest_risk(counter) * (1 + TIE)
    _add_rival(field, counter, study, study.move)
    has_safest = study.risk[0] <= limit
    for slot in range(work.candidate_count):
        is_safest = 1 - work.safety[slot] <= limit
        if slot < _LOOKAHEAD_RIVALS or (is_safest and not has_safest):
            _add_rival(field, counter, study, work.candidate[slot])
            has_safest |= is_safest
    for cell in range(cell_limit(field)):
        if not has_safest and field.state[cell] == UNKNOWN:
            has_safest = risk_of(field, counter, cell) <= limit
            if has_safest:
                _add_rival(field, counter, study, cell)
    # Where the search for the move gave up, exact values could only contradict the move.
    if study.ground <= Ground.ENDGAME.value and list_region(field, counter, work, WHOLE_BOARD):
        study.layouts = work.layout_count
        work.visits_left *= 4
        for bit in range(work.cell_count):
            _add_rival(field, counter, study, work.cells[bit])
        for slot in range(study.rival_count):
            study.wins[slot] = search_endgame(work, work.bit_of[study.rival[slot]])
    for slot in range(study.rival_count):
        study.progress[slot] = _try_clues(field, counter, study.rival[slot], log_layouts, 9)[1]


@kernel
def _add_rival(field: Field, counter: Counter, study: Study, cell: int) -> None:
    for slot in range(study.rival_count):
        if study.rival[slot] == cell:
            return
    slot = study.rival_count
    study.rival[slot], study.risk[slot] = cell, risk_of(field, counter, cell)
    study.wins[slot] = GAVE_UP
    study.rival_count += 1


@kernel
def _try_clues(
    field: Field, counter: Counter, cell: int, log_layouts: float, enough: int
) -> tuple[int, float]:
    """How many clues a cell could show, up to `enough`, and the chance of a safe move after.

    A clue that is beyond the counter is taken as possible, and makes the chance NaN.
    """
    trail_size, clues, progress = field.trail_size, 0, 0.0
    for mines in range(count_ones(field.unknown_mask[cell]) + 1):
        status = suppose(field, counter, cell, mines)
        clues += status != Status.NO_LAYOUT
        if status == Status.DONE and (field.unopened_safe or field.unknown_left == 0):
            progress += math.exp(counter.log_layouts - log_layouts)
        elif status != Status.DONE and status != Status.NO_LAYOUT:
            progress = math.nan
        undo(field, trail_size)
        if clues == enough:
            break
    return clues, progress


@kernel
def _find_dead_cells(field: Field, counter: Counter, work: Planner, study: Study) -> None:
    """List the cells that can show only one clue."""
    budget = _DEAD_CELL_BUDGET // (counter.frontier_size + 1)
    for slot in range(min(work.near_count, budget)):
        cell = work.near[slot]
        if field.state[cell] == UNKNOWN and _try_clues(field, counter, cell, 0.0, 2)[0] == 1:
            study.dead[study.dead_count] = cell
            study.dead_count += 1
