"""`mines solve` with a guess to weigh, and with --explain and --hint."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from itertools import chain

import pytest
from support import ROOT, shared

from mines.game import LimitError, Position
from mines.game.grid import cell_name
from mines.solvers.strategies import advice


@pytest.fixture
def solve(mines):
    def run(rows, total, *options):
        return mines("solve", "-", "--mines", total, *options, stdin=rows.replace("/", "\n"))

    return run


def test_it_says_why_the_move_is_not_the_safest(solve):
    text = solve("?2??/????", 3).stdout
    assert text.index("[?]") < text.index("Move:") < text.index("safe move next")
    assert "Chance of a mine" not in text and "25.0%  exact" in text
    assert "Move: open (0,3). It is a guess: the chance of a mine is 50.0%." in text
    assert "(0,3) wins 5 of the 20 layouts" in " ".join(text.split())
    answer = json.loads(solve("?2??/????", 3, "--json").stdout)
    assert answer["best"] == {"cell": [0, 3], "probability": 0.5}
    assert answer["guesses"][0]["win_chance"] == 0.25
    assert "safer" in answer["reason"]


def test_the_answer_leads_with_one_board_and_keeps_the_detail_a_flag_away(mines):
    path = ROOT / "examples/guess.mine"
    brief, full = (mines("solve", path, *more).stdout for more in ([], ["--details"]))
    assert (brief.count("\n15 |"), full.count("\n15 |")) == (1, 2)
    advised = advice.advise(Position.read(path))
    move = advised.guesses[0]
    _, after_the_board, *_ = brief.split("\n\n")
    assert after_the_board.startswith(f"Move: open {cell_name(move.cell)}")
    assert all(part in full and part not in brief for part in ("Chance of a mine", "and then"))
    assert f"{move.win_estimate:.1%}  estimate" in brief
    for guess in move, advised.safest:
        first = guess.outcomes[0]
        assert f"{cell_name(guess.cell)} {first.clue} {first.chance:.1%}" in " ".join(full.split())


def test_a_cell_of_ones_own_is_scored_and_the_move_stays(solve):
    options = "--cell", "1,2", "--cell", "(1, 0)", "--cell", "1,2"
    answer = json.loads(solve("?2??/????", 3, "--json", *options).stdout)
    wins = {tuple(guess["cell"]): guess["win_estimate"] for guess in answer["guesses"]}
    assert (answer["best"]["cell"], wins[0, 3], wins[1, 2]) == ([0, 3], 0.25, 0.2)
    assert len(wins) == len(answer["guesses"])
    assert solve("?2??/????", 3, *options).stdout.count("your cell") == 2
    beside_safe = solve("1???/????", 1, "--cell", "0,1").stdout
    assert "Move: open (0,2), which is safe" in beside_safe and "(0,1) is a needless" in beside_safe


@pytest.mark.parametrize(("option", "why"), [("--effort=none", "none"), ("--grid=hex", "square")])
def test_a_cell_that_cannot_be_searched_still_gets_its_risk(solve, option, why):
    result = solve("?2??/????", 3, "--cell", "0,3", option)
    assert result.exit_code == 0 and why in result.stderr
    assert "the chance of a mine at (0,3) is " in result.stdout


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--cell=0,1"], "open already"),
        (["--cell=9,0"], "off the board"),
        (["--cell=a"], "--cell takes ROW,COL"),
        (["--cell=0,0", "--hint"], "not both"),
    ],
)
def test_a_bad_cell_is_refused(solve, options, cause):
    result = solve("?2??/????", 3, *options)
    assert (result.exit_code, result.stdout) == (2, "") and cause in result.stderr


def test_no_effort_gives_the_safest_cell(solve):
    answer = json.loads(solve("?2??/????", 3, "--json", "--effort", "none").stdout)
    assert answer["best"] == {"cell": [0, 0], "probability": 0.4}
    assert answer["guesses"] == []


def test_a_coin_flip_is_named(solve):
    text = solve("??/11/00", 1).stdout
    assert "Forced 50/50: (0,0) (0,1)" in text
    assert "(0,0) 50.0% 50.0% 50.0%" in " ".join(text.split())
    assert "Why" not in text


def test_a_known_endgame(mines):
    path = shared("files/positions/endgame_js_dialect.mine")
    best = json.loads(mines("solve", path, "--json").stdout)["guesses"][0]
    assert best["cell"] in ([12, 28], [12, 29])
    assert best["win_chance"] == 90 / 180


def test_beyond_the_kernel_the_safest_cell_is_given_with_a_warning(solve, monkeypatch):
    def give_up(*_, **__):
        raise LimitError("too wide")

    monkeypatch.setattr(advice, "advise", give_up)
    answer = json.loads(solve("?2??/????", 3, "--json").stdout)
    assert answer["best"]["cell"] == [0, 0]
    assert answer["warnings"] == ["too wide, so the move given is simply the safest"]


def test_the_search_gets_only_the_time_that_counting_left(solve, monkeypatch):
    def late_advise(position, effort, trust_flags, deadline, **_):
        assert deadline.seconds_left() < 50
        monkeypatch.setattr(deadline, "seconds_left", lambda: 0.0)
        return real_advise(position, effort, trust_flags, deadline)

    real_advise = advice.advise
    monkeypatch.setattr(advice, "advise", late_advise)
    endgame = "?1???/?????/??1??/???1?/?????/?2???/?1???"
    result = solve(endgame, 6, "--json", "--effort", "high", "--timeout", 50)
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["guesses"]) == (0, [])
    assert answer["best"]["probability"] == min(filter(None, chain(*answer["probabilities"])))
    assert answer["warnings"] == [
        "the timeout cut the search for a guess short, so the move is simply the safest; "
        "give a longer --timeout"
    ]


def test_a_list_of_dead_cells_that_was_cut_short_is_called_so(solve, monkeypatch):
    found = replace(advice.advise(Position.parse("?2??\n????", 3)), is_cut_short=True)
    monkeypatch.setattr(advice, "advise", lambda *_, **__: found)
    answer = json.loads(solve("?2??/????", 3, "--json").stdout)
    assert answer["best"]["cell"] == [0, 3]
    assert "cut the search for dead cells short" in answer["warnings"][0]


def test_explain_and_hint(solve):
    answer = json.loads(solve("???/121", 2, "--explain", "--json").stdout)
    assert sorted(step["cell"] for step in answer["explanations"]) == [[0, 0], [0, 1], [0, 2]]
    assert "Why, easiest step first" in solve("???/121", 2, "--explain").stdout
    hinted = solve("???/121", 2, "--hint").stdout
    assert hinted.endswith("Open (0,1).\n")
    assert "Chance of a mine" not in hinted
    assert "Move: open (0,3)" in solve("?2??/????", 3, "--hint").stdout
    assert solve("???/121", 2, "--hint", "--explain").exit_code == 2


@pytest.mark.parametrize("option", ["--effort=normal", "--explain", "--details", "--cell=0,29"])
@pytest.mark.parametrize("name", ["guess.mine", "expert.mine"])
def test_the_output_is_read_back(mines, name, option):
    path = ROOT / "examples" / name
    assert Position.parse(mines("solve", path, option).stdout) == Position.read(path)


@pytest.mark.parametrize("option", ["--json", "--explain"])
def test_a_closed_pipe_is_not_taken_for_an_answer(option):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "mines.cli", "solve", ROOT / "examples/expert.mine", option]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_tips_tell_no_more_than_is_asked(solve):
    told = [solve("???/11?", 1, "--tips", most).stdout for most in (1, 2, 4)]
    assert [text.count("Tip ") for text in told] == [1, 2, 4]
    assert ["(0,2)" in text for text in told] == [False, False, True]
    assert "[1][1]" in told[1] and "[" not in told[0]
    answer = json.loads(solve("???/11?", 1, "--tips", 1, "--json").stdout)
    assert len(answer["tips"]) == 1 and "safe" not in answer
    assert solve("???/11?", 1, "--tips", 1, "--details").exit_code == 2
