"""A user's own backend."""

import json
import re
from types import SimpleNamespace

import pytest
from support import ROOT, position

from mines.game import InputError, MinesError
from mines.solvers import analyze
from mines.solvers.backends import Count, check_backend, dfs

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
