import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from mines.game import Board, Game, InputError


def new_game(rows):
    return Game(Board([[char == "*" for char in row] for row in rows.split("/")]))


def shown(game):
    return "/".join(game.position.rows())


@given(st.integers(0, 10**6))
def test_the_flood_opens_a_region_of_zeros_and_its_rim(seed):
    is_mine = np.random.default_rng(seed).random((9, 12)) < 0.12
    is_mine[3:6, 3:6] = False
    game, block = Game(Board(is_mine)), np.ones((3, 3))
    regions = ndimage.label((game.board.clues() == 0) & ~is_mine, block)[0]
    expected = ndimage.binary_dilation(regions == regions[4, 4], block)
    assert sorted(game.open((4, 4))) == list(map(tuple, np.argwhere(expected)))
    assert (game.position.cells == np.where(expected, game.board.clues(), -1)).all()


def test_one_click_opens_the_largest_board():
    game = Game(Board.from_cells(1000, 1000, [(500, 500)]))
    assert len(game.open((0, 0))) == 999_999 and game.won


def test_a_win_needs_no_flags_and_ends_the_game():
    game = new_game(".*.")
    game.open((0, 0))
    before = game.position
    assert not game.won and game.open((0, 0)) == []
    game.open((0, 2))
    game.open((0, 1))
    assert game.won and not game.lost
    assert before.rows() == ["1??"] and before.mine_count == 1


def test_a_loss_ends_the_game():
    game = new_game(".*.")
    assert game.open((0, 1)) == [] and game.lost and game.exploded == (0, 1)
    game.open((0, 0))
    game.flag((0, 2))
    assert shown(game) == "???" and not game.won


def test_a_flag_toggles_and_stops_a_click_and_the_flood():
    game = new_game("....*")
    game.flag((0, 2))
    assert game.open((0, 2)) == []
    game.open((0, 0))
    game.flag((0, 0))
    assert shown(game) == "00F??"
    game.flag((0, 2))
    game.open((0, 2))
    assert game.won


def test_a_chord_needs_as_many_flags_as_its_clue():
    game = new_game("*../.../...")
    game.open((1, 1))
    assert game.chord((1, 1)) == game.chord((2, 2)) == []
    game.flag((0, 0))
    game.flag((0, 1))
    assert game.chord((1, 1)) == []
    game.flag((0, 1))
    assert len(game.chord((1, 1))) == 7 and game.won


def test_a_chord_on_a_wrong_flag_loses():
    game = new_game("*./..")
    game.open((1, 1))
    game.flag((0, 1))
    assert game.chord((1, 1)) == [(1, 0)]
    assert game.lost and game.exploded == (0, 0)


@pytest.mark.parametrize("cell", [(-1, 0), (0, 3), (0.5, 0), (0,), None])
@pytest.mark.parametrize("move", [Game.open, Game.flag, Game.chord])
def test_a_cell_off_the_board_is_refused(move, cell):
    with pytest.raises(InputError):
        move(new_game(".*."), cell)
