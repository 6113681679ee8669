"""The `best` strategy's guess. It takes the first of these that applies:

1. A guess in a 50/50 that will be forced anyway.
2. The exact best move in a *sealed* region, whose number of mines is fixed, or in the endgame.
3. The opening book's move.
4. The candidate that the look-ahead values highest.
"""

import math
from enum import IntEnum

from mines.solvers.kernel.best.book import Book, book_move
from mines.solvers.kernel.best.candidates import Candidates, list_candidates, rank_candidates
from mines.solvers.kernel.best.endgame import (
    ANY_CELL,
    GAVE_UP,
    Endgame,
    prepare_endgame,
    search_endgame,
)
from mines.solvers.kernel.best.evaluation import Evaluation, evaluate
from mines.solvers.kernel.best.features import F, Features
from mines.solvers.kernel.best.hazards import Hazards
from mines.solvers.kernel.best.layouts import MAX_CELLS, Layouts, add_safe_cells, list_layouts
from mines.solvers.kernel.best.lookahead import Lookahead
from mines.solvers.kernel.best.regions import Regions, find_regions
from mines.solvers.kernel.counting.count import count, match_density, risk_of
from mines.solvers.kernel.counting.counter import Counter
from mines.solvers.kernel.counting.field import UNKNOWN, Field, cell_limit, row_and_col
from mines.solvers.kernel.playing.games import Batch, Results, make_guess, play_to_guess
from mines.solvers.kernel.playing.safest import mark_safe_cells, needs_guess
from mines.solvers.kernel.runtime.bits import word
from mines.solvers.kernel.runtime.marks import entry
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.kernel.runtime.workspace import Boards, CellList, Grid, Mask, Workspace

WHOLE_BOARD = -1


class Reason(IntEnum):
    """Why a cell was chosen."""

    FIFTY_FIFTY = 0
    SEALED = 1
    ENDGAME = 2
    BOOK = 3
    LOOKAHEAD = 4


class Planner(Workspace):
    regions: Regions
    hazards: Hazards
    features: Features
    evaluation: Evaluation
    lookahead: Lookahead
    candidates: Candidates
    layouts: Layouts
    endgame: Endgame
    book: Book

    endgame_layouts: int  # the most that the exact search takes on
    endgame_visits: int  # the exact search gives up after looking at so many layouts
    plays_fifty_fifties: bool

    move: int  # of `choose_best`; 0 where no guess is needed
    reason: int
    win_chance: float  # exact, if the endgame search chose the move


def look_around(field: Field, counter: Counter, work: Planner) -> float:
    """Survey, count and evaluate a field whose proven cells are settled.

    The count is made afresh, so that it comes out the same to the last bit however the field was
    reached: a game played move by move must go as it does in one call.
    """
    field.propagated = field.trail_size
    find_regions(field, work.regions)
    match_density(field, counter)
    if count(field, counter) != Status.DONE:
        return math.nan
    return evaluate(field, counter, work.evaluation)


def best_guess(field: Field, counter: Counter, work: Planner) -> int:
    """The cell to open after `look_around`, where none is safe. Overwrites the count."""
    if work.hazards.free_guess and work.plays_fifty_fifties:
        work.reason = Reason.FIFTY_FIFTY
        return work.hazards.free_guess
    if work.regions.region_count > 1:
        work.reason = Reason.SEALED
        for region in range(work.regions.region_count):
            sealed = work.features.rows[region, F.FIXED_TOTAL]
            if sealed and list_region(field, counter, work, region) and _solve(work):
                return word(work.layouts.cells[work.endgame.best_bit])
    work.reason = Reason.ENDGAME
    if list_region(field, counter, work, WHOLE_BOARD) and _solve(work):
        return word(work.layouts.cells[work.endgame.best_bit])
    work.reason = Reason.BOOK
    cell = book_move(field, work.book)
    if cell:
        return cell
    work.reason = Reason.LOOKAHEAD
    list_candidates(field, counter, work.candidates)
    rank_candidates(field, counter, work.candidates)
    return word(work.candidates.candidate[0])


def list_region(field: Field, counter: Counter, work: Planner, region: int) -> bool:
    """Get the exact search ready for a sealed region or the whole board. False if it is too big."""
    if region == WHOLE_BOARD and counter.log_layouts > math.log(work.endgame_layouts + 0.5):
        return False
    layouts, region_of = work.layouts, work.regions.region
    layouts.cell_count, mines = 0, 0.0
    for cell in range(cell_limit(field)):
        if field.state[cell] == UNKNOWN and (region == WHOLE_BOARD or region_of[cell] == region):
            if layouts.cell_count == MAX_CELLS:
                return False
            layouts.cells[layouts.cell_count] = cell
            layouts.cell_count += 1
            mines += risk_of(field, counter, cell)
    if region != WHOLE_BOARD and not _has_fixed_total(counter, work, region):
        return False
    if not list_layouts(field, layouts, round(mines), work.endgame_layouts):
        return False
    if not add_safe_cells(field, layouts):
        return False
    prepare_endgame(field, work.endgame, work.endgame_visits)
    return True


def _has_fixed_total(counter: Counter, work: Planner, region: int) -> bool:
    """Whether the clues alone fix the mines in a region that is all frontier."""
    for component in range(counter.component_count):
        cell = counter.frontier[counter.first_cell[counter.first_group[component]]]
        if work.regions.region[cell] == region and counter.span[component] > 1:
            return False
    return True


def _solve(work: Planner) -> bool:
    wins = search_endgame(work.endgame, ANY_CELL)
    work.win_chance = wins / work.layouts.layout_count
    return wins != GAVE_UP


@entry
def choose_best(
    field: Field,
    counter: Counter,
    work: Planner,
    cells: Grid,
    mine_count: int,
    to_open: Mask,
    trust_flags: bool,
) -> Status:
    """Mark a position's safe cells, or else its one guess."""
    work.move = 0
    status = mark_safe_cells(field, counter, cells, mine_count, to_open, trust_flags)
    if status != Status.DONE or not needs_guess(field):
        return status
    if math.isnan(look_around(field, counter, work)):
        return Status.TOO_WIDE
    work.move = best_guess(field, counter, work)
    to_open[row_and_col(field, work.move)] = True
    return Status.DONE


@entry
def play_best(
    batch: Batch, work: Planner, boards: Boards, first_clicks: CellList, results: Results
) -> int:
    """Play the boards and fill in the results. Returns a `Status`."""
    while play_to_guess(batch, boards, first_clicks, results):
        if math.isnan(look_around(batch.field, batch.counter, work)):
            return Status.TOO_WIDE
        make_guess(batch, best_guess(batch.field, batch.counter, work), results)
    return batch.status
