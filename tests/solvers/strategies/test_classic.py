"""Each classic strategy does what its author described: no less, and no more."""

from collections import Counter
from itertools import permutations
from random import Random

import numpy as np
import pytest
from support import position

from mines.game import Position, frontier
from mines.game.dealing import Dealer
from mines.game.grid import cells_where
from mines.game.levels import Level, Rule
from mines.solvers import analyze, choose, simulate
from mines.solvers.strategies.player import CountSettings
from mines.solvers.strategies.referee import Referee
from mines.solvers.strategies.table import Strategy

DEALER = Dealer(Level(8, 8, 12), Rule.SAFE, (0, 0), seed=3)


def picks(rows, mine_count, strategy):
    """How often each cell is the one guess, over many seeds."""
    answers = [choose(position(rows, mine_count), strategy, seed=seed) for seed in range(120)]
    return Counter(cell for (cell,) in answers)


def guessed_positions(strategy, games):
    """The positions in which a strategy guessed, each with the cell."""
    found = []
    for number in range(games):
        referee = Referee(Strategy(strategy), DEALER.deal(number), 0, number, keeps_moves=True)
        list(referee.turns())
        found += [(move.position, move.cell) for move in referee.moves if move.kind == "guess"]
    assert len(found) > games
    return found


def derive(stuck, in_pairs):
    """Ramsdell's rules from scratch, on everything at once: (safe, mines, equations)."""
    equations = {(frozenset(c.cells), c.mine_count) for c in frontier(stuck)}
    hidden = frozenset(cells_where(stuck.cells < 0))
    safe, mines, before = set(), set(), None
    while before != (before := (set(equations), len(safe), len(mines))):
        if in_pairs and len(hidden - mines) <= 8:
            equations.add((hidden, stuck.mine_count))
        equations = {(cells - safe - mines, k - len(cells & mines)) for cells, k in equations}
        equations = {(cells, k) for cells, k in equations if cells}
        for cells, k in equations:
            safe |= cells if k == 0 else set()
            mines |= cells if k == len(cells) else set()
        for (a, in_a), (b, in_b) in permutations(list(equations), 2) if in_pairs else ():
            if a < b:
                equations.add((b - a, in_b - in_a))
            if 0 < in_b - in_a == len(b - a):
                safe, mines = safe | (a - b), mines | (b - a)
    return safe, mines, equations


def test_single_point_guesses_only_when_single_clues_prove_nothing():
    for stuck, cell in guessed_positions("single-point", 60):
        safe, mines, _ = derive(stuck, in_pairs=False)
        assert not safe
        assert cell not in mines


def test_single_point_sees_no_pattern_and_guesses_evenly():
    counts = picks("???/121", 2, "single-point")
    assert set(counts) == {(0, 0), (0, 1), (0, 2)}
    assert min(counts.values()) > 25


def test_equation_guesses_the_cell_with_the_mildest_worst_equation():
    for stuck, cell in guessed_positions("equation", 100):
        safe, mines, equations = derive(stuck, in_pairs=True)
        unknown = set(cells_where(stuck.cells < 0)) - mines
        density = (stuck.mine_count - len(mines)) / len(unknown)
        risks = {
            one: max((k / len(cells) for cells, k in equations if one in cells), default=density)
            for one in unknown
        }
        assert not safe
        assert risks[cell] == min(risks.values())


def test_equation_uses_the_total_from_eight_unknown_cells():
    assert len(choose(position("?1???????", 1), "equation")) == 6
    assert len(choose(position("?1????????", 1), "equation")) == 1


def test_csp_guesses_only_when_the_clues_prove_nothing():
    for stuck, _ in guessed_positions("csp", 100):
        assert not analyze(Position(stuck.cells)).safe


def test_csp_opens_at_the_corner():
    assert set(picks("???/???", 2, "csp")) == {(0, 0)}


def test_csp_weighs_all_solutions_alike():
    # By solutions each frontier cell has 1/2, and a far one (4 - 1.5) / 6. In truth the middle
    # one has 4/7, so its neighbours, with 3/7, are what `safest` would compare.
    assert set(picks("?1?1???????", 4, "csp")) == {(0, 10)}
    # Far cells have (5 - 1.5) / 6 now, and the tie on the frontier hides that (0,2) has 3/7.
    assert set(picks("?1?1???????", 5, "csp")) == {(0, 0)}


def test_csp_discards_solutions_that_the_total_rules_out():
    assert choose(position("?1?1??", 3), "csp") == [(0, 2)]
    assert choose(position("?1?1??", 1), "csp") == [(0, 0), (0, 4), (0, 5)]


def test_csp_takes_a_crapshoot_before_a_safer_guess():
    rows = "?1001??????/?1001??????"
    assert set(picks(rows, 3, "csp")) == {(0, 0)}
    assert analyze(position(rows, 3)).probability((0, 10)) < 0.5


def test_csp_prefers_corners_then_edges_then_cells_near_the_frontier():
    assert set(picks("1???/????/????/????", 2, "csp")) == {(0, 3), (3, 0), (3, 3)}
    assert set(picks("2???2/?????/?????/?????/2???2", 9, "csp")) == {(0, 2), (2, 0), (2, 4), (4, 2)}
    walled = "2?3?3?2/???????/3?????3/???????/3?????3/???????/2?3?3?2"
    assert set(picks(walled, 17, "csp")) == {(2, 2), (2, 4), (4, 2), (4, 4)}


@pytest.mark.parametrize("backend", ["dfs", "cpsat", "pysat"])
def test_every_backend_plays_the_same_games(backend):
    boards = [DEALER.deal(number).is_mine for number in range(15)]
    usual, other = simulate("csp", boards), simulate("csp", boards, backend=backend)
    assert np.array_equal(usual.won, other.won)
    assert np.array_equal(usual.guesses, other.guesses)


def test_csp_counts_with_the_backend_named(monkeypatch):
    from mines.solvers.backends import dfs

    sizes, count = [], dfs.count
    monkeypatch.setattr(dfs, "count", lambda c, limit: sizes.append(c.sizes()) or count(c, limit))
    for reduce in (True, False):
        strategy = Strategy("csp", CountSettings("dfs", reduce=reduce))
        strategy.player(position("1??/???", 2), Random(0)).choose()
    assert sizes == [(3,), (1, 1, 1)]
