from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from scipy.stats import chisquare
from support.kernel import kernel_giving_up
from support.logic import explained_hard_steps, hard_steps, play_by_counting

from mines.game import Board, InputError, LimitError, MinesError
from mines.game.levels import Level, Rule
from mines.game.three_bv import three_bv
from mines.solvers.generation import generate, generate_boards, rate, search


@pytest.mark.parametrize(
    ("level", "method", "steps"),
    [
        ("10x8x20", "rejection", 2),
        ("10x8x20", "repair", 3),
        ("7x6x12 hex", None, 0),
        ("7x6x10 torus", None, 1),
        ("7x6x10 knight", "repair", 1),
    ],
)
def test_hard_steps_without_the_total(level, method, steps):
    for made in generate_boards(
        level, hard_steps=steps, no_mine_total=True, method=method, count=2
    ):
        several, total = explained_hard_steps(made.board)
        assert several >= steps
        assert total == 0
        assert hard_steps(made.rating) == (several, total)
        assert method in (None, made.method)


def test_exact_counts_leave_out_the_total_too():
    def boards():
        made = generate_boards("6x5x8", difficulty="hard", no_mine_total=True, count=3)
        return [each.board for each in made]

    expected = boards()
    assert {rate(board).hardest_kind.label for board in expected} == {"several clues"}
    with kernel_giving_up():
        assert boards() == expected


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize("no_guess", [False, True])
@pytest.mark.parametrize(("least", "most"), [(None, 3), (20, 20), (52, None)])
def test_a_range_of_3bv(grid, no_guess, least, most, monkeypatch):
    monkeypatch.setattr(search, "_ATTEMPTS", 10_000 if grid == "hex" else 1000)
    board = generate("9x9x14", no_guess=no_guess, three_bv=(least, most), grid=grid)
    assert (least or 1) <= three_bv(board) <= (most or 81)
    assert board.mine_count == 14
    assert board.clues()[board.first_click] == 0
    assert not board.is_mine[board.first_click]
    assert not no_guess or play_by_counting(board).won


def test_moving_mines_keeps_the_difficulty():
    made = next(generate_boards(difficulty="medium", three_bv=(90, 95), method="repair"))
    assert rate(made.board).difficulty == "medium"
    assert 90 <= three_bv(made.board) <= 95


@pytest.mark.parametrize("no_guess", [False, True])
@pytest.mark.parametrize(
    ("level", "click", "clicks"),
    [("10x10x82", (0, 0), (1, 1)), ("16x16x190", "random", (2, 6)), ("9x9x50 hex", (4, 4), (1, 1))],
)
def test_a_dense_board_with_few_clicks(level, click, clicks, no_guess, monkeypatch):
    monkeypatch.setattr(search, "_ATTEMPTS", 100)
    for seed in range(3):
        board = generate(level, click, no_guess, seed=seed, three_bv=clicks)
        assert clicks[0] <= three_bv(board) <= clicks[1]
        assert board.mine_count == Level.parse(level).mine_count
        assert (board.is_mine[board.first_click], board.clues()[board.first_click]) == (False, 0)
        assert not no_guess or play_by_counting(board).won


@pytest.mark.parametrize(
    ("options", "kinds"),
    [
        ({"difficulty": "easy"}, {"one-clue"}),
        ({"difficulty": "medium"}, {"two-clues"}),
        ({"difficulty": "hard"}, {"several-clues", "mine-total"}),
        ({"difficulty": "hard", "hard_steps": 1, "no_mine_total": True}, {"several-clues"}),
    ],
)
@pytest.mark.parametrize("level", ["beginner", "expert"])
def test_each_difficulty_deals_what_it_says(level, options, kinds):
    boards = [made.board for made in generate_boards(level, count=20, **options)]
    assert {rate(board).to_json()["hardest_proof"] for board in boards} <= kinds


def every_board(level, rule, click):
    cells = set(np.ndindex(level.height, level.width)) - set(rule.kept_clear(level, click))
    for mines in combinations(sorted(cells), level.mine_count):
        yield Board.from_cells(level.width, level.height, mines, click)


def test_a_range_of_3bv_is_sampled_uniformly():
    allowed = {b for b in every_board(Level(4, 3, 2), Rule.HARD, (0, 0)) if three_bv(b) <= 3}
    made = generate_boards("4x3x2", rule="hard", three_bv=(1, 3), count=40 * len(allowed))
    seen = Counter(each.board for each in made)
    assert set(seen) == allowed
    assert chisquare(list(seen.values())).pvalue > 0.001


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize("size", ["3x3x1", "5x5x1", "7x1x2", "4x4x2", "4x3x5", "3x3x0"])
def test_no_3bv_that_exists_is_refused(size, rule):
    most = max(map(three_bv, every_board(Level.parse(size), rule, (0, 0))))
    assert three_bv(generate(size, (0, 0), rule=rule, three_bv=(most, None))) == most


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"three_bv": (150, 120)}, "empty"),
        ({"three_bv": (0, 0)}, "first click counts"),
        ({"three_bv": (374, None)}, "cannot be more than 373"),
        ({"three_bv": (17, 30), "level": "9x9x2"}, "cannot be more than 16"),
        ({"three_bv": 120}, "a pair"),
        ({"three_bv": (1.5, 3)}, "whole number"),
        ({"hard_steps": -1}, "whole number"),
        ({"hard_steps": 1, "difficulty": "medium"}, "cannot be medium"),
        ({"hard_steps": 400}, "cannot have more than 372"),
        ({"hard_steps": 1, "level": "9x9x0"}, "cannot have more than 0"),
    ],
)
def test_the_plainly_impossible_is_refused_at_once(arguments, message):
    with pytest.raises(InputError, match=message):
        generate_boards(**arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"hard_steps": 30}, r"at least 30 several-clue steps.*nearest had \d several-clue"),
        ({"three_bv": (62, 63), "method": "rejection"}, "nearest had a 3BV of .*allow repair"),
        (
            {"level": "4x1x1", "first_click": (0, 0), "hard_steps": 1, "no_mine_total": True},
            "there may be none",
        ),
    ],
)
def test_a_search_in_vain_says_how_near_it_came(arguments, message, monkeypatch):
    monkeypatch.setattr(search, "_ATTEMPTS", 20)
    with pytest.raises(MinesError, match=message) as caught:
        generate(**{"level": "beginner", **arguments})
    assert not isinstance(caught.value, InputError | LimitError)
