"""Dynamic programming along a component: forward to count it, backward for each group's share."""

import math

import numpy as np

from mines.game.grid import STEPS
from mines.solvers.kernel.counting.field import Field
from mines.solvers.kernel.counting.ledger import HASH_SLOTS, STATE_BITS, Ledger, overflow
from mines.solvers.kernel.runtime.bits import (
    count_ones,
    lowest_bit,
    shift_down,
    word,
    wrapping_product,
    wrapping_sum,
)
from mines.solvers.kernel.runtime.splitmix import STEP
from mines.solvers.kernel.runtime.status import Status

# WINDOW[mask] << (8 * down + right) draws a mask on an 8x8 grid, where the masks of cells near
# each other can be compared.
WINDOW = np.array(
    [
        sum(
            1 << 8 * (down + 1) + right + 1
            for k, (down, right) in enumerate(STEPS)
            if mask >> k & 1
        )
        for mask in range(256)
    ]
)
_WINDOW_SHIFT = np.array([8 * (down + 1) + right + 1 for down, right in STEPS])
_BITS_FOR_NEED = np.array([max(need, 1).bit_length() for need in range(9)])
_ALL_PLACES = 2**STATE_BITS - 1
_RESCALE_BEYOND = 1e60
ALMOST_SAFE, ALMOST_MINE = 1e-300, 1 - 2**-53


def sweep_forward(field: Field, ledger: Ledger, start: int) -> Status:
    """Add the component of the clue `start`, with its groups and its graph."""
    component, layer = ledger.component_count, ledger.node_count
    if layer == len(ledger.state):
        return overflow(ledger)
    ledger.first_group[component] = ledger.group_count
    ledger.root[component] = layer
    ledger.state[layer] = ledger.placed[layer] = 0
    ledger.before[layer] = 1.0
    ledger.node_count += 1
    ledger.free_bits = _ALL_PLACES
    ledger.begun_count = 0
    clue, cells = start, word(field.unknown_mask[start])
    while cells:
        cell = _take_group(field, ledger, clue, cells)
        next_layer = ledger.node_count
        status = _add_layer(field, ledger, cell, layer)
        if status != Status.DONE:
            return status
        layer = next_layer
        clue, cells = _nearest_to_finished(ledger)
    ledger.first_end[component] = layer
    ledger.component_count += 1
    ledger.first_group[component + 1] = ledger.group_count
    ledger.root[component + 1] = ledger.node_count
    return Status.DONE


def _nearest_to_finished(ledger: Ledger) -> tuple[int, int]:
    """The begun clue with the fewest cells to come, and their mask. This keeps the sweep narrow."""
    best, best_cells, fewest, kept = 0, 0, 9, 0
    for slot in range(ledger.begun_count):
        clue = ledger.begun[slot]
        cells = ledger.unswept[clue]
        if cells:
            ledger.begun[kept] = clue
            kept += 1
            if count_ones(cells) < fewest:
                best, best_cells, fewest = clue, cells, count_ones(cells)
    ledger.begun_count = kept
    return best, best_cells


def _take_group(field: Field, ledger: Ledger, clue: int, cells: int) -> int:
    """Make a group of the first of a clue's `cells` and those like it. Returns that cell."""
    group, size = ledger.group_count, ledger.frontier_size
    k = lowest_bit(cells)
    first = word(clue + field.steps[k])
    clues = WINDOW[field.clue_mask[first]] << _WINDOW_SHIFT[k]
    while cells:
        k = lowest_bit(cells)
        cells &= cells - 1
        cell = clue + field.steps[k]
        if WINDOW[field.clue_mask[cell]] << _WINDOW_SHIFT[k] == clues:
            ledger.frontier[size] = cell
            size += 1
            field.group_of[cell] = group
            around = word(field.clue_mask[cell])
            while around:
                side = lowest_bit(around)
                around &= around - 1
                near = cell + field.steps[side]
                if ledger.visited[near] != ledger.stamp:
                    ledger.visited[near] = ledger.stamp
                    ledger.unswept[near] = field.unknown_mask[near]
                    ledger.place[near] = STATE_BITS
                ledger.unswept[near] &= ~(128 >> side)
    ledger.frontier_size = ledger.first_cell[group + 1] = size
    ledger.group_count += 1
    return first


