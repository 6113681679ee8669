"""The `best` strategy's guess. In order: a guess that cannot be wrong, a sealed region or the
whole endgame solved exactly, the opening book, and otherwise the look-ahead.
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
from mines.solvers.kernel.best.layouts import MAX_CELLS, Layouts, list_layouts
from mines.solvers.kernel.best.lookahead import Lookahead
from mines.solvers.kernel.best.terrain import Terrain, map_terrain
from mines.solvers.kernel.counting.count import count, match_density, risk_of
from mines.solvers.kernel.counting.field import UNKNOWN, Field, cell_limit, row_and_col
from mines.solvers.kernel.counting.ledger import Ledger
from mines.solvers.kernel.playing.games import Match, Sheet, make_guess, play_to_guess
from mines.solvers.kernel.playing.safest import mark_safe_cells, needs_guess
from mines.solvers.kernel.runtime.bits import word
from mines.solvers.kernel.runtime.marks import entry
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.kernel.runtime.workspace import (
    Boards,
    CellList,
    Grid,
    Mask,
    Workspace,
)

WHOLE_BOARD = -1


class Reason(IntEnum):
    """Why a cell was chosen."""

    FIFTY_FIFTY = 0
    SEALED = 1
    ENDGAME = 2
    BOOK = 3
    LOOKAHEAD = 4


class Planner(Workspace):
    terrain: Terrain
    hazards: Hazards
    features: Features
    evaluation: Evaluation
    lookahead: Lookahead
    candidates: Candidates
    layouts: Layouts
    endgame: Endgame
    book: Book

    endgame_layouts: int  # the most that the exact search takes on
    endgame_visits: int  # and its budget
    plays_fifty_fifties: bool

    move: int  # of `choose_move`; 0 where no guess is needed
    reason: int
    win_chance: float  # exact, where the endgame search chose


def look_around(field: Field, ledger: Ledger, work: Planner) -> float:
    """Survey, count and evaluate a field whose proven cells are settled.

    The count is made afresh, so that it comes out the same to the last bit however the field was
    reached: a game played move by move must go as it does in one call.
    """
    field.propagated = field.trail_size
    map_terrain(field, work.terrain)
    match_density(field, ledger)
    if count(field, ledger) != Status.DONE:
        return math.nan
    return evaluate(field, ledger, work.evaluation)


def best_guess(field: Field, ledger: Ledger, work: Planner) -> int:
    """The cell to open after `look_around`, where none is safe. Spoils the count."""
    if work.hazards.free_guess and work.plays_fifty_fifties:
        work.reason = Reason.FIFTY_FIFTY
        return work.hazards.free_guess
    if work.terrain.region_count > 1:
        work.reason = Reason.SEALED
        for region in range(work.terrain.region_count):
            sealed = work.features.rows[region, F.FIXED_TOTAL]
            if sealed and list_region(field, ledger, work, region) and _solve(work):
                return word(work.layouts.cells[work.endgame.best_bit])
    work.reason = Reason.ENDGAME
    if list_region(field, ledger, work, WHOLE_BOARD) and _solve(work):
        return word(work.layouts.cells[work.endgame.best_bit])
    work.reason = Reason.BOOK
    cell = book_move(field, work.book)
    if cell:
        return cell
    work.reason = Reason.LOOKAHEAD
    list_candidates(field, ledger, work.candidates)
    rank_candidates(field, ledger, work.candidates)
    return word(work.candidates.candidate[0])


def list_region(field: Field, ledger: Ledger, work: Planner, region: int) -> bool:
    """Get the exact search ready for a sealed region or the whole board. False if it is too big."""
    if region == WHOLE_BOARD and ledger.log_layouts > math.log(work.endgame_layouts + 0.5):
        return False
    layouts, region_of = work.layouts, work.terrain.region
    layouts.cell_count, mines = 0, 0.0
    for cell in range(cell_limit(field)):
        if field.state[cell] == UNKNOWN and (region == WHOLE_BOARD or region_of[cell] == region):
            if layouts.cell_count == MAX_CELLS:
                return False
            layouts.cells[layouts.cell_count] = cell
            layouts.cell_count += 1
            mines += risk_of(field, ledger, cell)
    if region != WHOLE_BOARD and not _has_fixed_total(ledger, work, region):
        return False
    if not list_layouts(field, layouts, round(mines), work.endgame_layouts):
        return False
    prepare_endgame(field, work.endgame, work.endgame_visits)
    return True


def _has_fixed_total(ledger: Ledger, work: Planner, region: int) -> bool:
    """Whether the clues alone fix the mines in a region that is all frontier."""
    for component in range(ledger.component_count):
        cell = ledger.frontier[ledger.first_cell[ledger.first_group[component]]]
        if work.terrain.region[cell] == region and ledger.span[component] > 1:
            return False
    return True


def _solve(work: Planner) -> bool:
    wins = search_endgame(work.endgame, ANY_CELL)
    work.win_chance = wins / work.layouts.layout_count
    return wins != GAVE_UP


@entry
def choose_best(
    field: Field, ledger: Ledger, work: Planner, cells: Grid, mine_count: int, to_open: Mask
) -> Status:
    """Mark a position's safe cells, or else its one guess."""
    return choose_move(field, ledger, work, cells, mine_count, to_open, False)


def choose_move(
    field: Field,
    ledger: Ledger,
    work: Planner,
    cells: Grid,
    mine_count: int,
    to_open: Mask,
    trust_flags: bool,
) -> Status:
    work.move = 0
    status = mark_safe_cells(field, ledger, cells, mine_count, to_open, trust_flags)
    if status != Status.DONE or not needs_guess(field):
        return status
    if math.isnan(look_around(field, ledger, work)):
        return Status.TOO_WIDE
    work.move = best_guess(field, ledger, work)
    to_open[row_and_col(field, work.move)] = True
    return Status.DONE


@entry
def play_best(
    match: Match, work: Planner, boards: Boards, first_clicks: CellList, sheet: Sheet
) -> int:
    """Play the boards and fill in the sheet. Returns a `Status`."""
    while play_to_guess(match, boards, first_clicks, sheet):
        if math.isnan(look_around(match.field, match.ledger, work)):
            return Status.TOO_WIDE
        make_guess(match, best_guess(match.field, match.ledger, work), sheet)
    return match.status
