import pytest
from support import ROOT

GAME = (ROOT / "examples" / "lost_game.json").read_bytes()


@pytest.fixture
def ask(client):
    return lambda name, **question: client.post(f"/api/{name}", json=question).json()


@pytest.fixture
def tips(ask):
    def texts_and_answer(rows, **more):
        found = ask("help", rows=rows.split("/"), **more)
        return [tip["text"] for tip in found["tips"]], found

    return texts_and_answer


def test_a_drill_is_dealt_and_its_answers_are_marked(ask):
    [drill] = ask("drills", topic="1-2", seed=3)["drills"]
    asked = {"rows": drill["position"], "mine_count": drill["mine_count"]}
    right = ask("answer", **asked, cell=drill["safe"][-1])
    wrong = ask("answer", **asked, cell=drill["certain_mines"][0])
    assert (right["is_right"], right["proof"], wrong["is_right"]) == (True, None, False)
    assert wrong["proof"]["explanations"] == drill["explanations"]
    assert len(ask("drills", count=0)["topics"]) == 9
    assert "mine total" in ask("answer", rows=["1?"], cell=(0, 1))["error"]


def test_given_positions_become_drills(ask):
    positions = [{"rows": ["???", "11?"], "mine_count": 1}, {"rows": ["1?"], "mine_count": 1}]
    assert [drill["topic"] for drill in ask("drills", positions=positions)["drills"]] == ["1-1"]


def test_the_habits_of_reviews_add_up(client, ask):
    habits = client.post("/api/review", content=GAME).json()["habits"]
    found = ask("habits", games=[habits, habits])
    assert found["lines"][0]["text"] == "0 of 2 won, 2 lost on a needless guess."
    assert found["missed"] == [{"pattern": "1-2-1", "times": 2, "games_lost": 2, "topic": "1-2-1"}]


def test_help_names_a_safe_cell_only_from_the_third_tip_on(tips):
    texts, found = tips("???/11?")
    assert texts[0].startswith("No guess is needed") and found["tips"][0]["cells"] == []
    assert texts[1] == "Look at the 1 at (1,0) and the 1 at (1,1). It takes two clues together."
    assert ["(0,2)" in text for text in texts] == [False, False, True, True]
    assert found["move"] == found["proof"]["hint"]["cell"] == [0, 2]
    assert tips("???/11?", uncertain=[(0, 2)])[1]["move"] == [1, 2]
    assert tips("0F")[0][-1] == "Take the flag off and open (0,1)."


def test_help_with_a_guess_or_with_no_move(tips):
    texts, found = tips("?2??/????", mine_count=3)
    assert texts[0].startswith("A guess is needed") and "wins 5 of the 20 layouts" in texts[2]
    assert (texts[3], found["proof"], len(found["tips"][1]["cells"])) == ("Open (0,3).", None, 3)
    assert tips("1??/???", density=0.1)[0][-1] == "Open (0,2)."
    assert tips("1?", mine_count=1)[0] == ["Nothing is left to open: the game is won."]
    assert "needs the mine total" in tips("1?/??")[0][0]
