"""One position under the `best` strategy: its move, and what a player would compare."""

import math
from typing import Annotated

from mines.solvers.kernel.best.candidates import list_candidates, rank_candidates
from mines.solvers.kernel.best.endgame import ANY_CELL, GAVE_UP, search_endgame
from mines.solvers.kernel.best.hazards import find_hazards
from mines.solvers.kernel.best.lookahead import MAX_DEPTH, suppose, worth_of
from mines.solvers.kernel.best.planner import (
    WHOLE_BOARD,
    Planner,
    Reason,
    choose_best,
    list_region,
    look_around,
)
from mines.solvers.kernel.best.regions import add_surroundings, forget_near
from mines.solvers.kernel.counting.count import risk_of
from mines.solvers.kernel.counting.counter import Counter
from mines.solvers.kernel.counting.field import MINE, UNKNOWN, Field, cell_at, cell_limit, undo
from mines.solvers.kernel.playing.safest import TIE, lowest_risk
from mines.solvers.kernel.runtime.bits import count_ones
from mines.solvers.kernel.runtime.marks import entry
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.kernel.runtime.workspace import (
    CellList,
    Floats,
    Grid,
    Indices,
    Mask,
    Words,
    Workspace,
    per_cell,
)

MAX_ASKED = 500
_MAX_RIVALS = 80 + MAX_ASKED
_LOOKAHEAD_RIVALS = 6
_DEAD_CELL_BUDGET = 5_000_000  # frontier cells counted while looking for dead cells
# What is noted of each clue that a rival could show. A chance of NaN is beyond the counter.
CHANCE, SAFE_CELLS, NEXT_RISK, IS_FIFTY_FIFTY, _NOTES = range(5)


class Study(Workspace):
    is_brief: bool  # asks for no rivals but the cells given, and for no clues or dead cells

    value: float  # of the position as it stands, which is that of opening a safe cell
    layouts: int  # their number, if the endgame search reached the position, and else 0
    best_wins: int  # of those, by the best play, where a cell is safe; or `GAVE_UP`
    rival_count: int  # if the move is a guess, it is the first rival
    unasked_count: int  # the rivals before those that were added only on request
    rival: Annotated[Words, _MAX_RIVALS]
    risk: Annotated[Floats, _MAX_RIVALS]
    wins: Annotated[Words, _MAX_RIVALS]  # of the layouts, or `GAVE_UP`
    worth: Annotated[Floats, _MAX_RIVALS]  # by the look-ahead, of a guess whose wins are unknown
    clues: Annotated[Floats, _MAX_RIVALS, 9, _NOTES]
    is_cut_short: bool  # the time ran out in the search for dead cells
    dead_count: int
    dead: Annotated[Indices, per_cell]


@entry
def study_position(
    field: Field,
    counter: Counter,
    work: Planner,
    study: Study,
    cells: Grid,
    mine_count: int,
    to_open: Mask,
    asked: CellList,
    trust_flags: bool,
) -> Status:
    """Choose a move as `choose_best` does, and compare it with the unopened cells `asked`.

    A guess is compared with other guesses too.
    """
    study.rival_count = study.dead_count = study.layouts = 0
    study.best_wins, study.is_cut_short = GAVE_UP, False
    status = choose_best(field, counter, work, cells, mine_count, to_open, trust_flags)
    if status == Status.DONE:
        status = _compare(field, counter, work, study, asked)
    if counter.is_stopped:
        return Status.STOPPED
    if status == Status.DONE and work.move and not study.is_brief:
        _find_dead_cells(field, counter, work, study)
        study.is_cut_short = counter.is_stopped
    return status


def _compare(
    field: Field, counter: Counter, work: Planner, study: Study, asked: CellList
) -> Status:
    wants_rivals = work.move != 0 and not study.is_brief
    if wants_rivals and not math.isnan(look_around(field, counter, work)):
        list_candidates(field, counter, work.candidates)
        rank_candidates(field, counter, work.candidates)
    study.value = look_around(field, counter, work)
    if math.isnan(study.value):
        return Status.TOO_WIDE
    if field.unknown_left == 0:
        study.value = 1.0
    log_layouts, forced_count = counter.log_layouts, work.hazards.forced_count
    if work.move:
        _add_rival(field, counter, study, work.move)
        if wants_rivals:
            _add_favourites(field, counter, work, study)
        # Where the search for the move gave up, exact values could only contradict the move.
        if work.reason <= Reason.ENDGAME and list_region(field, counter, work, WHOLE_BOARD):
            _solve_rivals(field, counter, work, study)
    elif field.unknown_left and list_region(field, counter, work, WHOLE_BOARD):
        study.layouts = work.layouts.layout_count
        work.endgame.visits_left *= 4
        study.best_wins = search_endgame(work.endgame, ANY_CELL)
    study.unasked_count = study.rival_count
    for index in range(len(asked)):
        slot = _add_rival(field, counter, study, cell_at(field, asked[index, 0], asked[index, 1]))
        if study.layouts and study.wins[slot] == GAVE_UP:
            work.endgame.visits_left = 4 * work.endgame_visits
            _solve_rival(field, work, study, slot)
    _look_ahead(field, counter, work, study, log_layouts)
    if not study.is_brief:
        for slot in range(study.rival_count):
            _note_clues(field, counter, work, study, slot, log_layouts, forced_count)
        look_around(field, counter, work)  # for the 50/50s of the position itself
    return Status.DONE


