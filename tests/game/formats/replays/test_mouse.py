import pytest
from support.replays import as_avf, as_rawvf

from mines.game.formats.replay_files import parse_replay

ROWS = "*../.../..*"
FLAGGED = "L 0 1, R 0 0, "  # a chord on (0,1) now opens five cells and more
BEFORE, AFTER = "F1?/???/???", "F10/121/???"


def both(script, marks=False):
    """The game, which is the same in the two formats."""
    text = parse_replay(as_rawvf(ROWS, script, f"Marks: {'On' if marks else 'Off'}"))
    binary = parse_replay(as_avf(ROWS, script, marks))
    assert (text.turns, text.final) == (binary.turns, binary.final)
    return text


def final(game):
    return "/".join(game.final.rows())


@pytest.mark.parametrize(
    "chord",
    [
        "lc 0 1, rc 0 1, lr 0 1, rr 0 1",
        "rc 0 1, lc 0 1, rr 0 1, lr 0 1",
        "lc 2 2, rc 2 2, rr 0 1, lr 2 2",  # the second release opens nothing
        "mc 2 2, mr 0 1",
        "sc 0 1, lr 0 1",
    ],
)
def test_every_way_to_chord(chord):
    game = both(FLAGGED + chord)
    assert final(game) == AFTER and not game.lost
    assert game.turns[-1][:2] == ("chord", (0, 1))
    assert game.click_counts == {"open": 1, "flag": 1, "chord": 1}


def test_a_flag_and_a_chord_with_one_press_of_the_right_button():
    assert final(both("L 0 1, rc 0 0, lc 0 1, lr 0 1, rr 0 1")) == AFTER


@pytest.mark.parametrize(
    "idle", ["sc 2 2, lr 2 2", "lc 2 2, lr 9 9", "R 9 9", "L 0 0", "R 0 1", "lc 2 2, mv 1 1"]
)
def test_clicks_that_do_nothing(idle):
    game = both(FLAGGED + idle)
    assert final(game) == BEFORE and not game.lost


def test_a_cell_opens_where_the_button_comes_up():
    assert final(both("lc 0 0, lr 1 1")) == "???/?2?/???"


@pytest.mark.parametrize(("marks", "cycle"), [(False, "F?F?"), (True, "F??F")])
def test_the_right_button_goes_round(marks, cycle):
    games = [both("L 0 1" + ", R 0 0" * count, marks) for count in (1, 2, 3, 4)]
    assert "".join(final(game)[0] for game in games) == cycle


def test_a_question_mark_is_opened_as_any_hidden_cell_is():
    assert both("L 0 1, R 0 0, R 0 0, L 0 0", marks=True).lost
    assert final(both(FLAGGED + "R 1 1, R 1 1, mc 0 1, mr 0 1", marks=True)) == AFTER


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("pf 0 0, l 0 1, l 0 1, m 0 1, m 0 1", AFTER),
        ("lr 0 1, r 0 0, r 0 0, lc 0 1, cc 0 1, rr 0 1", AFTER),
        ("L 0 1, mt 0 0, R 0 0, R 0 0, R 0 0", "?1?/???/???"),
    ],
)
def test_events_that_only_some_programs_write(script, expected):
    assert final(parse_replay(as_rawvf(ROWS, script))) == expected


def test_nothing_counts_after_the_end():
    game = both("L 0 1, L 0 0, L 1 1, R 2 2")
    assert (game.lost, game.click_counts) == (True, {"open": 2})
