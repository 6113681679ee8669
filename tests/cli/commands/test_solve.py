import json
import os
import re
import subprocess
import sys
import traceback
from fractions import Fraction
from importlib import import_module

import pytest
from PIL import Image
from support import ROOT, position, shared

from mines.cli.views.chances import two_digits
from mines.game import Position
from mines.game.formats import Reading, screenshot
from mines.game.remedies import Action, Message
from mines.game.wording import percent

EXPERT = ROOT / "examples" / "expert.mine"


@pytest.fixture
def solve(mines):
    def run(rows, *options):
        return mines("solve", "-", *options, stdin=rows.replace("/", "\n"))

    return run


@pytest.fixture
def solved(solve):
    def run(rows, *options):
        result = solve(rows, "--json", *options)
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    return run


def command(*arguments, python=(), **environment):
    words = [sys.executable, *python, "-m", "mines.cli", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(words, env=os.environ | environment, **pipes)


def test_the_json_document(solved):
    answer = solved("?F?/121", "--mines", 2)
    assert isinstance(answer["statistics"].pop("seconds"), float)
    sizes = {"components": 1, "variables": 3, "constraints": 3}
    assert answer == {
        "statistics": sizes | {"decisions": None, "conflicts": None},
        "comparisons": [],
        "cell_reasons": [],
        "caveat": None,
        "guesses": [],
        "reason": None,
        "fifty_fifties": [],
        "dead_cells": [],
        "unique": None,
        "rests_on_reading": False,
        "complete": True,
        "format": 1,
        "warnings": [],
        "width": 3,
        "height": 2,
        "mine_count": 2,
        "position": ["?F?", "121"],
        "read_as": "text grid",
        "uncertain": [],
        "cropped": [],
        "backend": "sweep",
        "density": None,
        "layouts": "1",
        "safe": [[0, 1]],
        "certain_mines": [[0, 0], [0, 2]],
        "wrong_flags": [[0, 1]],
        "probabilities": [[1, 0, 1], [None, None, None]],
        "best": {"cell": [0, 1], "probability": 0},
        "no_move": None,
    }


def test_the_text(solve):
    assert [
        line.rstrip()
        for line in solve(
            "??/11/00", "--mines", 1, "--effort", "none", "--details"
        ).stdout.splitlines()
    ] == [
        "Read as: text grid",
        "2x3, 1 mine",
        "    0  1",
        "0 |[?] ?",
        "1 | 1  1",
        "2 | .  .",
        "? hidden  F flag  [ ] the move",
        "",
        "Move: open (0,0). It is a guess: the chance of a mine is 50.0%.",
        "",
        "Safe: none",
        "Certain mines: none",
        "Layouts: 2",
        "Counted by: sweep, on 1 variable and 1 constraint in 1 component.",
        "",
        "Chance of a mine, in percent",
        "    0  1",
        "0 |50 50",
        "1 | .  .",
        "2 | .  .",
        "",
        "Safest guesses",
        "  50.0%  (0,0) (0,1)",
    ]


def test_a_wrong_flag_is_marked_and_taken_off(solve):
    text = solve("?F?/121", "--mines", 2).stdout
    assert "0 | M [X] M" in text
    assert "Wrong flags: (0,1)" in text
    assert "unflag (0,1) and open it, which is safe" in text


N = None


@pytest.mark.parametrize(
    ("rows", "total", "expected"),
    [
        ("?1?1????", 2, [[1 / 4, N, 3 / 4, N, 1 / 4, 1 / 4, 1 / 4, 1 / 4]]),
        ("0?????/???121", 2, [[N, 0, 0, 1, 0, 1], [0, 0, 0, N, N, N]]),
        ("1???/????", 1, [[N, 1 / 3, 0, 0], [1 / 3, 1 / 3, 0, 0]]),
        ("?1?1??", 1, [[0, N, 1, N, 0, 0]]),
        ("?1?1??", 2, [[1 / 2, N, 1 / 2, N, 1 / 2, 1 / 2]]),
        ("?1?1??", 3, [[1, N, 0, N, 1, 1]]),
        ("??/11/00", 1, [[1 / 2, 1 / 2], [N, N], [N, N]]),
        ("1F?/???", 1, [[N, 1 / 3, 0], [1 / 3, 1 / 3, 0]]),
    ],
)
def test_positions_that_other_solvers_get_wrong(solved, rows, total, expected):
    answer = solved(rows, "--mines", total)
    assert answer["probabilities"] == expected
    chances = {(r, c): p for r, row in enumerate(expected) for c, p in enumerate(row) if p is not N}
    assert answer["safe"] == [list(cell) for cell, p in chances.items() if p == 0]
    assert answer["certain_mines"] == [list(cell) for cell, p in chances.items() if p == 1]
    assert chances[tuple(answer["best"]["cell"])] == answer["best"]["probability"]


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ("?1?1??", ["--mines", 4], "1 to 3"),
        ("?11?/1?2?/23??/??3?", ["--mines", 5], "4 or 6"),
        ("1?/??", ["--mines", 2], "no layout"),
        ("?F?/121", ["--mines", 2, "--trust-flags"], "flag at (0,1)"),
        ("21/??", [], "--crop"),
    ],
)
def test_no_layout_is_explained_beside_the_grid(solve, rows, options, message):
    result = solve(rows, *options)
    assert (result.exit_code, message in result.stderr) == (1, True)
    assert Position.parse(result.stdout).rows() == rows.split("/")
    answer = json.loads(solve(rows, *options, "--json").stdout)
    assert (answer["position"], message in answer["error"]) == (rows.split("/"), True)


