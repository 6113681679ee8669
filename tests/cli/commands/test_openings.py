import json

import pytest
from PIL import Image

SMALL = ["openings", "--level", "5x3x2", "--strategy", "safest", "--games", 50]


def test_cells_and_places(mines):
    document = json.loads(mines(*SMALL, "--json").stdout)
    cells, places = document["openings"], document["summary"]
    assert [entry["cell"] for entry in cells] == [[r, c] for r in range(2) for c in range(3)]
    assert [(entry["place"], entry["games"], entry["zero_chance"]) for entry in places] == [
        ("corner", 50, 55 / 91),
        ("edge", 150, 36 / 91),
        ("centre", 100, 15 / 91),
    ]
    assert sum(entry["wins"] for entry in places) == sum(entry["wins"] for entry in cells)
    assert places[0]["mean_opened"] > places[2]["mean_opened"] > 1
    (corner,) = json.loads(mines("bench", *SMALL[1:], "--json").stdout)["results"]
    assert (cells[0]["wins"], cells[0]["interval"]) == (corner["wins"], corner["interval"])


def test_table_and_heat_map(mines, tmp_path):
    result = mines(*SMALL, "--plot", tmp_path / "map.png")
    assert "corner  60.44%" in result.stdout
    assert Image.open(tmp_path / "map.png").width > 500


@pytest.mark.parametrize(
    ("words", "cause"),
    [("--games 0", "games"), ("--jobs 0", "jobs"), ("--level 4x4x9 --rule opening", "do not fit")],
)
def test_impossible_settings(mines, words, cause):
    result = mines(*SMALL, *words.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
