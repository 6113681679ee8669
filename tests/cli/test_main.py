"""What every command has in common."""

import errno
import json
from unittest.mock import Mock

import pytest
from typer.testing import CliRunner

from mines.cli.main import COMMANDS, app
from mines.game import InputError
from mines.solvers.release import RELEASE


@pytest.mark.parametrize(
    ("words", "cause"),
    [("bench --games x", "--games"), ("solve --bogus", "--bogus"), ("review", "REPLAY")],
)
def test_a_mistake_in_the_options_is_json_too(mines, words, cause):
    result = mines(*words.split(), "--json")
    document = json.loads(result.stdout)
    assert (result.exit_code, document["format"]) == (2, 1)
    assert cause in document["error"] and cause in result.stderr
    assert mines(*words.split()).stdout == ""


@pytest.mark.parametrize(("command", "key"), [("bench", "results"), ("openings", "openings")])
def test_a_plot_that_fails_leaves_the_results_in_one_document(
    mines, monkeypatch, tmp_path, command, key
):
    def full_disk(path, data, force):
        raise InputError("no space left")

    monkeypatch.setattr("mines.cli.plots.write_file", full_disk)
    options = "--level 3x3x1 --strategy equation --games 2 --jobs 1 --json --plot"
    result = mines(command, *options.split(), tmp_path / "plot.png")
    document = json.loads(result.stdout)
    assert (result.exit_code, document["error"]) == (2, "no space left")
    assert document[key][0]["games"] == 2


@pytest.mark.parametrize(
    ("error", "code", "message"),
    [
        (MemoryError(), 3, "the machine ran out of memory"),
        (OSError(errno.ENOMEM, "refused"), 3, "the machine ran out of memory"),
        (OSError(errno.ENOSPC, "full"), 3, "the disk is full"),
        (EOFError("two\nlines"), 4, "unexpected EOFError: two lines; set MINES_TRACEBACK=1"),
        (BrokenPipeError("a child's"), 4, "unexpected BrokenPipeError"),
    ],
)
def test_no_error_is_taken_for_an_answer(monkeypatch, error, code, message):
    monkeypatch.setattr("mines.game.levels.Level.parse", Mock(side_effect=error))
    result = CliRunner(env={"MINES_TRACEBACK": None}).invoke(app, ["generate", "--json"])
    assert result.exit_code == code
    assert result.stderr == f"error: {json.loads(result.stdout)['error']}\n"
    assert message in result.stderr


def test_the_version(mines):
    result = mines("--version")
    assert (result.exit_code, result.stdout) == (0, f"mines {RELEASE}\n")


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_is_for_people(mines, command):
    text = mines(*command.split(), "--help").stdout
    assert "--help" in text and "<bool>" not in text
    assert "--level " not in text or "(15x13x40)" in text


@pytest.mark.parametrize(
    "words",
    [
        "bench --games 1 --jobs 1 --strategy single-point",
        "openings --games 1 --jobs 1 --strategy single-point",
        "play --strategy single-point",
        "compare --positions 1 --backend sweep",
    ],
)
def test_a_level_is_named_with_its_size(mines, words):
    assert "intermediate (15x13x40)" in mines(*words.split(), "--level", "intermediate").stdout
