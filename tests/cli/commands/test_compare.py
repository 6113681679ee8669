import csv
import json

import pytest
from support.exact import lattice

from mines.game import InputError, Position
from mines.solvers import analyze
from mines.solvers.backends import dfs
from mines.solvers.checking.comparison import Comparison

TWO = ("--backend", "sweep", "--backend", "dfs")


def test_played_positions_as_json(mines):
    levels = "--level", "beginner", "--level", "6x6x6"
    result = mines("compare", *levels, "--positions", 4, *TWO, "--json")
    document = json.loads(result.stdout)
    rows = document["results"]
    assert len({(r["source"], r["backend"], r["reduced"]) for r in rows}) == 8
    assert all(r["positions"] == 4 and r["median_ms"] <= r["p95_ms"] <= r["worst_ms"] for r in rows)
    assert {point["backend"] for point in document["growth"]} == {"sweep", "dfs"}
    assert [each["backend"] for each in document["startup"]] == ["sweep", "dfs"]


def test_proving_is_timed_beside_counting(mines):
    arguments = "compare", "--level", "beginner", "--positions", 2, *TWO, "--backend", "pysat"
    assert "\npysat" in mines(*arguments).stdout.partition("without counting")[2]
    (row,) = json.loads(mines(*arguments, "--json").stdout)["proving"]
    assert (row["backend"], row["positions"]) == ("pysat", 2)


def test_time_outs_are_shown_as_such(mines, tmp_path):
    hard, plot = tmp_path / "hard.mine", tmp_path / "times.svg"
    hard.write_text(str(lattice(3, 41)))
    arguments = "compare", hard, "--backend", "dfs", "--timeout", 0.1, "--no-reduce"
    table = mines(*arguments, "--plot", plot).stdout
    assert "dfs 1 1 time-out time-out time-out" in " ".join(table.split())
    assert "time-out, at 0.1 s" in plot.read_text(encoding="utf-8")
    assert mines(*arguments, "--plot", plot).exit_code == 2
    (row,) = json.loads(mines(*arguments, "--json").stdout)["results"]
    assert (row["timeouts"], row["median_ms"]) == (1, None)


@pytest.mark.parametrize(
    "arguments",
    [
        ("--positions", 0),
        ("--timeout", -1),
        ("--mines", 9),
        ("-", "--level", "expert"),
        ("--seed", -1),
        ("--family", "size", "--level", "expert"),
        ("-", "--family", "size"),
        ("--backend", "dfs,order=best"),
        ("--csv", "same.svg", "--plot", "same.svg"),
    ],
)
def test_bad_usage(mines, arguments):
    assert mines("compare", *arguments, stdin="1?").exit_code == 2


