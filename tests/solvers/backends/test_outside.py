"""A user's own backend."""

import json
import re
from contextlib import suppress
from itertools import islice, product
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, position
from support.exact import lattice, small_positions, true_answer

from mines.game import InputError, LimitError, MinesError, NoLayoutError, Position
from mines.solvers import analyze, analyze_constraints, simulate
from mines.solvers.backends import Count, check_backend, dfs, enumerator, sweep
from mines.solvers.backends.outside import FaultyBackendError

EXAMPLE = "my_backend:backend"
PAIR = position("?1?1????", 2)  # one component of three groups


@pytest.fixture
def in_examples(monkeypatch):
    monkeypatch.chdir(ROOT / "examples")


@pytest.mark.parametrize("name", ["sweep", "dfs", "cpsat", "pysat", EXAMPLE])
def test_a_sound_backend_passes_its_check(name, in_examples):
    check_backend(name)
    assert analyze(PAIR, name).layouts == 4


def test_the_check_names_the_smallest_component_that_is_wrong():
    def one_count_only(component, deadline):
        return dict(sorted(dfs.count(component, deadline).items())[:1])

    with pytest.raises(
        MinesError,
        match=re.escape("groups=(((0, 0),), ((1, 0),), ((2, 0),)),"),
    ):
        check_backend(SimpleNamespace(count=one_count_only))


@pytest.mark.parametrize(
    ("tally", "message"),
    [
        (None, "expected a dict"),
        ({1: 1}, "malformed"),
        ({1: Count(1.0, [0, 1, 0])}, "malformed"),
        ({1: Count(1, [0, 1])}, "2 groups, not of 3"),
        ({1: Count(1, [0, 0, 0])}, "do not add up"),
        ({1: Count(-1, [0, -1, 0])}, "that many solutions"),
        ({1: Count(1, [2, -1, 0])}, "group 0"),
        ({3: Count(1, [1, 1, 1])}, "do not all meet"),
    ],
)
def test_a_malformed_tally_is_an_error(tally, message):
    with pytest.raises(InputError, match=message):
        analyze(PAIR, SimpleNamespace(count=lambda component, deadline: tally))


@pytest.mark.parametrize(
    ("backend", "message"),
    [
        (
            SimpleNamespace(count=lambda *_: 1 / 0),
            r"raised ZeroDivisionError.*test_outside.py, line",
        ),
        ("json:dumps", "has no count method"),
        ("json:nothing", "does not exist"),
        ("no_such_module:backend", "cannot load the backend"),
        (None, "does not exist"),
    ],
)
def test_a_broken_backend_is_named(backend, message):
    with pytest.raises(InputError, match=message):
        analyze(PAIR, backend)


def test_the_commands_take_it(mines, in_examples):
    own = "--backend", EXAMPLE, "--json"
    solved = mines("solve", "-", "--mines", 2, *own, stdin="?1?1????")
    assert json.loads(solved.stdout)["layouts"] == "4"
    (checked,) = json.loads(mines("check", "beginner.mine", "--backend", "dfs", *own).stdout)[
        "results"
    ]
    assert (checked["agree"], checked["complete"], len(checked["backends"])) == (True, True, 2)
    compared = json.loads(mines("compare", "beginner.mine", *own).stdout)
    assert compared["results"][0]["backend"] == EXAMPLE


def test_the_workers_of_bench_take_it(mines, in_examples):
    def wins(*more):
        games = "--level", "beginner", "--games", 40, "--strategy", "csp"
        return json.loads(mines("bench", *games, "--json", *more).stdout)["results"][0]["wins"]

    assert wins("--backend", EXAMPLE, "--jobs", 2) == wins("--jobs", 1)


def test_a_fault_in_bench_names_a_game_of_that_run(mines, tmp_path, monkeypatch):
    (tmp_path / "faulty_counter.py").write_text(
        "class Faulty:\n    def count(self, *_): pass\nbackend = Faulty()\n", encoding="utf-8"
    )
    monkeypatch.chdir(tmp_path)
    games = "--level", "beginner", "--games", 20, "--seed", 7, "--jobs", 1, "--strategy", "csp"
    error = json.loads(
        mines("bench", *games, "--backend", "faulty_counter:backend", "--json").stdout
    )["error"]
    assert "--level beginner" in error
    assert "--seed 7" in error


def brute_force(variables, constraints):
    for values in product((0, 1), repeat=variables):
        if all(sum(values[cell] for cell in cells) == mines for cells, mines in constraints):
            yield values


def first_only(variables, constraints):
    return islice(brute_force(variables, constraints), 1)


def test_an_enumerator_may_reuse_its_list_and_spoil_its_constraints():
    def careless(variables, constraints):
        values = np.zeros(variables, bool)
        found = list(brute_force(variables, constraints))
        constraints[0][0].clear()
        for values[:] in found:
            yield values

    check_backend(enumerator(careless))


