"""The `best` strategy's guess. In order: a guess that cannot be wrong, a sealed region or the
whole endgame solved exactly, the opening book, and otherwise the look-ahead.
"""

import math
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from mines.solvers.kernel.bits import word
from mines.solvers.kernel.book import Book, book_move
from mines.solvers.kernel.candidates import Candidates, list_candidates, rank_candidates
from mines.solvers.kernel.count import count, match_density, risk_of
from mines.solvers.kernel.counter import Counter
from mines.solvers.kernel.endgame import (
    ANY_CELL,
    GAVE_UP,
    Endgame,
    prepare_endgame,
    search_endgame,
)
from mines.solvers.kernel.evaluation import evaluate
from mines.solvers.kernel.features import F
from mines.solvers.kernel.field import UNKNOWN, Field, cell_at, cell_limit
from mines.solvers.kernel.jit import entry, kernel
from mines.solvers.kernel.layouts import MAX_CELLS, list_layouts
from mines.solvers.kernel.play import Table, guess, is_over, play_safe_cells, start_game
from mines.solvers.kernel.record import Words
from mines.solvers.kernel.status import Status
from mines.solvers.kernel.survey import take_survey

WHOLE_BOARD = -1


class Ground(IntEnum):
    """Why a cell was chosen."""

    FIFTY_FIFTY = 0
    SEALED = 1
    ENDGAME = 2
    BOOK = 3
    LOOKAHEAD = 4


class Planner(Candidates, Endgame, Book):
    endgame_layouts: int  # the most that the exact search takes on
    endgame_visits: int  # and its budget
    plays_fifty_fifties: bool
    ground: int
    win_chance: float  # exact, if the ground is the endgame


@kernel
def look_around(field: Field, counter: Counter, work: Planner) -> float:
    """Survey, count and evaluate a field whose proven cells are settled.

    The count is made afresh, so that it comes out the same to the last bit however the field was
    reached: a game played move by move must go as it does in one call.
    """
    field.propagated = field.trail_size
    take_survey(field, work)
    match_density(field, counter)
    if count(field, counter) != Status.DONE:
        return math.nan
    return evaluate(field, counter, work)


@kernel
def best_guess(field: Field, counter: Counter, work: Planner) -> int:
    """The cell to open after `look_around`, where none is safe. Spoils the count."""
    if work.free_guess and work.plays_fifty_fifties:
        work.ground = Ground.FIFTY_FIFTY.value
        return work.free_guess
    if work.region_count > 1:
        work.ground = Ground.SEALED.value
        for region in range(work.region_count):
            sealed = work.features[region, F.FIXED_TOTAL.value]
            if sealed and list_region(field, counter, work, region) and _solve(work):
                return word(work.cells[work.best_bit])
    work.ground = Ground.ENDGAME.value
    if list_region(field, counter, work, WHOLE_BOARD) and _solve(work):
        return word(work.cells[work.best_bit])
    work.ground = Ground.BOOK.value
    cell = book_move(field, work)
    if cell:
        return cell
    work.ground = Ground.LOOKAHEAD.value
    list_candidates(field, counter, work)
    rank_candidates(field, counter, work)
    return word(work.candidate[0])


@kernel
def list_region(field: Field, counter: Counter, work: Planner, region: int) -> bool:
    """Get the exact search ready for a sealed region or the whole board. False if it is too big."""
    if region == WHOLE_BOARD and counter.log_layouts > math.log(work.endgame_layouts + 0.5):
        return False
    work.cell_count, mines = 0, 0.0
    for cell in range(cell_limit(field)):
        if field.state[cell] == UNKNOWN and (region == WHOLE_BOARD or work.region[cell] == region):
            if work.cell_count == MAX_CELLS:
                return False
            work.cells[work.cell_count] = cell
            work.cell_count += 1
            mines += risk_of(field, counter, cell)
    if region != WHOLE_BOARD and not _has_fixed_total(counter, work, region):
        return False
    if not list_layouts(field, work, round(mines), work.endgame_layouts):
        return False
    prepare_endgame(field, work, work.endgame_visits)
    return True


@kernel
def _has_fixed_total(counter: Counter, work: Planner, region: int) -> bool:
    """Whether the clues alone fix the mines in a region that is all frontier."""
    for component in range(counter.component_count):
        cell = counter.frontier[counter.first_cell[counter.first_group[component]]]
        if work.region[cell] == region and counter.span[component] > 1:
            return False
    return True


@kernel
def _solve(work: Planner) -> bool:
    wins = search_endgame(work, ANY_CELL)
    work.win_chance = wins / work.layout_count
    return wins != GAVE_UP


@entry("whole games by the best strategy")
def play_best(
    fields: list[Field],
    counters: list[Counter],
    tables: list[Table],
    planners: list[Planner],
    boards: NDArray[np.bool_],
    first_clicks: Words,
    won: NDArray[np.bool_],
    guesses: NDArray[np.int32],
    lost_on_safe: NDArray[np.bool_],
) -> int:
    """Play each board, and fill in the last three arrays. Returns a `Status`."""
    field, counter, table, work = fields[0], counters[0], tables[0], planners[0]
    for game in range(len(boards)):
        start_game(field, counter, table, boards[game])
        cell = cell_at(field, first_clicks[game, 0], first_clicks[game, 1])
        while True:
            guess(field, table, cell)
            status = play_safe_cells(field, counter, table)
            if status != Status.DONE:
                return status.value
            if is_over(field, table):
                break
            if math.isnan(look_around(field, counter, work)):
                return Status.TOO_WIDE.value
            cell = best_guess(field, counter, work)
            guesses[game] += 1
        won[game], lost_on_safe[game] = not table.lost, table.lost_on_safe
    return Status.DONE.value
