from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from mines.game import Board, Game
from mines.game.dealing import Dealer
from mines.game.levels import LEVELS, Level, Rule
from mines.solvers.simulation.batch import cells_opened
from mines.solvers.simulation.openings import Openings, mirrored, zero_chance
from mines.solvers.strategies.table import Strategy


def test_the_first_click_rule_changes_an_expert_corner():
    chances = {rule: round(float(zero_chance(LEVELS["expert"], rule, (0, 0))), 4) for rule in Rule}
    assert chances == {"safe": 0.4985, "hard": 0.3957, "opening": 1}


@pytest.mark.parametrize("rule", [Rule.SAFE, Rule.HARD])
@pytest.mark.parametrize("level", [Level(4, 3, 2), Level(5, 1, 2), Level(3, 3, 6)], ids=str)
def test_the_chance_of_a_zero_is_its_share_of_all_boards(level, rule):
    cells = list(np.ndindex(level.height, level.width))
    boards = [
        Board.from_cells(level.width, level.height, mines)
        for mines in combinations(cells, level.mine_count)
    ]
    for cell in cells:
        allowed = [board for board in boards if rule is Rule.HARD or not board.is_mine[cell]]
        zeros = sum(not (board.is_mine[cell] or board.clues()[cell]) for board in allowed)
        assert zero_chance(level, rule, cell) == Fraction(zeros, len(allowed))


@pytest.mark.parametrize("level", [Level(9, 7, 8), Level(1, 6, 1)], ids=str)
def test_cells_opened_agrees_with_the_game(level):
    boards = [Dealer(level, Rule.HARD, None, 6).deal(number) for number in range(200)]
    stack = np.array([board.is_mine for board in boards])
    clicks = np.array([board.first_click for board in boards])
    assert cells_opened(stack, clicks) == sum(len(Game(b).open(b.first_click)) for b in boards)


@pytest.mark.parametrize(("level", "count"), [("expert", 120), ("beginner", 15), ("1x4x1", 2)])
def test_each_cell_is_stood_for_once(level, count):
    study = Openings(Level.parse(level), Rule.SAFE, 0, Strategy("csp"), 1)
    cells = np.ndindex(study.level.height, study.level.width)
    assert len(study.cells) == count
    assert {mirrored(study.level, cell) for cell in cells} == set(study.cells)


@pytest.mark.parametrize(
    ("level", "games"), [("beginner", 1000), ("expert", 200), ("200x200x9", 1)]
)
def test_a_larger_level_gets_fewer_games_by_default(level, games):
    assert Openings(Level.parse(level), Rule.SAFE, 0, Strategy("safest"), None).games == games
