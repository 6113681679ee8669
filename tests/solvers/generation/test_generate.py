from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import minimum_filter
from scipy.stats import chisquare
from support.logic import hardest_explanation, play_by_counting

from mines.game import Board, InputError, LimitError, MinesError
from mines.game.dealing import Dealer
from mines.game.formats.boards import write_board
from mines.game.levels import Level, Rule
from mines.solvers import generate
from mines.solvers.compiled.generating import first_cleared
from mines.solvers.generation import generate_boards, rate
from mines.solvers.generation.rating import KINDS


def every_board(size, first_click):
    level = Level.parse(size)
    cells = [cell for cell in np.ndindex(level.height, level.width) if cell != first_click]
    for mines in combinations(cells, level.mine_count):
        yield Board.from_cells(level.width, level.height, mines, first_click)


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize("click", [(2, 5), "random"])
def test_plain_boards_are_the_dealers(rule, click):
    dealer = Dealer(Level.parse("beginner"), rule, None if click == "random" else click, 7)
    made = list(generate_boards("beginner", click, seed=7, rule=rule, count=3))
    assert [m.board for m in made] == [dealer.deal(game) for game in range(3)]
    assert {m.method for m in made} == {"dealt"}


@pytest.mark.parametrize("method", ["rejection", "repair"])
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_boards_need_the_proofs_asked_for(method, difficulty):
    easiest, hardest = KINDS[difficulty]
    for made in generate_boards("10x8x18", difficulty=difficulty, method=method, count=8):
        assert (made.method, made.rating.difficulty) == (method, difficulty)
        assert easiest <= hardest_explanation(made.board) == made.rating.hardest_kind <= hardest


@given(
    st.integers(4, 12),
    st.integers(4, 12),
    st.floats(0, 0.4),
    st.sampled_from(Rule),
    st.sampled_from([None, "repair"]),
    st.data(),
)
def test_any_request_gives_a_board_that_logic_clears(width, height, density, rule, method, data):
    level = Level(width, height, int(density * width * height))
    cells = st.tuples(st.integers(0, height - 1), st.integers(0, width - 1))
    click = data.draw(cells | st.just("random"))
    board = generate(level, click, True, rule=rule, method=method)
    assert (board.width, board.height, board.mine_count) == (width, height, level.mine_count)
    assert click in ("random", board.first_click)
    assert not any(board.is_mine[cell] for cell in rule.kept_clear(level, board.first_click))
    assert play_by_counting(board).won


@pytest.mark.parametrize(
    "level", ["expert", "30x16x170", "9x9x60", "9x9x72", "1x1x0", "30x1x8", "2x40x20"]
)
def test_dfs_clears_boards_of_any_shape_and_density(level):
    board = generate(level, no_guess=True, seed=1)
    assert board.mine_count == Level.parse(level).mine_count
    assert play_by_counting(board, "dfs").won


def test_a_random_click_goes_where_an_opening_fits():
    board = generate("9x9x76", "random", True, rule="safe")
    assert board.mine_count == 76
    assert play_by_counting(board).won


def test_the_largest_board():
    board = generate("1000x1000x206000", no_guess=True)
    assert board.mine_count == 206_000
    assert rate(board).no_guess


@pytest.mark.parametrize(
    ("size", "click"), [("4x3x3", (0, 0)), ("3x4x4", (1, 0)), ("3x3x5", (0, 1)), ("4x4x3", (3, 2))]
)
def test_rejection_accepts_exactly_the_no_guess_boards(size, click):
    accepted = 0
    for board in every_board(size, click):
        found = first_cleared(board.is_mine[None].copy(), np.array([click]), KINDS[None])
        assert bool(found) == play_by_counting(board).won
        accepted += bool(found)
    assert accepted


def test_early_exits_lose_no_dense_board():
    for made in generate_boards("7x6x19", "random", method="repair", count=300):
        mines, click = made.board.is_mine, made.board.first_click
        assert rate(made.board).no_guess
        assert first_cleared(mines.T[None].copy(), np.array([click[::-1]]), KINDS[None])


def test_rejection_is_uniform():
    allowed = {board for board in every_board("4x3x3", (0, 0)) if play_by_counting(board).won}
    made = generate_boards("4x3x3", (0, 0), True, rule="safe", count=60 * len(allowed))
    seen = Counter(m.board for m in made)
    assert set(seen) == allowed
    assert chisquare(list(seen.values())).pvalue > 0.001


def test_a_seed_always_gives_the_same_boards():
    def game_id(level):
        return write_board(generate(level, no_guess=True, seed=1, number=2), "tatham").decode()

    assert game_id("beginner") == "9x9n10:3,3,u240480400000930008000\n"
    assert game_id("9x9x50") == "9x9n50:3,3,u20a1d178f03abfcfffff8\n"  # by repair


def test_a_board_depends_on_its_seed_and_number_alone():
    series = [m.board for m in generate_boards("16x16x90", no_guess=True, seed=5, count=4)]
    with ThreadPoolExecutor(2) as pool:
        again = pool.map(lambda n: generate("16x16x90", None, True, seed=5, number=n), [3, 2, 1, 0])
    assert list(again) == series[::-1]
    assert len({*series, generate("16x16x90", no_guess=True, seed=6)}) == 5


def test_repair_is_used_only_where_rejection_is_slow():
    assert {m.method for m in generate_boards("expert", no_guess=True, count=20)} == {"rejection"}
    assert next(generate_boards("30x30x240", no_guess=True)).method == "repair"


def test_dense_boards_are_not_clumped():
    made = list(generate_boards("30x16x170", method="repair", count=100))
    assert np.mean([m.three_bv for m in made]) > 195


def test_repair_leaves_no_blocks_of_mines_and_no_empty_edges():
    boards = np.array(
        [m.board.is_mine for m in generate_boards("30x30x240", method="repair", count=100)]
    )
    assert not minimum_filter(boards, (1, 4, 4), mode="constant").any()
    for edge in (boards[:, 0], boards[:, -1], boards[:, :, 0], boards[:, :, -1]):
        assert edge.mean() == pytest.approx(240 / 900, rel=0.15)


@pytest.mark.parametrize(
    "request_",
    [
        {"level": "3x2x1", "first_click": (0, 0), "no_guess": True},
        {"level": "9x9x1", "difficulty": "hard"},
        {"level": "9x9x79", "rule": "safe", "no_guess": True},
        {"level": "1000x1x20", "method": "rejection"},
    ],
)
def test_a_request_that_cannot_be_met_ends(request_):
    with pytest.raises(MinesError, match=f"found no .*{request_['level']} board") as caught:
        generate(**request_)
    assert not isinstance(caught.value, InputError | LimitError)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"level": "huge"}, "unknown level"),
        ({"level": "3x3x1"}, "1 mine does not fit"),
        ({"first_click": (16, 0)}, "off the board"),
        ({"first_click": ()}, "two whole numbers"),
        ({"first_click": "corner"}, "random"),
        ({"difficulty": "evil"}, "easy, medium, hard"),
        ({"method": "dealt"}, "rejection, repair"),
        ({"rule": "kind"}, "unknown rule"),
        ({"seed": -1}, "seed"),
        ({"count": 0}, "count"),
    ],
)
def test_bad_arguments_are_refused_at_once(arguments, message):
    with pytest.raises(InputError, match=message):
        generate_boards(**arguments)