def test_a_large_count_neither_overflows_nor_floods_the_terminal(solve, solved):
    rows = "/".join(["1" + "?" * 99, *["?" * 100] * 99])
    chances = solved(rows, "--mines", 2000)["probabilities"]
    assert (chances[1][1], chances[99][99]) == (1 / 3, 1999 / 9996)
    text = solve(rows, "--mines", 2000).stdout
    assert max(map(len, text.splitlines())) <= 100
    assert Position.parse(text) == position(rows, 2000)


def test_a_huge_board_is_shown_near_the_move(solve):
    rows = "/".join([*["?" * 200] * 199, "?" * 199 + "0"])
    text = solve(rows, "--mines", 8000).stdout
    assert "only rows 176 to 199, columns 178 to 199" in text
    assert len(text.splitlines()) < 80
    assert "only part" in solve(text).stderr


def test_a_limit_is_not_an_answer(mines):
    result = mines("solve", EXPERT, "--backend", "dfs", "--no-reduce", "--timeout", 1e-6)
    assert result.exit_code == 3 and "Proof: cut short" in result.stdout
    assert "Layouts" not in result.stdout and "Move: none" in result.stdout


def test_without_a_total_the_clues_alone_answer(solve, solved):
    answer = solved("???/121")
    assert answer["safe"] == [[0, 1]]
    assert answer["mine_count"] is answer["layouts"] is answer["probabilities"] is None
    assert solved("1?/??")["best"] is None
    assert "--mines N" in solve("1?/??").stdout


def test_a_crop_ignores_the_total_and_says_so(solved):
    answer = solved("21/??", "--crop", "left", "--mines", 3)
    assert (answer["safe"], answer["cropped"], answer["mine_count"]) == ([], ["left"], None)
    assert "total of 3 is ignored" in answer["warnings"][0]
    assert solved("1?", "--crop", "Top, left")["cropped"] == ["top", "left"]
    assert solved("1?", "--crop", "none", "--mines", 1)["mine_count"] == 1


def test_a_density_weighs_layouts_by_their_mines(solved):
    answer = solved("?1?1??", "--density", 0.2)
    assert answer["probabilities"] == [[0.2, N, 0.8, N, 0.2, 0.2]]
    assert answer["layouts"] is None


