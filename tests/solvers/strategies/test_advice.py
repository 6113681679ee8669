from collections import Counter

import numpy as np
import pytest
from support import ROOT, position
from support.exact import lattice
from support.games import guess_positions, layouts_of, perfect_wins

from mines.game import Board, InputError, LimitError, NoLayoutError, Position
from mines.game.grid import cells_where
from mines.solvers import analyze, choose
from mines.solvers.compiled.studying import Findings, Outcome, Reason, Rival
from mines.solvers.strategies.advice import advise


def test_the_best_move_is_not_the_safest():
    advice = advise(position("?2??/????", 3))
    best, *rivals = advice.guesses
    assert (best.cell, best.win_chance) == ((0, 3), 5 / 20)
    assert best.probability == pytest.approx(0.5)
    assert max(g.win_chance for g in rivals if g.probability < 0.45) == 4 / 20
    assert "(0,3) wins 5 of the 20 layouts" in advice.reason


def test_a_coin_flip_is_named_and_still_played():
    advice = advise(position("??/11/00", 1))
    assert [(g.cell, g.win_chance) for g in advice.guesses] == [((0, 0), 0.5), ((0, 1), 0.5)]
    assert advice.fifty_fifties == (((0, 0), (0, 1)),)
    assert advice.reason is None


def test_no_rival_is_shown_to_beat_the_move_where_the_endgame_search_gave_up():
    seen = position("?1???/?????/??1??/???1?/?????/?2???/?1???", 5)
    assert all(guess.win_chance is None for guess in advise(seen).guesses)
    best, *rivals = advise(seen, "high").guesses
    assert best.win_chance >= max(1571 / 1908, *(rival.win_chance for rival in rivals))


def test_trusted_flags_are_mines():
    seen = position("1F??/????", 3)
    assert advise(seen).guesses[0].probability > 0
    with pytest.raises(InputError, match=r"\(1,0\) is safe"):
        advise(seen, trust_flags=True)


@pytest.mark.parametrize("effort", ["low", "normal", "high"])
def test_advice_on_played_positions_is_true_to_the_exact_count(effort):
    for seen in guess_positions("expert", 3 if effort == "high" else 25):
        analysis, advice = analyze(seen), advise(seen, effort)
        risks = [guess.probability for guess in advice.guesses]
        assert risks == pytest.approx([analysis.probability(g.cell) for g in advice.guesses])
        assert min(risks) == pytest.approx(np.nanmin(analysis.probabilities))
        assert (advice.reason is None) == (risks[0] < min(risks) + 1e-9)
        assert all(0 <= g.progress <= 1 - g.probability for g in advice.guesses)
        if effort == "normal":
            assert choose(seen) == [advice.guesses[0].cell]


@pytest.mark.parametrize(
    ("seen", "effort", "error", "message"),
    [
        (position("1?/??", 1), "most", InputError, "low, normal, high"),
        (position("1?/??"), "normal", InputError, "mine total"),
        (position("?1/11", 1), "normal", InputError, "won"),
        (position("1?/??", 2), "normal", NoLayoutError, "would fit"),
        (Position(lattice(61, 61).cells, 1100), "normal", LimitError, "too wide"),
    ],
)
def test_what_cannot_be_advised_on(seen, effort, error, message):
    with pytest.raises(error, match=message):
        advise(seen, effort)


def test_every_cell_of_an_endgame_has_its_exact_chance_and_its_clues():
    seen = position("?2??/????", 3)
    wins, layouts = perfect_wins(seen)
    advice, grids = advise(seen, cells=wins), layouts_of(seen)[1]
    assert advice.guesses[0].cell == (0, 3)
    assert {g.cell: g.win_estimate * layouts for g in advice.guesses} == pytest.approx(wins)
    for guess in advice.guesses:
        shown = Counter(int(grid[guess.cell]) for grid in grids if grid[guess.cell] >= 0)
        assert {o.clue: o.chance * layouts for o in guess.outcomes} == pytest.approx(shown)
        assert guess.win_estimate == guess.win_chance
    assert advice.caveat is None


def test_outcomes_are_true_to_the_exact_count():
    for seen in guess_positions("intermediate", 6):
        layouts = analyze(seen).layouts
        for guess in advise(seen).guesses[:2]:
            assert sum(o.chance for o in guess.outcomes) == pytest.approx(1 - guess.probability)
            for outcome in guess.outcomes:
                cells = seen.cells.copy()
                cells[guess.cell] = outcome.clue
                after = analyze(Position(cells, seen.mine_count))
                assert outcome.chance == pytest.approx(after.layouts / layouts)
                assert outcome.safe_cells == len(after.safe)
                if outcome.next_risk:
                    assert outcome.next_risk == pytest.approx(np.nanmin(after.probabilities))


def test_a_cell_of_ones_own_changes_no_other_number():
    for seen in guess_positions("expert", 6):
        plain, own = advise(seen), cells_where(seen.cells < 0)[::37]
        both = advise(seen, cells=[*own, plain.guesses[-1].cell])
        assert both.guesses[: len(plain.guesses)] == plain.guesses
        assert set(own) <= {guess.cell for guess in both.guesses}
        assert all(0 <= g.win_estimate <= 1 - g.probability + 1e-9 for g in both.guesses)
        alone = advise(seen, cells=own[-1:]).guesses
        assert set(alone) <= set(both.guesses)


