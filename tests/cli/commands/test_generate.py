import json
import signal
import subprocess
import sys

import pytest
from support.boards import read_board

from mines.game.formats.boards import BOARD_FORMATS, parse_boards
from mines.solvers import generate
from mines.solvers.generation import rate


def test_json_has_the_boards_of_the_library(mines):
    result = mines("generate", "--no-guess", "--seed", 4, "--count", 2, "--json")
    boards = [generate(no_guess=True, seed=4, number=number) for number in range(2)]
    assert parse_boards(result.stdout_bytes) == boards
    fields, rating = json.loads(result.stdout)["boards"][1], rate(boards[1])
    assert fields["first_click"] == [3, 3]
    assert fields["method"] == "rejection"
    assert (fields["difficulty"], fields["three_bv"]) == (rating.difficulty, rating.three_bv)


def test_boards_go_to_standard_output_and_their_ratings_beside_it(mines):
    result = mines("generate", "--level", "30x16x170", "--difficulty", "easy", "--count", 2)
    boards = parse_boards(result.stdout_bytes)
    assert [rate(board).difficulty for board in boards] == ["easy", "easy"]
    assert f"board 1, 30x16x170 from (3,3): 3BV {rate(boards[1]).three_bv}" in result.stderr
    assert "no guess, easy" in result.stderr
    assert "repair" in result.stderr


def test_a_plain_board_promises_nothing(mines):
    result = mines("generate", "--rule", "safe", "--first-click", "random")
    assert parse_boards(result.stdout_bytes) == [generate(first_click="random", rule="safe")]
    assert "may need a guess" in result.stderr


@pytest.mark.parametrize("name", [*BOARD_FORMATS, "json"])
def test_each_format_is_read_back(mines, tmp_path, name):
    kind = BOARD_FORMATS.get(name)
    path = tmp_path / f"board{kind.suffix if kind else '.json'}"
    saved = mines("generate", "--no-guess", "--output", path)
    assert (read_board(path).is_mine == generate(no_guess=True).is_mine).all()
    printed = mines("generate", "--no-guess", "--format", name).stdout_bytes
    assert printed.splitlines() == path.read_bytes().splitlines()  # Windows prints \r\n
    assert ("no first click" in saved.stderr) == (read_board(path).first_click is None)


def test_a_format_of_one_board_gets_numbered_files(mines, tmp_path):
    result = mines("generate", "--count", 11, "--output", tmp_path / "b.mbf", "--json")
    assert sorted(path.name for path in tmp_path.iterdir()) == [f"b-{n:02}.mbf" for n in range(11)]
    assert (read_board(tmp_path / "b-10.mbf").is_mine == generate(number=10).is_mine).all()
    assert "no first click" in json.loads(result.stdout)["warnings"][0]


def test_no_file_is_overwritten_unasked(mines, tmp_path):
    kept = tmp_path / "b-1.hex"
    kept.write_text("mine")
    arguments = "generate", "--count", 2, "--output", tmp_path / "b.hex"
    assert mines(*arguments).exit_code == 2
    assert (list(tmp_path.iterdir()), kept.read_text()) == ([kept], "mine")
    assert mines(*arguments, "--force").exit_code == 0
    assert read_board(kept).mine_count == 99


def test_an_impossible_request_exits_1_and_writes_nothing(mines, tmp_path):
    request = "--no-guess", "--level", "3x2x1", "--first-click", "0,0"
    result = mines("generate", *request, "--output", tmp_path / "board.txt")
    assert result.exit_code == 1
    assert "found no 3x2x1 board" in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--count 0", "--count takes"),
        ("--format png", "unknown format"),
        ("--format hex --count 2", "holds one board"),
        ("--format hex --json", "not both"),
        ("--format mbf --level 300x9x9", "up to 255x255"),
        ("--difficulty evil", "unknown difficulty"),
        ("--first-click 99,0", "off the board"),
        ("--level 9x9x73", "do not fit"),
    ],
)
def test_bad_options(mines, arguments, message):
    result = mines("generate", *arguments.split())
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_leaves_no_file(tmp_path):
    options = f"generate --level 300x300x45000 --no-guess --count 99999 --output {tmp_path}/b.txt"
    command = [sys.executable, "-u", "-m", "mines.cli", *options.split()]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert process.stdout.readline().startswith(b"board 0")
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130
    assert b"Traceback" not in errors
    assert not list(tmp_path.iterdir())


def test_a_board_too_large_for_discord_gets_a_size_that_fits(mines):
    result = mines("generate", "--format", "discord", "--count", 1)
    assert "too large to post" in result.stderr and "9x9x16 fits" in result.stderr
    result = mines("generate", "--format", "discord", "--level", "9x9x16")
    assert "warning" not in result.stderr and len(result.stdout) <= 2000


@pytest.mark.parametrize(("level", "refused"), [("4x4x7", False), ("4x4x8", True)])
def test_an_id_that_tatham_refuses_is_warned_of_once(mines, tmp_path, level, refused):
    options = "--rule", "safe", "--count", 3, "--json", "--output", tmp_path / "b.id"
    result = mines("generate", "--level", level, *options)
    assert result.stderr.count("may have at most 7") == refused
    assert len(json.loads(result.stdout)["warnings"]) == refused


@pytest.mark.parametrize(("name", "warned"), [("b.png", 1), ("b.CSV", 1), ("b.txt", 0), ("b", 0)])
def test_a_suffix_of_no_board_format_is_warned_of(mines, tmp_path, name, warned):
    result = mines("generate", "--output", tmp_path / name)
    assert result.stderr.count("gets board text") == warned
    assert (tmp_path / name).read_text().startswith("mines-board 1")


def test_steps_and_3bv_can_be_asked_for(mines):
    asked = ["--hard-steps", 2, "--no-mine-total", "--three-bv", "150-170"]
    (board,) = json.loads(mines("generate", *asked, "--json").stdout)["boards"]
    assert board["steps"]["several-clues"] >= 2
    assert board["steps"]["mine-total"] == 0
    assert 150 <= board["three_bv"] <= 170


@pytest.mark.parametrize(
    ("text", "pair"),
    [("160", (160, 160)), ("190-", (190, None)), ("-150", (None, 150)), ("150 - 160", (150, 160))],
)
def test_a_range_of_3bv_alone_promises_no_logic(mines, text, pair):
    result = mines("generate", "--three-bv", text)
    assert parse_boards(result.stdout_bytes) == [generate(three_bv=pair)]
    assert "may need a guess" in result.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [("-", "MIN-MAX"), ("1-2-3", "MIN-MAX"), ("x", "MIN-MAX"), ("9-1", "empty")],
)
def test_a_bad_range_of_3bv(mines, text, message):
    result = mines("generate", "--three-bv", text)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
