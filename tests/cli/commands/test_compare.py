import json

import pytest
from support.exact import lattice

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
    assert "pysat proof only" in " ".join(mines(*arguments).stdout.split())
    (row,) = json.loads(mines(*arguments, "--json").stdout)["proving"]
    assert (row["backend"], row["positions"]) == ("pysat", 2)


def test_time_outs_are_shown_as_such(mines, tmp_path):
    hard, plot = tmp_path / "hard.mine", tmp_path / "times.svg"
    hard.write_text(str(lattice(3, 41)))
    arguments = "compare", hard, "--backend", "dfs", "--timeout", 0.1, "--no-reduce"
    table = mines(*arguments, "--plot", plot).stdout
    assert "dfs plain time-out time-out time-out 1" in " ".join(table.split())
    assert "1 timed out" in plot.read_text(encoding="utf-8")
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
    ],
)
def test_bad_usage(mines, arguments):
    assert mines("compare", *arguments, stdin="1?").exit_code == 2


def test_a_position_without_a_layout_is_exit_1(mines):
    assert mines("compare", "-", *TWO, stdin="21\n??").exit_code == 1
