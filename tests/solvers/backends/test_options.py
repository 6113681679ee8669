"""The options of our backends, and the work that they report."""

import json
from importlib import import_module
from itertools import product

import pytest
from hypothesis import given, settings
from support import position
from support.exact import components, count_by_brute_force, scattered

from mines.game import InputError, frontier
from mines.solvers import analyze, prove
from mines.solvers.backends import can_prove, load_backend
from mines.solvers.limits import Deadline
from mines.solvers.modelling import Model

SCATTERED = scattered(6, 8, 0.35, seed=1, density=0.3)


def combinations(kind):
    options = import_module(f"mines.solvers.backends.{kind}").OPTIONS
    for values in product(*options.values()):
        chosen = dict(zip(options, values, strict=True))
        if chosen.get("encoding") != "native" or "card" in chosen["solver"]:
            yield ",".join([kind, *(f"{option}={value}" for option, value in chosen.items())])


EVERY_COMBINATION = [name for kind in ("dfs", "cpsat", "pysat") for name in combinations(kind)]


@settings(max_examples=40)
@given(components())
def test_every_combination_matches_brute_force(component):
    expected = count_by_brute_force(component)
    for name in EVERY_COMBINATION:
        assert load_backend(name).count(component, Deadline()) == expected, name


@pytest.mark.parametrize("reduce", [True, False])
def test_no_option_changes_an_answer(reduce):
    pos = scattered(4, 7, 0.35, seed=5, density=0.3)
    expected = analyze(pos)
    assert expected.safe and expected.statistics.variables >= 5
    for name in EVERY_COMBINATION:
        found = analyze(pos, name, reduce=reduce)
        assert (found.layouts, found.first_difference(expected)) == (expected.layouts, None), name
        if reduce and can_prove(name):
            proven = prove(pos, name)
            assert (proven.safe, proven.certain_mines) == (expected.safe, expected.certain_mines)


@pytest.mark.parametrize(
    "name",
    [
        "dfs,order=row",
        "dfs,order=random",
        "dfs,propagation=none",
        "pysat,solver=glucose4",
        "pysat,encoding=totalizer",
        "cpsat,presolve=on",
        "cpsat,linearization=2",
    ],
)
def test_an_option_changes_the_search(name):
    usual, varied = (
        analyze(SCATTERED, each, reduce=False).statistics for each in (name.split(",")[0], name)
    )
    assert (usual.decisions, usual.conflicts) != (varied.decisions, varied.conflicts)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("dfs,order=best", "choose from degree, row, random"),
        ("dfs,order", "choose from degree, row, random"),
        ("dfs,depth=3", r"choose from order=degree\|row\|random; propagation=full\|none"),
        ("dfs,order=row,order=random", "twice"),
        ("sweep,order=row", "takes none"),
        ("pysat,solver=cadical195", "choose from minicard"),
        ("pysat,solver=glucose4,encoding=native", "choose from seqcounter"),
        ("dsf,order=row", "unknown backend 'dsf'"),
    ],
)
def test_a_wrong_option_lists_the_choices(name, message):
    with pytest.raises(InputError, match=message):
        analyze(position("??"), name)


def test_the_textbook_backtracker_visits_the_nodes_counted_by_hand():
    # a + b = 1 and b + c = 1. Each a tries both values of b, and the one that fits tries both of c.
    found = analyze(position("?1?1?"), "dfs, order=row, propagation=none", reduce=False).statistics
    assert (found.components, found.variables, found.constraints) == (1, 3, 2)
    assert (found.decisions, found.conflicts) == (10, 4)


def test_the_statistics_are_those_of_the_model_and_its_trace():
    model = Model(SCATTERED, False, False, Deadline())
    found = analyze(SCATTERED, "dfs", reduce=False).statistics
    assert found.variables == len({cell for clue in frontier(SCATTERED) for cell in clue.cells})
    assert (found.components, found.decisions) == (
        len(model.reduction.components),
        model.trace(0).nodes,
    )
    assert analyze(SCATTERED).statistics.decisions is None


def test_solve_says_who_counted(mines):
    name = "dfs,order=row,propagation=none"
    words = "solve", "-", "--mines", 2, "--backend", name, "--no-reduce"
    text = " ".join(mines(*words, stdin="?1?1????").stdout.split())
    assert f"by: {name}, on 3 variables and 2 constraints in 1 component: 10 decisions, 4" in text
    assert "Proven by: cpsat," in mines("solve", "-", "--backend", "cpsat", stdin="?1?").stdout
    answer = json.loads(mines(*words, "--json", stdin="?1?1????").stdout)
    assert (answer["backend"], answer["statistics"]["conflicts"]) == (name, 4)
