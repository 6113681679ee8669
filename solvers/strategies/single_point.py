"""Single point: the two one-clue rules until neither applies, then a guess at random.

Every clue is looked at again whenever one of its neighbours becomes known. The mine total is
never used.
"""

from mines.solvers.strategies.classic import ClassicPlayer


class Player(ClassicPlayer):
    def deduce(self) -> None:
        self.notes.apply_one_clue_rule()

    def guess(self) -> int:
        return self.random.choice(sorted(self.notes.unknown))
