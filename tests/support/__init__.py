"""What several test files need."""

import json
from pathlib import Path

import pytest

from mines.game import Position

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"


def shared(name):
    """A path among other people's data, which is kept beside the checkout. Skips without it."""
    if not SHARED.is_dir():
        pytest.skip("the test data in ../shared is absent")
    return SHARED / name


def known_positions(name):
    """The (position, record with its exact answers) pairs of one reference set.

    The set `played` is our own, so every clone has it: 30 positions from games of `best`, at points
    where single clues prove no cell safe. Its probabilities are also those of ms_toollib.
    """
    own = Path(__file__).with_name("played.jsonl")
    path = own if name == "played" else shared(f"positions/{name}.jsonl")
    records = map(json.loads, path.read_text().splitlines())
    return [(Position.parse("\n".join(r["rows"]), r["mines"]), r) for r in records]


def position(rows, mine_count=None):
    """A position from rows with slashes between them."""
    return Position.parse(rows.replace("/", "\n"), mine_count)
