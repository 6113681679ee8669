"""Joining the components with the mine total and the cells off the frontier.

A weight that stands for any layout at all is kept at `_TINY` or above. The product of two such
weights cannot underflow, so a weight of 0 is a proof that there is no layout.
"""

import math

from mines.solvers.kernel.counting.counter import Counter, overflow
from mines.solvers.kernel.counting.field import OUTSIDE, Field
from mines.solvers.kernel.counting.sweep import bounded_risk
from mines.solvers.kernel.runtime.bits import word
from mines.solvers.kernel.runtime.status import Status

_TINY = 1e-150
# With a smaller total weight, raising weights to `_TINY` could change the result.
_LEAST_TOTAL = 1e-125


def combine(field: Field, counter: Counter) -> Status:
    """Find the count, the risk off the frontier, and `backward` on each component's last layer.

    A component's *tally* lists its weight for each number of mines, and tallies are joined as
    polynomials are multiplied. For each component, `sums` holds the joined tally of all earlier
    components and then its own. The tally of the whole frontier comes last.
    """
    counter.sums[0] = 1.0
    start, span, fewest = 0, 1, 0
    for component in range(counter.component_count):
        _find_span(counter, component)
        own_span = word(counter.span[component])
        own = start + span
        joined = own + own_span
        if joined + span + own_span > len(counter.sums):
            return overflow(counter)
        counter.first_sum[component] = start
        _tally(counter, component, own)
        for mines in range(span + own_span - 1):
            weight = 0.0
            for own_mines in range(max(0, mines - span + 1), min(own_span, mines + 1)):
                weight += counter.sums[own + own_mines] * counter.sums[start + mines - own_mines]
            counter.sums[joined + mines] = _floored(weight)
        start, span, fewest = joined, span + own_span - 1, fewest + word(counter.fewest[component])

    counter.mine_count = field.mines_left
    counter.outside = field.unknown_left - counter.frontier_size
    counter.fewest_inside, counter.inside_span = fewest, span
    _weigh_outside(counter, field.mines_left - fewest)
    total = 0.0
    for mines in range(span):
        total += counter.sums[start + mines] * counter.rest[mines]
    if not total >= _LEAST_TOTAL:
        return Status.NO_LAYOUT if total == 0 else Status.OUT_OF_RANGE
    counter.log_layouts += math.log(total)
    _find_outside_risk(counter, field.mines_left - fewest, start, total)

    for component in range(counter.component_count - 1, -1, -1):
        span -= word(counter.span[component]) - 1
        _weigh_component(counter, component, span, total)
    return Status.DONE


def _floored(weight: float) -> float:
    return max(weight, _TINY) if weight > 0 else 0.0


def _find_span(counter: Counter, component: int) -> None:
    fewest = most = counter.placed[counter.first_end[component]]
    for node in range(counter.first_end[component], counter.root[component + 1]):
        fewest, most = min(fewest, counter.placed[node]), max(most, counter.placed[node])
    counter.fewest[component], counter.span[component] = fewest, word(most) - fewest + 1


def _tally(counter: Counter, component: int, own: int) -> None:
    """Write a component's weights, scaled to sum to 1, into `sums` from `own` on."""
    total = 0.0
    for node in range(counter.first_end[component], counter.root[component + 1]):
        total += counter.forward[node]
    counter.log_layouts += math.log(total)
    for mines in range(counter.span[component]):
        counter.sums[own + mines] = 0.0
    for node in range(counter.first_end[component], counter.root[component + 1]):
        mines = word(counter.placed[node]) - word(counter.fewest[component])
        counter.sums[own + mines] = max(counter.forward[node] / total, _TINY)
        counter.backward[node] = 1 / total


def _weigh_outside(counter: Counter, spare: int) -> None:
    """Set `rest[m]`: the ways to put `spare - m` mines off the frontier, scaled to peak at 1.

    The frontier's mines were weighted by the odds of the density, and this divides those out.
    """
    outside, odds = counter.outside, counter.ways[1, 1]
    for mines in range(counter.inside_span):
        counter.rest[mines] = 0.0
    first, last = max(0, spare - outside), min(counter.inside_span - 1, spare)
    if first > last:
        return
    peak = min(max(spare - word((outside + 1) * odds / (1 + odds)), first), last)
    counter.rest[peak] = 1.0
    for mines in range(peak, last):
        ratio = (spare - mines) / ((outside - spare + mines + 1) * odds)
        counter.rest[mines + 1] = max(counter.rest[mines] * ratio, _TINY)
    for mines in range(peak, first, -1):
        ratio = (outside - spare + mines) * odds / (spare - mines + 1)
        counter.rest[mines - 1] = max(counter.rest[mines] * ratio, _TINY)
    off = spare - peak
    counter.log_layouts += (
        math.lgamma(outside + 1.0) - math.lgamma(off + 1.0) - math.lgamma(outside - off + 1.0)
    ) - (counter.fewest_inside + peak) * counter.log_odds


def _find_outside_risk(counter: Counter, spare: int, start: int, total: float) -> None:
    """Average the mines off the frontier, over each number of mines that could be on it."""
    outside = counter.outside
    mean = split = 0.0
    may_be_mine = may_be_safe = False
    for mines in range(counter.inside_span):
        weight, off = counter.sums[start + mines] * counter.rest[mines], spare - mines
        chance = counter.inside_chance[mines] = weight / total
        mean += chance * off
        split += chance * off * (outside - off)
        may_be_mine |= weight > 0 and off > 0
        may_be_safe |= weight > 0 and off < outside
    counter.risk[OUTSIDE] = bounded_risk(mean / max(outside, 1), may_be_mine, may_be_safe)
    counter.one_of_two[OUTSIDE] = 2 * split / max(outside * (outside - 1), 1)


def _weigh_component(counter: Counter, component: int, span: int, total: float) -> None:
    """Weigh a component's last layer by the ways to fill the rest of the board.

    Then join its tally into `rest`, ready for the component before it.
    """
    start = word(counter.first_sum[component])
    for node in range(counter.first_end[component], counter.root[component + 1]):
        own_mines = word(counter.placed[node]) - word(counter.fewest[component])
        weight = 0.0
        for mines in range(span):
            weight += counter.sums[start + mines] * counter.rest[mines + own_mines]
        counter.backward[node] *= weight / total
        counter.alive[node] = weight > 0
    for mines in range(span):
        weight = 0.0
        for own_mines in range(counter.span[component]):
            weight += counter.sums[start + span + own_mines] * counter.rest[mines + own_mines]
        counter.rest[mines] = _floored(weight)
