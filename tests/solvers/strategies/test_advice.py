import numpy as np
import pytest
from support import position
from support.exact import lattice
from support.games import guess_positions

from mines.game import InputError, LimitError, NoLayoutError, Position
from mines.solvers import analyze, choose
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