def test_a_finished_game(solve, solved):
    assert "the game is won" in solve("1?/11", "--mines", 1).stdout
    assert solved("1?/11", "--mines", 1)["best"] is None


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        ([], "", "give a FILE"),
        (["-", "--clipboard"], "", "not both"),
        (["-"], "", "empty"),
        (["-"], b"\x00\x01\x02\xfe", "binary"),
        (["-"], "1?\n?\x1b]0;x\x07", "line 2"),
        ([ROOT], "", "is a folder"),
        (["no\x1b[2Jfile"], "", r"cannot read no\x1b[2Jfile: "),
        (["-", "--mines", 5], "1?\n??", "from 0 to the 4 cells"),
        (["-", "--mines", 1, "--density", 0.2], "1?", "not both"),
        (["-", "--density", 0.2], "2x1x1\n1?", "excludes --density"),
        (["-", "--density", "nan"], "1?", "between 0 and 1"),
        (["-", "--crop", "up"], "1?", "unknown side 'up'"),
        (["-", "--backend", "abacus"], "1?", "abacus"),
        (["-"], ".1F\n.11", "--dialect"),
        (["-", "--plot", "heat.gif"], "1?", ".png or .svg"),
    ],
)
def test_bad_input_gets_one_message(mines, arguments, stdin, message):
    result = mines("solve", *arguments, "--json", stdin=stdin)
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, message in line, line.isprintable()) == (2, True, True)
    assert "error" in json.loads(result.stdout)


def test_a_text_over_the_limit(mines):
    result = mines("solve", "-", stdin=b"?" * 20_000_001)
    assert (result.exit_code, "20 MB" in result.stderr) == (3, True)


@pytest.mark.parametrize("options", [[], ["--json"], ["--crop", "all"], ["--crop=top", "--json"]])
@pytest.mark.parametrize("colour", [False, True])
def test_what_is_printed_is_read_back(mines, monkeypatch, options, colour):
    if colour:  # on a terminal that is too narrow for the board
        monkeypatch.delenv("NO_COLOR", raising=False)
        for name, value in {"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": "60"}.items():
            monkeypatch.setenv(name, value)
    printed = mines("solve", EXPERT, *options).stdout
    assert ("\x1b[" in printed) == (colour and "--json" not in options)
    first = json.loads(mines("solve", EXPERT, *options, "--json").stdout)
    again = json.loads(mines("solve", "-", "--json", stdin=printed).stdout)
    for key in ("position", "mine_count", "cropped", "probabilities", "safe"):
        assert again[key] == first[key]


def test_the_rows_alone_are_read_back(solve):
    board = solve("?F?/121").stdout.splitlines()[2:5]
    assert Position.parse("\n".join(board)) == position("?F?/121")


def test_doubt_is_marked_named_and_kept(mines):
    document = json.dumps({"position": ["???", "121"], "uncertain": [[1, 1]]})
    result = mines("solve", "-", stdin=document)
    assert "(2)" in result.stdout
    assert "uncertain cells: (1,1); check them first" in result.stderr
    again = mines("solve", "-", "--json", stdin=result.stdout)
    assert json.loads(again.stdout)["uncertain"] == [[1, 1]]


@pytest.mark.parametrize("options", [[], ["--hint"], ["--effort", "none"]])
@pytest.mark.parametrize(("rows", "total"), [(["0?", "??", "??"], 1), (["1??", "???"], 2)])
def test_the_move_is_no_cell_that_may_be_open_already(mines, options, rows, total):
    def moves(uncertain):
        document = json.dumps({"position": rows, "mine_count": total, "uncertain": uncertain})
        answer = json.loads(mines("solve", "-", "--json", *options, stdin=document).stdout)
        named = [answer["best"], answer.get("hint"), *answer["guesses"]]
        return [move["cell"] for move in named if move]

    first = moves([])[0]
    assert (others := moves([first]))
    assert first not in others


def test_no_guess_is_advised_while_a_doubted_cell_is_safe(mines):
    document = json.dumps({"position": ["0???"], "mine_count": 1, "uncertain": [[0, 1]]})
    assert "Move: none yet" in mines("solve", "-", stdin=document).stdout


@pytest.mark.parametrize("options", [[], ["--hint"]])
def test_a_disturbed_picture_is_said_next_to_the_move(mines, monkeypatch, options):
    warning = Message("something lies on the board", Action.COMPARE_GRID)
    reading = Reading(position("0?/??"), "screenshot", warnings=(warning,))
    monkeypatch.setattr(screenshot, "read_screenshot", lambda data, is_whole: reading)
    answer = mines("solve", "-", *options, stdin=b"\x89PNG\r\n\x1a\n").stdout
    assert (
        "rests on how the picture was read" in " ".join(answer.lower().split()).split("open (")[-1]
    )
    answer = mines("solve", "-", "--json", *options, stdin=b"\x89PNG\r\n\x1a\n").stdout
    assert json.loads(answer)["rests_on_reading"] is True