@pytest.mark.parametrize(
    ("yielded", "message"),
    [
        ([[0, 1]], "not a list of 3 values"),
        ([[0, 2, 0]], "each 0 or 1"),
        (["010"], "each 0 or 1"),
        ([None], "yielded None"),
        ([[1, 1, 1]], r"breaks the constraint \(\[0, 1\], 1\)"),
        ([[0, 1, 0], [1, 0, 1], [0, 1, 0]], "yielded before"),
        ([[0, 1, 0]], r"calls \(0,0\) safe in every solution, but PySAT"),
        ([[1, 0, 1]], r"calls \(0,0\) a mine in every solution, but PySAT"),
        ([], r"finds no solution for the 3 cells around \(0,0\)"),
    ],
)
def test_what_an_enumerator_yields_is_checked(yielded, message):
    with pytest.raises(FaultyBackendError, match=f"the backend <lambda> .*{message}"):
        analyze(PAIR, enumerator(lambda variables, constraints: yielded))


@settings(max_examples=100)
@given(small_positions(), st.randoms(use_true_random=False), st.booleans())
def test_a_backend_that_drops_solutions_never_gives_a_wrong_answer(pos, random, reduce):
    def forgetful(variables, constraints):
        return (values for values in brute_force(variables, constraints) if random.random() < 0.8)

    layouts, chances = true_answer(pos)
    try:
        found = analyze(pos, enumerator(forgetful), reduce=reduce)
    except FaultyBackendError:
        return
    except NoLayoutError:
        assert not layouts
        return
    assert found.layouts in (None, layouts)
    assert found.safe == {cell for cell in chances if chances[cell] == 0}
    assert found.certain_mines == {cell for cell in chances if chances[cell] == 1}


@pytest.mark.parametrize("length", [3, 41])  # the longer has too many solutions for PySAT's sums
@pytest.mark.parametrize("end", [min, max])
def test_a_missing_mine_count_is_found(length, end):
    def lacks_one_count(component, deadline):
        tally = sweep.count(component, deadline)
        del tally[end(tally)]
        return tally

    pos = Position(lattice(3, length + 2).cells)
    assert analyze(pos, sweep, density=0.2).first_difference(analyze(pos, density=0.2)) is None
    with pytest.raises(FaultyBackendError):
        analyze(pos, SimpleNamespace(count=lacks_one_count), density=0.2)


def test_missed_solutions_that_prove_nothing_false_are_found():
    def lacks_two(variables, constraints):
        missed = (1, 1, 0, 0), (0, 0, 1, 1)
        return (values for values in brute_force(variables, constraints) if values not in missed)

    with pytest.raises(FaultyBackendError, match="counts 4 solutions, and sweep 6"):
        analyze_constraints([(list("abcd"), 2)], backend=enumerator(lacks_two))


def test_cells_that_are_alike_must_be_mines_equally_often():
    with pytest.raises(FaultyBackendError, match=r"misses solutions: \(0,0\) \(0,2\) are in"):
        analyze(position("?1?"), enumerator(first_only))


def test_a_faulty_backend_is_caught_on_every_path():
    backend, boards = enumerator(first_only), [np.eye(5, dtype=bool)[::-1] & (np.arange(5) % 2 > 0)]
    for use in (
        lambda: analyze(position("?1?1?"), backend),
        lambda: analyze_constraints([(["a", "b"], 1)], backend=backend),
        lambda: simulate("csp", boards, first_click=(2, 2), backend=backend),
    ):
        with pytest.raises(InputError, match=r"first_only (calls|misses solutions:) \(\d,\d\)"):
            use()


def test_an_enumerator_that_never_yields_is_stopped_at_the_timeout():
    with pytest.raises(LimitError, match=r"timeout of 0.2 s: brute_force was still counting"):
        analyze(position("?1" * 40 + "?"), enumerator(brute_force), timeout=0.2, density=0.2)


def test_catching_every_exception_does_not_defeat_the_timeout():
    def forgiving(variables, constraints):
        with suppress(Exception):
            while True:
                pass
        return []

    with pytest.raises(LimitError, match="forgiving was still counting"):
        analyze(PAIR, enumerator(forgiving), timeout=0.1)


def test_compare_outlasts_an_endless_backend_that_prints(mines, tmp_path, monkeypatch):
    (tmp_path / "endless.py").write_text(
        "from mines.solvers.backends import enumerator\n"
        "print('loading')\n"
        "def solutions(*_):\n    print('counting')\n    while True: pass\n"
        "backend = enumerator(solutions)\n"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("mines.solvers.checking.comparison._START_SECONDS", 0.1)
    file, options = ROOT / "examples" / "beginner.mine", ("--timeout", 0.1, "--no-reduce", "--json")
    result = mines("compare", file, "--backend", "endless:backend", *options)
    assert json.loads(result.stdout)["results"][0]["timeouts"] == 1
    assert "loading" in result.stderr and "counting" in result.stderr