def test_a_position_without_a_layout_is_exit_1(mines):
    assert mines("compare", "-", *TWO, stdin="21\n??").exit_code == 1


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def test_a_row_for_each_position_and_backend(mines, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, textbook = "8x2x4\n?1?1??2?\n????????", "dfs,order=row,propagation=none"
    (tmp_path / "=1.mine").write_text(text)
    backends = "--backend", "sweep", "--backend", textbook
    assert mines("compare", "=1.mine", *backends, "--csv", "rows.csv").exit_code == 0
    rows = rows_of(tmp_path / "rows.csv")
    assert " ".join(rows[0]) == (
        "position backend reduced variables constraints largest_component "
        "status seconds decisions conflicts layouts"
    )
    assert [(row["backend"], row["reduced"], row["largest_component"]) for row in rows] == [
        ("sweep", "1", "3"),
        (textbook, "1", "3"),
        ("sweep", "0", "8"),
        (textbook, "0", "8"),
    ]
    for row in rows:
        found = analyze(Position.parse(text), row["backend"], reduce=row["reduced"] == "1")
        assert (row["position"], row["status"]) == ("'=1.mine", "answered")
        assert row["layouts"] == str(found.layouts)
        for name in "variables", "constraints", "decisions", "conflicts":
            value = getattr(found.statistics, name)
            assert row[name] == ("" if value is None else str(value))


def test_a_family_has_its_positions_at_each_step(mines, tmp_path):
    plot = tmp_path / "family.svg"
    options = "--family density --positions 2 --backend sweep --timeout 60 --json --plot"
    results = json.loads(mines("compare", *options.split(), plot).stdout)["results"]
    assert len({row["source"] for row in results}) == 6
    assert {row["positions"] for row in results} == {2}
    assert "Median of 2 at each level" in plot.read_text(encoding="utf-8")


def test_ganak_runs_only_when_named(mines):
    document = json.loads(mines("compare", "-", "--mines", 1, "--json", stdin="1?\n??").stdout)
    names = [each["backend"] for each in document["startup"]]
    assert names == ["sweep", "dfs", "cpsat", "pysat", "compiled"]


def test_a_wrong_answer_is_exit_1(mines, monkeypatch):
    right = dfs.count
    monkeypatch.setattr(dfs, "count", lambda *given: {1: right(*given)[1]})
    result = mines("compare", "-", "--mines", 2, *TWO, stdin="?1?1????")
    assert result.exit_code == 1 and "answers agree" not in result.stdout
    assert "sweep says 4, but dfs says 3" in result.stderr


@pytest.mark.parametrize("command", ["check", "compare"])
def test_a_users_backend_that_misses_solutions_is_exit_1(mines, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hasty.py").write_text(
        "from mines.solvers.backends import Count\n"
        "class Hasty:\n"
        "    def count(self, component, deadline):\n"
        "        return {1: Count(1, [0, 1, 0])}\n"
        "backend = Hasty()\n"
    )
    result = mines(command, "-", "--mines", 2, "--backend", "hasty:backend", stdin="?1?1????")
    assert result.exit_code == 1 and "hasty:backend calls (0,0) safe" in result.stderr


@pytest.mark.parametrize(("stop", "code"), [(KeyboardInterrupt(), 130), (InputError("broke"), 2)])
def test_a_run_that_is_stopped_keeps_the_rows_so_far(mines, monkeypatch, tmp_path, stop, code):
    added = Comparison.add

    def add_two(self, instance):
        if instance.name.endswith(" 2"):
            raise stop
        added(self, instance)

    monkeypatch.setattr(Comparison, "add", add_two)
    result = mines("compare", "--backend", "sweep", "--no-reduce", "--csv", tmp_path / "rows.csv")
    assert result.exit_code == code and "timing position 1 of 30" in result.stderr
    assert [row["position"] for row in rows_of(tmp_path / "rows.csv")] == [
        "10x10x35 0",
        "10x10x35 1",
    ]


def test_a_plot_that_fails_leaves_the_times_in_the_document(mines, monkeypatch, tmp_path):
    def full_disk(path, data, force):
        raise InputError("no space left")

    monkeypatch.setattr("mines.cli.plots.write_file", full_disk)
    options = "- --mines 2 --backend dfs --json --plot"
    result = mines("compare", *options.split(), tmp_path / "times.png", stdin="?1?1????")
    document = json.loads(result.stdout)
    assert (result.exit_code, document["error"]) == (2, "no space left")
    assert {row["backend"] for row in document["results"]} == {"dfs"}


def test_a_files_own_settings_are_obeyed(mines, tmp_path):
    trusting = json.dumps({"position": ["1F?", "???"], "mine_count": 1, "trust_flags": True})
    checked = json.loads(mines("check", "-", *TWO, "--json", stdin=trusting).stdout)
    assert checked["results"][0]["backends"][0]["layouts"] == "1"  # 3, if the flag is not trusted
    mines("compare", "-", *TWO, "--csv", tmp_path / "rows.csv", stdin=trusting)
    assert {row["layouts"] for row in rows_of(tmp_path / "rows.csv")} == {"1"}
