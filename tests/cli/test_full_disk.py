"""A disk with no room is a limit, in every command that saves a file."""

import errno
import os
from unittest.mock import Mock

import pytest
from support import ROOT

GAMES = "--level 3x3x1 --strategy equation --games 2 --jobs 1"


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EDQUOT])
@pytest.mark.parametrize(
    "words",
    [
        f"bench {GAMES} --csv out.csv",
        f"openings {GAMES} --plot out.svg",
        f"dataset {GAMES} --output out.npz",
        "play --level 3x3x1 --strategy equation --save out.json",
        "generate --output out.txt",
        "export {examples}/guess.mine --output out.cnf",
        "review {examples}/lost_game.json --csv out.csv",
    ],
)
def test_it_is_exit_3_and_leaves_nothing(mines, monkeypatch, tmp_path, words, code):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "fsync", Mock(side_effect=OSError(code, "no room")))
    result = mines(*(word.format(examples=ROOT / "examples") for word in words.split()))
    assert (result.exit_code, [*tmp_path.iterdir()]) == (3, [])
    assert f"cannot write {words.split()[-1]}: no room" in result.stderr
