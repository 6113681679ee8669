"""The `safest` strategy: the lowest risk, and among equals the cell most likely to be a 0."""

import math
from typing import Annotated

from mines.solvers.kernel.counting.count import (
    count_layouts,
    load_and_count,
    risk_of,
    settle_proven,
)
from mines.solvers.kernel.counting.counter import Counter
from mines.solvers.kernel.counting.field import (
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
from mines.solvers.kernel.playing.games import Batch, Results, make_guess, play_to_guess
from mines.solvers.kernel.runtime.bits import count_ones, lowest_bit, word
from mines.solvers.kernel.runtime.marks import entry
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.kernel.runtime.workspace import (
    Boards,
    Bytes,
    CellList,
    Floats,
    Grid,
    Indices,
    Mask,
    Workspace,
    per_cell,
)

TIE = 1e-9  # chances closer than this share of each other differ by rounding alone
# Breaking a tie takes a count. On a huge board, stop once the counts have visited so many cells.
_TIE_BUDGET = 2_000_000


class Ties(Workspace):
    count: int
    cells: Annotated[Indices, per_cell]  # in row order
    zero_chance: Annotated[Floats, per_cell]  # an upper bound, until `exact`
    exact: Annotated[Bytes, per_cell]
    all_clear: Annotated[Floats, 10]  # [n]: the chance that n cells off the frontier are safe


def lowest_risk(counter: Counter) -> float:
    """The lowest risk that the last count left unproven."""
    lowest = counter.risk[OUTSIDE] if counter.outside else 1.0
    for group in range(FIRST_GROUP, counter.group_count):
        if counter.risk[group] > 0:
            lowest = min(lowest, counter.risk[group])
    return float(lowest)


def safest_cell(field: Field, counter: Counter, ties: Ties) -> int:
    """The guess, in a counted field where no cell is safe. Overwrites the count."""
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


def _find_ties(field: Field, counter: Counter, ties: Ties) -> None:
    """List the safest cells, each with a quick upper bound on its chance of showing a 0."""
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
    # Cells that lie wholly off the frontier differ only in their number of neighbours, so only the
    # first with each number is listed. This has a bit for each number.
    seen_alone = 0
    for cell in range(cell_limit(field)):
        if field.state[cell] != UNKNOWN or risk_of(field, counter, cell) > limit:
            continue
        around = word(field.unknown_mask[cell])
        outside, bound = word(field.clue_mask[cell] == 0), 1.0 if field.need[cell] == 0 else 0.0
        while around:
            near = cell + field.steps[lowest_bit(around)]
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


def mark_safe_cells(
    field: Field, counter: Counter, cells: Grid, mine_count: int, to_open: Mask, trust_flags: bool
) -> Status:
    """Count a position, settle what that proves, and set `to_open` on just the safe cells."""
    status = load_and_count(field, counter, cells, mine_count, trust_flags)
    if status == Status.DONE:
        settle_proven(field, counter)
        for row in range(field.height):
            for col in range(field.width):
                to_open[row, col] = field.state[cell_at(field, row, col)] == SAFE
    return status


def needs_guess(field: Field) -> bool:
    return field.unopened_safe == 0 and field.unknown_left > 0


@entry
def choose_safest(
    field: Field,
    counter: Counter,
    ties: Ties,
    cells: Grid,
    mine_count: int,
    to_open: Mask,
    trust_flags: bool,
) -> Status:
    """Mark a position's safe cells, or else its one guess."""
    status = mark_safe_cells(field, counter, cells, mine_count, to_open, trust_flags)
    if status == Status.DONE and needs_guess(field):
        to_open[row_and_col(field, safest_cell(field, counter, ties))] = True
    return status


@entry
def play_safest(
    batch: Batch, ties: Ties, boards: Boards, first_clicks: CellList, results: Results
) -> int:
    """Play the boards and fill in the results. Returns a `Status`."""
    while play_to_guess(batch, boards, first_clicks, results):
        make_guess(batch, safest_cell(batch.field, batch.counter, ties), results)
    return batch.status
