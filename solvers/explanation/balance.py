"""The search for counting arguments.

A *balance* adds the equations of some clues and subtracts those of others, perhaps with the mine
total, so that every unproven cell cancels out. Take a 2 that touches A, B and C, and a 1 that
touches B, C and D. Their difference is A - D = 1, which holds only if A is a mine and D is safe.
In the same way every cell left with a plus is a mine, and every cell left with a minus is safe.

The search is told which cells are proven, so it can rule out most choices at once.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from mines.game import Constraint
from mines.game.grid import Cell

_NODE_BUDGET = 2000  # if the search gives up, a longer kind of proof is given instead


class Balance(NamedTuple):
    added: tuple[Constraint, ...]
    taken: tuple[Constraint, ...]

    @property
    def clues(self) -> tuple[Constraint, ...]:
        return tuple(sorted(self.added + self.taken))

    def weights(self, base: Mapping[Cell, int] | None = None) -> dict[Cell, int]:
        """How often each cell counts, on top of `base`. Those that cancel are left out."""
        weights = Counter(base)
        for clue in self.added:
            weights.update(clue.cells)
        for clue in self.taken:
            weights.subtract(clue.cells)
        return {cell: weight for cell, weight in sorted(weights.items()) if weight}


def find_balance(
    clues: Iterable[Constraint],
    proven: Mapping[Cell, bool],
    target: Cell | None,
    most_clues: int,
    total_sign: int = 0,
    signs: tuple[int, ...] = (1, -1),
) -> Balance | None:
    """A balance of as few of `clues` as the search finds, in which `target` does not cancel.

    `total_sign` is 1 to add the mine total, and -1 to take it away. `signs` limits what may be
    done with a clue in the same way.
    """
    search = _Search(clues, proven, target, most_clues, total_sign, signs)
    search.extend()
    if search.best is None:
        return None
    added = sorted(clue for clue, sign in search.best.items() if sign > 0)
    taken = sorted(clue for clue, sign in search.best.items() if sign < 0)
    return Balance(tuple(added), tuple(taken))


class _Search:
    """Branch and bound. A cell is *wrong* while its weight is not what a balance needs.

    Each branch adds or subtracts a clue, to put right the wrong cell with the fewest such choices.
    """

    def __init__(
        self,
        clues: Iterable[Constraint],
        proven: Mapping[Cell, bool],
        target: Cell | None,
        most_clues: int,
        total_sign: int,
        signs: tuple[int, ...],
    ) -> None:
        self.touching: dict[Cell, list[Constraint]] = defaultdict(list)
        for clue in clues:
            for cell in clue.cells:
                self.touching[cell].append(clue)
        self.proven, self.target, self.signs = proven, target, signs
        self.weights = dict.fromkeys(self.touching, total_sign)
        self.wrong = {cell for cell in self.touching if self.needed_sign(cell)}
        self.chosen: dict[Constraint, int] = {}
        self.tried: set[tuple[Constraint, int]] = set()  # choices that an earlier branch covered
        self.best: dict[Constraint, int] | None = None
        self.most_clues = min(most_clues, 200)  # keeps the recursion shallow
        self.nodes_left = _NODE_BUDGET

    def needed_sign(self, cell: Cell) -> int:
        """1 if the cell's weight must rise, -1 if it must fall, 0 if it will do."""
        weight = self.weights[cell]
        if cell not in self.proven:
            return (weight < 0) - (weight > 0)
        sign = 1 if self.proven[cell] else -1
        return sign if sign * weight < (cell == self.target) else 0

    def choices_for(self, cell: Cell) -> list[tuple[Constraint, int]]:
        sign = self.needed_sign(cell)
        return [
            (clue, sign)
            for clue in self.touching[cell]
            if sign in self.signs and clue not in self.chosen and (clue, sign) not in self.tried
        ]

    def shift(self, clue: Constraint, amount: int) -> None:
        for cell in clue.cells:
            self.weights[cell] += amount
            (self.wrong.add if self.needed_sign(cell) else self.wrong.discard)(cell)

    def extend(self) -> None:
        if not self.wrong:
            self.best, self.most_clues = dict(self.chosen), len(self.chosen) - 1
            return
        self.nodes_left -= 1
        if len(self.chosen) >= self.most_clues or self.nodes_left < 0:
            return
        choices = min(map(self.choices_for, sorted(self.wrong)), key=len)
        for clue, sign in choices:
            if len(self.chosen) < self.most_clues:
                self.chosen[clue] = sign
                self.shift(clue, sign)
                self.extend()
                self.shift(clue, -sign)
                del self.chosen[clue]
            self.tried.add((clue, sign))
        self.tried.difference_update(choices)
