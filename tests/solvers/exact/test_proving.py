from math import inf

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import position
from support.exact import lattice, scattered, small_positions, true_answer, uncountable

from mines.game import HIDDEN, InputError, LimitError, NoLayoutError, Position
from mines.solvers import analyze, choose, explain, hint, prove
from mines.solvers.backends import PROVERS, pysat
from mines.solvers.backends.protocol import Component
from mines.solvers.exact import backbone, proving
from mines.solvers.exact.attempt import attempt
from mines.solvers.exact.conflict import has_layout
from mines.solvers.limits import Deadline, OutOfTimeError


def refuse(*arguments, **settings):
    raise LimitError("too wide")


@pytest.mark.parametrize("backend", PROVERS)
@pytest.mark.parametrize("variant", ["plain", "small windows", "no count", "cropped"])
def test_proven_cells_match_brute_force(backend, variant, monkeypatch):
    if variant == "small windows":
        monkeypatch.setattr(backbone, "_WINDOW", 1)
    if variant == "no count":
        monkeypatch.setattr(proving, "analyze", refuse)

    @settings(max_examples=150 if backend == "pysat" else 40)
    @given(small_positions(variant == "cropped"), st.booleans(), st.integers(0, 3))
    def run(pos, trust_flags, has_total):
        pos = pos if has_total else Position(pos.cells, None, pos.cropped)
        layouts, chances = true_answer(pos, trust_flags)
        assert has_layout(pos, trust_flags) == (layouts > 0)
        if not layouts:
            with pytest.raises(NoLayoutError):
                prove(pos, backend, trust_flags=trust_flags)
            return
        proven = prove(pos, backend, trust_flags=trust_flags)
        assert proven.complete
        assert proven.safe == {cell for cell in chances if chances[cell] == 0}
        assert proven.certain_mines == {cell for cell in chances if chances[cell] == 1}

    run()


@pytest.mark.parametrize("backend", PROVERS)
@pytest.mark.parametrize("can_count", [True, False])
def test_cells_that_only_the_total_proves(backend, can_count, monkeypatch):
    if not can_count:
        monkeypatch.setattr(proving, "analyze", refuse)
    assert not prove(position("?1?1???"), backend).safe
    assert prove(position("?1?1???", 1), backend).safe == {(0, 0), (0, 4), (0, 5), (0, 6)}
    assert prove(position("?1?1???", 4), backend).safe == {(0, 2)}
    with pytest.raises(NoLayoutError, match="no layout has 5 mines"):
        prove(position("?1?1???", 5), backend)


@pytest.mark.parametrize("backend", PROVERS)
def test_windows_give_what_the_count_gives(backend, monkeypatch):
    pos = scattered(16, 30, 0.4, seed=3, density=0.3)
    monkeypatch.setattr(Component, "is_large", lambda _: False)
    monkeypatch.setattr(backbone, "_WINDOW", 20)
    analysis, proven = analyze(pos), prove(pos, backend)
    assert (proven.safe, proven.certain_mines) == (analysis.safe, analysis.certain_mines)


@pytest.mark.parametrize("seed", range(4))
def test_every_total_proves_what_the_count_does(seed):
    cells = np.full((5, 7 + seed % 4), HIDDEN)
    cells[0, 8:9] = 1
    cells[4, 8:9] = 2
    cells[1:4:2, 1:7:2] = np.random.default_rng(seed).integers(2, 5, (2, 3))
    for total in range(np.count_nonzero(cells < 0) + 1):
        try:
            analysis = analyze(pos := Position(cells, total))
        except NoLayoutError:
            with pytest.raises(NoLayoutError):
                prove(pos)
            continue
        proven = prove(pos)
        assert (proven.safe, proven.certain_mines) == (analysis.safe, analysis.certain_mines)


def test_a_total_on_a_frontier_with_no_free_cell():
    proven = prove(Position(lattice(21, 21).cells, 130), timeout=inf)
    assert proven.complete and not proven.safe and not proven.certain_mines


