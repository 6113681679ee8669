import gc
import subprocess
import sys
from fractions import Fraction
from math import comb, inf, nan

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import known_positions, position
from support.exact import lattice, scattered, small_positions, true_answer

from mines.game import FLAG, HIDDEN, InputError, LimitError, NoLayoutError, Position
from mines.solvers import analyze
from mines.solvers.exact import weights
from mines.solvers.exact.conflict import has_layout
from mines.solvers.exact.weights import weigh_by_total
from mines.solvers.integers import decimal_string
from mines.solvers.limits import Deadline


def assert_matches_brute_force(pos, trust_flags, reduce, density=None):
    layouts, expected = true_answer(pos, trust_flags, density)
    assert has_layout(pos, trust_flags) == (layouts > 0)
    if not layouts:
        with pytest.raises(NoLayoutError):
            analyze(pos, trust_flags=trust_flags, reduce=reduce, density=density)
        return
    analysis = analyze(pos, trust_flags=trust_flags, reduce=reduce, density=density)
    assert analysis.layouts == (None if pos.mine_count is None else layouts)
    assert analysis.safe == {cell for cell, chance in expected.items() if chance == 0}
    assert analysis.certain_mines == {cell for cell, chance in expected.items() if chance == 1}
    assert analysis.wrong_flags == {cell for cell in analysis.safe if pos.cells[cell] == FLAG}
    if pos.mine_count is not None or density:
        assert {cell: analysis.probability(cell) for cell in expected} == expected
        assert all(analysis.probabilities[cell] == float(p) for cell, p in expected.items())
        assert (np.isnan(analysis.probabilities) == (pos.cells >= 0)).all()


@settings(max_examples=300)
@given(small_positions(), st.booleans(), st.booleans())
def test_whole_boards_match_brute_force(pos, trust_flags, reduce):
    assert_matches_brute_force(pos, trust_flags, reduce)


@settings(max_examples=150)
@given(
    small_positions() | small_positions(cropped=True),
    st.booleans(),
    st.booleans(),
    st.sampled_from([None, Fraction(1, 5), Fraction(6, 7)]),
)
def test_crops_and_densities_match_brute_force(pos, trust_flags, reduce, density):
    assert_matches_brute_force(Position(pos.cells, None, pos.cropped), trust_flags, reduce, density)


@settings(max_examples=15)
@given(st.integers(0, 10**6))
def test_rotations_and_reflections_move_the_answer_and_it_sums_to_the_total(seed):
    pos = scattered(10, 14, 0.3, seed)
    analysis = analyze(pos)
    hidden = map(tuple, np.argwhere(pos.cells < 0))
    assert sum(map(analysis.probability, hidden)) == pos.mine_count
    for move in np.rot90, np.fliplr, np.flipud, np.transpose:
        moved = analyze(Position(move(pos.cells), pos.mine_count))
        assert moved.layouts == analysis.layouts
        np.testing.assert_array_equal(moved.probabilities, move(analysis.probabilities))


def test_the_total_weights_solutions():
    analysis = analyze(position("?1?1????", 2))
    assert not analysis.safe
    assert [analysis.probability((0, col)) * 4 for col in (0, 2, 4, 5, 6, 7)] == [1, 3, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("rows", "total", "safe", "mines"),
    [
        ("0?????/???121", 2, {(0, 1), (0, 2), (0, 4), (1, 0), (1, 1), (1, 2)}, {(0, 3), (0, 5)}),
        ("1???/????", 1, {(0, 2), (0, 3), (1, 2), (1, 3)}, set()),
        ("?1?1??", 1, {(0, 0), (0, 4), (0, 5)}, {(0, 2)}),
        ("?1?1??", 2, set(), set()),
        ("?1?1??", 3, {(0, 2)}, {(0, 0), (0, 4), (0, 5)}),
        ("?1?1??", None, set(), set()),
        ("?F?/121", 2, {(0, 1)}, {(0, 0), (0, 2)}),
    ],
)
def test_proven_cells(rows, total, safe, mines):
    analysis = analyze(position(rows, total))
    assert (analysis.safe, analysis.certain_mines) == (safe, mines)


def test_a_flag_proves_nothing_unless_trusted():
    pos = position("1F?/???", 1)
    assert analyze(pos).probability((1, 0)) == Fraction(1, 3)
    assert analyze(pos, trust_flags=True).probability((1, 0)) == 0
    assert analyze(position("?F?/121", 2)).wrong_flags == {(0, 1)}


def test_a_crop_has_unseen_neighbours():
    analysis = analyze(Position([[2, 1], [HIDDEN, HIDDEN]], cropped=["left"]), density=0.2)
    assert not analysis.safe and analysis.layouts is None
    assert analysis.probability((1, 0)) == Fraction(1, 2)


