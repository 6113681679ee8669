import numpy as np
import pytest
from support.games import guess_positions

from mines.solvers import advise
from mines.solvers.compiled.calls import call, workspace
from mines.solvers.compiled.planning import EFFORTS, LAYERS, NETWORK_FILE, set_up, shipped
from mines.solvers.kernel.best.features import INPUTS, Features
from mines.solvers.kernel.best.network import Network, run_network


def inputs():
    """Those of real positions, and random ones with every number of zeros."""
    rows = []
    for seen in guess_positions("expert", 10):
        advise(seen, "low")
        rows.append(workspace(Features).rows[0].copy())
    random = np.random.default_rng(0)
    for zeros in range(INPUTS + 1):
        rows.append(random.permutation(rows[0]) * (random.permutation(INPUTS) >= zeros))
    return rows


def test_each_output_of_each_layer_is_what_numpy_computes():
    rows, outputs = inputs(), set()
    w1, b1, w2, b2, w3, b3 = (shipped(NETWORK_FILE)[name].astype(float) for name in LAYERS)
    set_up(EFFORTS["normal"])
    for row in rows:
        first = np.maximum(row @ w1 + b1, 0)
        second = np.maximum(first @ w2 + b2, 0)
        output, network = call(run_network, row), workspace(Network)
        rounding = 1e-5 * max(1, float(np.abs(row).max()))
        assert network.layer_1 == pytest.approx(first, rel=1e-4, abs=rounding)
        assert network.layer_2 == pytest.approx(second, rel=1e-4, abs=rounding)
        assert output == pytest.approx(np.clip(second @ w3 + b3[0], -20, 2), rel=1e-4, abs=rounding)
        outputs.add(output)
    assert len(outputs) > 30
