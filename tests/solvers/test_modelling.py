"""The model, its matrix and its trace, against the counts that they are to explain."""

import random
from fractions import Fraction

import pytest
from support import position
from support.pastes import random_rows

from mines.game import Position
from mines.solvers import analyze
from mines.solvers.backends import dfs
from mines.solvers.limits import Deadline
from mines.solvers.modelling import Model


def models(reduce):
    for seed in range(60):
        rows, total = random_rows(random.Random(seed))
        model = Model(Position.parse("\n".join(rows), total), False, reduce, Deadline())
        if len(model.variables) <= 22:
            yield model


def test_the_weighted_column_sums_are_the_probabilities():
    checked = 0
    for model in models(reduce=True):
        matrix, analysis = dfs.solutions(model.constraints).astype(int), analyze(model.position)
        assert model.rows(5) == matrix[:5].tolist()
        for mine_count, solutions, sums, _ in model.row_sums:
            rows = matrix[matrix.sum(axis=1) == mine_count]
            assert (solutions, sums) == (len(rows), rows.sum(axis=0).tolist())
        assert model.layouts == analysis.layouts
        shares = [Fraction(total, model.layouts) for total in model.weighted_sums()]
        assert shares == [analysis.probability(cell) for cell in model.variables]
        checked += 1
    assert checked > 20


def test_the_cells_off_the_frontier_share_the_rest():
    model = Model(position("?1?1????", 2), False, True, Deadline())
    assert (model.other_cells, model.other_probability()) == (3, Fraction(1, 4))


@pytest.mark.parametrize("reduce", [True, False])
def test_the_trace_is_that_of_the_search_that_counts(reduce, monkeypatch):
    placed, place = [], dfs.Search.place

    def noting(search, group, mines):
        placed.append(mines)
        place(search, group, mines)

    monkeypatch.setattr(dfs.Search, "place", noting)
    nodes = 0
    for model in models(reduce):
        placed.clear()
        tallies = [dfs.count(component, Deadline()) for component in model.reduction.components]
        unwatched, trace = placed.copy(), model.trace(10**9)
        assert trace.tallies == tallies
        assert [s.mines for s in trace.steps if s.kind in ("decide", "propagate")] == unwatched
        for step in trace.steps:
            if step.kind == "propagate":
                assert set(step.cells) <= set(
                    next(c for c in model.constraints if c.clue == step.clue).cells
                )
        nodes += trace.nodes
    assert nodes > 100
