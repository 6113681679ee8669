"""Any constraints: every backend against brute force, and on clues far larger than a game's."""

import random
from fractions import Fraction
from itertools import product
from math import comb

import pytest

from mines.game import InputError, LimitError, NoLayoutError
from mines.solvers import analyze_constraints
from mines.solvers.backends import BACKENDS, is_installed

INSTALLED = [name for name in BACKENDS if is_installed(name)]


def random_system(seed):
    rng = random.Random(seed)
    names = rng.sample(
        ["a", "b", 3, (1, 2), None, "f", 7.5, frozenset("h"), "i"], rng.randint(1, 9)
    )
    mines = {name for name in names if rng.random() < 0.4}
    scopes = [rng.sample(names, rng.randint(1, len(names))) for _ in range(rng.randint(1, 5))]
    sums = [(scope, len(mines.intersection(scope)) + (rng.random() < 0.05)) for scope in scopes]
    named, others = (
        list(dict.fromkeys(name for scope in scopes for name in scope)),
        rng.randint(0, 3),
    )
    return sums, named, others, len(mines.intersection(named)) + rng.randint(0, others + 1)


@pytest.mark.parametrize("backend", INSTALLED)
def test_every_backend_equals_brute_force(backend):
    answered = 0
    for seed in range(8 if backend == "ganak" else 150):
        sums, names, others, total = random_system(seed)
        layouts = [
            values
            for values in product((0, 1), repeat=len(names) + others)
            if sum(values) == total
            and all(sum(values[names.index(n)] for n in scope) == need for scope, need in sums)
        ]
        if not layouts:
            with pytest.raises(NoLayoutError):
                analyze_constraints(sums, total, others, backend)
            continue
        found = analyze_constraints(sums, total, others, backend)
        chances = [Fraction(sum(column), len(layouts)) for column in zip(*layouts, strict=True)]
        assert found.layouts == len(layouts)
        assert [found.probability(name) for name in names] == chances[: len(names)]
        assert found.other_probability == (chances[-1] if others else None)
        assert found.safe == {name for name in names if chances[names.index(name)] == 0}
        assert found.certain_mines == {name for name in names if chances[names.index(name)] == 1}
        answered += 1
    assert answered >= 3


@pytest.mark.parametrize(
    ("backend", "size", "mines"),
    [
        (backend, size, mines)
        for backend in INSTALLED
        for size, mines in [(17, 8), (24, 5), (20, 3), (100, 50)][2 * (backend == "ganak") :]
    ],
)
def test_a_large_clue_is_exact_or_reaches_a_limit(backend, size, mines):
    half = size // 2
    sums = [(range(size), mines), (range(half, half + size), mines)]
    shared, own = size - half, half
    exact = comb(shared, 2) * comb(own, mines - 2) ** 2  # the total leaves 2 for the shared cells
    try:
        found = analyze_constraints(sums, 2 * mines - 2, backend=backend, timeout=3).layouts
    except LimitError:
        assert backend == "ganak"
    else:
        assert found == exact > 0


def test_without_a_total_there_is_what_the_sums_prove():
    found = analyze_constraints([(["a", "b"], 1), (["a", "b", "c"], 1)])
    assert (found.layouts, found.safe, found.other_probability) == (None, {"c"}, None)
    with pytest.raises(InputError, match="needs the mine total"):
        found.probability("a")


@pytest.mark.parametrize(
    ("constraints", "message"),
    [
        ([("ab", 1)], "constraint 0 must be a list of cells"),
        ([(["a"], 1), (["a", "a"], 1)], "constraint 1 names a cell twice"),
        ([([["a"]], 1)], "not hashable"),
        ([(["a"], 0.5)], "whole number"),
        (None, "a list of constraints"),
    ],
)
def test_bad_constraints_are_named(constraints, message):
    with pytest.raises(InputError, match=message):
        analyze_constraints(constraints)
