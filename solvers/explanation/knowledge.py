"""What a player knows part-way through the reasoning.

A cell is *settled* once a step has proven it. A *clue* here is a `Constraint` less its settled
cells: it *needs* `mine_count` more mines among `cells`.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from mines.game import FLAG, HIDDEN, Constraint, Position, frontier
from mines.game.grid import Cell, cells_where, neighbours
from mines.solvers.exact.reduce import split


class Knowledge:
    """A position, and the cells settled so far."""

    def __init__(
        self, position: Position, trust_flags: bool, clues: Iterable[Constraint] | None = None
    ) -> None:
        self.position = position
        clues = frontier(position, trust_flags) if clues is None else clues
        self.clues = {clue.clue: clue for clue in clues if clue.cells}
        self.touching = clues_by_cell(self.clues.values())
        self.trusted = cells_where(position.cells == FLAG) if trust_flags else []
        self.settled: dict[Cell, bool] = dict.fromkeys(self.trusted, True)

    def settle(self, proven: Mapping[Cell, bool]) -> list[Cell]:
        """Take proven cells off their clues. Returns the changed clues that still have cells."""
        self.settled.update(proven)
        changed = sorted({place for cell in proven for place in self.touching.get(cell, ())})
        for place in changed:
            self.clues[place] = without(self.clues[place], proven)
            if not self.clues[place].cells:
                del self.clues[place]
        return [place for place in changed if place in self.clues]

    def shown(self, clue: Constraint) -> int:
        """The number on the open cell."""
        return int(self.position.cells[clue.clue])

    def on_board(self, cell: Cell) -> bool:
        """False beyond the edge of a crop. Such cells take part in proofs, but are not settled."""
        return 0 <= cell[0] < self.position.height and 0 <= cell[1] < self.position.width

    def settled_around(self, clues: Iterable[Constraint]) -> tuple[Cell, ...]:
        shape = self.position.width, self.position.height, self.position.grid
        around = {cell for clue in clues for cell in neighbours(clue.clue, *shape)}
        return tuple(sorted(cell for cell in around if cell in self.settled))

    def unsettled(self) -> list[Cell]:
        unopened = np.isin(self.position.cells, (HIDDEN, FLAG))
        return [cell for cell in cells_where(unopened) if cell not in self.settled]


def without(clue: Constraint, values: Mapping[Cell, bool]) -> Constraint:
    """What `clue` says of its other cells, once some are known to be mines or safe."""
    return Constraint(
        clue.clue,
        tuple([cell for cell in clue.cells if cell not in values]),
        clue.mine_count - sum([values.get(cell, False) for cell in clue.cells]),
    )


def clues_by_cell(clues: Iterable[Constraint]) -> dict[Cell, list[Cell]]:
    """For each cell, where the clues that touch it stand."""
    touching = defaultdict(list)
    for clue in clues:
        for cell in clue.cells:
            touching[cell].append(clue.clue)
    return dict(touching)


def rings(
    start: Iterable[Cell], clues: Mapping[Cell, Constraint], touching: Mapping[Cell, list[Cell]]
) -> Iterable[list[Constraint]]:
    """The clues that touch the cells `start`, then those that overlap them, and so on outward."""
    seen: set[Cell] = set()
    cells = start
    while places := sorted({place for cell in cells for place in touching[cell]} - seen):
        seen.update(places)
        ring = [clues[place] for place in places]
        yield ring
        cells = [cell for clue in ring for cell in clue.cells]


def components(clues: Iterable[Constraint]) -> list[tuple[Constraint, ...]]:
    """The clues in sets that share no cell, each in the order of its rings."""
    return list(map(tuple, split([c for c in clues if c.cells], lambda clue: clue.cells)))
