from collections import Counter

import numpy as np
import pytest
from support import shared
from support.boards import read_board
from support.kernel import kernel_giving_up
from support.logic import explained_hard_steps, hard_steps, hardest_explanation, play_by_counting

from mines.game import Board, InputError
from mines.game.three_bv import openings
from mines.solvers.compiled import generating
from mines.solvers.explanation import Kind
from mines.solvers.generation import generate, generate_boards, rate


def drawn(rows, first_click=None):
    return Board([[symbol == "*" for symbol in row] for row in rows.split("/")], first_click)


def assorted(count):
    for level, rule in [("7x6x9", "opening"), ("9x9x20", "opening"), ("5x4x4", "hard")]:
        yield from (m.board for m in generate_boards(level, "random", rule=rule, count=count))
    yield from (m.board for m in generate_boards("8x8x18", "random", True, count=count))


@pytest.mark.parametrize(
    ("rows", "kind", "difficulty"),
    [
        ("..../..../...*", Kind.ONE_CLUE, "easy"),
        (".../.../*.*", Kind.TWO_CLUES, "medium"),
        ("..*.", Kind.TOTAL, "hard"),
        ("..*/...", None, None),
    ],
)
def test_small_boards(rows, kind, difficulty):
    rating = rate(drawn(rows, (0, 0)))
    assert (rating.hardest_kind, rating.difficulty) == (kind, difficulty)
    assert rating.no_guess == (kind is not None)


def test_the_rating_is_the_hardest_explanation_needed():
    kinds = Counter()
    for board in assorted(50):
        kind = rate(board).hardest_kind
        assert kind == hardest_explanation(board)
        kinds[kind] += 1
    assert set(kinds) == {None, *Kind} - {Kind.FLAG}


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_one_opening_takes_no_step(grid):
    board = Board.from_cells(5, 4, [(3, 4)], (0, 0), grid)
    assert set(rate(board).steps.values()) == {0}


def test_each_easy_proof_is_a_step():
    # The 1 at (0,2) shows the mine, and then the 1 below it shows that (0,0) is safe.
    rating = rate(drawn(".*../..../..../....", (3, 0)))
    assert list(rating.steps.values()) == [2, 0, 0, 0]


def test_the_hard_steps_are_those_that_explain_needs():
    counts = set()
    hard = generate_boards("9x8x20", difficulty="hard", count=30)
    for made in [*hard, *generate_boards("9x8x20", hard_steps=2, count=5)]:
        assert hard_steps(made.rating) == explained_hard_steps(made.board)
        counts.add(hard_steps(made.rating))
    assert {(1, 0), (2, 0), (0, 1), (1, 1)} <= counts


def test_logic_ends_where_exact_counting_does():
    for board in [*assorted(40), *(m.board for m in generate_boards("expert", count=15))]:
        rating, game = rate(board), play_by_counting(board)
        assert rating.position == (None if game.won else game.position)
        assert rating.cells_left == np.count_nonzero((game.position.cells < 0) & ~board.is_mine)


def test_exact_counts_take_over_where_the_compiled_counter_gives_up():
    boards = list(assorted(40))
    expected = [rate(board) for board in boards]
    with kernel_giving_up():
        found = [rate(board) for board in boards]
    assert found == expected
    assert list(map(hard_steps, found)) == list(map(hard_steps, expected))


def test_a_huge_board_needs_no_exact_count(monkeypatch):
    monkeypatch.delattr(generating, "_prove_exactly")
    rating = rate(generate("1000x1000x250000", (846, 959)))
    assert 0 < rating.cells_left < 400_000


def test_tathams_board_needs_no_guess():
    board = read_board(shared("files/boards/tatham_9x9_35.id.txt"))
    rating = rate(board)
    assert rating.first_click == (4, 4)
    assert rating.no_guess
    assert rating.hardest_kind == hardest_explanation(board)


@pytest.mark.parametrize("name", ["won_8x30", "won_expert"])
def test_real_games_needed_a_guess(name):
    assert not rate(read_board(shared(f"files/boards/{name}.mbf")), (0, 0)).no_guess


def test_a_board_without_a_first_click_is_rated_from_its_best_opening():
    for made in generate_boards("12x12x30", count=30):
        board = Board(made.board.is_mine)
        assert rate(board).cells_left == min(rate(board, c).cells_left for c in openings(board))
    assert rate(drawn("*./**")).first_click == (0, 1)


def test_a_boards_own_first_click_may_lose():
    rating = rate(drawn("*..", (0, 0)))
    assert (rating.no_guess, rating.cells_left) == (False, 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((drawn("*.."), (0, 0)), "is a mine"),
        ((drawn("*.."), (1, 0)), "off the board"),
        ((drawn("*.."), "corner"), "random"),
        ((drawn("*.."), None, 0), "timeout"),
        (("board.txt",), "expected a Board"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(InputError, match=message):
        rate(*arguments)
