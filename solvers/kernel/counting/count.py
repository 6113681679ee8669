"""Counting a field's layouts, and what follows from the count."""

import math
from typing import Annotated

import numpy as np

from mines.solvers.kernel.counting.combine import combine
from mines.solvers.kernel.counting.field import (
    BLOCKED,
    CLEAR,
    FIRST_GROUP,
    OUTSIDE,
    UNKNOWN,
    Field,
    cell_at,
    cell_limit,
    load,
    settle,
)
from mines.solvers.kernel.counting.ledger import Ledger
from mines.solvers.kernel.counting.sweep import sweep_backward, sweep_forward
from mines.solvers.kernel.runtime.bits import word
from mines.solvers.kernel.runtime.marks import entry
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.kernel.runtime.workspace import (
    ANY,
    Floats,
    Grid,
)

_IF_OPEN = np.array([0.0, np.nan])  # a look-up, since a branch would often be mispredicted
_BINOMIAL = np.array([[math.comb(n, j) for j in range(9)] for n in range(9)], np.float64)


def match_density(field: Field, ledger: Ledger) -> None:
    """Weight each mine by the odds of the field's density. Needed before the first count."""
    odds = (field.mines_left + 0.5) / (field.unknown_left - field.mines_left + 0.5)
    odds = min(max(odds, 1e-3), 1e3)
    ledger.log_odds = math.log(odds)
    power = 1.0
    for mines in range(9):
        for size in range(9):
            ledger.ways[size, mines] = _BINOMIAL[size, mines] * power
        power *= odds


def _sweep_components(field: Field, ledger: Ledger, changed_only: bool) -> Status:
    if ledger.is_cramped or ledger.is_stopped:
        return Status.STOPPED
    ledger.stamp += 1
    ledger.serial += ledger.node_count
    ledger.node_count = ledger.edge_count = ledger.component_count = ledger.frontier_size = 0
    ledger.group_count = FIRST_GROUP
    ledger.log_layouts = 0.0
    ledger.risk[CLEAR], ledger.risk[BLOCKED] = 0.0, 1.0
    for slot in range(field.clue_count):
        clue = field.clues[slot]
        if field.unknown_mask[clue] == 0:
            if field.need[clue]:
                return Status.NO_LAYOUT
        elif ledger.visited[clue] != ledger.stamp and (field.changed[clue] or not changed_only):
            status = sweep_forward(field, ledger, clue)
            if status != Status.DONE:
                return status
        field.changed[clue] = False
    return Status.DONE


def count_layouts(field: Field, ledger: Ledger) -> Status:
    """Find `log_layouts` alone. No clue may need fewer than 0 mines."""
    status = _sweep_components(field, ledger, False)
    return combine(field, ledger) if status == Status.DONE else status


def count(field: Field, ledger: Ledger) -> Status:
    """Find `log_layouts` and every cell's risk."""
    status = count_layouts(field, ledger)
    if status != Status.DONE:
        return status
    for component in range(ledger.component_count):
        sweep_backward(ledger, component)
        # The two passes agree unless one of them lost weight that mattered.
        if not abs(ledger.after[ledger.root[component]] - 1) < 1e-10:
            return Status.OUT_OF_RANGE
    return Status.DONE


def count_changed(field: Field, ledger: Ledger) -> Status:
    """Count the components that changed, without the mine total. Only `possible` is of use."""
    status = _sweep_components(field, ledger, True)
    if status != Status.DONE:
        return status
    ledger.outside = 0
    for component in range(ledger.component_count):
        for node in range(ledger.first_end[component], ledger.root[component + 1]):
            ledger.after[node] = 0.0
            ledger.alive[node] = True
        sweep_backward(ledger, component)
    return Status.DONE


def settle_proven(field: Field, ledger: Ledger) -> None:
    """Settle each cell that the last count proved safe or a mine."""
    for group in range(FIRST_GROUP, ledger.group_count):
        risk = ledger.risk[group]
        if risk == 0 or risk == 1:
            for slot in range(ledger.first_cell[group], ledger.first_cell[group + 1]):
                settle(field, ledger.frontier[slot], risk == 1)
    risk = ledger.risk[OUTSIDE]
    if ledger.outside and (risk == 0 or risk == 1):
        for cell in range(cell_limit(field)):
            if field.state[cell] == UNKNOWN and field.clue_mask[cell] == 0:
                settle(field, cell, risk == 1)
        ledger.outside = 0


def risk_of(field: Field, ledger: Ledger, cell: int) -> float:
    risk: float = ledger.risk[field.group_of[cell]]
    return risk


def load_and_count(
    field: Field, ledger: Ledger, cells: Grid, mine_count: int, trust_flags: bool
) -> Status:
    if not load(field, cells, mine_count, trust_flags):
        return Status.NO_LAYOUT
    match_density(field, ledger)
    return count(field, ledger)


@entry
def find_probabilities(
    field: Field,
    ledger: Ledger,
    cells: Grid,
    probabilities: Annotated[Floats, ANY, ANY],
    mine_count: int,
    trust_flags: bool,
) -> Status:
    """Fill `probabilities` for a position, with NaN on open cells."""
    status = load_and_count(field, ledger, cells, mine_count, trust_flags)
    if status == Status.DONE:
        for row in range(field.height):
            first = cell_at(field, row, 0)
            for col in range(field.width):
                risk = risk_of(field, ledger, first + col)
                probabilities[row, col] = risk + _IF_OPEN[word(cells[row, col] >= 0)]
    return status
