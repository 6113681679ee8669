import pytest

from mines.solvers.backends import ganak
from mines.solvers.limits import Deadline

pytest.importorskip("pyganak")


def test_a_count_of_over_4300_digits_survives_the_worker():
    request = {"variables": 15_001, "clauses": [[1]], "weighted": [], "probes": []}
    (count,) = ganak._ask_worker(request, Deadline(60))["counts"]
    assert int(count, 16) == 2**15_000
