"""The states that a component's solutions pass through along a tree, and the choice of the tree.

A *node* is a set of groups: one group, or the *join* of two nodes, its *halves*. Its *state* is
the mines that it gives to each clue that also has groups outside it, packed into one integer.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from math import inf
from random import Random
from typing import NamedTuple, TypeAlias

from mines.solvers.backends.protocol import Component
from mines.solvers.backends.tree_order import joins_of
from mines.solvers.limits import Deadline

STATE_BYTES = 150  # in a set or a list of pairs, with no polynomial
_LARGE_JOIN = 20_000  # pairs
# Work is in units of about 10 ns.
_CLUE_WORK, _PAIR_WORK = 15_000, 250  # of trying a tree
_SEARCH_SHARE = 0.3  # of the work of counting, which the search for a better tree may take
_LONG_HALF = 150  # groups; beyond this a product hardly costs more as its shorter factor grows

Pairs: TypeAlias = list[tuple[int, int, int]]  # the states of two halves, and of their join


class Join(NamedTuple):
    left: int
    right: int
    pairs: Pairs

    def swapped(self) -> "Join":
        return Join(self.right, self.left, [(b, a, state) for a, b, state in self.pairs])

    def ordered(self, groups: dict[int, int]) -> "Join":
        """With the smaller half on the left."""
        return self if groups[self.left] <= groups[self.right] else self.swapped()


class Plan(NamedTuple):
    """A tree, with only the states that are part of a solution. The first nodes are the groups."""

    leaves: list[dict[int, int]]  # for each group, its mines by state; empty without a solution
    joins: dict[int, Join]  # by node, each after its halves; the last is the root

    def groups_below(self) -> dict[int, int]:
        groups = dict.fromkeys(range(len(self.leaves)), 1)
        for node, (left, right, _) in self.joins.items():
            groups[node] = groups[left] + groups[right]
        return groups

    def work(self) -> int:
        """Roughly what its polynomials will cost, which are as long as a node is large."""
        groups = self.groups_below()
        return sum(
            len(pairs) * groups[node] * min(groups[left], groups[right], _LONG_HALF)
            for node, (left, right, pairs) in self.joins.items()
        )

    def centre(self) -> None:
        """Move the root to the middle of the tree, so that no node below it is needlessly large."""
        groups = self.groups_below()
        while self.joins:
            root = next(reversed(self.joins))
            light, heavy, at_root = self.joins[root].ordered(groups)
            if heavy not in self.joins:
                return
            side, heaviest, pairs = self.joins[heavy].ordered(groups)
            if groups[light] >= groups[heaviest]:
                return
            # All that is outside a node has the node's own states, under other names.
            opposite = {b: a for a, b, _ in at_root}
            del self.joins[heavy], self.joins[root]
            self.joins[heavy] = Join(light, side, [(opposite[c], a, b) for a, b, c in pairs])
            self.joins[root] = Join(heavy, heaviest, [(b, b, 0) for b in {b for _, b, _ in pairs}])
            groups[heavy] = groups[light] + groups[side]


class _Rule(NamedTuple):
    """What the clues ask of a node. Each has a field in these numbers, as in a state."""

    width: int  # the clues that stay open
    units: int  # the lowest bit of each field
    ending: int  # every bit of the fields of the clues that end here
    needs: int  # of those clues
    guards: int  # a bit on top of each field, so that one subtraction compares them all
    most: int  # the guards, plus the most mines that each clue can have here
    least: int  # the guards, less the fewest

    def allows(self, mines: int) -> bool:
        """Whether every clue's field of `mines` lies between its fewest and its most."""
        return (self.most - mines) & (self.least + mines) & self.guards == self.guards


def cheap_plan(component: Component, deadline: Deadline) -> Plan:
    """The best of a few trees. Their costs differ severalfold, which shows only in their states."""
    best, least_work, spent, most_pairs = Plan([], {}), inf, 0, inf
    random = Random(0)
    while spent < least_work * _SEARCH_SHARE:
        joins = joins_of(component, random, deadline)
        plan, pairs = _plan(component, joins, most_pairs, deadline)
        spent += len(component.clues) * _CLUE_WORK + pairs * _PAIR_WORK
        if plan and (work := plan.work()) < least_work:
            best, least_work, most_pairs = plan, work, 2 * pairs
    return best


