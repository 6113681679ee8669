"""What every command has in common."""

import json

import pytest

from mines.game import InputError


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
    def full_disk(path, force):
        raise InputError("no space left")

    monkeypatch.setattr("mines.cli.plots.writing", full_disk)
    options = "--level 3x3x1 --strategy equation --games 2 --jobs 1 --json --plot"
    result = mines(command, *options.split(), tmp_path / "plot.png")
    document = json.loads(result.stdout)
    assert (result.exit_code, document["error"]) == (2, "no space left")
    assert document[key][0]["games"] == 2
