import signal
import subprocess
import sys
import time
from itertools import count
from math import comb, inf

import numpy as np
import pytest
from hypothesis import given, settings
from pysat.solvers import Solver
from support import known_positions, position
from support.exact import (
    EVERY_BACKEND,
    brute_force,
    components,
    count_by_brute_force,
    lattice,
    scattered,
    small_positions,
)

from mines.game import InputError, LimitError, NoLayoutError, Position, frontier
from mines.solvers import analyze, backends
from mines.solvers.backends import dfs, load_backend
from mines.solvers.backends.protocol import Clue, Component, Count
from mines.solvers.backends.sat import exactly
from mines.solvers.backends.tree import Tree
from mines.solvers.exact.reduce import reduce_constraints
from mines.solvers.integers import decimal_string
from mines.solvers.limits import Deadline


@pytest.mark.parametrize("name", EVERY_BACKEND)
def test_tallies_match_brute_force(name):
    @settings(max_examples=20 if name == "ganak" else 100)
    @given(components())
    def run(component):
        assert load_backend(name).count(component, Deadline(inf)) == count_by_brute_force(component)

    run()


@pytest.mark.parametrize("name", EVERY_BACKEND)
@pytest.mark.parametrize("reduce", [True, False])
def test_backends_agree_with_sweep(name, reduce):
    for seed in range(2 if name == "ganak" else 12):
        pos = scattered(5, 7, 0.3, seed)
        ours, theirs = analyze(pos), analyze(pos, name, reduce=reduce)
        assert theirs.layouts == ours.layouts
        np.testing.assert_array_equal(theirs.probabilities, ours.probabilities)


@pytest.mark.parametrize("name", EVERY_BACKEND[1:])
@pytest.mark.parametrize("positions", ["played", "small", "expert", "dense", "50x50"])
def test_reference_positions(name, positions):
    cases = [case for case in known_positions(positions) if case[1]["enumerable"]]
    if name == "ganak":  # it starts a process for each component, and so gets only a few
        cases = cases[: {"played": 6, "small": 26}.get(positions, 1)]
    for pos, record in cases:
        if record["layouts"] == "0":
            with pytest.raises(NoLayoutError):
                analyze(pos, name)
            continue
        analysis = analyze(pos, name)
        assert decimal_string(analysis.layouts) == record["layouts"]
        expected = np.array(record["probabilities"], float)
        np.testing.assert_allclose(analysis.probabilities, expected, rtol=0, atol=1e-9)


@given(small_positions())
def test_the_solution_matrix_has_each_solution_once(pos):
    constraints = frontier(pos)
    cells, placements = brute_force(pos)
    columns = sorted({cell for constraint in constraints for cell in constraint.cells})
    expected = {tuple(row) for row in placements[:, [cells.index(c) for c in columns]].tolist()}
    assert sorted(map(tuple, dfs.solutions(constraints).tolist())) == sorted(expected)


@pytest.mark.parametrize("name", EVERY_BACKEND)
@pytest.mark.parametrize(
    ("size", "mines"), [(12, 3), (17, 1), (17, 16), (24, 5), (100, 2), (100, 50)]
)
def test_a_large_clue_is_counted_exactly(name, size, mines):
    """Two clues of `size` cells, which share ten."""
    if name == "ganak" and (size, mines) > (17, 1):
        pytest.skip("Ganak is too slow for this one")
    rest = size - 10
    groups = tuple(tuple((g, col) for col in range(n)) for g, n in enumerate([rest, 10, rest]))
    component = Component(groups, (Clue((0, 1), mines), Clue((1, 2), mines)))
    expected = {}
    for shared in range(min(mines, 10) + 1):
        if ways := comb(10, shared) * comb(rest, own := mines - shared) ** 2:
            expected[2 * own + shared] = Count(ways, [ways * own, ways * shared, ways * own])
    assert load_backend(name).count(component, Deadline()) == expected
    by_tree = Tree(component, Deadline()).solutions
    assert by_tree == {k: found.solutions for k, found in expected.items()}


@pytest.mark.parametrize(("size", "mines"), [(10, 5), (11, 3), (12, 9), (24, 1), (24, 23)])
def test_a_large_clue_has_one_model_for_each_solution(size, mines):
    with Solver(bootstrap_with=exactly(range(1, size + 1), mines, count(size + 1))) as solver:
        found = [sum(literal > 0 for literal in model[:size]) for model in solver.enum_models()]
    assert found == [mines] * comb(size, mines)
    assert len(list(exactly(range(1, 25), 5, count(25)))) < 600


def test_without_reduction_nothing_is_settled_or_grouped():
    constraints = frontier(position("0???1/?????"))
    reduced, plain = reduce_constraints(constraints), reduce_constraints(constraints, False)
    assert len(reduced.settled) == 3 and [c.sizes() for c in reduced.components] == [(3,)]
    assert not plain.settled and [c.sizes() for c in plain.components] == [(1, 1, 1)] * 2


@pytest.mark.parametrize("name", ["sweep", "dfs", "cpsat", "pysat"])
def test_a_long_component(name):
    pos = position("?" + "1?" * 499, 250)
    assert analyze(pos, name).layouts == 2


@pytest.mark.parametrize("name", EVERY_BACKEND[1:])
@pytest.mark.parametrize("width", [25, 81])  # CP-SAT runs the larger in a thread
def test_a_time_out_names_the_backend_that_can_count(name, width):
    pos = Position(lattice(5, width).cells, 2 * width - 5)
    with pytest.raises(LimitError, match=rf"0.15 s: {name} was still.*backend sweep"):
        analyze(pos, name, timeout=0.15, reduce=False)  # or the time may go on proving
    assert not analyze(pos).safe


INTERRUPTED = """
import sys
from mines.game import Position
from mines.solvers import analyze
backend, rows = sys.argv[1:]
analyze(Position([[1, -1], [-1, -1]]), backend)
position = Position.parse(rows)
try:
    print("counting", flush=True)
    analyze(position, backend, density=0.2)
except KeyboardInterrupt:
    print("interrupted", flush=True)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("name", "height"), [*((n, 15) for n in backends.BACKENDS), ("cpsat", 3)])
def test_ctrl_c_stops_a_backend(name, height):
    if not backends.is_installed(name):
        pytest.skip("an extra")
    with subprocess.Popen(
        [sys.executable, "-c", INTERRUPTED, name, str(lattice(height, 45))],
        stdout=subprocess.PIPE,
        text=True,
        # A shell starts background jobs with the signal ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        try:
            assert child.stdout.readline() == "counting\n"
            time.sleep(0.3)
            child.send_signal(signal.SIGINT)
            # Far below the timeout, yet safe on a busy machine.
            assert child.communicate(timeout=10)[0] == "interrupted\n"
        finally:
            child.kill()


def test_ganak_prints_nothing_when_there_is_no_solution(capfd):
    pytest.importorskip("pyganak")
    with pytest.raises(NoLayoutError):
        analyze(position("21/??"), "ganak", reduce=False)
    assert capfd.readouterr() == ("", "")


def test_ganak_out_of_memory_is_a_limit(monkeypatch):
    pytest.importorskip("pyganak")
    monkeypatch.setattr("mines.solvers.backends.ganak.MEMORY_LIMIT", 10**6)
    with pytest.raises(LimitError, match="stopped without an answer"):
        analyze(position("1?/??"), "ganak")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(backends, "find_spec", lambda name: None)
    with pytest.raises(InputError, match="'ganak' extra"):
        analyze(Position([[-1]]), "ganak")
