"""The `safest` strategy: the lowest risk, and among equals the cell most likely to be a 0."""

import math
from typing import Annotated

from mines.solvers.kernel.counting.count import (
    count_layouts,
    load_and_count,
    risk_of,
    settle_proven,
)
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
from mines.solvers.kernel.counting.ledger import Ledger
from mines.solvers.kernel.playing.games import Match, Sheet, make_guess, play_to_guess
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
# On a huge board, ties are settled by exact counts only until these have visited so many cells.
_TIE_BUDGET = 2_000_000


class Ties(Workspace):
    count: int
    cells: Annotated[Indices, per_cell]  # in row order
    zero_chance: Annotated[Floats, per_cell]  # an upper bound, until `exact`
    exact: Annotated[Bytes, per_cell]
    all_clear: Annotated[Floats, 10]  # [n]: the chance that n cells off the frontier are safe


def lowest_risk(ledger: Ledger) -> float:
    """The lowest risk that the last count left unproven."""
    lowest = ledger.risk[OUTSIDE] if ledger.outside else 1.0
    for group in range(FIRST_GROUP, ledger.group_count):
        if ledger.risk[group] > 0:
            lowest = min(lowest, ledger.risk[group])
    return float(lowest)


def safest_cell(field: Field, ledger: Ledger, ties: Ties) -> int:
    """The guess, in a counted field where no cell is safe. Spoils the count."""
    log_layouts = ledger.log_layouts
    budget = _TIE_BUDGET // (ledger.frontier_size + 1)
    _find_ties(field, ledger, ties)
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
        ties.zero_chance[leader] = _zero_chance(field, ledger, cell, log_layouts)
        ties.exact[leader] = True
        budget -= 1


def _find_ties(field: Field, ledger: Ledger, ties: Ties) -> None:
    """List the safest cells, each with what is known without counting of its chance of a 0."""
    for cells in range(10):
        ties.all_clear[cells] = 0.0
    for inside in range(ledger.inside_span):
        chance = ledger.inside_chance[inside]
        off = ledger.mine_count - ledger.fewest_inside - inside
        for cells in range(min(ledger.outside, 9) + 1):
            ties.all_clear[cells] += chance
            chance *= max(ledger.outside - off - cells, 0) / max(ledger.outside - cells, 1)

    limit = lowest_risk(ledger) * (1 + TIE)
    ties.count = 0
    seen_alone = 0  # bit n: a tie with n neighbours, all off the frontier, is listed already
    for cell in range(cell_limit(field)):
        if field.state[cell] != UNKNOWN or risk_of(field, ledger, cell) > limit:
            continue
        around = word(field.unknown_mask[cell])
        outside, bound = word(field.clue_mask[cell] == 0), 1.0 if field.need[cell] == 0 else 0.0
        while around:
            near = cell + field.steps[lowest_bit(around)]
            around &= around - 1
            outside += field.clue_mask[near] == 0
            bound = min(bound, 1 - risk_of(field, ledger, near))
        alone = bound > 0 and outside == count_ones(field.unknown_mask[cell]) + 1
        if alone and seen_alone >> outside & 1:
            continue
        seen_alone |= alone << outside
        ties.cells[ties.count] = cell
        ties.zero_chance[ties.count] = min(bound, ties.all_clear[outside])
        ties.exact[ties.count] = alone or bound == 0
        ties.count += 1


def _zero_chance(field: Field, ledger: Ledger, cell: int, log_layouts: float) -> float:
    start, propagated = field.trail_size, field.propagated
    field.propagated = start
    around = word(field.unknown_mask[cell])
    settle(field, cell, False)
    while around:
        settle(field, cell + field.steps[lowest_bit(around)], False)
        around &= around - 1
    fits = propagate(field) and count_layouts(field, ledger) == Status.DONE
    undo(field, start)
    field.propagated = propagated
    return math.exp(ledger.log_layouts - log_layouts) if fits else 0.0


def mark_safe_cells(
    field: Field, ledger: Ledger, cells: Grid, mine_count: int, to_open: Mask, trust_flags: bool
) -> Status:
    """Count a position, settle what that proves, and set `to_open` on just the safe cells."""
    status = load_and_count(field, ledger, cells, mine_count, trust_flags)
    if status == Status.DONE:
        settle_proven(field, ledger)
        for row in range(field.height):
            for col in range(field.width):
                to_open[row, col] = field.state[cell_at(field, row, col)] == SAFE
    return status


def needs_guess(field: Field) -> bool:
    return field.unopened_safe == 0 and field.unknown_left > 0


@entry
def choose_safest(
    field: Field, ledger: Ledger, ties: Ties, cells: Grid, mine_count: int, to_open: Mask
) -> Status:
    """Mark a position's safe cells, or else its one guess."""
    status = mark_safe_cells(field, ledger, cells, mine_count, to_open, False)
    if status == Status.DONE and needs_guess(field):
        to_open[row_and_col(field, safest_cell(field, ledger, ties))] = True
    return status


@entry
def play_safest(
    match: Match, ties: Ties, boards: Boards, first_clicks: CellList, sheet: Sheet
) -> int:
    """Play the boards and fill in the sheet. Returns a `Status`."""
    while play_to_guess(match, boards, first_clicks, sheet):
        make_guess(match, safest_cell(match.field, match.ledger, ties), sheet)
    return match.status
