import pickle

import numpy as np
import pytest

from mines.game import Board, InputError


def test_clues_count_the_neighbours():
    is_mine = np.random.default_rng(0).random((5, 7)) < 0.4
    board = Board(is_mine)
    assert (board.width, board.height, board.mine_count) == (7, 5, is_mine.sum())
    for (row, col), clue in np.ndenumerate(board.clues()):
        block = is_mine[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2]
        assert clue == block.sum() - is_mine[row, col]


def test_a_board_is_a_value_that_cannot_be_changed():
    board = Board.from_cells(3, 2, [(1, 2)], first_click=(0, 0))
    copy = pickle.loads(pickle.dumps(board))
    assert copy == board == Board([[0, 0, 0], [0, 0, 1]], (0, 0)) != Board(board.is_mine)
    assert hash(copy) == hash(board)
    with pytest.raises(ValueError):
        copy.is_mine.setflags(write=True)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Board([[2]]),
        lambda: Board([0, 1]),
        lambda: Board([[1, 1]]),  # a game on it would be won before any click
        lambda: Board([[0], [0, 1]]),
        lambda: Board([[0]], (1, 0)),
        lambda: Board.from_cells(2, 2, [(-1, 0)]),
        lambda: Board.from_cells(0, 2, []),
    ],
)
def test_bad_input(make):
    with pytest.raises(InputError):
        make()
