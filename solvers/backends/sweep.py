"""Dynamic programming along the frontier, in exact integers.

The groups are taken one at a time. A *state* is the mines that each clue still needs, and the mines
placed so far. Partial solutions with the same state have the same completions, so they are added
up and continued as one. The cost thus follows the frontier's width, not its number of solutions.

That is quickest for the components of ordinary games. A larger one goes to `tree.py`, which applies
the same idea along a tree.
"""

from math import comb
from operator import mul
from typing import TYPE_CHECKING

from mines.solvers.backends.protocol import Component, Count, Table, Tally
from mines.solvers.integers import unpack
from mines.solvers.limits import Deadline

if TYPE_CHECKING:
    from mines.solvers.backends.tree import Tree

_MOST_STATES = 2000  # at one time; with more, the tree is quicker


def count(component: Component, deadline: Deadline) -> Tally:
    found = count_to_weigh(component, deadline)
    return found if isinstance(found, Table) else found.written_out()


def count_to_weigh(component: Component, deadline: Deadline) -> "Table | Tree":
    if not component.is_large() and (tally := _sweep(component, deadline)) is not None:
        return Table(tally)
    from mines.solvers.backends.tree import Tree

    return Tree(component, deadline)


def _sweep(component: Component, deadline: Deadline) -> Tally | None:
    """The tally, or None if there are too many states.

    A list of numbers is packed into the fields of one integer, so that a single addition adds them
    all. A state has a field for each clue, and the mines so far on top. Its *sums* have a field
    for its partial solutions, and then one for the mines that those put in each group.
    """
    sizes, clues = component.sizes(), component.clues
    need_bits = sum(sizes).bit_length() + 1
    sum_bits = sum(sizes) + need_bits
    placed_at, first_sum = need_bits * len(clues), (1 << sum_bits) - 1
    fields = [1 << need_bits * index for index in range(len(clues))]
    # For each group, a 1 in the field of each of its clues.
    units = [0] * len(sizes)
    for field, clue in zip(fields, clues, strict=True):
        for group in clue.groups:
            units[group] += field
    # The top bit of each field is a guard. A subtraction clears it if the field goes below zero.
    guards = sum(fields) << need_bits - 1
    needs = guards + sum(map(mul, fields, [clue.mine_count for clue in clues]))
    rooms = guards + sum(map(mul, units, sizes))  # for each clue, its cells that are still to come

    states = {needs: 1}
    for group, size in enumerate(sizes):
        rooms -= size * units[group]
        one_mine = (1 << placed_at) - units[group]
        before, states = states, {}
        for state, sums in before.items():
            deadline.check()
            in_this_group = (sums & first_sum) << sum_bits * (group + 1)
            for mines in range(size + 1):
                if state & guards != guards:
                    break  # some clue has too many mines
                if rooms - (state ^ guards) & guards == guards:  # each has room for what it needs
                    added = comb(size, mines) * (sums + mines * in_this_group)
                    states[state] = states.get(state, 0) + added
                state += one_mine
            if len(states) > _MOST_STATES:
                return None
    tally = {}
    for state, sums in states.items():
        solutions, *by_group = unpack(sums, sum_bits, len(sizes) + 1)
        tally[state >> placed_at] = Count(solutions, by_group)
    return tally
