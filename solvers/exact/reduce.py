"""From constraints to components: settle what single clues settle, group the cells, and split."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from math import inf
from operator import attrgetter
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from mines.game import FLAG, Constraint, NoLayoutError, Position
from mines.game.grid import Cell, cell_name, cells_where, count_around
from mines.solvers.backends.protocol import Clue, Component
from mines.solvers.limits import Deadline

_Item = TypeVar("_Item")
_CHECK_EVERY = 64  # clues


class Reduction(NamedTuple):
    """Each cell of the constraints is either settled or in exactly one component."""

    settled: dict[Cell, bool]  # whether the cell is a mine
    components: list[Component]

    def free_cells(self, unopened: int) -> int:
        """How many of so many unopened cells are neither."""
        return unopened - len(self.settled) - sum([sum(c.sizes()) for c in self.components])


def evident_mines(position: Position, trust_flags: bool, reduce: bool = True) -> NDArray[np.bool_]:
    """The trusted flags, and the cells around each clue that has just enough unopened neighbours.

    Most clues of a real game are of that kind. Finding their mines on the whole grid at once is far
    quicker than writing them as constraints and then settling those.
    """
    cells, grid = position.cells, position.grid
    mines: NDArray[np.bool_] = cells == FLAG if trust_flags else np.zeros(cells.shape, np.bool_)
    if reduce and not position.cropped:  # the clues of a crop have neighbours that are not shown
        unopened = cells < 0
        needs_all = cells == count_around(unopened, grid)
        mines |= np.logical_and(unopened, count_around(needs_all, grid))
    return mines


def unopened_cells(position: Position) -> int:
    return int(np.count_nonzero(position.cells < 0))


def reduce_constraints(
    constraints: Sequence[Constraint],
    reduce: bool = True,
    deadline: Deadline | None = None,
    known_mines: NDArray[np.bool_] | None = None,
) -> Reduction:
    """Split `constraints` into components. Without `reduce`, settle nothing and group nothing.

    `known_mines`, which the constraints leave out, are among the settled cells in any case.
    Raises NoLayoutError if a clue cannot be met. That error names the place, not the cause.
    """
    deadline = deadline or Deadline(inf)
    touched: dict[Cell, list[int]] = defaultdict(list)  # for each cell, the clues that count it
    for index, (clue, cells, mine_count) in enumerate(constraints):
        if not index % _CHECK_EVERY:
            deadline.check()
        if not 0 <= mine_count <= len(cells):
            raise contradiction(clue)
        for cell in cells:
            touched[cell].append(index)
    needs = [constraint.mine_count for constraint in constraints]
    settled = {} if known_mines is None else dict.fromkeys(cells_where(known_mines), True)

    if reduce:
        settled |= _propagate(constraints, touched, needs, deadline)
        alike: dict[tuple[int, ...], list[Cell]] = defaultdict(list)
        for cell, clues in touched.items():
            if cell not in settled:
                alike[tuple(clues)].append(cell)
        groups = [_Group(tuple(cells), clues) for clues, cells in alike.items()]
    else:
        groups = [_Group((cell,), clues) for cell, clues in touched.items()]
    parts = split(groups, attrgetter("clues"), deadline)
    return Reduction(settled, [_component(part, needs, deadline) for part in parts])


def without_cells(component: Component, proven: Mapping[Cell, bool]) -> list[Component]:
    """What is left of a component, once all its proven cells are taken out."""
    constraints = []
    for groups, mine_count in component.clues:
        cells = [cell for group in groups for cell in component.groups[group]]
        mines = sum([proven.get(cell, False) for cell in cells])
        if rest := tuple([cell for cell in cells if cell not in proven]):
            constraints.append(Constraint(rest[0], rest, mine_count - mines))
    return reduce_constraints(constraints).components


def split(
    items: Sequence[_Item],
    links: Callable[[_Item], Iterable[Hashable]],
    deadline: Deadline | None = None,
) -> list[list[_Item]]:
    """`items` in sets that share no link, each in breadth-first order from its first item."""
    members: dict[Hashable, list[int]] = defaultdict(list)
    for index, item in enumerate(items):
        for link in links(item):
            members[link].append(index)
    reached = [False] * len(items)
    parts = []
    for start in range(len(items)):
        if reached[start]:
            continue
        reached[start] = True
        part, ring = [], [start]
        while ring:
            if deadline:
                deadline.check()
            inner, ring = sorted(ring), []
            for index in inner:
                part.append(items[index])
                for link in links(items[index]):
                    for other in members.pop(link, ()):
                        if not reached[other]:
                            reached[other] = True
                            ring.append(other)
        parts.append(part)
    return parts


def contradiction(place: Cell) -> NoLayoutError:
    """The error for clues that cannot all be met, somewhere near `place`."""
    return NoLayoutError(f"no layout: the clues around {cell_name(place)} conflict", (place,))


class _Group(NamedTuple):
    cells: tuple[Cell, ...]
    clues: Sequence[int]  # indices into the constraints


def _propagate(
    constraints: Sequence[Constraint],
    touched: dict[Cell, list[int]],
    needs: list[int],
    deadline: Deadline,
) -> dict[Cell, bool]:
    """Settle the cells of each clue that needs none or all of them. Takes mines off `needs`."""
    settled: dict[Cell, bool] = {}
    rooms = [len(constraint.cells) for constraint in constraints]  # the cells not yet settled
    ready = [index for index, room in enumerate(rooms) if needs[index] in (0, room)]
    while ready:
        index = ready.pop()
        if not index % _CHECK_EVERY:
            deadline.check()
        if not rooms[index]:
            continue
        is_mine = needs[index] > 0
        for cell in constraints[index].cells:
            if cell in settled:
                continue
            settled[cell] = is_mine
            for other in touched[cell]:
                need = needs[other] = needs[other] - is_mine
                room = rooms[other] = rooms[other] - 1
                if not 0 <= need <= room:
                    raise contradiction(constraints[other].clue)
                if room and (need == 0 or need == room):
                    ready.append(other)
    return settled


def _component(part: list[_Group], needs: list[int], deadline: Deadline) -> Component:
    deadline.check()
    members: dict[int, list[int]] = defaultdict(list)
    for index, group in enumerate(part):
        for clue in group.clues:
            members[clue].append(index)
    clues = dict.fromkeys([Clue(tuple(groups), needs[clue]) for clue, groups in members.items()])
    return Component(tuple([group.cells for group in part]), tuple(clues))
