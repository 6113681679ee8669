"""Joining the components with the mine total and the cells off the frontier.

A weight that stands for any layout at all is kept at `_TINY` or above. The product of two such
weights cannot underflow, so a weight of 0 is a proof that there is no layout.
"""

import math

from mines.solvers.kernel.counting.field import OUTSIDE, Field
from mines.solvers.kernel.counting.ledger import Ledger, overflow
from mines.solvers.kernel.counting.sweep import bounded_risk
from mines.solvers.kernel.runtime.bits import word
from mines.solvers.kernel.runtime.status import Status

_TINY = 1e-150
# Below this total, what `_TINY` adds could show in the result.
_LEAST_TOTAL = 1e-125


def combine(field: Field, ledger: Ledger) -> Status:
    """Find the count, the risk off the frontier, and `after` on each component's last layer.

    `sums` holds, for each component, the weights by mine count of all components before it, and
    then its own; the weights of all components together come last.
    """
    ledger.sums[0] = 1.0
    start, span, fewest = 0, 1, 0
    for component in range(ledger.component_count):
        _find_span(ledger, component)
        own_span = word(ledger.span[component])
        own = start + span
        joined = own + own_span
        if joined + span + own_span > len(ledger.sums):
            return overflow(ledger)
        ledger.first_sum[component] = start
        _tally(ledger, component, own)
        for mines in range(span + own_span - 1):
            weight = 0.0
            for own_mines in range(max(0, mines - span + 1), min(own_span, mines + 1)):
                weight += ledger.sums[own + own_mines] * ledger.sums[start + mines - own_mines]
            ledger.sums[joined + mines] = _floored(weight)
        start, span, fewest = joined, span + own_span - 1, fewest + word(ledger.fewest[component])

    ledger.mine_count = field.mines_left
    ledger.outside = field.unknown_left - ledger.frontier_size
    ledger.fewest_inside, ledger.inside_span = fewest, span
    _weigh_outside(ledger, field.mines_left - fewest)
    total = 0.0
    for mines in range(span):
        total += ledger.sums[start + mines] * ledger.rest[mines]
    if not total >= _LEAST_TOTAL:
        return Status.NO_LAYOUT if total == 0 else Status.OUT_OF_RANGE
    ledger.log_layouts += math.log(total)
    _share_outside(ledger, field.mines_left - fewest, start, total)

    for component in range(ledger.component_count - 1, -1, -1):
        span -= word(ledger.span[component]) - 1
        _share_component(ledger, component, span, total)
    return Status.DONE


def _floored(weight: float) -> float:
    return max(weight, _TINY) if weight > 0 else 0.0


def _find_span(ledger: Ledger, component: int) -> None:
    fewest = most = ledger.placed[ledger.first_end[component]]
    for node in range(ledger.first_end[component], ledger.root[component + 1]):
        fewest, most = min(fewest, ledger.placed[node]), max(most, ledger.placed[node])
    ledger.fewest[component], ledger.span[component] = fewest, word(most) - fewest + 1


def _tally(ledger: Ledger, component: int, own: int) -> None:
    """Write a component's weights, scaled to sum to 1, into `sums` from `own` on."""
    total = 0.0
    for node in range(ledger.first_end[component], ledger.root[component + 1]):
        total += ledger.before[node]
    ledger.log_layouts += math.log(total)
    for mines in range(ledger.span[component]):
        ledger.sums[own + mines] = 0.0
    for node in range(ledger.first_end[component], ledger.root[component + 1]):
        mines = word(ledger.placed[node]) - word(ledger.fewest[component])
        ledger.sums[own + mines] = max(ledger.before[node] / total, _TINY)
        ledger.after[node] = 1 / total


def _weigh_outside(ledger: Ledger, spare: int) -> None:
    """Set `rest[m]`: the ways to put `spare - m` mines off the frontier, scaled to peak at 1.

    It also takes back the odds that the frontier's mines were weighted by.
    """
    outside, odds = ledger.outside, ledger.ways[1, 1]
    for mines in range(ledger.inside_span):
        ledger.rest[mines] = 0.0
    first, last = max(0, spare - outside), min(ledger.inside_span - 1, spare)
    if first > last:
        return
    peak = min(max(spare - word((outside + 1) * odds / (1 + odds)), first), last)
    ledger.rest[peak] = 1.0
    for mines in range(peak, last):
        ratio = (spare - mines) / ((outside - spare + mines + 1) * odds)
        ledger.rest[mines + 1] = max(ledger.rest[mines] * ratio, _TINY)
    for mines in range(peak, first, -1):
        ratio = (outside - spare + mines) * odds / (spare - mines + 1)
        ledger.rest[mines - 1] = max(ledger.rest[mines] * ratio, _TINY)
    off = spare - peak
    ledger.log_layouts += (
        math.lgamma(outside + 1.0) - math.lgamma(off + 1.0) - math.lgamma(outside - off + 1.0)
    ) - (ledger.fewest_inside + peak) * ledger.log_odds


def _share_outside(ledger: Ledger, spare: int, start: int, total: float) -> None:
    outside = ledger.outside
    mean = split = 0.0
    may_be_mine = may_be_safe = False
    for mines in range(ledger.inside_span):
        weight, off = ledger.sums[start + mines] * ledger.rest[mines], spare - mines
        chance = ledger.inside_chance[mines] = weight / total
        mean += chance * off
        split += chance * off * (outside - off)
        may_be_mine |= weight > 0 and off > 0
        may_be_safe |= weight > 0 and off < outside
    ledger.risk[OUTSIDE] = bounded_risk(mean / max(outside, 1), may_be_mine, may_be_safe)
    ledger.split[OUTSIDE] = 2 * split / max(outside * (outside - 1), 1)


def _share_component(ledger: Ledger, component: int, span: int, total: float) -> None:
    """Weigh a component's last layer by everything else; then fold it into `rest`."""
    start = word(ledger.first_sum[component])
    for node in range(ledger.first_end[component], ledger.root[component + 1]):
        own_mines = word(ledger.placed[node]) - word(ledger.fewest[component])
        weight = 0.0
        for mines in range(span):
            weight += ledger.sums[start + mines] * ledger.rest[mines + own_mines]
        ledger.after[node] *= weight / total
        ledger.alive[node] = weight > 0
    for mines in range(span):
        weight = 0.0
        for own_mines in range(ledger.span[component]):
            weight += ledger.sums[start + span + own_mines] * ledger.rest[mines + own_mines]
        ledger.rest[mines] = _floored(weight)
