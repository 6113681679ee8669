"""The estimated chance of winning a position: a simple rule, corrected by a fitted network."""

import math
from typing import Annotated

import numpy as np

from mines.solvers.kernel.counter import Counter
from mines.solvers.kernel.features import INPUTS, F, Features, Singles, describe
from mines.solvers.kernel.field import Field
from mines.solvers.kernel.hazards import find_hazards
from mines.solvers.kernel.jit import kernel
from mines.solvers.kernel.record import Indices

FIRST_LAYER, SECOND_LAYER = 128, 32
_STUCK_FACTOR = 0.95  # one guess is seldom the last


class Evaluation(Features):
    # The network maps one region's features to its part of the logarithm of the correction.
    weights_1: Annotated[Singles, INPUTS, FIRST_LAYER]
    bias_1: Annotated[Singles, FIRST_LAYER]
    weights_2: Annotated[Singles, FIRST_LAYER, SECOND_LAYER]
    bias_2: Annotated[Singles, SECOND_LAYER]
    weights_3: Annotated[Singles, SECOND_LAYER]
    bias_3: Annotated[Singles, 1]

    layer_1: Annotated[Singles, FIRST_LAYER]
    layer_2: Annotated[Singles, SECOND_LAYER]
    active: Annotated[Indices, FIRST_LAYER + 4]  # the inputs of a layer that are not 0
    simple_value: float  # before the correction
    work_done: int  # cells looked at, which is what the search is budgeted in


@kernel
def evaluate(field: Field, counter: Counter, work: Evaluation) -> float:
    """The value of a counted field whose proven cells are settled."""
    find_hazards(field, counter, work)
    describe(field, counter, work)
    work.work_done += work.near_count + counter.node_count // 4 + 40
    value, correction = work.survival, 0.0
    for region in range(work.region_count):
        if work.features[region, F.SIZE.value]:
            if work.features[region, F.STUCK.value]:
                value *= _STUCK_FACTOR * max(1 - work.features[region, F.LOWEST_RISK.value], 0.05)
            correction += _network(work, region)
    work.simple_value = value
    return value * math.exp(correction)


@kernel
def _network(work: Evaluation, region: int) -> float:
    # Plain loops in a fixed order, so that every machine gets the same sums.
    _layer(work, work.features[region], work.weights_1, work.bias_1, work.layer_1)
    _layer(work, work.layer_1, work.weights_2, work.bias_2, work.layer_2)
    total = work.bias_3[0]
    for unit in range(SECOND_LAYER):
        total += work.layer_2[unit] * work.weights_3[unit]
    return min(max(float(total), -20.0), 2.0)


@kernel
def _layer(work: Evaluation, given: Singles, weights: Singles, bias: Singles, out: Singles) -> None:
    """`out = max(given @ weights + bias, 0)`, four inputs at a time and passing over zeros."""
    count = 0
    for index in range(len(given)):
        work.active[count] = index
        count += given[index] != 0
    for unit in range(len(out)):
        out[unit] = bias[unit]
    zero = np.float32(0)
    for slot in range(0, count, 4):
        a, b = work.active[slot], work.active[min(slot + 1, count - 1)]
        c, d = work.active[min(slot + 2, count - 1)], work.active[min(slot + 3, count - 1)]
        at_a, at_b = given[a], given[b] if slot + 1 < count else zero
        at_c, at_d = given[c] if slot + 2 < count else zero, given[d] if slot + 3 < count else zero
        for unit in range(len(out)):
            first_two = at_a * weights[a, unit] + at_b * weights[b, unit]
            out[unit] += first_two + (at_c * weights[c, unit] + at_d * weights[d, unit])
    for unit in range(len(out)):
        out[unit] = max(out[unit], zero)
