import pytest
from support import ROOT, position
from support.drills import faults
from support.replays import record

from mines.game import FLAG, HIDDEN, InputError, LimitError, read_replay
from mines.game.grid import cells_where
from mines.solvers import drills, drills_from, review_game
from mines.solvers.training.drill import TOPICS, drill_at


@pytest.mark.parametrize("topic", TOPICS)
def test_a_drill_is_of_its_topic_with_no_easier_step_left(topic):
    found = drills(topic, 3, seed=1)
    assert len({drill.position for drill in found}) == 3
    for drill in found:
        assert (drill.topic, list(faults(drill.to_json(), topic))) == (topic, [])
        assert max(drill.window.width, drill.window.height) <= 12
        assert drill_at(drill.position) == drill  # which lets the API mark an answer statelessly
        assert drill.answer(drill.move).is_right


def test_the_checker_finds_faults():
    [drill] = drills("1-1", 1)
    assert any("easier" in fault for fault in faults(drill.to_json(), "several-clues"))
    assert any("pattern" in fault for fault in faults(drill.to_json(), "1-2-2-1"))
    assert any("answer" in fault for fault in faults(drill.to_json() | {"safe": []}, "1-1"))


def test_drills_repeat_for_a_seed():
    assert drills("1-1", 3, 5)[:2] == drills("1-1", 2, 5) != drills("1-1", 2, 6)
    assert drills("1-1", 1, level="beginner")[0].position.mine_count == 10


def test_any_proven_cell_is_right_and_a_wrong_one_gets_the_proof():
    [drill] = drills("1-2-1", 1)
    for cell in cells_where(drill.position.cells < 0):
        is_new_mine = cell in drill.certain_mines and drill.position.cells[cell] != FLAG
        for mine, expected in (False, cell in drill.safe), (True, is_new_mine):
            marking = drill.answer(cell, mine)
            assert marking.is_right == expected
            assert marking.proof == (None if expected else drill.proof)
    with pytest.raises(InputError, match="open already"):
        drill.answer(cells_where(drill.position.cells >= 0)[0])


def test_a_guess_is_scored_by_what_it_gives_away():
    drill = drill_at(position("?2??/????", 3))
    best, equal, safest = (drill.answer(cell) for cell in [(0, 3), (1, 3), (0, 2)])
    assert [(m.is_right, m.win_lost) for m in (best, equal)] == [(True, 0), (True, 0)]
    assert (safest.is_right, safest.win_lost, safest.move) == (False, pytest.approx(0.05), (0, 3))
    assert safest.text.startswith("No: it gives away 5.0 points. (0,2) is safer")
    assert not drill.answer((0, 3), mine=True).is_right


def test_a_players_mistakes_become_drills():
    reviewed = review_game(read_replay(ROOT / "examples" / "lost_game.json"))
    found = drills_from(reviewed.mistakes * 2)
    assert [drill.topic for drill in found] == ["guess", "1-2-1"]
    assert [list(faults(drill.to_json(), drill.topic)) for drill in found] == [[], []]
    assert not review_game(record("*./..", ("open", 1, 1), ("open", 0, 0))).mistakes


def test_a_click_on_a_provable_mine_is_drilled_at_that_mine():
    rows = "." * 28 + "*./" + ".*" + "." * 28 + "/" + "." * 30
    game = record(rows, ("open", 2, 15), ("open", 0, 28))
    [drill] = drills_from(review_game(game).mistakes)
    assert (drill.move, drill.position.cells[0, 28]) == ((0, 28), HIDDEN)
    assert drill.window.left + drill.window.width > 28 and "must be a mine" in drill.prompt
    assert drill_at(drill.position, missed_mine=drill.missed_mine) == drill
    right, wrong = drill.answer((0, 28)), drill.answer(min(drill.safe))
    assert (right.is_right, wrong.is_right, wrong.proof.next.cell) == (True, False, (0, 28))
    with pytest.raises(InputError, match="no provable mine"):
        drill_at(drill.position, missed_mine=min(drill.safe))


def test_a_mistake_keeps_its_hard_step_and_loses_its_wrong_flags():
    drill = drill_at(position("F???/?13?", 3))
    assert (drill.topic, drill.position.rows()) == ("two-clues", ["????", "?13?"])
    assert drill_at(position("1?", 1)) is None


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (("2-2",), InputError, "unknown topic '2-2'; choose from one-clue"),
        (("1-1", -1), InputError, "count"),
        (("1-1", 1, -1), InputError, "seed"),
        (("1-2-2-1", 1, 0, "4x4x1"), LimitError, "another level"),
        (("1-1", 1, 0, "expert", 1e-9), LimitError, "timeout"),
    ],
)
def test_what_gives_no_drill(arguments, error, message):
    with pytest.raises(error, match=message):
        drills(*arguments)
