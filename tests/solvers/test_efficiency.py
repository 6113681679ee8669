"""Efficient play: it saves clicks, and never takes a risk or trusts a flag to do so."""

import json

import numpy as np
import pytest
from hypothesis import assume, given, settings
from support import position
from support.exact import small_positions, true_answer
from support.games import boards_of, guess_positions
from support.replays import played

from mines.game import FLAG, HIDDEN, Game, InputError, NoLayoutError, Position
from mines.game.formats.base.reading import Reading
from mines.game.formats.replays.record import parse_record
from mines.game.three_bv import three_bv
from mines.solvers import choose, efficient_clicks, generate, probabilities
from mines.solvers.efficiency import advise_clicks
from mines.solvers.limits import Deadline
from mines.solvers.solving import solve_reading


def cells_opened(seen, clicks):
    """The cells that the clicks would open, by the rules of a real game."""
    *flags, (action, target) = clicks
    cells = seen.cells.copy()
    for kind, cell in flags:
        assert kind == "flag" and cells[cell] < 0
        cells[cell] = FLAG + HIDDEN - cells[cell]
    if action == "open":
        assert cells[target] == HIDDEN
        return [target]
    around = seen.neighbours(target)
    assert action == "chord" and cells[target] == sum(cells[near] == FLAG for near in around)
    return [near for near in around if cells[near] == HIDDEN]


def play(board, game=None):
    """The clicks after the first that end the game. Each is checked to be as safe as can be."""
    game, count = game or Game(board), 0
    game.open(board.first_click)
    while not (game.won or game.lost):
        seen, risks = game.position, probabilities(game.position)
        clicks = efficient_clicks(seen)
        if (risks == 0).any():
            assert {risks[cell] for cell in cells_opened(seen, clicks)} == {0}
        for action, cell in clicks:
            getattr(game, action)(cell)
        count += len(clicks)
    assert not game.won or efficient_clicks(game.position) == []
    return count


def advice_for(seen, **settings):
    reading = Reading(seen, "text", **settings)
    return advise_clicks(solve_reading(reading, "sweep", Deadline(60)))


def test_expert_boards_take_far_fewer_clicks_than_their_3bv():
    boards = [generate("expert", (3, 3), seed=seed) for seed in range(8)]
    assert sum(1 + play(board) for board in boards) < 0.86 * sum(map(three_bv, boards))


@pytest.mark.parametrize("grid", ["hex", "torus", "knight"])
def test_other_grids_are_played_too(grid):
    board = generate("8x8x8", (3, 3), grid=grid)
    game = Game(board)
    play(board, game)
    assert game.won


def test_it_wins_the_games_that_best_wins_whatever_is_flagged():
    random = np.random.default_rng(0)
    for board in boards_of("9x9x12", 12):
        plain, flagged = Game(board), Game(board)
        for game in plain, flagged:
            game.open(board.first_click)
        while not (plain.won or plain.lost):
            for cell in choose(plain.position):
                plain.open(cell)
        for cell in np.argwhere(random.random((9, 9)) < 0.3).tolist():
            flagged.flag(cell)
        play(board, flagged)
        assert (flagged.won, flagged.exploded) == (plain.won, plain.exploded)


@settings(max_examples=200)
@given(small_positions())
def test_only_cells_that_brute_force_finds_safe_are_opened(seen):
    layouts, chances = true_answer(seen)
    assume(layouts and 0 in chances.values())
    assert {chances[cell] for cell in cells_opened(seen, efficient_clicks(seen))} == {0}


def test_a_guess_is_that_of_best():
    for seen in guess_positions("8x8x12", 5):
        assert efficient_clicks(seen) == [("open", *choose(seen))]


@pytest.mark.parametrize("total", [3, None])
@pytest.mark.parametrize(
    ("rows", "start", "clicks", "saved"),
    [
        ("1???/11??/????", "Flag (0,1), then chord", "2 clicks", 3),
        ("1F??/11??/????", "Chord", "1 click", 4),
        ("1???/11??/?F??", "Unflag (2,1), then flag (0,1), then chord", "3 clicks", 3),
    ],
)
def test_the_saving_in_words(rows, total, start, clicks, saved):
    advice = advice_for(position(rows, total))
    assert advice.clicks == efficient_clicks(position(rows, total))
    assert advice.text == (
        f"{start} (1,1). That opens 5 safe cells in {clicks}, "
        f"which saves up to {saved} clicks over opening each one."
    )


def test_no_chord_opens_a_doubted_cell_or_one_beyond_a_crop():
    seen = position("1???/11??/????", 3)
    assert (2, 2) not in cells_opened(seen, advice_for(seen, uncertain=((2, 2),)).clicks)
    cells = position("011?/01F1/011?").cells
    assert efficient_clicks(Position(cells)) == [("chord", (1, 3))]
    assert efficient_clicks(Position(cells, cropped="right"))[-1][1] != (1, 3)


def test_solve_gives_the_clicks_as_the_move(mines):
    text = "4x3x3\n1???\n11??\n????"
    assert "Move: flag (0,1), then chord" in mines("solve", "-", "--efficient", stdin=text).stdout
    found = json.loads(mines("solve", "-", "--efficient", "--json", stdin=text).stdout)
    assert found["clicks"] == [["flag", 0, 1], ["chord", 1, 1]]
    assert "clicks" not in json.loads(mines("solve", "-", "--json", stdin=text).stdout)
    assert mines("solve", "-", "--efficient", "--hint", stdin=text).exit_code == 2


@pytest.mark.parametrize(("text", "clicks"), [("4x2x3\n?2??\n????", [["open", 0, 3]]), ("1?", [])])
def test_solve_has_clicks_where_no_cell_is_safe(mines, text, clicks):
    found = json.loads(mines("solve", "-", "--efficient", "--json", stdin=text).stdout)
    assert found["clicks"] == clicks


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_play_makes_the_same_clicks_and_saves_them(mines, tmp_path, grid):
    words = "play", "--efficient", "--level", "10x10x18", "--grid", grid, "--seed", 1
    found = json.loads(mines(*words, "--json", "--save", tmp_path / "game.json").stdout)
    record = parse_record((tmp_path / "game.json").read_bytes())
    assert [(move["action"], tuple(move["cell"])) for move in found["moves"]] == list(record.moves)
    assert {move.action for move in record.moves} == {"open", "flag", "chord"}
    assert found["won"] and played(record).won and found["guesses"]
    assert len(record.moves) == 1 + play(record.board)
    assert f"at least {three_bv(record.board)}, its 3BV" in mines(*words).stdout
    assert mines(*words, "--strategy", "csp").exit_code == 2


def test_the_page_gets_the_clicks_and_the_words():
    from mines.cli.web.api import questions, tasks

    found = tasks.efficient(questions.CountQuestion(rows=["?2?F", "????"], mine_count=3), 10)
    assert found.clicks == [("flag", 0, 3), ("open", 0, 3)]
    assert found.text.startswith("Unflag (0,3), then open (0,3). No cell is safe")


def test_bad_positions_are_refused():
    with pytest.raises(NoLayoutError):
        efficient_clicks(position("?1?1??", 4))
    with pytest.raises(InputError, match="mine total"):
        efficient_clicks(position("1?/??"))
    with pytest.raises(InputError, match="expected a Position"):
        efficient_clicks([[1, -1]])
