"""Backtracking in plain Python, which visits every assignment.

It gives a group a value and *propagates*: a clue that then needs none or all of its remaining cells
settles them. At a solution or a conflict, it takes back the latest decision and tries another.

Without propagation it only checks the clues of the group just set, as the textbook method does.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from random import Random

import numpy as np
from numpy.typing import NDArray

from mines.game import Constraint
from mines.solvers.backends.protocol import Clue, Component, Table, Work, tally_of
from mines.solvers.limits import DEFAULT_TIMEOUT, Deadline, check_memory

OPTIONS = {"order": ("degree", "row", "random"), "propagation": ("full", "none")}

_UNSET = -1


def count(
    component: Component, deadline: Deadline, order: str = "degree", propagation: str = "full"
) -> Table:
    search = Search(component, propagates=propagation == "full")
    tally = tally_of(component, assignments(search, deadline, order))
    return Table(tally, Work(search.decisions, search.conflicts))


def solutions(
    constraints: Sequence[Constraint], timeout: float = DEFAULT_TIMEOUT
) -> NDArray[np.bool_]:
    """The solution matrix: a row for each solution, a column for each cell in row order.

    >>> solutions([Constraint((0, 1), ((0, 0), (0, 2)), 1)]).astype(int).tolist()
    [[0, 1], [1, 0]]
    """
    model = unreduced_component(constraints)
    matrix, rows = bytearray(), 0
    for values in assignments(Search(model), Deadline(timeout)):
        matrix.extend(values)
        rows += 1
        check_memory(2 * len(matrix), "there are too many solutions")  # growing may copy it
    return np.frombuffer(matrix, np.bool_).reshape(rows, len(model.groups))


def unreduced_component(constraints: Sequence[Constraint]) -> Component:
    """All of `constraints` as one, with a group for each cell, in row order."""
    cells = sorted({cell for constraint in constraints for cell in constraint.cells})
    column = {cell: index for index, cell in enumerate(cells)}
    return Component(
        tuple((cell,) for cell in cells),
        tuple(Clue(tuple(column[cell] for cell in c.cells), c.mine_count) for c in constraints),
    )


class Search:
    """A partial assignment that can be extended and taken back."""

    def __init__(self, component: Component, propagates: bool = True) -> None:
        self.groups, self.clues = component
        self.propagates = propagates
        self.decisions = self.conflicts = 0
        self.sizes = component.sizes()
        self.touched = component.clues_by_group()
        self.values = [_UNSET] * len(self.sizes)  # for each group, its mines
        self.trail: list[int] = []  # the groups that have a value, oldest first
        # For each clue: the mines still to place, and the cells still without a value.
        self.needs = [clue.mine_count for clue in self.clues]
        self.rooms = [sum(self.sizes[group] for group in clue.groups) for clue in self.clues]

    def place(self, group: int, mines: int) -> None:
        self.values[group] = mines
        self.trail.append(group)
        for clue in self.touched[group]:
            self.needs[clue] -= mines
            self.rooms[clue] -= self.sizes[group]

    def undo(self, length: int) -> None:
        """Take back all but the first `length` values."""
        while len(self.trail) > length:
            group = self.trail.pop()
            for clue in self.touched[group]:
                self.needs[clue] += self.values[group]
                self.rooms[clue] += self.sizes[group]
            self.values[group] = _UNSET

    def settle(self, clues: Sequence[int]) -> bool:
        """Place what these clues force, and what follows. Returns whether all can still be met."""
        pending = list(clues)
        while pending:
            clue = pending.pop()
            need, room = self.needs[clue], self.rooms[clue]
            if not 0 <= need <= room:
                self.conflicts += 1
                return False
            if self.propagates and room and need in (0, room):
                for group in self.clues[clue].groups:
                    if self.values[group] == _UNSET:
                        self.place(group, self.sizes[group] if need else 0)
                        pending += self.touched[group]
        return True


def assignments(
    search: Search, deadline: Deadline, ordering: str = "degree"
) -> Iterator[list[int]]:
    """Each assignment that meets every clue, in one list that is used again for the next."""
    if not search.settle(range(len(search.clues))):
        return
    order = _branching_order(search, ordering, deadline)
    # The branches not yet tried: (index in the order, mines, length of the trail before it).
    branches: list[tuple[int, int, int]] = []

    def branch_from(start: int) -> bool:
        """Add the branches of the next group without a value. Returns whether there is one."""
        for index in range(start, len(order)):
            if search.values[order[index]] == _UNSET:
                for mines in range(search.sizes[order[index]], -1, -1):
                    branches.append((index, mines, len(search.trail)))
                return True
        return False

    if not branch_from(0):
        yield search.values
    while branches:
        deadline.check()
        index, mines, length = branches.pop()
        search.undo(length)
        search.decisions += 1
        search.place(order[index], mines)
        if search.settle(search.touched[order[index]]) and not branch_from(index + 1):
            yield search.values


def _branching_order(search: Search, ordering: str, deadline: Deadline) -> list[int]:
    groups = range(len(search.groups))
    if ordering == "row":
        return sorted(groups, key=lambda group: min(search.groups[group]))
    if ordering == "random":
        return Random(0).sample(groups, len(groups))  # seeded, so that the work is repeatable
    return _by_degree(search, deadline)


def _by_degree(search: Search, deadline: Deadline) -> list[int]:
    """The group in the most clues first, but beside earlier ones, so that conflicts show early."""
    touched = search.touched
    order: list[int] = []
    reached: set[int] = set()
    for start in sorted(range(len(touched)), key=lambda group: -len(touched[group])):
        queue = [] if start in reached else [(0, start)]
        reached.add(start)
        while queue:
            deadline.check()
            order.append(group := heappop(queue)[1])
            for clue in touched[group]:
                for other in search.clues[clue].groups:
                    if other not in reached:
                        reached.add(other)
                        heappush(queue, (-len(touched[other]), other))
    return order
