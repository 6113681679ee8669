"""Dynamic programming along a component: forward to count it, backward for each group's risk."""

import math

import numpy as np

from mines.game.grid import STEPS
from mines.solvers.kernel.counting.counter import HASH_SLOTS, STATE_BITS, Counter, overflow
from mines.solvers.kernel.counting.field import Field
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
_ALL_BITS = 2**STATE_BITS - 1
_RESCALE_BEYOND = 1e60
ALMOST_SAFE, ALMOST_MINE = 1e-300, 1 - 2**-53


def sweep_forward(field: Field, counter: Counter, start: int) -> Status:
    """Add the component of the clue `start`, with its groups and its graph."""
    component, layer = counter.component_count, counter.node_count
    if layer == len(counter.state):
        return overflow(counter)
    counter.first_group[component] = counter.group_count
    counter.root[component] = layer
    counter.state[layer] = counter.placed[layer] = 0
    counter.forward[layer] = 1.0
    counter.node_count += 1
    counter.free_bits = _ALL_BITS
    counter.begun_count = 0
    clue, cells = start, word(field.unknown_mask[start])
    while cells:
        cell = _take_group(field, counter, clue, cells)
        next_layer = counter.node_count
        status = _add_layer(field, counter, cell, layer)
        if status != Status.DONE:
            return status
        layer = next_layer
        clue, cells = _nearest_to_finished(counter)
    counter.first_end[component] = layer
    counter.component_count += 1
    counter.first_group[component + 1] = counter.group_count
    counter.root[component + 1] = counter.node_count
    return Status.DONE


def _nearest_to_finished(counter: Counter) -> tuple[int, int]:
    """The begun clue with the fewest cells to come, and their mask. This keeps the sweep narrow."""
    best, best_cells, fewest, kept = 0, 0, 9, 0
    for slot in range(counter.begun_count):
        clue = counter.begun[slot]
        cells = counter.unswept[clue]
        if cells:
            counter.begun[kept] = clue
            kept += 1
            if count_ones(cells) < fewest:
                best, best_cells, fewest = clue, cells, count_ones(cells)
    counter.begun_count = kept
    return best, best_cells


def _take_group(field: Field, counter: Counter, clue: int, cells: int) -> int:
    """Group the first of a clue's `cells` with those that touch the same clues. Returns it."""
    group, size = counter.group_count, counter.frontier_size
    k = lowest_bit(cells)
    first = word(clue + field.steps[k])
    clues = WINDOW[field.clue_mask[first]] << _WINDOW_SHIFT[k]
    while cells:
        k = lowest_bit(cells)
        cells &= cells - 1
        cell = clue + field.steps[k]
        if WINDOW[field.clue_mask[cell]] << _WINDOW_SHIFT[k] == clues:
            counter.frontier[size] = cell
            size += 1
            field.group_of[cell] = group
            around = word(field.clue_mask[cell])
            while around:
                side = lowest_bit(around)
                around &= around - 1
                near = cell + field.steps[side]
                if counter.visited[near] != counter.count_id:
                    counter.visited[near] = counter.count_id
                    counter.unswept[near] = field.unknown_mask[near]
                    counter.offset[near] = STATE_BITS
                counter.unswept[near] &= ~(128 >> side)
    counter.frontier_size = counter.first_cell[group + 1] = size
    counter.group_count += 1
    return first


