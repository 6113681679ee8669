import json
from itertools import islice
from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import position
from support.exact import lattice, small_positions, true_answer

from mines.game import InputError
from mines.solvers.backends import cpsat, dfs, pysat
from mines.solvers.backends.protocol import Count
from mines.solvers.checking.crosscheck import crosscheck
from mines.solvers.checking.raw_model import RawModel
from mines.solvers.compiled import counting
from mines.solvers.exact import analysis, reduce
from mines.solvers.limits import Deadline

POSITION = position("?1?1????", 2)


def texts(found):
    return [str(disagreement) for disagreement in found.disagreements]


def test_every_installed_backend_agrees():
    found = crosscheck(position("0?????/???121", 2))
    assert {"sweep", "dfs", "cpsat", "pysat", "compiled"} <= {run.backend for run in found.runs}
    assert not found.disagreements and not found.limits
    assert found.confirmation.cells == 8
    assert json.loads(json.dumps(found.to_json()))["agree"]


def test_a_wrong_count_names_the_cell_and_both_values(monkeypatch):
    right = dfs.count

    def counts_some_twice(component, deadline):
        tally = right(component, deadline)
        return tally | {2: Count(2 * tally[2].solutions, [2 * m for m in tally[2].mines])}

    monkeypatch.setattr(dfs, "count", counts_some_twice)
    assert texts(crosscheck(POSITION, ["sweep", "dfs", "pysat"])) == [
        "the layouts: sweep says 4, but dfs says 5",
        "cell (0,0): sweep says 1/4, but dfs says 2/5",
    ]


def test_a_difference_too_small_for_a_float_is_found(monkeypatch):
    right = dfs.count

    def almost_right(component, deadline):
        scale = {1: 10**30, 2: 10**30 + 1}
        return {
            k: Count(solutions * scale[k], [m * scale[k] for m in mines])
            for k, (solutions, mines) in right(component, deadline).items()
        }

    monkeypatch.setattr(dfs, "count", almost_right)
    found = crosscheck(position("?1?1?"), ["sweep", "dfs"], density=0.2)
    assert [disagreement.cell for disagreement in found.disagreements] == [(0, 0)]


def test_a_lost_solution_is_found_without_a_total(monkeypatch):
    monkeypatch.setattr(dfs, "count", lambda component, _: {1: Count(1, [0, 1, 0])})
    assert texts(crosscheck(position("?1?1?"), ["sweep", "dfs"])) == [
        "cell (0,0): sweep says unproven, but dfs says safe"
    ]


def test_engines_that_cannot_count_are_compared_by_their_proofs(monkeypatch):
    def give_up(component, deadline):
        raise deadline.error()

    for engine in cpsat, pysat:
        monkeypatch.setattr(engine, "count", give_up)
    found = crosscheck(POSITION, ["cpsat", "pysat"])
    assert found.limits == ["cpsat", "pysat"] and not found.disagreements
    assert all(run.proof.complete for run in found.runs) and found.confirmation

    right = pysat.examples  # an engine that stops at its first solution proves too much
    monkeypatch.setattr(pysat, "examples", lambda *arguments: islice(right(*arguments), 1))
    [wrong] = crosscheck(position("?1?1??????", 3), ["cpsat", "pysat"]).disagreements
    assert (wrong.cell, wrong.values[0]) == ((0, 0), "unproven")


def test_a_false_no_layout_is_found_by_either_side(monkeypatch):
    monkeypatch.setattr(dfs, "count", lambda component, _: {})
    assert texts(crosscheck(POSITION, ["dfs", "sweep"])) == [
        "the layouts: dfs says 0, but sweep says 4",
        "the layouts: dfs says 0, but raw cpsat says some",
    ]


@pytest.mark.parametrize(("error", "agrees"), [(1e-10, True), (1e-8, False), (np.nan, False)])
def test_the_compiled_counter_gets_a_tolerance(monkeypatch, error, agrees):
    wrong = analysis.analyze(POSITION).probabilities + error
    monkeypatch.setattr(counting, "kernel_probabilities", lambda *_, **__: wrong)
    assert (not crosscheck(POSITION, ["compiled", "sweep"]).disagreements) == agrees


def test_a_mistake_that_fools_all_backends_is_caught_by_the_raw_model(monkeypatch):
    def jumps_to_a_conclusion(constraints, touched, needs, deadline):
        return {(0, 1): False}

    monkeypatch.setattr(reduce, "_propagate", jumps_to_a_conclusion)
    assert texts(crosscheck(position("1?/??", 1), ["sweep", "dfs", "cpsat"])) == [
        "cell (0,1): sweep says safe, but raw cpsat says it can be a mine"
    ]


@given(small_positions() | small_positions(cropped=True), st.booleans(), st.randoms())
def test_the_raw_model_confirms_true_claims_and_refutes_false_ones(pos, trust_flags, random):
    layouts, chances = true_answer(pos, trust_flags)
    model, never = RawModel(pos, trust_flags), Deadline(inf)
    assert model.has_layout(never) == (layouts > 0)
    safe, mines = ({cell for cell in chances if chances[cell] == value} for value in (0, 1))
    assert model.refute(safe, mines, never) is None
    if unproven := sorted(chances.keys() - safe - mines):
        cell = random.choice(unproven)
        assert model.refute(safe | {cell}, mines, never) == cell
        assert model.refute(safe, mines | {cell}, never) == cell


def test_a_limit_is_not_agreement():
    found = crosscheck(lattice(3, 61), ["dfs", "sweep"], timeout=0.3, density=0.2)
    assert "dfs" in found.limits and not found.to_json()["complete"]


def test_compiled_is_left_out_without_a_total_unless_asked_for():
    assert "compiled" not in [run.backend for run in crosscheck(position("??")).runs]
    with pytest.raises(InputError, match="mine total"):
        crosscheck(position("??"), ["compiled"])
