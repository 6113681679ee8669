"""The order in which the sweep takes a component's groups. It decides the sweep's whole cost."""

from heapq import heappop, heappush
from typing import NamedTuple

from mines.solvers.backends.protocol import Component
from mines.solvers.limits import Deadline

_NARROW = 8  # with no more open clues than this, sweeping is cheaper than looking further
_SHORT = 50  # groups
_WIDE = 3_000_000  # states times groups: about a tenth of a second
_MOST_STARTS = 16
_SEARCH_BUDGET = 50_000  # groups, over all the starts that are tried


class Order(NamedTuple):
    groups: list[int]
    widths: list[int]  # after each group, the clues that are begun but not finished

    def cost(self) -> int:
        """Roughly the number of states, since an open clue about doubles it."""
        return sum([1 << width for width in self.widths])


def is_wide(component: Component, deadline: Deadline) -> bool:
    """Whether a sweep would cost more than proving first and counting along a tree."""
    if len(component.groups) <= _SHORT:
        return False
    touched = component.clues_by_group()
    # The polynomial of a state grows with the component.
    return _grow(component, touched, touched[-1][0], False, deadline).cost() * len(touched) > _WIDE


def narrow_order(component: Component, touched: list[list[int]], deadline: Deadline) -> Order:
    """An order with few clues open at a time. `touched` gives each group's clues."""
    # The groups come in breadth-first order, so the last of them lies at an end.
    best = _grow(component, touched, touched[-1][0], False, deadline)
    if max(best.widths) <= _NARROW:
        return best
    starts = min(_MOST_STARTS, _SEARCH_BUDGET // len(touched), max(best.widths))
    for index in range(starts):
        start = touched[(len(touched) - 1) * index // max(starts - 1, 1)][0]
        for newest_first in False, True:
            order = _grow(component, touched, start, newest_first, deadline)
            best = min(best, order, key=Order.cost)
    return best


def _grow(
    component: Component,
    touched: list[list[int]],
    start: int,
    newest_first: bool,
    deadline: Deadline,
) -> Order:
    """From the clue `start`, always finish the open clue with the fewest groups left.

    Breaking ties by the oldest clue suits a band, and by the newest a frontier that branches.
    """
    left = [len(clue.groups) for clue in component.clues]
    rank: dict[int, int] = {}  # for each clue begun
    widths: dict[int, int] = {}  # for each group taken
    finished = 0
    queue = [(0, 0, start)]
    while queue:
        next_clue = heappop(queue)[2]
        if not left[next_clue]:  # it was queued more than once
            continue
        deadline.check()
        for group in component.clues[next_clue].groups:
            if group in widths:
                continue
            for clue in touched[group]:
                left[clue] -= 1
                rank.setdefault(clue, -len(rank) if newest_first else len(rank))
                if left[clue]:
                    heappush(queue, (left[clue], rank[clue], clue))
                else:
                    finished += 1
            widths[group] = len(rank) - finished
    return Order(list(widths), list(widths.values()))
