"""The fitted network. Given a region's features, it says how to correct the simple estimate.

Its outputs for all regions add up to the logarithm of the factor that corrects the estimate.
"""

from typing import Annotated

import numpy as np

from mines.solvers.kernel.best.features import INPUTS
from mines.solvers.kernel.runtime.marks import entry, inlined
from mines.solvers.kernel.runtime.workspace import ANY, Indices, Singles, Workspace

FIRST_LAYER, SECOND_LAYER = 128, 32
Matrix = Annotated[Singles, ANY, ANY]


class Network(Workspace):
    weights_1: Annotated[Singles, INPUTS, FIRST_LAYER]
    bias_1: Annotated[Singles, FIRST_LAYER]
    weights_2: Annotated[Singles, FIRST_LAYER, SECOND_LAYER]
    bias_2: Annotated[Singles, SECOND_LAYER]
    weights_3: Annotated[Singles, SECOND_LAYER]
    bias_3: Annotated[Singles, 1]

    layer_1: Annotated[Singles, FIRST_LAYER]
    layer_2: Annotated[Singles, SECOND_LAYER]
    active: Annotated[Indices, FIRST_LAYER + 4]  # the inputs of a layer that are not 0


@entry
def run_network(work: Network, inputs: Singles) -> float:
    # Plain loops in a fixed order, so that every machine gets the same sums.
    _layer(work, inputs, work.weights_1, work.bias_1, work.layer_1)
    _layer(work, work.layer_1, work.weights_2, work.bias_2, work.layer_2)
    total = work.bias_3[0]
    for unit in range(SECOND_LAYER):
        total += work.layer_2[unit] * work.weights_3[unit]
    return min(max(float(total), -20.0), 2.0)


@inlined
def _layer(work: Network, given: Singles, weights: Matrix, bias: Singles, out: Singles) -> None:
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