@pytest.mark.parametrize(("side", "total"), [(100, 2000), (1000, 500_000)])
def test_a_huge_count_is_exact(side, total):
    cells = np.full((side, side), HIDDEN)
    cells[0, 0] = 1
    analysis = analyze(Position(cells, total))
    assert analysis.probability((0, 1)) == Fraction(1, 3)
    assert analysis.probability((50, 50)) == Fraction(total - 1, side * side - 4)
    assert "0 safe" in repr(analysis)
    if side == 100:
        assert analysis.layouts == 3 * comb(9996, 1999)


def test_a_tiny_chance_is_not_safe():
    analysis = analyze(position("?1?1?"), density=Fraction(1, 10**400))
    assert not analysis.safe and not analysis.certain_mines
    assert 0 < analysis.probabilities[0, 0] < analysis.probabilities[0, 2] < 1


@pytest.mark.parametrize("name", ["played", "small", "expert", "dense", "50x50", "wide", "200x200"])
def test_reference_positions(name):
    for pos, record in known_positions(name):
        if record["layouts"] == "0":
            assert not has_layout(pos)
            continue
        analysis = analyze(pos)
        assert decimal_string(analysis.layouts) == record["layouts"]
        expected = np.array(record["probabilities"], float)
        np.testing.assert_allclose(analysis.probabilities, expected, rtol=0, atol=1e-9)


def test_a_probability_needs_a_total_or_a_density_and_an_unopened_cell():
    bare, whole = analyze(position("1?/??")), analyze(position("1?/??", 1))
    for ask, complaint in [
        (lambda: bare.probabilities, "total or a density"),
        (lambda: bare.probability((0, 1)), "total or a density"),
        (lambda: whole.probability((0, 0)), "is open"),
        (lambda: whole.probability((-1, 0)), "off the board"),
        (lambda: analyze(whole.position, density=0.2), "exclude each other"),
        (lambda: analyze("1?"), "expected a Position"),
        (lambda: analyze(position("??"), "z3"), "choose from sweep"),
    ]:
        with pytest.raises(InputError, match=complaint):
            ask()


@pytest.mark.parametrize("value", [0, -1, nan, "0.5", -inf])
@pytest.mark.parametrize("setting", ["timeout", "density"])
def test_bad_settings_are_refused(setting, value):
    with pytest.raises(InputError, match=setting):
        analyze(position("1?/??"), **{setting: value})


def test_a_float_density_is_the_decimal_that_was_written():
    assert analyze(position("??"), density=0.2).probability((0, 0)) == Fraction(1, 5)
    with pytest.raises(InputError):
        analyze(position("??"), density=1)


def test_a_wide_frontier_is_refused():
    with pytest.raises(LimitError, match=r"too wide.*2 GB"):
        analyze(lattice(41, 41), density=0.2)


def test_a_large_board_leaves_the_garbage_collector_as_it_was():
    before = gc.get_threshold()
    with pytest.raises(NoLayoutError):
        analyze(Position(np.pad([[8]], (0, 400), constant_values=HIDDEN)))
    assert gc.get_threshold() == before


def test_many_components_are_combined():
    analysis = analyze(position("?1?1?" * 150, 200))  # each part holds 1 mine or 2
    assert analysis.layouts == comb(150, 50)
    assert analysis.probability((0, 0)) == Fraction(1, 3)


def test_too_many_components_are_refused_before_the_work():
    with pytest.raises(LimitError, match="2 GB"):
        weigh_by_total([{1: 1, 2: 1}] * 10**5, 500_000, 300_000, Deadline(5))


@pytest.mark.parametrize(("free", "mines"), [(0, 260), (40, 290), (5000, 1200), (5000, 100)])
def test_fast_products_combine_as_plain_ones_do(monkeypatch, free, mines):
    rng = np.random.default_rng(1)
    parts = [dict(enumerate(rng.integers(1, 5, rng.integers(2, 6)).tolist())) for _ in range(200)]
    answers = []
    for products in 0, inf:
        monkeypatch.setattr(weights, "_MANY_PRODUCTS", products)
        answers.append(weigh_by_total([*parts, {0: 1, 2: 3}], free, mines, Deadline()))
    assert answers[0] == answers[1]


def test_a_tiny_timeout_is_a_limit_and_not_an_answer():
    with pytest.raises(LimitError, match="timeout"):
        analyze(lattice(9, 31), timeout=1e-6)


def test_a_contradiction_outranks_a_limit():
    rows = lattice(41, 41).rows()
    rows += ["?" * 41, "?" * 41, "1?" + "?" * 39, "?" * 41, "?" * 41, "14" + "?" * 39]
    with pytest.raises(NoLayoutError):
        analyze(position("/".join(rows)))


def test_the_default_backend_imports_no_heavy_library():
    code = (
        "import sys; from mines.game import Position; from mines.solvers import analyze;"
        "analyze(Position([[1, -1], [-1, -1]], 1));"
        "print({'llvmlite', 'ortools', 'pysat'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
