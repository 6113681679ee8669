"""One position under the `best` strategy: its move, and what a player would compare."""

import math
from typing import Annotated

from mines.solvers.kernel.best.candidates import list_candidates, rank_candidates
from mines.solvers.kernel.best.endgame import GAVE_UP, search_endgame
from mines.solvers.kernel.best.lookahead import suppose
from mines.solvers.kernel.best.planner import (
    WHOLE_BOARD,
    Planner,
    Reason,
    choose_move,
    list_region,
    look_around,
)
from mines.solvers.kernel.counting.count import risk_of
from mines.solvers.kernel.counting.field import UNKNOWN, Field, cell_limit, undo
from mines.solvers.kernel.counting.ledger import Ledger
from mines.solvers.kernel.playing.safest import TIE, lowest_risk
from mines.solvers.kernel.runtime.bits import count_ones
from mines.solvers.kernel.runtime.marks import entry
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.kernel.runtime.workspace import (
    Floats,
    Grid,
    Indices,
    Mask,
    Words,
    Workspace,
    per_cell,
)

_MAX_RIVALS = 80
_LOOKAHEAD_RIVALS = 6
_DEAD_CELL_BUDGET = 5_000_000  # frontier cells counted while looking for dead cells


class Study(Workspace):
    layouts: int  # if the endgame search reached the position
    rival_count: int  # the move comes first
    rival: Annotated[Words, _MAX_RIVALS]
    risk: Annotated[Floats, _MAX_RIVALS]
    progress: Annotated[Floats, _MAX_RIVALS]  # the chance that it is safe and a safe move follows
    wins: Annotated[Words, _MAX_RIVALS]  # of the layouts, or `GAVE_UP`
    is_cut_short: bool  # the time ran out in the search for dead cells
    dead_count: int
    dead: Annotated[Indices, per_cell]


@entry
def study_position(
    field: Field,
    ledger: Ledger,
    work: Planner,
    study: Study,
    cells: Grid,
    mine_count: int,
    to_open: Mask,
    trust_flags: bool,
) -> Status:
    """Choose a move as `choose_best` does and, if it is a guess, compare it with others."""
    study.rival_count = study.dead_count = study.layouts = 0
    status = choose_move(field, ledger, work, cells, mine_count, to_open, trust_flags)
    if status == Status.DONE and work.move:
        _find_rivals(field, ledger, work, study)
    if ledger.is_stopped:
        return Status.STOPPED
    if status == Status.DONE and work.move:
        _find_dead_cells(field, ledger, work, study)
        study.is_cut_short = ledger.is_stopped
    return status


def _find_rivals(field: Field, ledger: Ledger, work: Planner, study: Study) -> None:
    """List the move, the look-ahead's favourites, a safest cell and, in an endgame, all cells."""
    if math.isnan(look_around(field, ledger, work)):
        return
    list_candidates(field, ledger, work.candidates)
    rank_candidates(field, ledger, work.candidates)
    if math.isnan(look_around(field, ledger, work)):
        return
    log_layouts, limit = ledger.log_layouts, lowest_risk(ledger) * (1 + TIE)
    _add_rival(field, ledger, study, work.move)
    has_safest = study.risk[0] <= limit
    for slot in range(work.candidates.candidate_count):
        is_safest = 1 - work.candidates.safety[slot] <= limit
        if slot < _LOOKAHEAD_RIVALS or (is_safest and not has_safest):
            _add_rival(field, ledger, study, work.candidates.candidate[slot])
            has_safest |= is_safest
    for cell in range(cell_limit(field)):
        if not has_safest and field.state[cell] == UNKNOWN:
            has_safest = risk_of(field, ledger, cell) <= limit
            if has_safest:
                _add_rival(field, ledger, study, cell)
    # Where the search for the move gave up, exact values could only contradict the move.
    if work.reason <= Reason.ENDGAME and list_region(field, ledger, work, WHOLE_BOARD):
        study.layouts = work.layouts.layout_count
        work.endgame.visits_left *= 4
        for bit in range(work.layouts.cell_count):
            _add_rival(field, ledger, study, work.layouts.cells[bit])
        for slot in range(study.rival_count):
            study.wins[slot] = search_endgame(work.endgame, work.layouts.bit_of[study.rival[slot]])
    for slot in range(study.rival_count):
        study.progress[slot] = _try_clues(field, ledger, study.rival[slot], log_layouts, 9)[1]


def _add_rival(field: Field, ledger: Ledger, study: Study, cell: int) -> None:
    for slot in range(study.rival_count):
        if study.rival[slot] == cell:
            return
    slot = study.rival_count
    study.rival[slot], study.risk[slot] = cell, risk_of(field, ledger, cell)
    study.wins[slot] = GAVE_UP
    study.rival_count += 1


def _try_clues(
    field: Field, ledger: Ledger, cell: int, log_layouts: float, enough: int
) -> tuple[int, float]:
    """How many clues a cell could show, up to `enough`, and the chance of a safe move after.

    A clue that is beyond the counter is taken as possible, and makes the chance NaN.
    """
    trail_size, clues, progress = field.trail_size, 0, 0.0
    for mines in range(count_ones(field.unknown_mask[cell]) + 1):
        status = suppose(field, ledger, cell, mines)
        clues += status != Status.NO_LAYOUT
        if status == Status.DONE and (field.unopened_safe or field.unknown_left == 0):
            progress += math.exp(ledger.log_layouts - log_layouts)
        elif status != Status.DONE and status != Status.NO_LAYOUT:
            progress = math.nan
        undo(field, trail_size)
        if clues == enough:
            break
    return clues, progress


def _find_dead_cells(field: Field, ledger: Ledger, work: Planner, study: Study) -> None:
    """List the cells that can show only one clue."""
    budget = _DEAD_CELL_BUDGET // (ledger.frontier_size + 1)
    for slot in range(min(work.terrain.near_count, budget)):
        cell = work.terrain.near[slot]
        if field.state[cell] == UNKNOWN and _try_clues(field, ledger, cell, 0.0, 2)[0] == 1:
            study.dead[study.dead_count] = cell
            study.dead_count += 1
