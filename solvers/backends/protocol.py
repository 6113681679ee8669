"""What a backend is given, and what it gives back.

A *group* is a set of cells that touch exactly the same clues; its value is its number of mines.
A *component* is a set of groups that share no clue with the rest. A *solution* places mines on
a component's cells so that its clues are met; j mines in a group of n stand for C(n, j) of them.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import comb, prod
from operator import add, getitem
from typing import NamedTuple, Protocol, TypeAlias

from mines.game.grid import Cell, cell_name
from mines.solvers.limits import Deadline, check_memory

_LARGE_COMPONENT = 50  # groups


class Clue(NamedTuple):
    """The groups with these indices hold `mine_count` mines between them."""

    groups: tuple[int, ...]
    mine_count: int


Shape: TypeAlias = tuple[tuple[int, ...], tuple[Clue, ...]]


class Component(NamedTuple):
    """Groups and the clues that join them. No clue asks for more than its groups can hold."""

    groups: tuple[tuple[Cell, ...], ...]
    clues: tuple[Clue, ...]

    def sizes(self) -> tuple[int, ...]:
        """The number of cells in each group."""
        return tuple(map(len, self.groups))

    def shape(self) -> Shape:
        """All but the names of its cells. Components of one shape have the same solutions."""
        return self.sizes(), self.clues

    def clues_by_group(self) -> list[list[int]]:
        """For each group, the indices of the clues that it touches."""
        touched: list[list[int]] = [[] for _ in self.groups]
        for index, clue in enumerate(self.clues):
            for group in clue.groups:
                touched[group].append(index)
        return touched

    def is_large(self) -> bool:
        """Whether it is beyond what ordinary games have, and worth more preparation."""
        return len(self.groups) > _LARGE_COMPONENT

    def place(self) -> str:
        """Its name in a message."""
        return f"the {sum(self.sizes())} cells around {cell_name(self.groups[0][0])}"

    def check_size(self, size: float) -> None:
        """Raise if counting it would take `size` bytes, and those are too many."""
        if size > 10**6:  # spares small components the message
            check_memory(size, f"the frontier around {cell_name(self.groups[0][0])} is too wide")


class Count(NamedTuple):
    """A component's solutions with one mine count."""

    solutions: int
    mines: list[int]  # for each group, its mines summed over those solutions


Tally: TypeAlias = dict[int, Count]  # by mine count; only those that have a solution


class Work(NamedTuple):
    """What a search did."""

    decisions: int  # the values that it chose to try, as opposed to those that were forced
    conflicts: int  # the dead ends that it met


class Weighable(Protocol):
    """What combining needs of a tally. That of a large component is not written out."""

    work: Work | None  # None from a backend that does not search, or does not say

    @property
    def solutions(self) -> dict[int, int]:
        """Their number for each mine count that has any."""

    @property
    def memory(self) -> int:
        """Roughly the bytes that it takes."""

    def weighed(self, weights: Sequence[int], deadline: Deadline) -> tuple[int, list[int]]:
        """The weighted sums of the solutions and of each group's mines.

        There is a weight for each mine count, from the lowest that has a solution.
        """


class Table(dict[int, Count]):
    """A tally that is written out in full."""

    def __init__(self, tally: Tally, work: Work | None = None) -> None:
        super().__init__(tally)
        self.work = work
        self.solutions = {mine_count: count.solutions for mine_count, count in tally.items()}

    @property
    def memory(self) -> int:
        return sum(
            [len(mines) * (40 + number.bit_length() // 7) for number, mines in self.values()]
        )

    def weighed(self, weights: Sequence[int], deadline: Deadline) -> tuple[int, list[int]]:
        low = min(self)
        whole, sums = 0, [0] * len(self[low].mines)
        for mine_count, (solutions, mines) in self.items():
            deadline.check()
            weight = weights[mine_count - low]
            whole += weight * solutions
            sums = [sum_ + weight * amount for sum_, amount in zip(sums, mines, strict=True)]
        return whole, sums


class LoadedBackend(Protocol):
    """A backend that is ready to use, whether ours or a user's."""

    name: str

    def count(self, component: Component, deadline: Deadline) -> Table:
        """The whole tally, which is empty if there is no solution."""

    def count_to_weigh(self, component: Component, deadline: Deadline) -> Weighable:
        """The same, or any quicker form that will do for combining."""

    def confirm(self, component: Component, tally: Weighable, deadline: Deadline) -> float:
        """Raise if its tally would prove a cell wrongly. Returns the CPU time of the check."""


class TallyBuilder:
    """Adds up the assignments that an enumerating backend finds, without keeping them."""

    def __init__(self, component: Component) -> None:
        self._ways = list(map(_ways_to_fill, component.sizes()))
        self._nothing = Count(0, [0] * len(self._ways))
        self.tally: Tally = {}

    def add(self, values: Sequence[int]) -> None:
        """Take in one assignment: the number of mines in each group."""
        ways, mine_count = prod(map(getitem, self._ways, values)), sum(values)
        solutions, mines = self.tally.get(mine_count, self._nothing)
        added = values if ways == 1 else [ways * value for value in values]
        self.tally[mine_count] = Count(solutions + ways, list(map(add, mines, added)))


@lru_cache
def _ways_to_fill(size: int) -> tuple[int, ...]:
    """For each number of mines, the ways to place them in a group of so many cells."""
    return tuple(comb(size, mines) for mines in range(size + 1))


def tally_of(component: Component, assignments: Iterable[Sequence[int]]) -> Tally:
    """The tally of all of a component's assignments, each given once."""
    builder = TallyBuilder(component)
    for values in assignments:
        builder.add(values)
    return builder.tally
