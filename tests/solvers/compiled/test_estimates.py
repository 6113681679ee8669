import numpy as np
import pytest

from mines.game import HIDDEN, Position
from mines.game.levels import LEVELS, Level
from mines.solvers.compiled.estimates import is_checked

# `benchmarks/calibration.py` finds the estimates 7 points or more off on these.
OFF = ["5x5x5", "30x2x3", "30x8x48", "30x10x66", "8x8x19", "100x4x20", "40x40x256", "100x100x2000"]


@pytest.mark.parametrize("name", [*LEVELS, "8x8x10", "16x30x120", "30x20x130", *OFF])
def test_only_boards_that_were_checked_get_estimates(name):
    level = Level.parse(name)
    blank = Position(np.full((level.height, level.width), HIDDEN), level.mine_count)
    assert is_checked(blank) == (name not in OFF)