def test_thirty_columns_fit_in_a_hundred(mines):
    text = mines("solve", EXPERT).stdout
    assert re.search(r"^ +0 +1 .* 28 29$", text, re.M)
    assert max(map(len, text.splitlines())) <= 100


def test_rounding_never_makes_a_cell_look_certain():
    chances = (1e-300, 0.0004, 0.25, 0.9996, 1 - 1e-16)
    assert [*map(percent, chances)] == ["<0.1%", "<0.1%", "25.0%", ">99.9%", ">99.9%"]
    assert [*map(two_digits, chances)] == ["<1", "<1", "25", "99", "99"]


def test_the_heat_map(solve, tmp_path):
    png, svg = tmp_path / "heat.png", tmp_path / "heat.svg"
    assert solve("?1?1????", "--mines", 2, "--plot", png).exit_code == 0
    assert Image.open(png).format == "PNG"
    assert solve("???/121", "--plot", svg).exit_code == 0
    assert "open (0,1)" in svg.read_text(encoding="utf-8")
    refused = solve("1?", "--plot", svg)
    assert (refused.exit_code, "--force" in refused.stderr) == (2, True)


def test_a_terminal_that_is_not_utf8(tmp_path):
    (path := tmp_path / "emoji.txt").write_bytes("1\u2b1c\n\u2b1c\u2b1c".encode())
    with command("solve", path, "--mines", 1, PYTHONIOENCODING="ascii") as run:
        output, errors = run.communicate()
    assert (run.returncode, errors) == (0, b"")
    assert b"33.3%" in output


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_pipe_ends_quietly(options):
    with command("solve", EXPERT, *options) as run:
        run.stdout.close()
        assert run.stderr.read() == b""


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], r"mines\.solvers\.|llvmlite|ortools|pysat|matplotlib|scipy"),
        (["solve", EXPERT], r"llvmlite|ortools|pysat|matplotlib|scipy|PIL"),
    ],
)
def test_nothing_heavy_is_imported_without_need(arguments, unwanted):
    with command(*arguments, python=["-X", "importtime"]) as run:
        imports = run.communicate()[1].decode()
    assert (run.returncode, "typer" in imports) == (0, True)
    assert not re.findall(rf"\| +({unwanted})", imports)


@pytest.mark.parametrize("backend", ["sweep", "dfs", "cpsat", "pysat"])
@pytest.mark.parametrize("options", [[], ["--json"], ["--explain"]])
def test_the_way_from_the_command_to_a_backend_is_short_and_silent(
    solve, monkeypatch, backend, options
):
    module = import_module(f"mines.solvers.backends.{backend}")
    name = "count_to_weigh" if backend == "sweep" else "count"
    real, callers = getattr(module, name), []

    def watched(*arguments):
        assert not sys.stdout.buffer.getvalue()
        stack = traceback.walk_stack(sys._getframe(1))
        callers.extend(frame.f_globals["__name__"] for frame, _ in stack)
        return real(*arguments)

    monkeypatch.setattr(module, name, watched)
    assert solve("?1?1????", "--mines", 2, "--backend", backend, *options).exit_code == 0
    between = callers[: callers.index("mines.cli.commands.solve")]
    assert all(caller.startswith("mines.solvers.") for caller in between)
    assert len(["solve", *between, "count"]) <= 9


def test_the_examples_are_what_the_docs_say(mines):
    assert json.loads(mines("solve", EXPERT, "--json").stdout)["safe"]
    guess = json.loads(mines("solve", EXPERT.with_name("guess.mine"), "--json").stdout)
    assert (guess["safe"], guess["best"]["probability"] > 0) == ([], True)


BEFORE_LOSS_SAFE = [[0, 0], [2, 7], [5, 6], [6, 6], [8, 4], [9, 0], [9, 2], [9, 4]]


