"""The public functions, with arguments that a user may well have at hand."""

import numpy as np
import pytest
from support import position

from mines.game import Game, InputError, Position, frontier
from mines.solvers import analyze, choose, explain, generate, rate
from mines.solvers.generation import generate_boards


@pytest.mark.parametrize("whole", [np.int64, np.uint8])
def test_numpy_integers_do_as_plain_ones(whole):
    assert generate(seed=whole(7), number=whole(2)) == generate(seed=7, number=2)
    assert generate(no_guess=True, seed=whole(7), number=whole(2)) == generate(
        no_guess=True, seed=7, number=2
    )
    assert len(list(generate_boards("beginner", count=whole(2)))) == 2
    guess = position("????/????", 2)
    assert choose(guess, "single-point", seed=whole(7)) == choose(guess, "single-point", seed=7)


@pytest.mark.parametrize("function", [analyze, choose, explain, frontier, Game, rate])
def test_a_bare_array_is_bad_input(function):
    with pytest.raises(InputError, match="not ndarray; make one with"):
        function(np.zeros((2, 2), int))


@pytest.mark.parametrize("path", [None, b"1?", "a\0b"])
def test_only_a_path_can_be_read(path):
    with pytest.raises(InputError, match="path of a file"):
        Position.read(path)
