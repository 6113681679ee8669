from itertools import islice
from math import inf
from statistics import median
from types import SimpleNamespace

import pytest

from mines.game import InputError, frontier
from mines.game.levels import Level
from mines.solvers import analyze
from mines.solvers.checking.comparison import Sample
from mines.solvers.checking.sampling import FAMILIES, played_positions, scattered_positions
from mines.solvers.exact.reduce import reduce_constraints


def first(count, make, level, seed):
    return list(islice(make(Level.parse(str(level)), seed), count))


def test_percentiles_count_a_time_out_as_the_slowest():
    sample = Sample(SimpleNamespace(status="answered", seconds=n) for n in range(19, 0, -1))
    sample.append(SimpleNamespace(status="limit", seconds=0.5))
    assert [sample.seconds(percent) for percent in (50, 95, 100)] == [10, 19, inf]
    assert sample.timeouts == 1


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_is_seeded_and_gets_harder(family):
    steps = [first(20, scattered_positions, level, seed=1) for level in FAMILIES[family]]
    assert steps[2] == first(20, scattered_positions, FAMILIES[family][2], seed=1)
    assert steps[2] != first(20, scattered_positions, FAMILIES[family][2], seed=2)
    layouts = [median(analyze(position).layouts for position in step[:5]) for step in steps]
    assert layouts[0] < layouts[2] < layouts[5]
    left = [median(map(cells_after_single_clues, step)) for step in steps]
    assert left == sorted(set(left))


def cells_after_single_clues(position):
    return sum(sum(part.sizes()) for part in reduce_constraints(frontier(position)).components)


def test_played_positions_are_seeded_and_beyond_single_clues():
    level = Level.parse("intermediate")
    positions = first(8, played_positions, level, seed=1)
    assert len(set(positions)) > 4
    assert (
        positions
        == first(8, played_positions, level, seed=1)
        != first(8, played_positions, level, seed=2)
    )
    assert all(all(reduce_constraints(frontier(p)).settled.values()) for p in positions)


def test_a_level_that_never_sticks_is_refused():
    with pytest.raises(InputError, match="more mines"):
        first(1, played_positions, Level(3, 3, 0), seed=0)
