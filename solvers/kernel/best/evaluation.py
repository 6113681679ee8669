"""The estimated chance of winning a position: a simple rule, corrected by a fitted network."""

import math

from mines.solvers.kernel.best.features import F, Features, describe
from mines.solvers.kernel.best.hazards import Hazards, find_hazards
from mines.solvers.kernel.best.network import Network, run_network
from mines.solvers.kernel.best.regions import Regions
from mines.solvers.kernel.counting.counter import Counter
from mines.solvers.kernel.counting.field import Field
from mines.solvers.kernel.runtime.workspace import Workspace

_STUCK_FACTOR = 0.95  # a region that needs one guess often needs another


class Evaluation(Workspace):
    regions: Regions
    hazards: Hazards
    features: Features
    network: Network

    simple_value: float  # before the correction
    work_done: int  # cells looked at, which is what the search is budgeted in


def evaluate(field: Field, counter: Counter, work: Evaluation) -> float:
    """The value of a counted field whose proven cells are settled."""
    find_hazards(field, counter, work.hazards)
    describe(field, counter, work.features)
    work.work_done += work.regions.near_count + counter.node_count // 4 + 40
    value, correction = work.hazards.survival, 0.0
    for region in range(work.regions.region_count):
        if work.features.rows[region, F.SIZE]:
            if work.features.rows[region, F.STUCK]:
                value *= _STUCK_FACTOR * max(1 - work.features.rows[region, F.LOWEST_RISK], 0.05)
            correction += run_network(work.network, work.features.rows[region])
    work.simple_value = value
    return value * math.exp(correction)
