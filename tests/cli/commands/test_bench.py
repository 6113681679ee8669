import csv
import json
import shlex
import sys

import pytest
from PIL import Image
from support import ROOT

from mines.solvers.backends import dfs

SMALL = ["bench", "--level", "6x6x6", "--games", 40, "--jobs", 1]


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    yield
    sys.modules.pop("own", None)


def read_rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_json_csv_and_table_tell_the_same(mines, tmp_path):
    command = [*SMALL, "--level", "beginner", "--strategy", "single-point", "--strategy", "safest"]
    document = json.loads(mines(*command, "--json", "--csv", "games.csv").stdout)
    table, rows = mines(*command, "--plot", "plot.png").stdout, read_rows(tmp_path / "games.csv")
    assert len(rows) == 160
    assert len(document["results"]) == 4
    wins = {}
    for result in document["results"]:
        key = result["level"], result["strategy"]
        own = [row for row in rows if (row["level"], row["strategy"]) == key]
        wins[key] = {row["game"] for row in own if row["won"] == "1"}
        assert [int(row["game"]) for row in own] == list(range(40))
        assert (result["rule"], result["games"], result["wins"]) == ("safe", 40, len(wins[key]))
        assert result["interval"][0] <= result["win_rate"] == result["wins"] / 40
        assert result["guesses_per_game"] == sum(int(row["guesses"]) for row in own) / 40
        assert f"{result['win_rate']:.2%}" in table
    assert len(document["differences"]) == 2
    for entry in document["differences"]:
        ours, theirs = (wins[entry["level"], entry[key]] for key in ("strategy", "baseline"))
        assert entry["only_strategy_won"] == len(ours - theirs)
        assert entry["only_baseline_won"] == len(theirs - ours)
        assert entry["difference"] == (len(ours) - len(theirs)) / 40
    assert Image.open(tmp_path / "plot.png").width > 500


def test_cpu_time_is_the_mean_of_what_a_strategys_games_took(mines, tmp_path, monkeypatch):
    (tmp_path / "own.py").write_text(
        "clock = [0.0]\ndef play(position):\n    clock[0] += 0.003\n    return []\n"
    )
    monkeypatch.setattr("time.thread_time", lambda: sys.modules["own"].clock[0])
    words = "--strategy=equation", "--strategy=own:play", "--illegal=lose", "--json"
    built_in, own = json.loads(mines(*SMALL, *words).stdout)["results"]
    assert built_in["cpu_ms_per_game"] == 0
    assert own["cpu_ms_per_game"] == pytest.approx(3 * own["illegal_moves"] / 40)
    assert own["illegal_moves"] > 30


def test_games_depend_on_neither_jobs_nor_company(mines, tmp_path):
    command = [*SMALL, "--first-click", "random", "--rule", "hard", "--strategy", "equation"]
    mines(*command, "--csv", "alone.csv")
    mines(*command, "--strategy", "safest", "--jobs", 2, "--csv", "both.csv")
    assert read_rows(tmp_path / "both.csv")[::2] == read_rows(tmp_path / "alone.csv")


