import csv
import json
import re
import sys
from dataclasses import replace

import pytest
from support import ROOT
from support.replays import PLAYER, as_avf, as_evf, record

from mines.game.formats.replays.record import parse_record, write_record
from mines.solvers.review import review_game

EXAMPLE = ROOT / "examples" / "lost_game.json"


def test_the_table_the_proof_and_the_verdict(mines):
    result = mines("review", EXAMPLE)
    text = " ".join(result.stdout.split())
    assert (result.exit_code, result.stderr) == (0, "")
    assert re.search(r"5 chord \(7,4\) 0% [0-9.]+% proven safe", text)
    fatal = review_game(parse_record(EXAMPLE.read_bytes())).clicks[-1]
    assert f"50.0% {fatal.win_estimate:.1%} {100 * fatal.win_lost:.1f} needless guess" in text
    assert "clicks 7 (5 left, 1 right, 1 chord)" in text
    assert "Why (1,5) was safe:" in text and "1-2-1 pattern" in text
    assert "Lost on click 6 of those that opened cells (7 in all), at (6,6). A needless" in text
    assert "(1 forced, 1 needless) was 42.5%. From an estimated" in text
    assert "\x1b" not in result.stdout


def test_json_from_standard_input(mines):
    document = json.loads(mines("review", "-", "--json", stdin=EXAMPLE.read_bytes()).stdout)
    assert (document["format"], document["won"], document["warnings"]) == (1, False, [])
    assert [click["verdict"] for click in document["clicks"]] == [
        *["first", "forced-guess", "safe", "safe", "safe", "needless-guess"]
    ]
    last = document["clicks"][-1]
    assert (last["cell"], last["probability"], last["safe_cell_existed"]) == ([6, 6], 0.5, True)
    assert last["safe_cell"]["hint"]["cell"] == [1, 5]


def test_a_game_that_play_saved(mines, tmp_path):
    saved = tmp_path / "game.json"
    mines("play", "--level", "beginner", "--strategy", "csp", "--save", saved)
    clicks = json.loads(mines("review", saved, "--json").stdout)["clicks"]
    assert clicks[0]["verdict"] == "first"
    assert "safe" in {click["verdict"] for click in clicks}


@pytest.mark.parametrize("as_json", [[], ["--json"]])
def test_no_name_is_shown(mines, tmp_path, as_json):
    pytest.importorskip("ms_toollib")
    path = tmp_path / f"{PLAYER}.evf"
    path.write_bytes(as_evf(record("*./..", ("open", 1, 1), ("open", 0, 0)), mode=9))
    result = mines("review", path, *as_json)
    assert result.exit_code == 0 and "move the mines" in result.stderr
    assert PLAYER not in result.stdout + result.stderr


@pytest.mark.parametrize("game", [EXAMPLE.read_bytes(), write_record(record("*."))], ids=range(2))
def test_a_plot_is_saved_but_not_over_a_file(mines, tmp_path, game):
    plot = tmp_path / "game.svg"
    assert mines("review", "-", "--plot", plot, stdin=game).exit_code == 0
    assert "risk of the click" in plot.read_text(encoding="utf-8")
    assert mines("review", "-", "--plot", plot, stdin=game).exit_code == 2


def test_errors_have_their_exit_codes(mines, tmp_path):
    assert mines("review", tmp_path / "missing.avf").exit_code == 2
    assert mines("review", EXAMPLE, "--timeout", "1e-9").exit_code == 3
    result = mines("review", "-", "--json", stdin=b"hello")
    assert result.exit_code == 2 and "not a replay" in json.loads(result.stdout)["error"]


@pytest.fixture
def folder(tmp_path):
    """A win with times, two losses, a file that is no game, and a hidden one."""
    won = record("*./..", ("open", 1, 1), ("open", 1, 0), ("open", 0, 1))
    games = tmp_path / "games"
    games.mkdir()
    (games / "game10.json").write_bytes(write_record(replace(won, times=(0, 1, 4))))
    for name in "game9.json", "=1+$x$,[red]é.json":
        (games / name).write_bytes(EXAMPLE.read_bytes())
    for name in "notes.txt", ".DS_Store":
        (games / name).write_text("hello")
    return games


def test_a_folder_gives_a_row_for_each_game_and_the_habits(mines, folder, tmp_path):
    table, plot = tmp_path / "games.csv", tmp_path / "games.svg"
    result = mines("review", folder, "--csv", table, "--plot", plot)
    text = " ".join(result.stdout.split())
    assert result.exit_code == 0
    assert result.stderr.count("skipped") == 1 and "skipped notes.txt: " in result.stderr
    assert text.index("=1+$x$,[red]é.json 8x8x10 lost") < text.index("game9") < text.index("game10")
    assert "1 of 3 won, 2 lost on a needless guess" in text and "1-2-1 2 2" in text
    assert "forced guess 2 4.0 100% 2.00" in text
    rows = list(csv.DictReader(table.read_text(encoding="utf-8").splitlines()))
    assert [row["file"] for row in rows] == ["'=1+$x$,[red]é.json", "game9.json", "game10.json"]
    assert [row["three_bv_per_second"] for row in rows] == ["", "", "0.75"]
    assert "1 of 3 games won. A filled dot is a win. " in plot.read_text(encoding="utf-8")
    mistakes, luck = (100 * float(rows[0][key]) for key in ("mistakes", "luck"))
    assert f" {mistakes:.0f} {luck:+.0f} game9" in text
    assert mines("review", folder, "--csv", table).exit_code == 2


def test_several_files_as_json(mines, folder):
    names = [str(folder / name) for name in ("game9.json", "missing.avf", "game10.json")]
    document = json.loads(mines("review", *names, "--json").stdout)
    lost, won = document["games"]
    assert ([lost["file"], won["file"]], won["stats"]["seconds"]) == (names[::2], 4)
    assert lost["clicks"][-1]["win_lost"] > 0 and lost["stats"]["seconds"] is None
    assert document["habits"]["missed"] == [
        {"pattern": "1-2-1", "times": 1, "games_lost": 1, "topic": "1-2-1"}
    ]
    assert "missing.avf" in document["warnings"][0]


def test_a_folder_with_no_game_is_an_error(mines, tmp_path):
    result = mines("review", tmp_path)
    assert result.exit_code == 2 and "no game could be reviewed" in result.stderr
    assert mines("review", EXAMPLE, ROOT / "README.md", "--timeout", "1e-9").exit_code == 3


@pytest.mark.skipif(sys.platform == "win32", reason="it allows no such name")
def test_a_file_name_cannot_steer_the_terminal_and_no_player_is_shown(mines, tmp_path):
    (tmp_path / "a\x1b[2J\n.avf").write_bytes(as_avf("*./..", "L 1 1, L 0 0"))
    table = tmp_path / ".csv"
    output = mines("review", tmp_path, "--csv", table).stdout + table.read_text(encoding="utf-8")
    assert "a\\x1b[2J\\n.avf  2x2x1" in output
    assert "\x1b" not in output and PLAYER not in output