@pytest.mark.parametrize(
    ("estimate", "reason"),
    [
        (0.4, "(0,1) is safer, but (0,0) wins an estimated 45.0% of games against 40.0%."),
        (
            0.453,
            "(0,1) is safer, but the two are about equal: (0,0) wins an estimated 45.0% of games "
            "and (0,1) wins 45.3%. The move stands, since so small a gap is within the estimates' "
            "error.",
        ),
        (
            0.47,
            "(0,1) is safer, and wins an estimated 47.0% of games against 45.0%. (0,1) has the "
            "higher estimate, but the move stands: the search drops a cell that trails at first, "
            "as a late lead is often just error.",
        ),
    ],
)
def test_the_reason_owns_up_to_a_higher_estimate(monkeypatch, estimate, reason):
    move = Rival((0, 0), 0.2, 0.4, None, 0.45, (Outcome(1, 0.4, 5, None, False),))
    safest = Rival((0, 1), 0.1, 0.5, None, estimate, (Outcome(1, 0.5, 2, None, False),))
    mine = Rival((0, 2), 1, 0, 0, 0, ())
    found = Findings(None, Reason.LOOKAHEAD, 0.45, False, [move, safest], [mine], 0, (), (), False)
    monkeypatch.setattr("mines.solvers.strategies.advice.weigh", lambda *_: found)
    advice = advise(position("????", 1), cells=[mine.cell])
    assert advice.reason == f"{reason} (0,0) proves 2.0 cells safe on average, against 1.0."
    assert advice.comparisons == ("(0,2) is a certain mine.",)


def test_a_guess_beside_a_safe_cell_is_needless():
    advice = advise(position("1???/????", 1), cells=[(0, 1), (1, 3)])
    safe, guess, other = advice.guesses
    assert (safe.cell, safe.probability, other.win_estimate) == ((0, 2), 0, safe.win_estimate)
    assert guess.probability == pytest.approx(1 / 3)
    assert "(0,1) is a needless guess, with a risk of 33.3%" in advice.comparisons[0]
    assert advice.cell_reasons == advice.comparisons


@pytest.mark.parametrize("mines", [1500, 2000])
def test_a_board_whose_estimates_are_unchecked_gets_none(mines):
    cells = np.full((100, 100), -1)
    cells[0, 0] = 1
    advice = advise(Position(cells, mines), cells=[(50, 50), (0, 1)])
    assert [guess.win_estimate for guess in advice.guesses] == [None] * len(advice.guesses)
    assert all(0 < guess.progress < 1 - guess.probability for guess in advice.guesses)
    assert "no chance of winning is estimated" in advice.caveat
    assert "wins" not in " ".join([advice.reason or "", *advice.comparisons])
    assert advice.cell_reasons[0].startswith("(50,50) is no riskier")
    assert f"(0,1) is riskier: 33.3% against {mines / 100:.1f}%." in advice.cell_reasons[1]


def test_a_cell_of_ones_own_gets_the_reasons_why_it_is_worse():
    seen = Position.read(ROOT / "examples" / "guess.mine")
    advice = advise(seen, cells=[(6, 15), (7, 16)])
    own, of_move = advice.cell_reasons
    assert own.endswith(
        "(6,15) is riskier: 11.5% against 8.8%. "
        "(7,16) leads to a safe move 57.6% of the time, against 33.5%."
    )
    assert (own, of_move) == (advice.comparisons[-1], "This is the recommended move.")
    advice = advise(position("?2??/????", 3), cells=[(0, 2), (1, 0)])
    assert advice.cell_reasons[0] == advice.reason
    [reason] = advise(position("1???/????/????", 3), cells=[(1, 1)]).cell_reasons
    assert "(1,1) is riskier" in reason


def test_a_dead_cell_of_ones_own_is_called_so():
    found = 0
    for seen in guess_positions("8x8x13", 12):
        plain = advise(seen)
        for cell in set(plain.dead_cells) - {plain.guesses[0].cell, plain.safest.cell}:
            assert "is dead" in advise(seen, cells=[cell]).cell_reasons[0]
            found += 1
    assert found


def test_a_guess_in_a_sealed_region_is_not_called_needless():
    cells = np.full((16, 16), -1)
    cells[:5, :5] = position("???2?/?7?3?/???2?/2321?/?????").cells
    cells[:5, 4] = cells[4, :5] = 0
    advice = advise(Position(cells, 40), cells=[(0, 0)])
    safe, own = advice.guesses
    assert (safe.probability, own.win_chance) == (0, None)
    assert "no later clue can help" in advice.comparisons[0]
    assert own.win_estimate == pytest.approx(safe.win_estimate)


@pytest.mark.parametrize(
    ("cells", "message"),
    [([(0, 1)], "open already"), ([(2, 0)], "off the board"), ((0, 0), "two whole"), (3, "list")],
)
def test_cells_that_cannot_be_scored(cells, message):
    with pytest.raises(InputError, match=message):
        advise(position("?2??/????", 3), cells=cells)


def test_the_exact_search_also_reaches_a_position_with_a_safe_cell():
    advice = advise(position("01???/02???/01???", 3), cells=[(0, 3)])
    assert [(g.win_chance, g.win_estimate) for g in advice.guesses[:1]] == [(1, 1)]
    assert advice.guesses[1].win_chance is not None and advice.caveat is None
    assert "wins 6 of the 6 layouts" in advice.comparisons[0]


def test_exact_chances_beside_a_safe_cell_match_brute_force():
    random, compared = np.random.default_rng(5), 0
    while compared < 150:
        board = Board(random.permutation(20).reshape(4, 5) < random.integers(3, 8))
        shown = ~board.is_mine & (random.random((4, 5)) < 0.55)
        seen = Position(np.where(shown, board.clues(), -1), board.mine_count)
        analysis = analyze(seen)
        if analysis.safe and 1 < analysis.layouts < 60 and (seen.cells < 0).sum() <= 13:
            wins, layouts = perfect_wins(seen)
            found = {g.cell: g.win_chance * layouts for g in advise(seen, cells=wins).guesses}
            assert found == pytest.approx(wins)
            compared += 1
