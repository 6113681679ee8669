import numpy as np
import pytest
from scipy import stats

from mines.solvers.simulation.statistics import paired_difference, win_rate


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (1, 1), (3, 10), (0, 77), (37_100, 100_000)])
def test_the_interval_is_wilsons(wins, games):
    rate = win_rate(wins, games)
    expected = stats.binomtest(wins, games).proportion_ci(method="wilson")
    assert (rate.low, rate.high) == pytest.approx(expected, abs=1e-12)
    assert 0 <= rate.low <= rate.value <= rate.high <= 1


@pytest.mark.parametrize(("first", "second"), [(0.3, 0.1), (0.05, 0.05), (0.04, 0.005)])
def test_the_paired_interval_holds_its_level(first, second):
    trials = np.random.default_rng(5).multinomial(400, [first, second, 1 - first - second], 5000)
    estimates = [paired_difference(int(a), int(b), 400) for a, b, _ in trials]
    assert 0.935 < np.mean([low <= first - second <= high for _, low, high in estimates]) < 0.97


@pytest.mark.parametrize("counts", [(0, 0, 1), (1, 0, 1), (0, 50, 50), (0, 0, 1000)])
def test_the_paired_interval_is_never_a_point(counts):
    value, low, high = paired_difference(*counts)
    assert -1 <= low <= value <= high <= 1
    assert low < high
