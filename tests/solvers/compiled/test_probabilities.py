from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import known_positions, position
from support.exact import lattice, scattered, small_positions, true_answer

from mines.game import HIDDEN, InputError, NoLayoutError, Position
from mines.solvers import analyze, probabilities
from mines.solvers.compiled.counting import kernel_probabilities
from mines.solvers.compiled.fallback import KernelLimitError


def assert_same(found, expected):
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-9)
    for certainty in (0, 1):
        np.testing.assert_array_equal(found == certainty, expected == certainty)


@pytest.mark.parametrize("name", ["played", "small", "expert", "dense", "50x50", "wide", "200x200"])
def test_the_reference_positions(name):
    for known, record in known_positions(name):
        if record["layouts"] == "0":
            with pytest.raises(NoLayoutError):
                kernel_probabilities(known)
        else:
            found = kernel_probabilities(known)
            expected = np.array(record["probabilities"], float)
            np.testing.assert_allclose(found, expected, rtol=0, atol=1e-9)


@settings(max_examples=300)
@given(small_positions(), st.booleans())
def test_brute_force(small, trust_flags):
    layouts, chances = true_answer(small, trust_flags)
    if not layouts:
        with pytest.raises(NoLayoutError):
            kernel_probabilities(small, trust_flags)
    else:
        found = kernel_probabilities(small, trust_flags)
        expected = np.full(small.cells.shape, np.nan)
        for cell, chance in chances.items():
            expected[cell] = chance
        assert_same(found, expected)


@given(st.integers(0, 10**6), st.floats(0.05, 0.7), st.sampled_from([0.05, 0.2, 0.5, 0.9]))
def test_the_exact_path_in_any_orientation(seed, opened, density):
    given = scattered(9, 14, opened, seed, density)
    expected = analyze(given).probabilities
    for turn in (np.asarray, np.transpose, np.flipud):
        found = kernel_probabilities(Position(turn(given.cells), given.mine_count))
        assert_same(found, turn(expected))
        assert np.nansum(found) == pytest.approx(given.mine_count)


@pytest.mark.parametrize("side", [100, 1000])
def test_a_huge_count_does_not_overflow(side):
    cells = np.full((side, side), HIDDEN)
    cells[0, 0] = 1
    total = side * side // 5
    found = kernel_probabilities(Position(cells, total))
    assert found[0, 1] == pytest.approx(1 / 3, abs=1e-12)
    assert found[-1, -1] == pytest.approx((total - 1) / (side * side - 4), abs=1e-12)


@pytest.mark.parametrize("spare", [0, 1, 2, 75, 149, 150])
def test_totals_at_the_very_ends_of_what_fits(spare):
    """150 components that hold one mine or two, so that most totals are all but impossible."""
    cells = np.full((2, 1000), HIDDEN)
    cells[0, 1:900:6] = cells[0, 3:900:6] = 1
    given = Position(cells, 150 + spare)
    assert_same(probabilities(given), analyze(given).probabilities)


def test_a_position_beyond_floating_point_is_counted_exactly():
    cells = np.full((8, 1000), HIDDEN)
    cells[1::4, 1:996:6] = cells[1::4, 3:996:6] = 2
    given = Position(cells, 2 * 332)  # the fewest that its 332 components can hold
    with pytest.raises(KernelLimitError, match="lopsided"):
        kernel_probabilities(given)
    assert_same(probabilities(given), analyze(given).probabilities)


def test_a_wide_frontier_is_reported_and_spoils_nothing():
    with pytest.raises(KernelLimitError, match="wide"):
        kernel_probabilities(Position(lattice(61, 61).cells, 1100))
    assert probabilities(position("?1?1????", 2))[0, 2] == pytest.approx(3 / 4)


def test_errors():
    with pytest.raises(NoLayoutError, match="would fit"):
        probabilities(position("?1?1??", 4))
    with pytest.raises(InputError, match="mine total"):
        probabilities(position("1?/??"))
    with pytest.raises(InputError, match="Position"):
        probabilities(np.zeros((2, 2), int))


def test_threads_do_not_share_a_workspace():
    positions = [scattered(16, 30, 0.5, seed) for seed in range(200)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(probabilities, positions))
    np.testing.assert_array_equal(together, [probabilities(one) for one in positions])


@pytest.mark.parametrize("trust_flags", [False, True])
def test_a_sequence_gives_what_each_position_gives_alone(trust_flags):
    positions = [position("F2??/????", 3), position("?1?1/????", 2), position("0???/????", 1)] * 200
    expected = [probabilities(one, trust_flags) for one in positions]
    np.testing.assert_array_equal(probabilities(positions, trust_flags), expected)
    np.testing.assert_array_equal(probabilities(iter(positions[:1]), trust_flags), expected[:1])
    assert probabilities([]).shape == (0, 0, 0)


def test_a_sequence_may_hold_positions_that_the_kernel_cannot_count():
    cells = np.full((8, 1000), HIDDEN)
    cells[1::4, 1:996:6] = cells[1::4, 3:996:6] = 2
    too_unlikely = [Position(cells, 1600), Position(cells, 664), Position(cells, 1500)]
    square = position("?1??/????/????", 3)
    for positions in too_unlikely, [square, Position(square.cells, 3, grid="hex")]:
        assert_same(probabilities(positions), np.array([probabilities(one) for one in positions]))


@pytest.mark.parametrize(
    ("second", "error", "complaint"),
    [
        (position("?1?1??", 4), NoLayoutError, "position 1: .*would fit"),
        (position("?1?1??"), InputError, "position 1: .*mine total"),
        (position("?1?/1??", 1), InputError, "one size, but there are 6x1 and 3x2"),
        ("?1?1??", InputError, "expected a Position, not str"),
    ],
)
def test_a_sequence_names_what_is_wrong(second, error, complaint):
    with pytest.raises(error, match=complaint):
        probabilities([position("?1?1??", 2), second])
