import pickle
from itertools import product

import numpy as np
import pytest
from support.exact import OTHER_GRIDS, touch

from mines.game import HIDDEN, Board, Game, InputError, Position
from mines.game.dealing import Dealer
from mines.game.grid import GRIDS, neighbours
from mines.game.levels import Level, Rule
from mines.game.three_bv import three_bv


def cells_of(board):
    return list(product(range(board.height), range(board.width)))


def flood(board, start):
    clues, opened = board.clues(), [start]
    for cell in opened:
        if clues[cell] == 0:
            opened += [c for c in cells_of(board) if touch(board, cell, c) and c not in opened]
    return set(opened)


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize(("width", "height"), [(3, 3), (3, 4), (7, 3), (6, 7)])
def test_neighbours_and_clues_follow_from_distances(grid, width, height):
    board = Dealer(Level(width, height, 4, grid), Rule.SAFE, (0, 0), 1).deal(0)
    for cell in cells_of(board):
        around = [other for other in cells_of(board) if touch(board, cell, other)]
        assert neighbours(cell, width, height, grid) == around
        assert board.clues()[cell] == sum(board.is_mine[other] for other in around)


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("number", range(8))
def test_the_opening_rule_the_flood_and_3bv(grid, number):
    board = Dealer(Level(7, 6, 5, grid), Rule.OPENING, None, 2).deal(number)
    assert board.clues()[board.first_click] == 0
    assert set(Game(board).open(board.first_click)) == flood(board, board.first_click)
    safe = [cell for cell in cells_of(board) if not board.is_mine[cell]]
    openings = {frozenset(flood(board, cell)) for cell in safe if board.clues()[cell] == 0}
    assert three_bv(board) == len(openings) + len(set(safe).difference(*openings))


def test_a_chord_opens_the_grids_neighbours():
    game = Game(Board.from_cells(3, 3, [(1, 2), (0, 2), (1, 0)], grid="knight"))
    game.open((0, 0))
    game.flag((1, 2))
    assert game.chord((0, 0)) == [(2, 1)]
    assert game.position == Position.parse("3x3x3 knight\n1??\n??F\n?1?")


def test_a_random_click_has_room_wherever_it_lands():
    with pytest.raises(InputError, match="leaves room for 6"):  # the middle touches nothing
        Dealer(Level(3, 3, 7, "knight"), Rule.OPENING, None, 0)


@pytest.mark.parametrize("grid", OTHER_GRIDS)
def test_the_grid_is_part_of_a_value(grid):
    cells, mines = np.full((3, 4), HIDDEN), np.eye(3, 4)
    pairs = (
        (Position(cells, 2, grid=grid), Position(cells, 2)),
        (Board(mines, grid=grid), Board(mines)),
    )
    for value, square in pairs:
        assert pickle.loads(pickle.dumps(value)) == value != square
        assert grid in repr(value)
        assert value._repr_svg_().count("<polygon") == (12 if grid == "hex" else 0)
    level = Level.parse("beginner", grid)
    assert Level.parse(level.name) == Level.parse(str(level).upper()) == level != Level(9, 9, 10)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Position([[HIDDEN]], grid="cube"), "choose from square, torus, hex, knight"),
        (lambda: Board(np.eye(2, 5), grid="torus"), "at least 3x3, but this one is 5x2"),
        (lambda: Level.parse("2x5x1", "torus"), "at least 3x3"),
        (lambda: Level.parse("beginner hex", "torus"), "on a hex grid, not on the torus"),
        (lambda: Position([[HIDDEN]], None, ["top"], "hex"), "a crop is for square grids only"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(InputError, match=message):
        make()