@pytest.mark.parametrize(
    ("name", "total", "fields", "chances"),
    [
        ("endgame_js_dialect.mine", None, {"layouts": "180"}, {}),
        ("endgame_java_dialect.mine", None, {"layouts": "180"}, {}),
        (
            "lost_expert_before_loss.mine",
            None,
            {"safe": BEFORE_LOSS_SAFE, "wrong_flags": [[0, 0]]},
            {(6, 2): 1},
        ),
        (
            "lost_8x8_40_before_loss.mine",
            None,
            {"safe": []},
            {(4, 7): Fraction(29, 38), (4, 1): Fraction(11, 38)},
        ),
        (
            "minesweepr_readme.txt",
            10,
            {"safe": [[0, 3], [4, 3], [5, 2]], "certain_mines": [[1, 3], [2, 3], [3, 3]]},
            {(5, 1): Fraction(71, 77), (9, 9): Fraction(6, 77)},
        ),
        (
            "codegolf_24118.txt",
            None,
            {"safe": [[0, 2], [1, 3]], "certain_mines": [[0, 3], [1, 2]]},
            {(0, 0): Fraction(1, 2)},
        ),
        ("codewars_6x6.txt", 6, {}, {(0, 0): Fraction(6, 19), (1, 2): 0}),
        ("hash_hidden_5x5.txt", 8, {"layouts": "2490"}, {(0, 0): 0.27108, (4, 0): 0.10843}),
    ],
)
def test_real_files(mines, name, total, fields, chances):
    options = [] if total is None else ["--mines", total]
    answer = json.loads(
        mines("solve", shared(f"files/positions/{name}"), "--json", *options).stdout
    )
    assert {key: answer[key] for key in fields} == fields
    for (row, col), chance in chances.items():
        assert answer["probabilities"][row][col] == pytest.approx(float(chance), abs=1e-5)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("https://puzz.link/p?mines/3/2/i121", "Puzzle: solved."),
        ("2 4 1\n1 - - -\n- - - -", "Puzzle: not unique."),
        ("0??\n???", "Puzzle: not unique."),
        ("4x2x1\n1???\n????", None),
    ],
)
def test_a_puzzle_is_said_to_be_solved_or_not_unique(mines, text, said):
    printed = mines("solve", "-", stdin=text).stdout
    assert said in printed if said else "Puzzle" not in printed
    unique = json.loads(mines("solve", "-", "--json", stdin=text).stdout)["unique"]
    assert unique == (said and "solved" in said)


@pytest.mark.parametrize(
    ("rows", "doubts"),
    [
        ("0??/???", {"uncertain": ((0, 1),)}),
        ("0??/???", {"warnings": (Message("something lies on it", Action.COMPARE_GRID),)}),
        ("???/121", {}),
    ],
)
def test_a_screenshot_of_a_game_is_not_called_a_puzzle(mines, monkeypatch, rows, doubts):
    reading = Reading(position(rows), "screenshot", box=(0, 0, 48, 32), **doubts)
    monkeypatch.setattr(screenshot, "read_screenshot", lambda data, is_whole: reading)
    png = b"\x89PNG\r\n\x1a\n"
    assert "Puzzle" not in mines("solve", "-", stdin=png).stdout
    assert json.loads(mines("solve", "-", "--json", stdin=png).stdout)["unique"] is None


def test_an_address_of_the_page_is_solved_with_its_settings(mines):
    answer = json.loads(
        mines("solve", "-", "--json", stdin="#v=1&density=20&trust=1&rows=1FH.HHH").stdout
    )
    assert (answer["certain_mines"], answer["safe"]) == ([[0, 1]], [[1, 0], [1, 1]])
    assert answer["probabilities"][0][2] == 0.2


def test_a_refusal_offers_a_dialect_that_can_be_typed(mines):
    text = "[[-2,-2,-2],[2,3,2]]"
    assert "--dialect -2=hidden" in mines("solve", "-", stdin=text).stderr
    told = mines("solve", "-", "--dialect", "-2=hidden", "--json", stdin=text)
    assert json.loads(told.stdout)["position"] == ["???", "232"]
