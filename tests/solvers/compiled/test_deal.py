import pytest

from mines.game import Board
from mines.game.dealing import Dealer
from mines.game.levels import Level, Rule
from mines.solvers.compiled.playing import deal_boards


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize("first_click", [(0, 0), (2, 1), None])
@pytest.mark.parametrize(
    ("level", "seed"), [("expert", 0), ("4x4x7", 2**63 - 1), ("400x200x50", 5)]
)
def test_the_compiled_dealer_deals_the_same_boards(level, rule, first_click, seed):
    dealer = Dealer(Level.parse(level), rule, first_click, seed)
    start = 10**12
    boards, clicks = deal_boards(dealer, start, start + 5)
    dealt = [Board(board, tuple(click)) for board, click in zip(boards, clicks, strict=True)]
    assert dealt == [dealer.deal(game) for game in range(start, start + 5)]