def _add_favourites(field: Field, counter: Counter, work: Planner, study: Study) -> None:
    """The look-ahead's first candidates, and a safest cell."""
    limit = lowest_risk(counter) * (1 + TIE)
    has_safest = study.risk[0] <= limit
    for slot in range(work.candidates.candidate_count):
        is_safest = 1 - work.candidates.safety[slot] <= limit
        if slot < _LOOKAHEAD_RIVALS or (is_safest and not has_safest):
            _add_rival(field, counter, study, work.candidates.candidate[slot])
            has_safest |= is_safest
    for cell in range(cell_limit(field)):
        if not has_safest and field.state[cell] == UNKNOWN:
            has_safest = risk_of(field, counter, cell) <= limit
            if has_safest:
                _add_rival(field, counter, study, cell)


def _add_rival(field: Field, counter: Counter, study: Study, cell: int) -> int:
    """Add a cell to the rivals unless it is one already, and return its slot."""
    for slot in range(study.rival_count):
        if study.rival[slot] == cell:
            return slot
    slot = study.rival_count
    study.rival[slot], study.risk[slot] = cell, risk_of(field, counter, cell)
    study.wins[slot] = GAVE_UP
    study.rival_count += 1
    return slot


def _solve_rivals(field: Field, counter: Counter, work: Planner, study: Study) -> None:
    """In an endgame, every cell is a rival."""
    study.layouts = work.layouts.layout_count
    work.endgame.visits_left *= 4
    if not study.is_brief:
        for bit in range(work.layouts.cell_count):
            _add_rival(field, counter, study, work.layouts.cells[bit])
    for slot in range(study.rival_count):
        _solve_rival(field, work, study, slot)


def _solve_rival(field: Field, work: Planner, study: Study, slot: int) -> None:
    if field.state[study.rival[slot]] == UNKNOWN:
        study.wins[slot] = search_endgame(work.endgame, work.layouts.bit_of[study.rival[slot]])


def _look_ahead(
    field: Field, counter: Counter, work: Planner, study: Study, log_layouts: float
) -> None:
    """Value every guess at the same depth: the deepest that the move reaches within the budget."""
    depth, budget = 1, work.candidates.work_budget // _LOOKAHEAD_RIVALS
    work.evaluation.work_done = 0
    for slot in range(study.rival_count):
        cell, safety = study.rival[slot], 1 - study.risk[slot]
        while field.state[cell] == UNKNOWN and study.wins[slot] == GAVE_UP:
            worth = worth_of(field, counter, work.lookahead, cell, safety, log_layouts, depth)
            study.worth[slot] = worth
            may_deepen = depth < MAX_DEPTH and work.candidates.width[depth] > 0
            if cell != work.move or not may_deepen or work.evaluation.work_done > budget:
                break
            depth += 1


def _note_clues(
    field: Field,
    counter: Counter,
    work: Planner,
    study: Study,
    slot: int,
    log_layouts: float,
    forced_count: int,
) -> None:
    """Note how likely each clue of a rival is, and what follows from it."""
    cell, trail_size, near_count = study.rival[slot], field.trail_size, work.regions.near_count
    add_surroundings(field, work.regions, cell)
    for clue in range(9):
        notes, mines = study.clues[slot, clue], clue + field.need[cell]
        notes[CHANCE] = 0.0
        if field.state[cell] == MINE or not 0 <= mines <= count_ones(field.unknown_mask[cell]):
            continue
        status = suppose(field, counter, cell, mines)
        if status == Status.DONE:
            find_hazards(field, counter, work.hazards)
            is_stuck = field.unopened_safe == 0 and field.unknown_left > 0
            notes[CHANCE] = math.exp(counter.log_layouts - log_layouts)
            notes[SAFE_CELLS] = field.unopened_safe
            notes[NEXT_RISK] = lowest_risk(counter) if is_stuck else 0.0
            notes[IS_FIFTY_FIFTY] = work.hazards.forced_count > (0 if is_stuck else forced_count)
        elif status != Status.NO_LAYOUT:
            notes[CHANCE] = math.nan
        undo(field, trail_size)
    forget_near(work.regions, near_count)


def _find_dead_cells(field: Field, counter: Counter, work: Planner, study: Study) -> None:
    joining = counter.component_count**2 // 16  # the cost of `combine`, in frontier cells
    budget = _DEAD_CELL_BUDGET // (counter.frontier_size + joining + 1)
    for slot in range(min(work.regions.near_count, budget)):
        cell = work.regions.near[slot]
        if field.state[cell] == UNKNOWN and _is_dead(field, counter, cell):
            study.dead[study.dead_count] = cell
            study.dead_count += 1


def _is_dead(field: Field, counter: Counter, cell: int) -> bool:
    """Whether a cell can show only one clue. A clue whose count fails is taken as possible."""
    trail_size, clues = field.trail_size, 0
    for mines in range(count_ones(field.unknown_mask[cell]) + 1):
        clues += suppose(field, counter, cell, mines) != Status.NO_LAYOUT
        undo(field, trail_size)
        if clues == 2:
            break
    return clues == 1
