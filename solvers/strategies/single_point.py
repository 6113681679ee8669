"""Single point: the two one-clue rules until neither applies, then a guess at random.

Every clue is looked at again whenever one of its neighbours becomes known. The mine total is
never used.
"""

from mines.solvers.strategies.classic import ClassicPlayer
from mines.solvers.strategies.notes import Notes


class Player(ClassicPlayer):
    def deduce(self) -> None:
        apply_single_rules(self.notes)

    def guess(self) -> int:
        return self.random.choice(sorted(self.notes.unknown))


def apply_single_rules(notes: Notes) -> None:
    """Where no mine is missing, the spots are safe; where all are needed, they are mines."""
    while notes.to_check:
        equation = notes.to_check.pop()
        if not equation.spots:
            continue
        if equation.mine_count == 0:
            notes.mark_safe(equation.spots)
        elif equation.mine_count == len(equation.spots):
            notes.mark_mines(equation.spots)
