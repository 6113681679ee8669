"""Every command on grids that are not square."""

import json

import numpy as np
import pytest
from PIL import Image
from support.exact import OTHER_GRIDS, true_answer

from mines.game import Game, Position
from mines.game.formats.boards import parse_boards
from mines.solvers import generate

ROWS = "1????\n?1???\n????1"
every_grid = pytest.mark.parametrize("grid", OTHER_GRIDS)


def answer(result):
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


@every_grid
def test_solve_check_model_and_export(mines, grid):
    text, position = f"5x3x2 {grid}\n{ROWS}", Position.parse(ROWS, 2, grid)
    layouts, chances = true_answer(position)
    found = answer(mines("solve", "-", "--grid", grid, "--mines", 2, "--json", stdin=ROWS))
    assert (found["format"], found["grid"], found["layouts"]) == (2, grid, str(layouts))
    assert found["best"]["probability"] == float(min(chances.values()))
    assert Position.parse(json.dumps(found)) == position
    (checked,) = answer(mines("check", "-", "--json", stdin=text))["results"]
    assert {run["layouts"] for run in checked["backends"]} == {str(layouts)}
    model = answer(mines("model", "-", "--grid", grid, "--json", stdin=ROWS))
    around = [list(c) for c in position.neighbours((0, 0)) if position.cells[c] < 0]
    assert model["constraints"][0]["cells"] == around
    opb = mines("export", "-", "--format", "opb", "--grid", grid, stdin=ROWS).stdout
    assert next(line for line in opb.splitlines() if "+1" in line).count("+1") == len(around)


def test_a_square_answer_stays_in_version_1(mines):
    found = answer(mines("solve", "-", "--grid", "square", "--json", stdin=ROWS))
    assert (found["format"], "grid" in found) == (1, False)


@every_grid
@pytest.mark.parametrize("size", ["7x5x6", "40x12x70"])
def test_the_printed_answer_is_read_back_even_without_its_heading(mines, grid, size):
    game = Game(generate(size, grid=grid))
    game.open(game.board.first_click)
    printed = mines("solve", "-", "--explain", stdin=str(game.position)).stdout
    assert Position.parse(printed) == game.position
    board = printed.split("\n", 2)[2].split("? hidden")[0]
    assert Position.parse(board, game.board.mine_count) == game.position


def test_hexagons_are_drawn_as_hexagons(mines, tmp_path):
    from mines.cli.plots.heatmap import draw_heatmap
    from mines.solvers import analyze

    lines = mines("solve", "-", "--grid", "hex", stdin=ROWS).stdout.splitlines()
    assert lines[4].rindex("1") - lines[3].index("1") == 6  # a cell and a half
    figure = draw_heatmap(analyze(Position.parse(ROWS, 3, "hex")), (0, 1))
    outlines = [path.vertices[:-1] for path in figure.axes[0].collections[0].get_paths()]
    assert np.shape(outlines) == (15, 6, 2)
    assert np.mean(outlines[6], axis=0) == pytest.approx((1.5, 1))


@every_grid
def test_generate_rate_play_and_review(mines, tmp_path, grid):
    arguments = "generate", "--level", "7x6x8", "--grid", grid, "--no-guess"
    text, document = mines(*arguments).stdout, mines(*arguments, "--json").stdout
    assert mines(*arguments, "--output", tmp_path / "b.json").exit_code == 0
    expected = [generate("7x6x8", no_guess=True, grid=grid)]
    for data in (text.encode(), document.encode(), (tmp_path / "b.json").read_bytes()):
        assert parse_boards(data) == expected
    assert answer(mines("rate", "-", "--json", stdin=text))["ratings"][0]["no_guess"]
    played = answer(mines("play", "-", "--json", "--save", tmp_path / "game.json", stdin=text))
    assert (played["strategy"], played["won"], played["guesses"]) == ("safest", True, 0)
    reviewed = answer(mines("review", tmp_path / "game.json", "--json"))
    assert {click["verdict"] for click in reviewed["clicks"]} == {"first", "safe"}


@every_grid
def test_bench_play_and_dataset_play_the_same_games(mines, tmp_path, grid):
    level = "--level", "6x6x8", "--grid", grid, "--json"
    run = *level, "--games", 6, "--jobs", 1
    (result,) = answer(mines("bench", *run, "--checkpoint", tmp_path / "run"))["results"]
    assert (result["strategy"], result["grid"]) == ("safest", grid)
    wins = sum(answer(mines("play", *level, "--game", game))["won"] for game in range(6))
    saved = answer(mines("dataset", *run, "--output", tmp_path / "d.jsonl"))
    assert result["wins"] == saved["wins"] == wins
    assert Position.parse((tmp_path / "d.jsonl").read_text().splitlines()[0]).grid == grid
    square = "--level", "6x6x8", "--games", 6, "--strategy", "safest"
    assert (
        f"level was 6x6x8 {grid}"
        in mines("bench", *square, "--checkpoint", tmp_path / "run").stderr
    )


@pytest.mark.parametrize(
    "command",
    [
        "solve - --grid hex --crop all",
        "solve - --grid hex --effort normal",
        "solve picture.png --grid hex",
        "check - --grid hex --mines 3 --backend compiled",
        "compare - --grid hex --mines 3 --backend compiled",
        "play --grid hex --strategy best",
        "bench --grid hex --strategy best --checkpoint out",
        "dataset --grid hex --strategy best --output out.npz",
        "generate --grid hex --format hex",
        "generate --grid hex --output out.mbf",
    ],
)
def test_what_stays_square_says_so(mines, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (64, 64)).save("picture.png")
    result = mines(*command.split(), stdin=ROWS)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "for square grids only" in result.stderr
    assert not list(tmp_path.glob("out*"))


def test_first_clicks_are_compared_on_square_grids_only(mines):
    result = mines("openings", "--level", "beginner hex", "--strategy", "safest")
    assert "for square grids only" in result.stderr
