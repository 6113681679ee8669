"""Counting a field's layouts, and what follows from the count."""

import math

import numpy as np
from numpy.typing import NDArray

from mines.solvers.kernel.bits import unsigned
from mines.solvers.kernel.combine import combine
from mines.solvers.kernel.counter import Counter
from mines.solvers.kernel.field import (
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
from mines.solvers.kernel.jit import entry, kernel
from mines.solvers.kernel.record import Floats
from mines.solvers.kernel.status import Status
from mines.solvers.kernel.sweep import sweep_backward, sweep_forward

_BINOMIAL = np.array([[math.comb(n, j) for j in range(9)] for n in range(9)], np.float64)


@kernel
def match_density(field: Field, counter: Counter) -> None:
    """Weight each mine by the odds of the field's density. Needed before the first count."""
    odds = (field.mines_left + 0.5) / (field.unknown_left - field.mines_left + 0.5)
    odds = min(max(odds, 1e-3), 1e3)
    counter.log_odds = math.log(odds)
    power = 1.0
    for mines in range(9):
        for size in range(9):
            counter.ways[size, mines] = _BINOMIAL[size, mines] * power
        power *= odds


@kernel
def _sweep_components(field: Field, counter: Counter, changed_only: bool) -> Status:
    counter.stamp += 1
    counter.serial += counter.node_count
    counter.node_count = counter.edge_count = counter.component_count = counter.frontier_size = 0
    counter.group_count = FIRST_GROUP
    counter.log_layouts = 0.0
    counter.risk[CLEAR], counter.risk[BLOCKED] = 0.0, 1.0
    for slot in range(field.clue_count):
        clue = field.clues[slot]
        if field.unknown_mask[clue] == 0:
            if field.need[clue]:
                return Status.NO_LAYOUT
        elif counter.visited[clue] != counter.stamp and (field.changed[clue] or not changed_only):
            status = sweep_forward(field, counter, clue)
            if status != Status.DONE:
                return status
        field.changed[clue] = False
    return Status.DONE


@kernel
def count_layouts(field: Field, counter: Counter) -> Status:
    """Find `log_layouts` alone. No clue may need fewer than 0 mines."""
    status = _sweep_components(field, counter, False)
    return combine(field, counter) if status == Status.DONE else status


@kernel
def count(field: Field, counter: Counter) -> Status:
    """Find `log_layouts` and every cell's risk."""
    status = count_layouts(field, counter)
    if status != Status.DONE:
        return status
    for component in range(counter.component_count):
        sweep_backward(counter, component)
        # The two passes agree unless one of them lost weight that mattered.
        if not abs(counter.after[counter.root[component]] - 1) < 1e-10:
            return Status.OUT_OF_RANGE
    return Status.DONE


@kernel
def count_changed(field: Field, counter: Counter) -> Status:
    """Count the components that changed, without the mine total. Only `possible` is of use."""
    status = _sweep_components(field, counter, True)
    if status != Status.DONE:
        return status
    counter.outside = 0
    for component in range(counter.component_count):
        for node in range(counter.first_end[component], counter.root[component + 1]):
            counter.after[node] = 0.0
            counter.alive[node] = True
        sweep_backward(counter, component)
    return Status.DONE


@kernel
def settle_proven(field: Field, counter: Counter) -> None:
    """Settle each cell that the last count proved safe or a mine."""
    for group in range(FIRST_GROUP, counter.group_count):
        risk = counter.risk[group]
        if risk == 0 or risk == 1:
            for slot in range(counter.first_cell[group], counter.first_cell[group + 1]):
                settle(field, counter.frontier[slot], risk == 1)
    risk = counter.risk[OUTSIDE]
    if counter.outside and (risk == 0 or risk == 1):
        for cell in range(cell_limit(field)):
            if field.state[cell] == UNKNOWN and field.clue_mask[cell] == 0:
                settle(field, cell, risk == 1)
        counter.outside = 0


@kernel
def risk_of(field: Field, counter: Counter, cell: int) -> float:
    risk: float = counter.risk[field.group_of[unsigned(cell)]]
    return risk


@kernel
def load_and_count(
    field: Field, counter: Counter, cells: NDArray[np.int8], mine_count: int, trust_flags: bool
) -> Status:
    if not load(field, cells, mine_count, trust_flags):
        return Status.NO_LAYOUT
    match_density(field, counter)
    return count(field, counter)


@entry("the counter")
def find_probabilities(
    fields: list[Field],
    counters: list[Counter],
    cells: NDArray[np.int8],
    mine_count: int,
    trust_flags: bool,
    probabilities: Floats,
) -> int:
    """Fill `probabilities` for a position, with NaN on open cells. Returns a `Status`."""
    field, counter = fields[0], counters[0]
    status = load_and_count(field, counter, cells, mine_count, trust_flags)
    if status == Status.DONE:
        for row in range(field.height):
            first = cell_at(field, row, 0)
            for col in range(field.width):
                risk = risk_of(field, counter, first + col)
                probabilities[row, col] = risk if cells[row, col] < 0 else np.nan
    return status.value
