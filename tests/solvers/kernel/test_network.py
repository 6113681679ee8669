import numpy as np
import pytest
from support.games import guess_positions

from mines.game import Position
from mines.solvers import advise
from mines.solvers.compiled.calls import call, workspace
from mines.solvers.compiled.counting import kernel_probabilities
from mines.solvers.compiled.planning import EFFORTS, LAYERS, NETWORK_FILE, TABLE, set_up, shipped
from mines.solvers.kernel.best.features import INPUTS, PATTERN_SUMS, Features
from mines.solvers.kernel.best.network import Network, run_network
from mines.solvers.kernel.best.patterns import OUTLINE, Patterns, shape_around
from mines.solvers.kernel.counting.field import Field, cell_at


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


def test_a_region_is_shown_the_sum_of_its_patterns_rows():
    table = shipped(NETWORK_FILE)[TABLE].astype(float)
    for seen in guess_positions("expert", 3):
        advise(seen, "low")
        patterns = workspace(Patterns)
        slots, regions = patterns.seen[: patterns.seen_count].T
        assert table[slots].any(axis=1).mean() > 0.8  # the table was fitted to this hash
        for region in set(regions):
            shown = workspace(Features).rows[region, PATTERN_SUMS:]
            assert shown == pytest.approx(table[slots[regions == region]].sum(axis=0), abs=1e-4)


def shapes(cells, mine_count):
    kernel_probabilities(Position(np.ascontiguousarray(cells), mine_count))
    field = workspace(Field)
    with np.errstate(over="ignore"):
        found = [shape_around(field, cell_at(field, *cell)) for cell in np.ndindex(cells.shape)]
    return np.reshape(found, cells.shape)


def test_a_pattern_is_the_same_when_turned_or_mirrored():
    seen = next(p for p in guess_positions("expert", 30) if 30 < np.sum(p.cells >= 0) < 330)
    upright = shapes(seen.cells, seen.mine_count)
    assert len(np.unique(upright)) > len(np.unique(upright & OUTLINE)) > 20
    for turn in np.transpose, np.flipud:
        assert np.array_equal(shapes(turn(seen.cells), seen.mine_count), turn(upright))
