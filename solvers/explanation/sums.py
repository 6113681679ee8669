"""How many mines a set of clues can hold. A set of numbers is kept as the bits of an integer."""

from collections.abc import Iterable

from mines.game import Constraint, NoLayoutError
from mines.game.grid import Cell
from mines.solvers.exact.count import possible_totals
from mines.solvers.exact.reduce import reduce_constraints
from mines.solvers.explanation.knowledge import components, without
from mines.solvers.limits import Deadline


class Sums:
    """Answers questions about the `mines_left` mines among `cell_count` unsettled cells."""

    def __init__(self, mines_left: int, cell_count: int, deadline: Deadline) -> None:
        self.mines_left = mines_left
        self.cell_count = cell_count
        self._deadline = deadline
        self._known: dict[frozenset[Constraint], int] = {}

    def forces(self, clues: Iterable[Constraint], cell: Cell, mine: bool) -> bool:
        """Whether `clues` and the total leave the cell no other value."""
        self._deadline.check()
        rest = [without(clue, {cell: not mine}) for clue in clues]
        if any(clue.mine_count and not clue.cells for clue in rest):
            return True
        sums = 1
        for component in components(rest):
            sums = add(sums, self.held_by(component))
        left = self.mines_left - (not mine)
        elsewhere = self.cell_count - 1 - len({cell for clue in rest for cell in clue.cells})
        return not any(left - elsewhere <= held <= left for held in members(sums))

    def held_by(self, component: tuple[Constraint, ...]) -> int:
        """The numbers of mines that overlapping clues can hold between them."""
        key = frozenset(component)
        if key not in self._known:
            self._known[key] = self._count(component)
        return self._known[key]

    def _count(self, component: tuple[Constraint, ...]) -> int:
        try:
            reduction = reduce_constraints(component, True, self._deadline)
            return possible_totals(reduction, 0, self._deadline)
        except NoLayoutError:
            return 0


def members(numbers: int) -> list[int]:
    return [number for number, bit in enumerate(reversed(bin(numbers))) if bit == "1"]


def add(first: int, second: int) -> int:
    """Every sum of a number from `first` and one from `second`."""
    sums = 0
    for number in members(second):
        sums |= first << number
    return sums