def test_a_limit_keeps_what_is_proven_but_only_once_the_clues_are_met(monkeypatch):
    pos = scattered(30, 30, 0.4, seed=1, density=0.3)
    whole, examples = prove(pos), pysat.examples
    sizes = []
    for allowed in 0, 10, 25, 40, 1000:
        calls = iter(range(allowed))

        def limited(*arguments, calls=calls):
            if next(calls, None) is None:
                raise OutOfTimeError("late")
            return examples(*arguments)

        monkeypatch.setattr(pysat, "examples", limited)
        monkeypatch.setattr(backbone, "_WINDOW", 40)
        proven = prove(pos)
        assert proven.safe <= whole.safe and proven.certain_mines <= whole.certain_mines
        assert proven.complete == (allowed == 1000)
        sizes.append(len(proven.safe))
    assert sizes[0] == 0 and sizes[-1] == len(whole.safe)
    assert any(0 < size < len(whole.safe) for size in sizes)


def test_a_hint_is_never_denied_for_lack_of_time():
    assert not prove(position("0?"), timeout=1e-9).complete
    with pytest.raises(LimitError):
        hint(position("0?"), timeout=1e-9)


def test_a_backend_that_cannot_prove_is_refused():
    with pytest.raises(InputError, match="choose from pysat, cpsat"):
        prove(position("1?"), "dfs")


def test_what_needs_no_count_is_answered_without_one():
    pos = uncountable()
    proven = prove(pos)
    assert proven.complete and (0, 1) in proven.safe
    assert analyze(Position(pos.cells)).safe == proven.safe
    assert hint(pos).next.cell in proven.safe
    assert {each.cell for each in explain(pos)} == proven.safe | proven.certain_mines
    assert choose(pos) == choose(Position(pos.cells)) == sorted(proven.safe)
    assert has_layout(pos)


def test_a_contradiction_inside_a_wide_component_is_named():
    cells = lattice(41, 41).cells.copy()
    cells[21, 21], cells[21, 22] = 6, 1
    with pytest.raises(NoLayoutError) as caught:
        analyze(Position(cells, 600))
    assert caught.value.cells == ((21, 21), (21, 22))


def test_an_attempt_gives_the_proven_cells_and_the_reason():
    analysis = attempt(uncountable(), "sweep", Deadline(inf), False)
    assert analysis.complete and "too wide" in str(analysis.limit)
    assert analysis.safe == prove(uncountable()).safe and not analysis.has_probabilities


def test_an_attempt_comes_back_to_a_slow_count(monkeypatch):
    monkeypatch.setattr("mines.solvers.exact.attempt._QUICK_SECONDS", 0)
    early = []
    analysis = attempt(position("?1?1????", 1), "sweep", Deadline(), False, on_proven=early.append)
    assert analysis.limit is None and analysis.layouts == 1
    assert [(known.safe, known.layouts) for known in early] == [(analysis.safe, None)]


def test_a_count_that_runs_out_of_time_does_not_blame_a_complete_proof(monkeypatch):
    def too_slow(*_):
        raise OutOfTimeError("no time")

    monkeypatch.setattr(Component, "is_large", lambda _: True)
    monkeypatch.setattr(backbone, "Backbones", too_slow)
    analysis = attempt(position("?1?1????", 2), "sweep", Deadline(), False)
    assert analysis.complete and "preparing the count" in str(analysis.limit)


def test_a_hint_on_a_huge_frontier_reads_only_some_clues(monkeypatch):
    pos = scattered(220, 220, 0.3, seed=1)
    is_mine = np.random.default_rng(1).random((220, 220)) < 0.2
    monkeypatch.setattr("mines.solvers.explanation.prove", refuse)
    found = hint(pos)
    assert not found.next.mine and all(is_mine[e.cell] == e.mine for e in found.explanations)
    row, col = np.argwhere(pos.cells[:-1, :-1] == 0)[-1].tolist()
    cell = next(c for c in [(row + 1, col), (row, col + 1), (row - 1, col)] if pos.cells[c] < 0)
    assert hint(pos, cell=cell).next.cell == cell
