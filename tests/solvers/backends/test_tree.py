from fractions import Fraction
from math import inf
from random import Random

import numpy as np
import pytest
from hypothesis import given
from support.exact import components, lattice, scattered

from mines.game import LimitError, Position, frontier
from mines.solvers import analyze, limits
from mines.solvers.backends import sweep
from mines.solvers.backends.protocol import Component
from mines.solvers.backends.tree import Tree
from mines.solvers.exact.reduce import reduce_constraints
from mines.solvers.limits import Deadline


def check_against_sweep(component):
    tally, tree = sweep._sweep(component, Deadline()), Tree(component, Deadline())
    assert tree.written_out() == tally
    assert tree.solutions == {k: found.solutions for k, found in tally.items()}
    if tally:
        random = Random(0)
        weights = {k: random.getrandbits(80) for k in range(min(tally), max(tally) + 1)}
        assert tree.weighed(list(weights.values()), Deadline()) == (
            sum(weights[k] * found.solutions for k, found in tally.items()),
            [
                sum(weights[k] * found.mines[group] for k, found in tally.items())
                for group in range(len(component.groups))
            ],
        )


@given(components())
def test_any_small_component(component):
    check_against_sweep(component)


@pytest.mark.parametrize("seed", range(3))
def test_components_with_long_polynomials(seed, monkeypatch):
    monkeypatch.setattr(sweep, "_MOST_STATES", inf)
    pos = scattered(9, 110, 0.25, seed, density=0.35)
    for component in reduce_constraints(frontier(pos)).components:
        check_against_sweep(component)


@pytest.mark.parametrize("density", [None, Fraction(1, 4)])
@pytest.mark.parametrize("reduce", [True, False])
def test_proving_first_and_the_tree_change_no_answer(monkeypatch, density, reduce):
    pos = scattered(10, 24, 0.35, seed=2, density=0.3)
    pos = Position(pos.cells) if density else pos
    answers = []
    for large in True, False:
        monkeypatch.setattr(Component, "is_large", lambda _, large=large: large)
        answers.append(analyze(pos, reduce=reduce, density=density))
    assert answers[0].layouts == answers[1].layouts
    assert answers[0].first_difference(answers[1]) is None


def test_a_frontier_that_no_path_can_count():
    pos = scattered(50, 50, 0.4, seed=1, density=0.35)
    assert np.nansum(analyze(pos).probabilities) == pytest.approx(pos.mine_count, abs=1e-6)


def test_polynomials_that_do_not_fit_are_refused(monkeypatch):
    [component] = reduce_constraints(frontier(lattice(5, 301))).components
    monkeypatch.setattr(limits, "MEMORY_LIMIT", Tree(component, Deadline()).memory // 2)
    with pytest.raises(LimitError, match="too wide"):
        Tree(component, Deadline())


def test_a_whole_tally_that_does_not_fit_is_refused(monkeypatch):
    [component] = reduce_constraints(frontier(lattice(3, 201))).components
    tree = Tree(component, Deadline())
    monkeypatch.setattr(limits, "MEMORY_LIMIT", 2 * tree.memory)
    with pytest.raises(LimitError, match="too wide"):
        tree.written_out()
