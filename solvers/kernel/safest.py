"""The `safest` strategy: the lowest risk, and among equals the cell most likely to be a 0."""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from mines.solvers.kernel.bits import count_ones, lowest_bit, unsigned, word
from mines.solvers.kernel.count import count_layouts, load_and_count, risk_of, settle_proven
from mines.solvers.kernel.counter import Counter
from mines.solvers.kernel.field import (
    CELLS,
    FIRST_GROUP,
    OUTSIDE,
    SAFE,
    UNKNOWN,
    Field,
    cell_at,
    cell_limit,
    propagate,
    row_and_col,
    settle,
    undo,
)
from mines.solvers.kernel.jit import entry, kernel
from mines.solvers.kernel.play import Table, guess, is_over, play_safe_cells, start_game
from mines.solvers.kernel.record import Bytes, Floats, Indices, Record, Words
from mines.solvers.kernel.status import Status

TIE = 1e-9  # chances closer than this share of each other differ by rounding alone
# On a huge board, ties are settled by exact counts only until these have visited so many cells.
_TIE_BUDGET = 2_000_000


class Ties(Record):
    count: int
    cells: Annotated[Indices, CELLS]  # in row order
    zero_chance: Annotated[Floats, CELLS]  # an upper bound, until `exact`
    exact: Annotated[Bytes, CELLS]
    all_clear: Annotated[Floats, 10]  # [n]: the chance that n cells off the frontier are safe


@kernel
def lowest_risk(counter: Counter) -> float:
    """The lowest risk that the last count left unproven."""
    lowest = counter.risk[OUTSIDE] if counter.outside else 1.0
    for group in range(FIRST_GROUP, counter.group_count):
        if counter.risk[group] > 0:
            lowest = min(lowest, counter.risk[group])
    return float(lowest)


@kernel
def safest_cell(field: Field, counter: Counter, ties: Ties) -> int:
    """The guess, in a counted field where no cell is safe. Spoils the count."""
    log_layouts = counter.log_layouts
    budget = _TIE_BUDGET // (counter.frontier_size + 1)
    _find_ties(field, counter, ties)
    while True:
        highest = 0.0
        for tie in range(ties.count):
            highest = max(highest, ties.zero_chance[tie])
        leader = 0
        while ties.zero_chance[leader] < highest * (1 - TIE):
            leader += 1
        cell = word(ties.cells[leader])
        if ties.exact[leader] or ties.count == 1 or budget == 0:
            return cell
        ties.zero_chance[leader] = _zero_chance(field, counter, cell, log_layouts)
        ties.exact[leader] = True
        budget -= 1


@kernel
def _find_ties(field: Field, counter: Counter, ties: Ties) -> None:
    """List the safest cells, each with what is known without counting of its chance of a 0."""
    for cells in range(10):
        ties.all_clear[cells] = 0.0
    for inside in range(counter.inside_span):
        chance = counter.inside_chance[inside]
        off = counter.mine_count - counter.fewest_inside - inside
        for cells in range(min(counter.outside, 9) + 1):
            ties.all_clear[cells] += chance
            chance *= max(counter.outside - off - cells, 0) / max(counter.outside - cells, 1)

    limit = lowest_risk(counter) * (1 + TIE)
    ties.count = 0
    seen_alone = 0  # bit n: a tie with n neighbours, all off the frontier, is listed already
    for cell in range(cell_limit(field)):
        if field.state[cell] != UNKNOWN or risk_of(field, counter, cell) > limit:
            continue
        around = word(field.unknown_mask[cell])
        outside, bound = word(field.clue_mask[cell] == 0), 1.0 if field.need[cell] == 0 else 0.0
        while around:
            near = unsigned(cell + field.steps[lowest_bit(around)])
            around &= around - 1
            outside += field.clue_mask[near] == 0
            bound = min(bound, 1 - risk_of(field, counter, near))
        alone = bound > 0 and outside == count_ones(field.unknown_mask[cell]) + 1
        if alone and seen_alone >> outside & 1:
            continue
        seen_alone |= alone << outside
        ties.cells[ties.count] = cell
        ties.zero_chance[ties.count] = min(bound, ties.all_clear[outside])
        ties.exact[ties.count] = alone or bound == 0
        ties.count += 1


@kernel
def _zero_chance(field: Field, counter: Counter, cell: int, log_layouts: float) -> float:
    start, propagated = field.trail_size, field.propagated
    field.propagated = start
    around = word(field.unknown_mask[cell])
    settle(field, cell, False)
    while around:
        settle(field, cell + field.steps[lowest_bit(around)], False)
        around &= around - 1
    fits = propagate(field) and count_layouts(field, counter) == Status.DONE
    undo(field, start)
    field.propagated = propagated
    return math.exp(counter.log_layouts - log_layouts) if fits else 0.0


@kernel
def mark_safe_cells(field: Field, to_open: NDArray[np.bool_]) -> None:
    for row in range(field.height):
        for col in range(field.width):
            to_open[row, col] = field.state[cell_at(field, row, col)] == SAFE


@entry("the safest strategy")
def choose_safest(
    fields: list[Field],
    counters: list[Counter],
    ties: list[Ties],
    cells: NDArray[np.int8],
    mine_count: int,
    to_open: NDArray[np.bool_],
) -> int:
    """Mark a position's safe cells, or else its one guess. Returns a `Status`."""
    field, counter = fields[0], counters[0]
    status = load_and_count(field, counter, cells, mine_count, False)
    if status == Status.DONE:
        settle_proven(field, counter)
        mark_safe_cells(field, to_open)
        if field.unopened_safe == 0 and field.unknown_left:
            to_open[row_and_col(field, safest_cell(field, counter, ties[0]))] = True
    return status.value


@entry("whole games by the safest strategy")
def play_safest(
    fields: list[Field],
    counters: list[Counter],
    tables: list[Table],
    ties: list[Ties],
    boards: NDArray[np.bool_],
    first_clicks: Words,
    won: NDArray[np.bool_],
    guesses: NDArray[np.int32],
    lost_on_safe: NDArray[np.bool_],
) -> int:
    """Play each board, and fill in the last three arrays. Returns a `Status`."""
    field, counter, table = fields[0], counters[0], tables[0]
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
            cell = safest_cell(field, counter, ties[0])
            guesses[game] += 1
        won[game], lost_on_safe[game] = not table.lost, table.lost_on_safe
    return Status.DONE.value
