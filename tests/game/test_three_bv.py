import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import shared
from support.boards import read_board

from mines.game import Board, Game
from mines.game.grid import cells_where
from mines.game.three_bv import openings, three_bv


@given(st.integers(1, 12), st.integers(1, 12), st.floats(0, 0.5), st.integers(0, 999))
def test_three_bv_is_the_clicks_of_a_game_that_takes_zeros_first(width, height, density, seed):
    is_mine = np.random.default_rng(seed).random((height, width)) < density
    is_mine[-1, -1] = False
    board = Board(is_mine)
    game, clues = Game(board), board.clues()
    clicks = [c for c in sorted(cells_where(~board.is_mine), key=clues.item) if game.open(c)]
    assert three_bv(board) == len(clicks)
    assert sorted(openings(board)) == [cell for cell in clicks if clues[cell] == 0]


def test_the_largest_opening_comes_first():
    assert openings(Board.from_cells(9, 1, [(0, 2)])) == [(0, 4), (0, 0)]


@pytest.mark.parametrize(("name", "expected"), [("won_8x30", 47), ("won_expert", 167)])
def test_three_bv_of_real_games(name, expected):
    assert three_bv(read_board(shared(f"files/boards/{name}.mbf"))) == expected
