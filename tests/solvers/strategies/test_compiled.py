from fractions import Fraction

import numpy as np
import pytest
from support import position
from support.games import boards_of, guess_positions, layouts_of, perfect_wins, play_by_moves

from mines.game import HIDDEN, Position
from mines.solvers import analyze, choose, simulate
from mines.solvers.strategies.advice import advise


def small_guesses():
    found = [
        seen
        for level in ("4x4x4", "5x3x5", "6x3x4", "7x2x4", "5x4x7", "9x1x3", "6x6x9")
        for seen in guess_positions(level, 60)
    ]
    return [
        seen
        for seen in dict.fromkeys(found)
        if np.count_nonzero(seen.cells < 0) <= 15 and analyze(seen).layouts <= 150
    ]


@pytest.mark.parametrize("strategy", ["safest", "best"])
@pytest.mark.parametrize(
    ("level", "games"),
    [("expert", 60), ("intermediate", 40), ("6x6x14", 40), ("1x30x6", 10), ("40x40x330", 3)],
)
def test_a_game_goes_the_same_move_by_move_as_in_one_call(strategy, level, games):
    boards = boards_of(level, games)
    played = [play_by_moves(board, strategy) for board in boards]
    results = simulate(strategy, np.array([board.is_mine for board in boards]))
    assert results.won.tolist() == [won for won, _ in played]
    assert results.guesses.tolist() == [len(guessed) for _, guessed in played]


def test_safest_takes_the_lowest_risk_then_the_likeliest_zero_then_row_order():
    positions = small_guesses()
    assert len(positions) > 100
    for seen in positions:
        cells, grids = layouts_of(seen)
        rank = {
            cell: (sum(g[cell] < 0 for g in grids), -sum(g[cell] == 0 for g in grids), cell)
            for cell in cells
        }
        assert choose(seen, "safest") == [min(cells, key=rank.get)], seen.rows()


def test_the_endgame_is_played_perfectly():
    for seen in small_guesses():
        wins, layouts = perfect_wins(seen)
        [cell] = choose(seen, "best")
        assert wins[cell] == max(wins.values()), seen.rows()
        advice = advise(seen)
        assert advice.guesses[0].cell == cell
        for guess in advice.guesses:
            assert guess.win_chance == wins[guess.cell] / layouts, seen.rows()


def test_dead_cells_fifty_fifties_and_the_chance_of_progress_match_brute_force():
    fifty_fifties = 0
    for seen in small_guesses():
        cells, grids = layouts_of(seen)
        advice = advise(seen)
        clues = {cell: {int(grid[cell]) for grid in grids} for cell in cells}
        dead = [cell for cell in cells if -1 in clues[cell] and len(clues[cell]) == 2]
        assert list(advice.dead_cells) == dead
        for members in advice.fifty_fifties:
            fifty_fifties += 1
            rest = [cell for cell in cells if cell not in members]
            outside = [tuple(grid[cell] for cell in rest) for grid in grids]
            assert all(outside.count(view) == 2 for view in outside)
        for guess in advice.guesses:
            progress = 0
            for clue in clues[guess.cell] - {-1}:
                left = [grid for grid in grids if grid[guess.cell] == clue]
                others = [cell for cell in cells if cell != guess.cell]
                if len(left) == 1 or any(all(grid[c] >= 0 for grid in left) for c in others):
                    progress += Fraction(len(left), len(grids))
            assert guess.progress == pytest.approx(progress)
    assert fifty_fifties > 10


def test_best_wins_more_than_safest_on_the_same_boards():
    boards = np.array([board.is_mine for board in boards_of("intermediate", 2500)])
    assert simulate("best", boards).won.sum() > simulate("safest", boards).won.sum() + 30


@pytest.mark.parametrize("strategy", ["safest", "best"])
def test_an_untouched_board_is_opened_in_a_corner(strategy):
    [cell] = choose(Position(np.full((16, 30), HIDDEN), 99), strategy)
    assert cell == (0, 0)


def test_a_move_does_not_depend_on_what_was_asked_before():
    positions = guess_positions("expert", 15)
    forwards = [choose(seen, "best") for seen in positions]
    advise(position("?2??/????", 3), effort="high")
    assert [choose(seen, "best") for seen in reversed(positions)] == forwards[::-1]
