"""Every file in `stored/` must open whole. Never rewrite one.

Release 0.1.0 wrote them, but for `outside_2`, `dataset`, `timed_record` and those named after a
grid, which are by 0.2.0, and `no_guess`, which is the first checkpoint in version 3.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from support import position

from mines.game import Board, Game, Position
from mines.game.formats.boards import parse_boards
from mines.game.formats.replay_files import read_replay
from mines.solvers.reading import read
from mines.solvers.review import review_game

STORED = Path(__file__).parent / "stored"
WHOLE = position("01F??F/02????/01????", 5)
CROP = Position(WHOLE.cells, cropped=["bottom", "right"])
SAVED_GAMES = 18  # of the 30 that each checkpoint's run has


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("position.mine", WHOLE),
        ("solve.json", WHOLE),
        ("solve.txt", WHOLE),
        ("solve_crop.json", CROP),
        ("solve_crop.txt", CROP),
        ("solve_guess.txt", position("?2??/????", 3)),
    ],
)
def test_positions_and_answers(mines, name, expected):
    assert Position.read(STORED / name) == expected
    answer = json.loads(mines("solve", STORED / name, "--json").stdout)
    assert (answer["position"], answer["mine_count"]) == (expected.rows(), expected.mine_count)
    assert tuple(answer["cropped"]) == expected.cropped


@pytest.mark.parametrize("name", ["boards.txt", "generate.json"])
def test_boards(name):
    assert parse_boards((STORED / name).read_bytes()) == [
        Board.from_cells(5, 4, [(0, 3), (1, 3), (1, 4), (3, 4)], (1, 1)),
        Board.from_cells(5, 4, [(0, 4), (2, 3), (3, 0), (3, 3)], (1, 1)),
    ]


def test_the_game_record():
    reviewed = review_game(read_replay(STORED / "record.json"))
    mine_cells = [(1, 0), (1, 4), (2, 1), (2, 3), (2, 4), (3, 5), (4, 0)]
    assert reviewed.board == Board.from_cells(6, 5, mine_cells, (0, 0))
    assert [click.cell for click in reviewed.clicks] == [(0, 0), (0, 5), (4, 0)]
    assert reviewed.lost


def test_the_game_record_with_times():
    timed, plain = (read_replay(STORED / name) for name in ("timed_record.json", "record.json"))
    assert (timed.board, timed.final) == (plain.board, plain.final)
    assert ([turn.seconds for turn in timed.turns], timed.seconds) == ([0, 1.25, 2.5], 2.5)


def resume(mines, folder, name, *strategies, grid="square", options=()):
    """The warnings and the rows of the whole run, beside the rows that the release gave."""
    shutil.copy(STORED / f"{name}.checkpoint", folder / "run")
    result = mines(
        *("bench", "--level", "8x8x12", "--seed", 5, "--games", 30, "--jobs", 1, "--json"),
        *("--checkpoint", folder / "run", "--csv", folder / "run.csv"),
        *(f"--strategy={strategy}" for strategy in strategies),
        *("--grid", grid, *options),
    )
    assert result.exit_code == 0
    warnings = json.loads(result.stdout)["warnings"]
    assert all(warning in result.stderr for warning in warnings)
    assert batches(STORED / f"{name}.checkpoint") < batches(folder / "run")
    tables = folder / "run.csv", STORED / f"{name}.csv"
    return warnings, *(table.read_text().splitlines() for table in tables)


def batches(checkpoint):
    with closing(sqlite3.connect(f"{checkpoint.as_uri()}?immutable=1", uri=True)) as database:
        return set(database.execute("SELECT * FROM batches"))


def test_a_checkpoint_resumes_in_silence_if_no_moves_have_changed(mines, tmp_path):
    warnings, rows, released = resume(mines, tmp_path, "unchanged", "csp", "safest")
    assert (warnings, rows) == ([], released)


def test_a_checkpoint_keeps_the_games_of_a_strategy_that_has_changed(mines, tmp_path):
    (warning,), rows, released = resume(mines, tmp_path, "best", "best")
    assert "begun by Mines 0.1.0, in which best may have made other moves" in warning
    assert rows[: 1 + SAVED_GAMES] == released[: 1 + SAVED_GAMES]
    assert len(rows) == len(released)


def test_a_checkpoint_from_before_mistakes_were_counted(mines, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(STORED)
    _, rows, released = resume(mines, tmp_path, "outside", "outside:play")
    judged = (STORED / "outside_2.csv").read_text().splitlines()
    assert rows == [judged[0], *(f"{row},,," for row in released[1:5]), *judged[5:]]
    assert [row.rsplit(",", 3)[0] for row in rows] == released


def test_a_checkpoint_with_mistakes(mines, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(STORED)
    _, rows, released = resume(mines, tmp_path, "outside_2", "outside:play")
    assert rows == released


def test_a_checkpoint_of_no_guess_boards_and_two_backends(mines, tmp_path):
    options = "--no-guess", "--backend=dfs", "--backend=sweep"
    _, rows, released = resume(mines, tmp_path, "no_guess", "single-point", "csp", options=options)
    assert rows == released


def test_a_dataset_is_still_written_as_it_was(mines, tmp_path):
    settings = "--level=6x4x5", "--strategy=safest", "--games=3", "--seed=5", "--jobs=1"
    for name in "dataset.npz", "dataset.jsonl":
        assert mines("dataset", *settings, "--output", tmp_path / name).exit_code == 0
    with np.load(STORED / "dataset.npz") as old, np.load(tmp_path / "dataset.npz") as new:
        for key in old.keys() - {"release"}:
            assert (new[key].dtype, new[key].shape) == (old[key].dtype, old[key].shape)
            assert (np.allclose if key == "probabilities" else np.array_equal)(new[key], old[key])
    texts = ((folder / "dataset.jsonl").read_text().splitlines() for folder in (STORED, tmp_path))
    for lines in zip(*texts, strict=True):
        old, new = (json.loads(x, parse_float=lambda t: round(float(t), 9)) for x in lines)
        assert old.items() <= (new | {"release": old["release"]}).items()
        assert Position.parse(lines[0]) == position("/".join(old["position"]), 5)


def test_the_pages_addresses(page):
    whole, crop = (STORED / "addresses.txt").read_text().split()
    for address in whole, (STORED / "address_2.txt").read_text().strip():
        page.goto(f"./{address}")
        page.settle()
        assert (page.rows(), page.input_value("#total")) == (WHOLE.rows(), "5")
        assert (page.is_checked("#trust"), page.marked("doubt")) == (True, {(1, 1)})
        assert read(address).position == WHOLE
        page.goto(f"./{crop}")
        page.expect("#density").to_have_value("20")
    page.settle()
    assert Position.parse(page.downloaded("#save").decode()) == CROP


def test_the_pages_links_with_a_caution_and_to_a_board(page):
    unsure, board = (STORED / "addresses_3.txt").read_text().split()
    assert (read(unsure).position, read(unsure).is_disturbed) == (WHOLE, True)
    assert parse_boards(board.encode()) == [Board.from_cells(4, 2, [(0, 3), (1, 3)], (0, 0))]
    page.goto(f"./{unsure}")
    page.expect("#verdict").to_contain_text("rests on how the picture was read")
    page.goto(f"./{board}")
    page.cell((0, 0)).click()
    assert page.rows() == ["002?", "002?"]


def test_the_pages_file_with_settings():
    found = read((STORED / "page_position.json").read_bytes())
    assert (found.position, found.uncertain) == (CROP, ((1, 1),))
    assert (found.trust_flags, found.density) == (True, 0.2)


@pytest.mark.parametrize("name", ["saved_game.json", "saved_game_2.json", "saved_game_3.json"])
def test_the_browsers_saved_game(page, name):
    text = (STORED / name).read_text()
    saved = json.loads(text)
    game = Game(Board.from_cells(9, 9, map(tuple, saved["mineCells"])))
    game.open((4, 4))
    game.flag((1, 2))
    page.store(text)
    page.play()
    page.expect("#counter").to_have_text("9")
    assert page.rows() == game.position.rows()
    assert int(page.inner_text("#timer")) >= 2
    assert (page.input_value("#level"), page.input_value("#rule")) == ("9x9x10", "opening")
    page.cell((8, 0)).click()  # a mine, which shows the others
    page.expect("#play .grid .exploded").to_have_count(1)
    kept = json.loads(page.evaluate("localStorage.getItem('mines.game')"))
    assert kept["mineCells"] == saved["mineCells"]
    assert (kept["noGuess"], kept["difficulty"]) == (saved["noGuess"], saved.get("difficulty", ""))
    page.click("#play-review")
    page.expect("#outcome h2").to_have_text("Lost")


@pytest.mark.parametrize("name", ["hex.mine", "hex_solve.json", "hex_solve.txt"])
def test_positions_and_answers_on_another_grid(name):
    assert Position.read(STORED / name) == Position.parse("1???\n?2?F\n??2?", 3, "hex")


def test_boards_and_records_on_other_grids():
    (board,) = parse_boards((STORED / "torus_boards.txt").read_bytes())
    assert board == Board.from_cells(5, 4, [(1, 0), (2, 4), (3, 3), (3, 4)], (1, 2), "torus")
    assert parse_boards((STORED / "torus_generate.json").read_bytes()) == [board]
    replay = read_replay(STORED / "torus_record.json")
    assert (replay.board, replay.turns[0].cell) == (board, (1, 2))


def test_a_checkpoint_on_another_grid(mines, tmp_path):
    warnings, rows, released = resume(mines, tmp_path, "knight", "safest", grid="knight")
    assert (warnings, rows) == ([], released)
