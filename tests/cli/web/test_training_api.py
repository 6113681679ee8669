import json

import pytest
from support import ROOT

from mines.cli.web.api import tasks
from mines.cli.web.api.questions import (
    AnswerQuestion,
    CountQuestion,
    DrillsQuestion,
    HabitsQuestion,
    ReviewQuestion,
)
from mines.game import InputError

GAME = (ROOT / "examples" / "lost_game.json").read_bytes()


def tips(rows, **more):
    found = tasks.help(CountQuestion(rows=rows.split("/"), **more), 60)
    return [tip.text for tip in found.tips], found


def test_a_drill_is_dealt_and_its_answers_are_marked():
    [drill] = tasks.drills(DrillsQuestion(topic="1-2", seed=3), 60).drills
    asked = {"rows": drill.position, "mine_count": drill.mine_count}
    right = tasks.answer(AnswerQuestion(**asked, cell=drill.safe[-1]), 60)
    wrong = tasks.answer(AnswerQuestion(**asked, cell=drill.certain_mines[0]), 60)
    assert (right.is_right, right.proof, wrong.is_right) == (True, None, False)
    assert wrong.proof.explanations == drill.explanations
    assert len(tasks.drills(DrillsQuestion(count=0), 60).topics) == 9
    with pytest.raises(InputError, match="mine total"):
        tasks.answer(AnswerQuestion(rows=["1?"], cell=(0, 1)), 60)


def test_given_positions_become_drills():
    positions = [{"rows": ["???", "11?"], "mine_count": 1}, {"rows": ["1?"], "mine_count": 1}]
    assert [d.topic for d in tasks.drills(DrillsQuestion(positions=positions), 60).drills] == [
        "1-1"
    ]


def test_the_habits_of_reviews_add_up():
    sent = json.loads(tasks.review(ReviewQuestion(data=GAME), 60).model_dump_json())["habits"]
    found = tasks.habits(HabitsQuestion(games=[sent, sent]), 60)
    assert found.lines[0].text == "0 of 2 won, 2 lost on a needless guess."
    assert [(m.topic, m.times, m.games_lost) for m in found.missed] == [("1-2-1", 2, 2)]


def test_help_names_a_safe_cell_only_from_the_third_tip_on():
    texts, found = tips("???/11?")
    assert texts[0].startswith("No guess is needed")
    assert texts[1] == "Look at the 1 at (1,0) and the 1 at (1,1). It takes two clues together."
    assert ["(0,2)" in text for text in texts] == [False, False, True, True]
    assert (found.move, found.proof.hint.cell, found.tips[0].cells) == ((0, 2), (0, 2), ())
    assert tips("???/11?", uncertain=[(0, 2)])[1].move == (1, 2)
    assert tips("0F")[0][-1] == "Take the flag off and open (0,1)."


def test_help_with_a_guess_or_with_no_move():
    texts, found = tips("?2??/????", mine_count=3)
    assert texts[0].startswith("A guess is needed") and "wins 5 of the 20 layouts" in texts[2]
    assert (texts[3], found.proof, len(found.tips[1].cells)) == ("Open (0,3).", None, 3)
    assert tips("1??/???", density=0.1)[0][-1] == "Open (0,2)."
    assert tips("1?", mine_count=1)[0] == ["Nothing is left to open: the game is won."]
    assert "needs the mine total" in tips("1?/??")[0][0]
