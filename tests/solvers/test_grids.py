"""The solvers on grids that are not square."""

import numpy as np
import pytest
from support.exact import EVERY_BACKEND, OTHER_GRIDS, brute_force, touch, true_answer
from support.logic import hardest_explanation, play_by_counting

from mines.game import FLAG, HIDDEN, Board, Game, InputError, NoLayoutError, Position
from mines.game.dealing import Dealer
from mines.game.levels import Level, Rule
from mines.solvers import analyze, choose, explain, generate, probabilities, prove, simulate
from mines.solvers.compiled.counting import kernel_probabilities
from mines.solvers.generation import rate
from mines.solvers.strategies.advice import advise

pytestmark = pytest.mark.parametrize("grid", OTHER_GRIDS)


def small_positions(grid, count):
    """Each with whether to trust its flags. Some have a wrong clue, flag or total."""
    random = np.random.default_rng(7)
    for _ in range(count):
        shape = random.integers(3, 6, 2)
        is_mine = np.zeros(shape, bool)
        hidden = random.permutation(is_mine.size)[: random.integers(4, min(14, is_mine.size))]
        is_mine.flat[hidden] = random.random(len(hidden)) < 0.4
        cells = Board(is_mine, grid=grid).clues()
        cells.flat[random.integers(cells.size)] += random.random() < 0.1 and cells.max() < 8
        cells.flat[hidden] = np.where(random.random(len(hidden)) < 0.1, FLAG, HIDDEN)
        total = int(is_mine.sum()) + (random.random() < 0.2)
        yield Position(cells, total, grid=grid), random.random() < 0.3


def boards(level, count):
    return list(map(Dealer(level, Rule.OPENING, (2, 2), 3).deal, range(count)))


@pytest.mark.parametrize("backend", EVERY_BACKEND)
def test_every_backend_equals_brute_force(grid, backend):
    for position, trusts in small_positions(grid, 6 if backend == "ganak" else 60):
        layouts, chances = true_answer(position, trusts)
        if not layouts:
            with pytest.raises(NoLayoutError):
                analyze(position, backend, trust_flags=trusts)
            continue
        for reduce in (True, False):
            found = analyze(position, backend, trust_flags=trusts, reduce=reduce)
            assert found.layouts == layouts
            assert {cell: found.probability(cell) for cell in chances} == chances


def test_each_proof_holds_from_what_it_cites(grid):
    for position, _ in small_positions(grid, 60):
        layouts, chances = true_answer(position)
        if not layouts:
            continue
        proven = {cell: chance == 1 for cell, chance in chances.items() if chance in (0, 1)}
        assert prove(position).safe == {cell for cell in proven if not proven[cell]}
        assert all(probabilities(position)[cell] == float(chances[cell]) for cell in chances)
        explanations = explain(position)
        assert {each.cell: each.mine for each in explanations} == proven
        for each in explanations:
            cells, rows = brute_force(position, clues=each.clues)
            for cell in each.uses:
                rows = rows[rows[:, cells.index(cell)] == proven[cell]]
            rows = rows[rows.sum(axis=1) == position.mine_count] if each.uses_total else rows
            assert set(rows[:, cells.index(each.cell)]) == {each.mine}


def test_patterns_are_named_only_where_cells_lie_as_on_a_square_grid(grid):
    texts = []
    for board in boards(Level(9, 9, 18, grid), 10):
        is_open = ~board.is_mine & (np.arange(9) % 4 == 0)  # walls of clues
        position = Position(np.where(is_open, board.clues(), HIDDEN), grid=grid)
        texts += [each.text for each in explain(position) if len(each.clues) == 2]
    assert texts
    assert any("pattern" in text for text in texts) == (grid == "torus")


def test_nothing_square_takes_the_position(grid):
    position = Position(np.full((3, 3), HIDDEN), 2, grid=grid)
    for call in (
        lambda: kernel_probabilities(position),
        lambda: advise(position),
        lambda: choose(position, "best"),
        lambda: simulate("best", [np.eye(3)], grid=grid),
    ):
        with pytest.raises(InputError, match=f"square grids only, not for a {grid} grid"):
            call()
    assert choose(position) == choose(position, "safest")


def test_safest_breaks_a_tie_by_the_chance_of_a_zero(grid):
    guesses = 0
    for position, _ in small_positions(grid, 150):
        cells, rows = brute_force(position)
        rows = rows[rows.sum(axis=1) == position.mine_count]
        if len(rows) > 1 and rows.any(axis=0).all():

            def rank(cell, cells=cells, rows=rows, position=position):
                block = [i for i, c in enumerate(cells) if c == cell or touch(position, cell, c)]
                return rows[:, cells.index(cell)].sum(), rows[:, block].any(axis=1).sum()

            assert choose(position) == [min(cells, key=rank)]
            guesses += 1
    assert guesses


@pytest.mark.parametrize("strategy", ["safest", lambda position: choose(position)])
def test_a_game_through_choose_ends_as_in_simulate(grid, strategy):
    dealt, won = boards(Level(6, 6, 9, grid), 10), []
    for board in dealt:
        game = Game(board)
        game.open(board.first_click)
        while not (game.won or game.lost):
            for cell in choose(game.position):
                game.open(cell)
        won.append(game.won)
    assert simulate(strategy, [b.is_mine for b in dealt], (2, 2), grid=grid).won.tolist() == won


@pytest.mark.parametrize("strategy", ["single-point", "equation", "csp"])
def test_a_classic_strategy_never_loses_on_a_safe_cell(grid, strategy):
    dealt = [board.is_mine for board in boards(Level(8, 8, 8, grid), 30)]
    assert simulate(strategy, dealt, (2, 2), grid=grid).won.any()  # such a loss would raise


@pytest.mark.parametrize("method", ["rejection", "repair"])
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_no_guess_board_is_cleared_by_another_backend(grid, method, difficulty):
    board = generate("8x7x11", difficulty=difficulty, method=method, grid=grid, seed=1)
    assert (board.grid, board.mine_count, board.clues()[board.first_click]) == (grid, 11, 0)
    assert play_by_counting(board, "pysat").won
    assert rate(board).difficulty == difficulty


def test_a_rating_is_the_hardest_explanation(grid):
    for board in boards(Level(7, 7, 11, grid), 12):
        assert rate(board).hardest_kind == hardest_explanation(board)
