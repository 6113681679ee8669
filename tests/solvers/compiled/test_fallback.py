"""One policy for where the kernel gives up, and word of who answered."""

import json

import numpy as np
import pytest
from support import position
from support.games import boards_of
from support.kernel import kernel_giving_up

from mines.game import HIDDEN, LimitError, Position
from mines.solvers import analyze, choose, simulate
from mines.solvers.checking.crosscheck import crosscheck
from mines.solvers.checking.runs import run_count
from mines.solvers.compiled.fallback import FallbackWarning
from mines.solvers.exact.safest import safest_cell
from mines.solvers.strategies.player import CountSettings
from mines.solvers.strategies.table import Strategy

each_strategy = pytest.mark.parametrize("strategy", ["safest", "best"])
BENCH = ["--level", "8x8x12", "--games", 20, "--jobs", 1, "--json"]


def lopsided():
    """332 components with the fewest mines that they can hold: too unlikely for floats."""
    cells = np.full((8, 1000), HIDDEN)
    cells[1::4, 1:996:6] = cells[1::4, 3:996:6] = 2
    return Position(cells, 2 * 332)


def by_exact_counting(seen):
    analysis = analyze(seen)
    return sorted(analysis.safe) or [safest_cell(analysis)]


def test_a_fallback_is_never_checked_or_timed_as_compiled():
    found = crosscheck(lopsided(), ["compiled"])
    assert found.limits == ["compiled"]
    assert "lopsided" in str(found.runs[0].error)
    assert run_count("compiled", lopsided(), 60).status == "limit"


def test_the_kernel_finds_no_layout_by_itself():
    (run,) = crosscheck(position("?1?1??", 4), ["compiled"]).runs
    assert (run.status, str(run.error)) == ("no-layout", "the compiled counter finds no layout")


@each_strategy
@pytest.mark.filterwarnings("error")
def test_proven_cells_need_no_warning_but_a_guess_does(strategy):
    assert choose(lopsided(), strategy) == by_exact_counting(lopsided())
    with kernel_giving_up(), pytest.warns(FallbackWarning, match="simply the safest"):
        assert choose(position("?2??/????", 3), strategy) == [(0, 0)]


@each_strategy
def test_games_go_on_by_exact_counting_and_are_reported(strategy):
    boards = np.array([board.is_mine for board in boards_of("8x8x12", 30)])
    expected = simulate(by_exact_counting, boards)
    simulate(strategy, boards[:1])
    with kernel_giving_up(), pytest.warns(FallbackWarning, match=f"games of {strategy} passed"):
        found = simulate(strategy, boards)
    assert found.won.tolist() == expected.won.tolist()
    assert found.guesses.tolist() == expected.guesses.tolist()
    assert np.count_nonzero(found.guesses) <= found.fallbacks <= 30
    assert simulate(strategy, boards).fallbacks == 0


def test_bench_reports_them_also_from_a_checkpoint(mines, tmp_path):
    words = "bench", *BENCH, "--checkpoint", tmp_path / "run"
    with kernel_giving_up():
        first = mines(*words)
    for result in first, mines(*words):
        document = json.loads(result.stdout)
        (row,), (warning,) = document["results"], document["warnings"]
        assert (result.exit_code, row["games"]) == (0, 20)
        assert warning.startswith(f"{row['fallbacks']} games of best passed the limits")
        assert warning in result.stderr


@pytest.mark.parametrize("words", [["openings", "--level", "4x4x5", "--jobs", 1], ["play"]])
def test_the_other_commands_report_them(mines, words):
    with kernel_giving_up():
        result = mines(*words, *["--games", 3] * (words[0] == "openings"), "--json")
    assert result.exit_code == 0
    assert "simply the safest" in json.loads(result.stdout)["warnings"][0]


def test_the_timeout_still_ends_a_run(mines):
    with kernel_giving_up():
        result = mines("bench", *BENCH, "--timeout", 1e-9)
    assert result.exit_code == 3
    assert "best, game 0: no answer within the timeout" in result.stderr


def test_a_function_is_not_judged_by_assumed_risks():
    strategy = Strategy(lambda _: [(1, 1)], CountSettings(timeout=1e-9))
    player = strategy.player(position("1??/???", 2), None)
    with kernel_giving_up(), pytest.raises(LimitError, match="timeout"):
        player.next_clicks()


def test_the_api_says_when_a_guess_is_not_the_strategys_own():
    pytest.importorskip("fastapi")
    from mines.cli.web.api import questions, tasks

    question = questions.ChoiceQuestion(rows=["?2??", "????"], mine_count=3, strategy="best")
    assert tasks.choose(question, 10).warnings == []
    with kernel_giving_up():
        (warning,) = tasks.choose(question, 10).warnings
    assert "simply the safest" in warning