def _add_layer(field: Field, counter: Counter, cell: int, layer: int) -> Status:
    """Extend the nodes from `layer` on by each number of mines that the newest group can hold."""
    # What the newly begun clues add to a state, and what one mine in this group takes from it.
    begin = one_mine = finished = bound_count = 0
    around = word(field.clue_mask[cell])
    while around:
        clue = cell + field.steps[lowest_bit(around)]
        around &= around - 1
        need, offset = field.need[clue], word(counter.offset[clue])
        bits = _BITS_FOR_NEED[need]
        if offset == STATE_BITS:
            offset = _claim_bits(counter, bits)
            if offset >= STATE_BITS:
                return Status.TOO_WIDE
            counter.offset[clue] = offset
            counter.begun[counter.begun_count] = clue
            counter.begun_count += 1
            begin += need << offset
        to_come = count_ones(counter.unswept[clue])
        counter.bounds[bound_count, 0] = offset
        counter.bounds[bound_count, 1] = (1 << bits) - 1
        counter.bounds[bound_count, 2] = to_come
        bound_count += 1
        one_mine += 1 << offset
        if to_come == 0:
            finished |= (1 << bits) - 1 << offset
    counter.free_bits |= finished

    group = counter.group_count - 1
    size = word(counter.first_cell[group + 1]) - word(counter.first_cell[group])
    next_layer = nodes = counter.node_count
    edges = counter.edge_count
    most_new = (next_layer - layer) * (size + 1)
    if most_new >= HASH_SLOTS:
        return Status.TOO_WIDE
    if nodes + most_new > len(counter.state) or edges + most_new > len(counter.source):
        return overflow(counter)
    slot_mask = 63
    while slot_mask < min(2 * most_new, HASH_SLOTS - 1):
        slot_mask = 2 * slot_mask + 1
    scale = _rescale(counter, layer) if group % 8 == 0 else 1.0
    earlier_nodes = counter.earlier_nodes

    for source in range(layer, next_layer):
        state, placed = counter.state[source] + begin, word(counter.placed[source])
        fewest, most = 0, size
        for bound in range(bound_count):
            needed = state >> counter.bounds[bound, 0] & counter.bounds[bound, 1]
            fewest, most = max(fewest, needed - counter.bounds[bound, 2]), min(most, needed)
        for mines in range(fewest, most + 1):
            new_state, new_placed = state - mines * one_mine, placed + mines
            # Equal nodes merge: look this one up in a hash table, and add it if it is new.
            scrambled = wrapping_sum(wrapping_product(new_state, STEP), new_placed)
            slot = shift_down(wrapping_product(scrambled, STEP), 44) & slot_mask
            while True:
                target = counter.slots[slot] - earlier_nodes
                if target < next_layer:
                    target = nodes
                    nodes += 1
                    counter.slots[slot] = earlier_nodes + target
                    counter.state[target], counter.placed[target] = new_state, new_placed
                    counter.forward[target] = 0.0
                    break
                if counter.state[target] == new_state and counter.placed[target] == new_placed:
                    break
                slot = slot + 1 & slot_mask
            weight = counter.ways[size, mines] * scale
            counter.forward[target] += counter.forward[source] * weight
            counter.source[edges], counter.target[edges] = source, target
            counter.edge_mines[edges], counter.edge_weight[edges] = mines, weight
            edges += 1
    counter.node_count = nodes
    counter.edge_count = counter.first_edge[group + 1] = edges
    return Status.DONE if nodes > next_layer else Status.NO_LAYOUT


def _claim_bits(counter: Counter, bits: int) -> int:
    """Reserve so many free bits in a row in a state. Returns their offset, or 64 if it is full."""
    runs = counter.free_bits
    for shift in range(1, bits):
        runs &= counter.free_bits >> shift
    offset = lowest_bit(runs)
    if runs:
        counter.free_bits &= ~((1 << bits) - 1 << offset)
    return offset


def _rescale(counter: Counter, layer: int) -> float:
    """A factor that brings the newest layer's weights back near 1, if they have strayed far."""
    total = 0.0
    for node in range(layer, counter.node_count):
        total += counter.forward[node]
    if 1 / _RESCALE_BEYOND < total < _RESCALE_BEYOND:
        return 1.0
    counter.log_layouts += math.log(total)
    return 1 / total


def sweep_backward(counter: Counter, component: int) -> None:
    """Find each group's risk, given `backward` and `alive` on the component's last layer."""
    for node in range(counter.root[component], counter.first_end[component]):
        counter.backward[node] = 0.0
        counter.alive[node] = False
    first, last = word(counter.first_group[component]), word(counter.first_group[component + 1])
    for group in range(last - 1, first - 1, -1):
        size = word(counter.first_cell[group + 1]) - word(counter.first_cell[group])
        mean = mean_square = 0.0
        possible = 0
        for edge in range(counter.first_edge[group], counter.first_edge[group + 1]):
            source, target = counter.source[edge], counter.target[edge]
            mines, alive = word(counter.edge_mines[edge]), word(counter.alive[target])
            onward = counter.edge_weight[edge] * counter.backward[target]
            counter.backward[source] += onward
            counter.alive[source] |= alive
            possible |= alive << mines
            share = counter.forward[source] * onward * mines
            mean += share
            mean_square += share * mines
        counter.possible[group] = possible
        counter.risk[group] = bounded_risk(mean / size, possible != 1, possible != 1 << size)
        counter.one_of_two[group] = 2 * (size * mean - mean_square) / max(size * (size - 1), 1)


def bounded_risk(risk: float, may_be_mine: bool, may_be_safe: bool) -> float:
    """`risk`, made 0 or 1 where that is proven and never otherwise."""
    if may_be_mine and may_be_safe:
        return min(max(risk, ALMOST_SAFE), ALMOST_MINE)
    return 1.0 if may_be_mine else 0.0
