"""What runs in Python for other grids equals its compiled twin on the square one."""

from random import Random

from support.logic import hard_steps

from mines.game import Game
from mines.game.dealing import Dealer
from mines.game.levels import Level, Rule
from mines.solvers import choose
from mines.solvers.explanation import Kind
from mines.solvers.generation import plain, rate
from mines.solvers.strategies import safest
from mines.solvers.strategies.player import CountSettings


def test_safest_makes_the_same_moves():
    dealer = Dealer(Level(8, 7, 12), Rule.SAFE, (0, 0), 4)
    for game in map(Game, map(dealer.deal, range(30))):
        while not (game.won or game.lost):
            cells = safest.Player(game.position, Random(0), CountSettings()).choose()
            assert cells == choose(game.position, "safest")
            for cell in cells:
                game.open(cell)


def test_logic_gets_as_far_by_the_same_proofs():
    dealer, found = Dealer(Level(12, 9, 24), Rule.OPENING, (3, 3), 4), []
    for board in map(dealer.deal, range(150)):
        rating = plain.rated(board, (3, 3))
        twin = rate(board)
        assert rating == twin
        assert hard_steps(rating) == hard_steps(twin)
        found.append(rating.hardest_kind)
    assert set(Kind) - set(found) == {Kind.FLAG}