def _plan(
    component: Component, joins: list[tuple[int, int]], most_pairs: float, deadline: Deadline
) -> tuple[Plan | None, int]:
    """A tree's plan, or None if it needs over `most_pairs`; and how many pairs were made."""
    rules = _rules(component, joins, deadline)
    leaves = [
        {n * rule.units - rule.needs: n for n in range(size + 1) if rule.allows(n * rule.units)}
        for size, rule in zip(component.sizes(), rules, strict=False)
    ]
    states: list[Iterable[int]] = list(leaves)
    all_pairs = []
    made = 0
    for (left, right), rule in zip(joins, rules[len(leaves) :], strict=True):
        partners = defaultdict(list)
        for b in states[right]:
            partners[rule.needs - (b & rule.ending)].append(b)
        pairs: Pairs = []
        for a in states[left]:
            deadline.check()
            if made + len(pairs) > most_pairs:
                return None, made + len(pairs)
            component.check_size((made + len(pairs)) * STATE_BYTES)
            matches = partners.get(a & rule.ending, ())
            pairs += [(a, b, a + b - rule.needs) for b in matches if rule.allows(a + b)]
        all_pairs.append(pairs)
        states.append({state for _, _, state in pairs})
        made += len(pairs)
        if len(pairs) > _LARGE_JOIN and most_pairs == inf:
            # Give up early if what is to come will not fit: a wider node is seldom smaller.
            wider = [later.width - rule.width for later in rules[len(states) :]]
            growth = sum([1.5**extra for extra in wider if extra > 1])
            component.check_size((made + growth * len(pairs)) * STATE_BYTES)

    # From the root down, keep only the states that are part of some whole solution.
    live = {len(states) - 1: set(states[-1])}
    for index, (left, right) in reversed(list(enumerate(joins))):
        deadline.check()
        wanted = live.pop(len(leaves) + index)
        pairs = all_pairs[index] = [pair for pair in all_pairs[index] if pair[2] in wanted]
        live[left], live[right] = {a for a, _, _ in pairs}, {b for _, b, _ in pairs}
    leaves = [{state: leaf[state] for state in live[group]} for group, leaf in enumerate(leaves)]
    nodes = enumerate(zip(joins, all_pairs, strict=True), len(leaves))
    plan = Plan(leaves, {node: Join(*halves, pairs) for node, (halves, pairs) in nodes})
    plan.centre()
    return plan, made


def _rules(component: Component, joins: list[tuple[int, int]], deadline: Deadline) -> list[_Rule]:
    clues, sizes = component.clues, component.sizes()
    rooms = [sum([sizes[group] for group in clue.groups]) for clue in clues]
    # For each node and each clue that is open or ends there, the cells inside the node.
    inside = list(map(dict.fromkeys, component.clues_by_group(), sizes))
    for halves in joins:
        cells: dict[int, int] = defaultdict(int)
        for half in halves:
            for clue, number in inside[half].items():
                if number < rooms[clue]:
                    cells[clue] += number
        inside.append(cells)

    bits = max(rooms).bit_length()
    unit: dict[int, int] = {}  # for each clue, the lowest bit of its field
    rules = []
    for cells in reversed(inside):  # from the root, so that clues that meet never share a field
        deadline.check()
        taken = {unit[clue] for clue in cells if clue in unit}
        spare = (field for k in count() if (field := 1 << k * (bits + 1)) not in taken)
        ending = [clue for clue in cells if cells[clue] == rooms[clue]]
        unit.update(zip(ending, spare, strict=False))
        units = sum([unit[clue] for clue in cells])
        guards = most = least = units << bits
        for clue, number in cells.items():
            most += clues[clue].mine_count * unit[clue]
            least -= max(0, clues[clue].mine_count - rooms[clue] + number) * unit[clue]
        mask = sum([unit[clue] for clue in ending]) * ((1 << bits) - 1)
        rules.append(_Rule(len(cells) - len(ending), units, mask, most & mask, guards, most, least))
    return rules[::-1]
