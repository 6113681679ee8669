from math import inf

import pytest

from mines.game import InputError, frontier
from mines.game.levels import Level
from mines.solvers.checking.sampling import played_positions
from mines.solvers.checking.timing import Times
from mines.solvers.exact.reduce import reduce_constraints


def test_percentiles_count_a_time_out_as_the_slowest():
    times = Times((inf, *range(19, 0, -1)))
    assert [times.percentile(percent) for percent in (50, 95, 100)] == [10, 19, inf]
    assert times.limits == 1


def test_played_positions_are_seeded_and_beyond_single_clues():
    level = Level.parse("intermediate")
    positions = played_positions(level, 8, seed=1)
    assert len(set(positions)) > 4
    assert positions == played_positions(level, 8, seed=1) != played_positions(level, 8, seed=2)
    assert all(all(reduce_constraints(frontier(p)).settled.values()) for p in positions)


def test_a_level_that_never_sticks_is_refused():
    with pytest.raises(InputError, match="more mines"):
        played_positions(Level(3, 3, 0), 1, seed=0)
