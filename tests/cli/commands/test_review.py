import json

import pytest
from support import ROOT
from support.replays import PLAYER, as_evf, record

from mines.game.formats.replays.record import write_record

EXAMPLE = ROOT / "examples" / "lost_game.json"


def test_the_table_the_proof_and_the_verdict(mines):
    result = mines("review", EXAMPLE)
    text = " ".join(result.stdout.split())
    assert (result.exit_code, result.stderr) == (0, "")
    assert (
        "2 open (0,2) 15.0% forced guess the best move, (0,7), wins an estimated 2.3 points" in text
    )
    assert "5 chord (7,4) 0% proven safe" in text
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
