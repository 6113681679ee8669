"""John Ramsdell's equation strategy, from Programmer's Minesweeper (1995).

Each clue is an equation on its unknown neighbours. Beside the one-clue rules, for two equations:

- Subset: if A lies within B, then B - A is an equation too. A and B both stay.
- Difference: if B has as many more mines than A as it has spots outside A, then those spots are
  mines, and the spots of A outside B are safe.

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
        """The spot whose worst equation is mildest; of equals, the next from a random start."""
        notes = self.notes
        spots = sorted(notes.unknown)
        density = self.mines_left_for_guess() / len(spots)
        risks = {
            spot: max(equation.mine_count / len(equation.spots) for equation in equations)
            for spot, equations in notes.equations_on.items()
        }
        start = self.random.randrange(len(spots))
        return min(spots[start:] + spots[:start], key=lambda spot: risks.get(spot, density))

    def _compare(self, equation: Equation) -> None:
        for other in self.notes.overlapping(equation):
            if other.spots == equation.spots:
                self.notes.subtract(equation, other)  # one of the two is enough
                return
            if self._apply_difference(equation, other) or self._apply_difference(other, equation):
                self.notes.to_compare[equation] = None  # it has yet to meet the rest
                return
            if equation.spots < other.spots:
                self._apply_subset(equation, other)
            elif other.spots < equation.spots:
                self._apply_subset(other, equation)

    def _apply_subset(self, a: Equation, b: Equation) -> None:
        rest = b.spots - a.spots
        if all(known.spots != rest for known in self.notes.equations_on[min(rest)]):
            self.notes.add(rest, b.mine_count - a.mine_count)

    def _apply_difference(self, a: Equation, b: Equation) -> bool:
        more_mines = b.mine_count - a.mine_count
        if more_mines <= 0 or more_mines != len(b.spots - a.spots):
            return False
        only_a, only_b = a.spots - b.spots, b.spots - a.spots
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