def _add_layer(field: Field, ledger: Ledger, cell: int, layer: int) -> Status:
    """Extend the nodes from `layer` on by each number of mines that the newest group can hold."""
    begin = one_mine = finished = bound_count = 0
    around = word(field.clue_mask[cell])
    while around:
        clue = cell + field.steps[lowest_bit(around)]
        around &= around - 1
        need, place = field.need[clue], word(ledger.place[clue])
        bits = _BITS_FOR_NEED[need]
        if place == STATE_BITS:
            place = _claim_place(ledger, bits)
            if place >= STATE_BITS:
                return Status.TOO_WIDE
            ledger.place[clue] = place
            ledger.begun[ledger.begun_count] = clue
            ledger.begun_count += 1
            begin += need << place
        to_come = count_ones(ledger.unswept[clue])
        ledger.bounds[bound_count, 0] = place
        ledger.bounds[bound_count, 1] = (1 << bits) - 1
        ledger.bounds[bound_count, 2] = to_come
        bound_count += 1
        one_mine += 1 << place
        if to_come == 0:
            finished |= (1 << bits) - 1 << place
    ledger.free_bits |= finished

    group = ledger.group_count - 1
    size = word(ledger.first_cell[group + 1]) - word(ledger.first_cell[group])
    next_layer = nodes = ledger.node_count
    edges = ledger.edge_count
    most_new = (next_layer - layer) * (size + 1)
    if most_new >= HASH_SLOTS:
        return Status.TOO_WIDE
    if nodes + most_new > len(ledger.state) or edges + most_new > len(ledger.source):
        return overflow(ledger)
    slot_mask = 63
    while slot_mask < min(2 * most_new, HASH_SLOTS - 1):
        slot_mask = 2 * slot_mask + 1
    scale = _rescale(ledger, layer) if group % 8 == 0 else 1.0
    serial = ledger.serial

    for source in range(layer, next_layer):
        state, placed = ledger.state[source] + begin, word(ledger.placed[source])
        fewest, most = 0, size
        for bound in range(bound_count):
            needed = state >> ledger.bounds[bound, 0] & ledger.bounds[bound, 1]
            fewest, most = max(fewest, needed - ledger.bounds[bound, 2]), min(most, needed)
        for mines in range(fewest, most + 1):
            new_state, new_placed = state - mines * one_mine, placed + mines
            scrambled = wrapping_sum(wrapping_product(new_state, STEP), new_placed)
            slot = shift_down(wrapping_product(scrambled, STEP), 44) & slot_mask
            while True:
                target = ledger.slots[slot] - serial
                if target < next_layer:
                    target = nodes
                    nodes += 1
                    ledger.slots[slot] = serial + target
                    ledger.state[target], ledger.placed[target] = new_state, new_placed
                    ledger.before[target] = 0.0
                    break
                if ledger.state[target] == new_state and ledger.placed[target] == new_placed:
                    break
                slot = slot + 1 & slot_mask
            weight = ledger.ways[size, mines] * scale
            ledger.before[target] += ledger.before[source] * weight
            edge = edges
            ledger.source[edge], ledger.target[edge] = source, target
            ledger.edge_mines[edge], ledger.edge_weight[edge] = mines, weight
            edges += 1
    ledger.node_count = nodes
    ledger.edge_count = ledger.first_edge[group + 1] = edges
    return Status.DONE if nodes > next_layer else Status.NO_LAYOUT


def _claim_place(ledger: Ledger, bits: int) -> int:
    """Take the lowest run of so many free bits in a state; past the state if there is none."""
    runs = ledger.free_bits
    for shift in range(1, bits):
        runs &= ledger.free_bits >> shift
    place = lowest_bit(runs)
    if runs:
        ledger.free_bits &= ~((1 << bits) - 1 << place)
    return place


def _rescale(ledger: Ledger, layer: int) -> float:
    """A factor that brings the newest layer's weights back near 1, if they have strayed far."""
    total = 0.0
    for node in range(layer, ledger.node_count):
        total += ledger.before[node]
    if 1 / _RESCALE_BEYOND < total < _RESCALE_BEYOND:
        return 1.0
    ledger.log_layouts += math.log(total)
    return 1 / total


def sweep_backward(ledger: Ledger, component: int) -> None:
    """Find each group's risk, given `after` and `alive` on the component's last layer."""
    for node in range(ledger.root[component], ledger.first_end[component]):
        ledger.after[node] = 0.0
        ledger.alive[node] = False
    first, last = word(ledger.first_group[component]), word(ledger.first_group[component + 1])
    for group in range(last - 1, first - 1, -1):
        size = word(ledger.first_cell[group + 1]) - word(ledger.first_cell[group])
        mean = mean_square = 0.0
        possible = 0
        for edge in range(ledger.first_edge[group], ledger.first_edge[group + 1]):
            source, target = ledger.source[edge], ledger.target[edge]
            mines, alive = word(ledger.edge_mines[edge]), word(ledger.alive[target])
            onward = ledger.edge_weight[edge] * ledger.after[target]
            ledger.after[source] += onward
            ledger.alive[source] |= alive
            possible |= alive << mines
            share = ledger.before[source] * onward * mines
            mean += share
            mean_square += share * mines
        ledger.possible[group] = possible
        ledger.risk[group] = bounded_risk(mean / size, possible != 1, possible != 1 << size)
        ledger.split[group] = 2 * (size * mean - mean_square) / max(size * (size - 1), 1)


def bounded_risk(risk: float, may_be_mine: bool, may_be_safe: bool) -> float:
    """`risk`, made 0 or 1 where that is proven and never otherwise."""
    if may_be_mine and may_be_safe:
        return min(max(risk, ALMOST_SAFE), ALMOST_MINE)
    return 1.0 if may_be_mine else 0.0
