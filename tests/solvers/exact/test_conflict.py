import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import position
from support.exact import brute_force, scattered, small_positions

from mines.game import NoLayoutError, Position
from mines.game.remedies import Action, Remedy
from mines.solvers import analyze
from mines.solvers.exact import conflict
from mines.solvers.exact.conflict import has_layout
from mines.solvers.limits import OutOfTimeError

CROP = Remedy(Action.NAME_CROP)


def refusal(pos, **settings):
    with pytest.raises(NoLayoutError) as caught:
        analyze(pos, **settings)
    return caught.value


@settings(max_examples=250)
@given(small_positions(), st.booleans())
def test_the_diagnosis_is_a_minimal_conflict_or_the_totals_that_fit(pos, trust_flags):
    totals = set(brute_force(pos, trust_flags)[1].sum(axis=1).tolist())
    if pos.mine_count in totals:
        return
    error = refusal(pos, trust_flags=trust_flags)
    if totals:
        listed = re.search("a total of (.*) would fit", str(error))[1]
        runs = re.findall(r"(\d+)(?: to (\d+))?", listed)
        assert {n for a, b in runs for n in range(int(a), int(b or a) + 1)} == totals
        return
    assert not len(brute_force(pos, trust_flags, error.cells)[1])
    for cell in error.cells:
        assert len(brute_force(pos, trust_flags, set(error.cells) - {cell})[1])
        assert f"({cell[0]},{cell[1]})" in str(error)


@pytest.mark.parametrize(
    ("rows", "total", "message"),
    [
        ("?1?1??", 4, "no layout has 4 mines; a total of 1 to 3 would fit"),
        ("?11?/1?2?/23??/??3?", 5, "a total of 4 or 6 would fit"),
        ("1?/??", 2, "a total of 1 would fit"),
        ("4?/??", 1, "the 4 at (0,0) has too few unopened neighbours"),
        ("21/??", None, "the 2 at (0,0) and the 1 at (0,1) cannot both be right"),
    ],
)
def test_messages(rows, total, message):
    assert message in str(refusal(position(rows, total)))


def test_a_trusted_flag_is_named():
    error = refusal(position("?F?/121", 2), trust_flags=True)
    assert (0, 1) in error.cells
    assert "the flag at (0,1)" in str(error) and Remedy(Action.DISTRUST_FLAGS) in error.remedies
    assert "flags at (0,0) and (0,1)" in str(refusal(position("FF?", 1), trust_flags=True))


def test_a_crop_is_suggested_only_where_it_would_help():
    assert CROP in refusal(position("21/??")).remedies
    assert CROP not in refusal(position("????/?08?/????")).remedies
    assert CROP in refusal(Position([[2, 1], [-1, -1]], cropped=["bottom"])).remedies


def test_a_conflict_on_a_large_board_is_local():
    cells = scattered(60, 60, 1, seed=1).cells.copy()
    cells[30, 30:32] = 0, 7
    assert all(abs(r - 30) + abs(c - 30) < 6 for r, c in refusal(Position(cells)).cells)


def test_a_diagnosis_cut_short_is_still_no_layout(monkeypatch):
    def give_up(*arguments):
        raise OutOfTimeError("too slow")

    monkeypatch.setattr(conflict, "minimal_conflict", give_up)
    assert "the clues around" in str(refusal(position("21/??")))
    assert not has_layout(position("21/??"))
