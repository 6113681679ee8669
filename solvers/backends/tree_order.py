"""The tree along which a wide component is counted. It decides the whole cost.

Clues are finished one at a time, by joining all the subtrees that hold their groups. The next is
the one that ties the fewest clues together that were apart before: the min-fill rule.
"""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from math import inf
from random import Random

from mines.solvers.backends.protocol import Component
from mines.solvers.limits import Deadline

_WIDEST = 60  # clues open at once; an order that needs more is given up


def joins_of(component: Component, random: Random, deadline: Deadline) -> list[tuple[int, int]]:
    """The two halves of each join, as in a `Plan`. `random` varies the tree a little."""
    touched = component.clues_by_group()
    parent = list(range(len(touched)))
    groups_below = [1] * len(touched)

    def top(node: int) -> int:
        while parent[node] != node:
            parent[node] = parent[parent[node]]
            node = parent[node]
        return node

    joins = []
    for clue in _min_fill(component, touched, random, deadline):
        # The small ones first, so that the long polynomials of a large one are touched least.
        subtrees = set(map(top, component.clues[clue].groups))
        first, *rest = sorted(subtrees, key=groups_below.__getitem__)
        for other in rest:
            joins.append((first, other))
            groups_below.append(groups_below[first] + groups_below[other])
            parent[first] = parent[other] = len(parent)
            first = len(parent)
            parent.append(first)
    return joins


def _min_fill(
    component: Component, touched: list[list[int]], random: Random, deadline: Deadline
) -> Iterator[int]:
    tied = [
        {other for group in clue.groups for other in touched[group]} - {index}
        for index, clue in enumerate(component.clues)
    ]
    bias = [1 + 0.3 * random.random() for _ in tied]

    def fill(clue: int) -> float:
        return sum([len(tied[clue] - tied[other]) for other in tied[clue]]) * bias[clue]

    fills = {clue: fill(clue) for clue in range(len(tied))}
    queue = [(amount, clue) for clue, amount in fills.items()]
    heapify(queue)
    while queue:
        amount, clue = heappop(queue)
        if fills.get(clue) != amount:
            continue
        deadline.check()
        if len(tied[clue]) > _WIDEST:
            component.check_size(inf)
        del fills[clue]
        yield clue
        for other in tied[clue]:
            tied[other] |= tied[clue]
            tied[other] -= {other, clue}
        for other in tied[clue]:
            fills[other] = fill(other)
            heappush(queue, (fills[other], other))