def test_the_default_is_best_on_expert(mines):
    (result,) = json.loads(mines("bench", "--games", 2, "--json").stdout)["results"]
    assert (result["level"], result["strategy"]) == ("expert", "best")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--level 3x3x9", "0 to 8 mines"),
        ("--level 4x4x10 --rule opening", "do not fit"),
        ("--first-click 6,0", "off the board"),
        ("--games 0", "number of games"),
        ("--jobs 0", "number of jobs"),
        ("--seed -1", "seed"),
        ("--timeout 0", "timeout"),
        ("--strategy luck", "unknown strategy"),
        ("--strategy absent:play", "No module named 'absent'"),
        ("--strategy json:absent", "no function absent"),
        ("--strategy =1+1:x", "package.module:function"),
        ("--backend abacus", "unknown backend"),
        ("--strategy csp --backend abacus --backend dfs", "unknown backend"),
        ("--backend dfs --backend dfs,order=best", "degree"),
        ("--plot plot.gif", ".png or .svg"),
        ("--csv taken", "--force"),
        ("--csv run", "a file of its own"),
    ],
)
def test_impossible_settings_stop_it_before_any_work(mines, tmp_path, words, cause):
    (tmp_path / "taken").write_text("mine")
    result = mines(*SMALL, "--checkpoint", "run", *words.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_users_fault_comes_with_the_command_that_repeats_it(mines, tmp_path):
    (tmp_path / "own.py").write_text(
        "import random\n"
        "from mines.solvers import choose\n"
        "def play(position):\n"
        "    if (luck := random.random()) < 0.03: raise KeyError(luck)\n"
        "    return choose(position, 'csp')\n"
    )
    failed = mines(*SMALL, "--strategy", "own:play", "--seed", 7, "--first-click", "random")
    assert failed.exit_code == 2
    fault, command = failed.stderr.split("the strategy raised")[1].split(
        "; repeat the game with\n  mines"
    )
    repeated = mines(*shlex.split(command), "--save", "game.json")
    assert "own.py, line 4" in fault
    assert repeated.exit_code == 2
    assert repeated.stderr.endswith(fault + "\n")
    assert json.loads((tmp_path / "game.json").read_text())["moves"]


def test_what_a_strategy_prints_stays_out_of_the_results(mines, tmp_path):
    (tmp_path / "own.py").write_text(
        "import numpy as np\n"
        "print('loading')\n"
        "def play(position): return print('thinking') or np.argwhere(position.cells < 0)\n"
    )
    for command in (SMALL, ["play"]):
        result = mines(*command, "--strategy", "own:play", "--json")
        assert json.loads(result.stdout)["format"] == 1
        assert "thinking" in result.stderr


def test_a_worker_that_dies_is_reported(mines, tmp_path):
    (tmp_path / "own.py").write_text("import os\ndef play(position): os._exit(1)\n")
    result = mines(*SMALL, "--strategy", "own:play", "--jobs", 2, "--csv", "games.csv")
    assert result.exit_code == 3
    assert "worker process died" in result.stderr
    assert not (tmp_path / "games.csv").exists()


def test_a_count_that_runs_out_of_time_is_no_result(mines):
    result = mines(*SMALL, "--strategy", "csp", "--timeout", 1e-9)
    assert (result.exit_code, result.stdout) == (3, "")
    assert "--timeout 1e-09" in result.stderr


@pytest.mark.parametrize("command", ["bench", "play", "openings", "dataset --output d.npz"])
@pytest.mark.parametrize("option", ["--backend dfs", "--no-reduce"])
def test_a_way_to_count_that_nothing_uses_is_an_error(mines, command, option):
    result = mines(*command.split(), "--strategy", "equation", *option.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"only csp uses {option.split()[0]}" in result.stderr


def test_csp_plays_with_each_backend(mines, tmp_path, monkeypatch):
    orders, count = set(), dfs.count
    monkeypatch.setattr(
        dfs, "count", lambda *a, **k: orders.add(k.get("order", "degree")) or count(*a, **k)
    )
    backends = ["sweep", "dfs,order=row", "dfs"]
    command = [*SMALL, "--strategy=safest", "--strategy=csp", *(f"--backend={b}" for b in backends)]
    document = json.loads(mines(*command, "--json", "--csv=a.csv", "--checkpoint=run").stdout)
    assert orders == {"row", "degree"}
    assert [result["backend"] for result in document["results"]] == [None, *backends]
    last = document["differences"][-1]
    assert (last["backend"], last["baseline_backend"], last["difference"]) == (*backends[:0:-1], 0)
    rows = read_rows(tmp_path / "a.csv")
    assert [row.pop("backend") for row in rows] == ["", *backends] * 40
    assert rows[1::4] == rows[2::4] == rows[3::4]
    table = mines(*command, "--checkpoint=run", "--plot=plot.svg").stdout
    for shown in table, (tmp_path / "plot.svg").read_text(encoding="utf-8"):
        assert all(f"csp ({backend})" in shown for backend in backends)
    changed = mines(*command[:-1], "--backend=pysat", "--checkpoint=run")
    assert "backend was sweep dfs,order=row dfs, not sweep dfs,order=row pysat" in changed.stderr


def test_a_backend_alone_means_csp(mines):
    (result,) = json.loads(mines(*SMALL, "--backend=dfs", "--json").stdout)["results"]
    assert (result["strategy"], result["backend"]) == ("csp", "dfs")


def test_the_example_strategy_plays_well(mines, monkeypatch):
    monkeypatch.chdir(ROOT)
    result = mines(*SMALL, "--strategy", "examples.corners_first:choose", "--json")
    assert json.loads(result.stdout)["results"][0]["win_rate"] > 0.55


def test_a_name_that_starts_with_an_underscore_is_in_the_legend(mines, tmp_path):
    (tmp_path / "_x.py").write_text("from mines.solvers import choose\n")
    words = "--level 3x3x1 --games 2 --jobs 1 --strategy _x:choose --plot plot.svg"
    assert mines("bench", *words.split()).exit_code == 0
    assert "_x:choose" in (tmp_path / "plot.svg").read_text(encoding="utf-8")


@pytest.mark.filterwarnings("error")
def test_a_run_too_short_for_the_cpu_clock_is_plotted(mines, monkeypatch):
    monkeypatch.setattr("time.thread_time", lambda: 0.0)  # on Windows it ticks every 16 ms
    result = mines(*SMALL, "--strategy", "equation", "--plot", "plot.svg")
    assert (result.exit_code, result.stderr) == (0, "saved plot.svg\n")
