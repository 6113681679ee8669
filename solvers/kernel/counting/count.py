"""Counting a field's layouts, and what follows from the count."""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from mines.solvers.kernel.counting.combine import combine
from mines.solvers.kernel.counting.counter import Counter
from mines.solvers.kernel.counting.field import (
    BLOCKED,
    CLEAR,
    FIRST_GROUP,
    OUTSIDE,
    SAFE,
    UNKNOWN,
    Field,
    cell_at,
    cell_limit,
    load,
    row_and_col,
    settle,
)
from mines.solvers.kernel.counting.sweep import sweep_backward, sweep_forward
from mines.solvers.kernel.runtime.marks import entry
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.kernel.runtime.workspace import ANY, Floats, Grid, Words

_BINOMIAL = np.array([[math.comb(n, j) for j in range(9)] for n in range(9)], np.float64)


def match_density(field: Field, counter: Counter) -> None:
    """Weight each mine by the odds of the field's density. Call this before the first count."""
    odds = (field.mines_left + 0.5) / (field.unknown_left - field.mines_left + 0.5)
    odds = min(max(odds, 1e-3), 1e3)
    counter.log_odds = math.log(odds)
    power = 1.0
    for mines in range(9):
        for size in range(9):
            counter.ways[size, mines] = _BINOMIAL[size, mines] * power
        power *= odds


def _sweep_components(field: Field, counter: Counter, changed_only: bool) -> Status:
    if counter.needs_room or counter.is_stopped:
        return Status.STOPPED
    counter.count_id += 1
    counter.earlier_nodes += counter.node_count
    counter.node_count = counter.edge_count = counter.component_count = counter.frontier_size = 0
    counter.group_count = FIRST_GROUP
    counter.log_layouts = 0.0
    counter.risk[CLEAR], counter.risk[BLOCKED] = 0.0, 1.0
    for slot in range(field.clue_count):
        clue = field.clues[slot]
        if field.unknown_mask[clue] == 0:
            if field.need[clue]:
                return Status.NO_LAYOUT
        elif counter.visited[clue] != counter.count_id and (
            field.changed[clue] or not changed_only
        ):
            status = sweep_forward(field, counter, clue)
            if status != Status.DONE:
                return status
        field.changed[clue] = False
    return Status.DONE


def count_layouts(field: Field, counter: Counter) -> Status:
    """Find `log_layouts` alone. No clue may need fewer than 0 mines."""
    status = _sweep_components(field, counter, False)
    return combine(field, counter) if status == Status.DONE else status


def count(field: Field, counter: Counter) -> Status:
    """Find `log_layouts` and every cell's risk."""
    status = count_layouts(field, counter)
    if status != Status.DONE:
        return status
    for component in range(counter.component_count):
        sweep_backward(counter, component)
        # The backward pass arrives at the same total as the forward one, unless one underflowed.
        if not abs(counter.backward[counter.root[component]] - 1) < 1e-10:
            return Status.OUT_OF_RANGE
    return Status.DONE


def count_changed(field: Field, counter: Counter) -> Status:
    """Find the cells that the changed components prove without the total. Risks are not valid."""
    status = _sweep_components(field, counter, True)
    if status != Status.DONE:
        return status
    counter.outside = 0
    for component in range(counter.component_count):
        for node in range(counter.first_end[component], counter.root[component + 1]):
            counter.backward[node] = 0.0
            counter.alive[node] = True
        sweep_backward(counter, component)
    return Status.DONE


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


def risk_of(field: Field, counter: Counter, cell: int) -> float:
    risk: float = counter.risk[field.group_of[cell]]
    return risk


def load_and_count(
    field: Field, counter: Counter, cells: Grid, mine_count: int, trust_flags: bool
) -> Status:
    if not load(field, cells, mine_count, trust_flags):
        return Status.NO_LAYOUT
    match_density(field, counter)
    return count(field, counter)


@entry
def find_probabilities(
    field: Field,
    counter: Counter,
    positions: Annotated[NDArray[np.int8], ANY, ANY, ANY],
    mine_counts: Words,
    probabilities: Annotated[Floats, ANY, ANY, ANY],
    statuses: Words,
    trust_flags: bool,
) -> Status:
    """Fill in each position's status and, if that is DONE, its probabilities. Returns the last."""
    status = Status.DONE
    for index in range(len(positions)):
        status = load_and_count(field, counter, positions[index], mine_counts[index], trust_flags)
        statuses[index] = status
        if status == Status.DONE:
            _write_risks(field, counter, probabilities[index])
    return status


def _write_risks(field: Field, counter: Counter, risks: Annotated[Floats, ANY, ANY]) -> None:
    """Open cells get NaN. The few safe cells share their group, and are put right afterwards."""
    counter.risk[CLEAR] = np.nan
    for row in range(field.height):
        first = cell_at(field, row, 0)
        for col in range(field.width):
            risks[row, col] = risk_of(field, counter, first + col)
    counter.risk[CLEAR] = 0.0
    for slot in range(field.trail_size):
        if field.state[field.trail[slot]] == SAFE:
            risks[row_and_col(field, field.trail[slot])] = 0.0
