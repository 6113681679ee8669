"""John Ramsdell's equation strategy, from Programmer's Minesweeper (1995).

Each clue is an equation on its unknown neighbours. Beside the one-clue rules, for two equations:

- Subset: if A lies within B, then B - A is an equation too. A and B both stay.
- Difference: if B has as many more mines than A as it has indices outside A, then those indices are
  mines, and the indices of A outside B are safe.

Near the end, the mine total becomes one more equation.
"""

from mines.solvers.strategies.classic import ClassicPlayer
from mines.solvers.strategies.notes import Equation

ENDGAME_SPOTS = 8


class Player(ClassicPlayer):
    _has_total = False

    def deduce(self) -> None:
        notes = self.notes
        while True:
            notes.apply_one_clue_rule()
            if notes.safe:
                return
            if notes.to_compare:
                self._compare(notes.to_compare.popitem()[0])
            elif not self._add_total():
                return

    def guess(self) -> int:
        """The cell whose worst equation is mildest; of equals, the next from a random start."""
        notes = self.notes
        indices = sorted(notes.unknown)
        density = self.mines_left_for_guess() / len(indices)
        risks = {
            index: max(equation.mine_count / len(equation.indices) for equation in equations)
            for index, equations in notes.equations_on.items()
        }
        start = self.random.randrange(len(indices))
        return min(indices[start:] + indices[:start], key=lambda index: risks.get(index, density))

    def _compare(self, equation: Equation) -> None:
        for other in self.notes.overlapping(equation):
            if other.indices == equation.indices:
                self.notes.subtract(equation, other)  # one of the two is enough
                return
            if self._apply_difference(equation, other) or self._apply_difference(other, equation):
                self.notes.to_compare[equation] = None  # it has yet to meet the rest
                return
            if equation.indices < other.indices:
                self._apply_subset(equation, other)
            elif other.indices < equation.indices:
                self._apply_subset(other, equation)

    def _apply_subset(self, a: Equation, b: Equation) -> None:
        rest = b.indices - a.indices
        if all(known.indices != rest for known in self.notes.equations_on[min(rest)]):
            self.notes.add(rest, b.mine_count - a.mine_count)

    def _apply_difference(self, a: Equation, b: Equation) -> bool:
        more_mines = b.mine_count - a.mine_count
        if more_mines <= 0 or more_mines != len(b.indices - a.indices):
            return False
        only_a, only_b = a.indices - b.indices, b.indices - a.indices
        self.notes.mark_mines(only_b)
        self.notes.mark_safe(only_a)
        return True

    def _add_total(self) -> bool:
        notes = self.notes
        if self._has_total or notes.mines_left is None or len(notes.unknown) > ENDGAME_SPOTS:
            return False
        notes.add(set(notes.unknown), notes.mines_left)
        self._has_total = True
        return True
