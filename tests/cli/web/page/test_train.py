"""The Train view, and the ways to it from a review, in a real browser."""

import json
import re

import pytest
from support import ROOT
from support.page_checks import LOST_GAME, needs_server

from mines.game import Position
from mines.game.formats.replays.record import parse_record
from mines.solvers import analyze, review_game
from mines.solvers.limits import Deadline
from mines.solvers.training.drill import drill_at

STORED_PROGRESS = ROOT / "tests" / "released" / "stored" / "training.json"


def begin(page, topic=None):
    page.goto("#view=train")
    page.await_slow("#train[data-state=open]")
    if topic:
        page.select_option("#topic", topic)
    return drill_of(page)


def drill_of(page):
    page.await_slow("#train[data-state=open]")
    return page.evaluate("JSON.parse(sessionStorage.getItem('mines.drills')).drills[0]")


def solved(drill):
    return analyze(Position.parse("\n".join(drill["position"]), drill["mine_count"]))


def hidden_in_sight(page):
    return page.marked("cell:not(.open, .flag)")


def wrong_guess(page, drill):
    """The riskiest cell in sight, if that is a wrong answer."""
    analysis, deadline = solved(drill), Deadline()
    cell = max(hidden_in_sight(page), key=lambda cell: analysis.probabilities[cell])
    marking = drill_at(analysis.position, deadline).answer(cell, False, deadline)
    return None if marking.is_right else cell


def answer(page, is_right):
    """Click a cell that is proven safe, or one that is not. Returns the drill."""
    drill = drill_of(page)
    safe, hidden = solved(drill).safe, hidden_in_sight(page)
    page.cell(min(hidden & safe if is_right else hidden - safe)).click()
    page.expect("#prompt h2").to_have_text("Solved" if is_right else "Missed")
    return drill


@pytest.mark.on_site
def test_a_drill_fits_a_phone_and_a_wrong_click_gets_the_proof(page):
    page.use_phone()
    drill = begin(page, "1-2-1")
    window = drill["window"]
    rows = drill["position"][window["top"] :][: window["height"]]
    assert page.rows() == [row[window["left"] :][: window["width"]] for row in rows]
    assert not page.marked("safe") and not page.marked("risk")
    page.expect("#train .overview").to_be_hidden()
    page.expect("#give-up").to_be_in_viewport(ratio=1)
    page.assert_accessible()
    answer(page, is_right=False)
    page.expect("#feedback .argument").to_be_visible()
    assert page.marked("safe") and page.marked("clue")
    page.assert_accessible()
    page.click("#next-drill")
    assert answer(page, is_right=True)["topic"] == "1-2-1"
    page.expect("#scores tbody tr:has-text('1/2')").to_contain_text(re.compile(r"[0-9.]+ s"))


def test_a_missed_topic_comes_back_sooner_even_after_a_reload(page):
    begin(page)
    topics = []
    for is_right in True, False, True, True, True:
        topics.append(answer(page, is_right)["topic"])
        page.reload() if len(topics) == 2 else page.press("n")
    assert len(set(topics[:4])) == 4
    assert topics[4] == topics[1]


def test_a_hint_counts_as_a_miss_and_a_right_flag_is_a_step_on_the_way(page):
    drill = begin(page, "1-2-1")
    page.press("Tab", "Tab", "h")
    assert page.marked("clue") and not page.marked("safe")
    mine = min(hidden_in_sight(page) & solved(drill).certain_mines)
    page.cell(mine).click(button="right")
    page.expect(f"#train-board-{mine[0]}-{mine[1]}").to_have_class(re.compile("flag"))
    answer(page, is_right=True)
    score = page.stored("mines.training")["topics"]["1-2-1"]
    assert (score["tries"], score["right"]) == (1, 0)


def test_a_guess_is_scored_and_shown_with_the_risks(page):
    drill = begin(page, "guess")
    # The drills are random, and in a few the riskiest cell is as good as any.
    while not (worst := wrong_guess(page, drill)):
        page.select_option("#topic", "1-1")
        drill_of(page)
        page.select_option("#topic", "guess")
        drill = drill_of(page)
    page.cell(worst).click()
    page.expect("#prompt h2").to_have_text("Missed")
    page.await_slow("#feedback table")
    assert len(page.marked("best")) == 1
    page.assert_accessible()
    page.click("#drill-analyse")
    page.settle()
    assert page.rows() == drill["position"]


@needs_server
def test_the_best_guess_shows_during_an_outage_and_the_risks_after_it(page):
    drill = begin(page, "guess")
    with page.without_server():
        page.click("#give-up")
        page.expect("#feedback").not_to_be_empty()
        assert page.marked("best") == {tuple(drill["guesses"][0]["cell"])}
    page.click("#to-play")
    page.click("#to-train")
    page.await_slow("#feedback table")


def test_progress_is_saved_and_loaded_and_never_replaced_unasked(page):
    def load(data):
        file = {"name": "progress.json", "mimeType": "application/json", "buffer": data}
        page.set_input_files("#progress-file", file)

    begin(page)
    page.click("#give-up")
    own = page.downloaded("#save-progress")
    for data, message in (b"{", "damaged"), (b'{"mines_training": 2}', "newer"):
        load(data)
        page.expect("#alert").to_contain_text(message)
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.dismiss())
        load(STORED_PROGRESS.read_bytes())
    assert "Replace" in asked.value.message
    assert page.stored("mines.training") == json.loads(own)
    page.once("dialog", lambda dialog: dialog.accept())
    load(STORED_PROGRESS.read_bytes())
    page.expect("#scores tbody tr:has-text('3/4')").to_contain_text("5.0 s")
    assert drill_of(page)["topic"] == "1-2"


@pytest.mark.parametrize("stored", ["[", '{"mines_training": 2}'])
def test_stored_progress_that_cannot_be_read_is_left_alone(page, stored):
    page.play()
    page.evaluate("(text) => localStorage.setItem('mines.training', text)", stored)
    page.click("#to-train")
    page.expect("#alert").to_contain_text("left as it is")
    page.click("#give-up")
    assert page.evaluate("localStorage.getItem('mines.training')") == stored


def test_a_click_on_a_provable_mine_comes_back_as_a_mine_to_find(page):
    board = {"mines_record": 1, "width": 4, "height": 3, "mine_cells": [[0, 2]]}
    game = board | {"first_click": [2, 0], "moves": [["open", 2, 0], ["open", 0, 2]]}
    page.play()
    data = json.dumps(game).encode()
    files = [{"name": name, "mimeType": "text/plain", "buffer": data} for name in "ab"]
    page.set_input_files("#file", files)
    page.click("#outcome button.primary")
    assert drill_of(page)["missed_mine"] == [0, 2]
    page.cell((0, 2)).click()
    page.expect("#prompt").to_contain_text("SolvedRight: (0,2) is a mine.")
    page.assert_accessible()


def test_reviews_lead_to_habits_and_to_drills_of_their_mistakes(page):
    def unflagged(rows):
        return [row.replace("F", "?") for row in rows]

    mistakes = [click for click in review_game(parse_record(LOST_GAME)).clicks if click.is_mistake]
    page.play()
    replays = [{"name": name, "mimeType": "text/plain", "buffer": LOST_GAME} for name in "ab"]
    page.set_input_files("#file", replays)
    page.expect("#habits").to_contain_text("2 games")
    page.assert_accessible()
    for card in "#outcome", "#habits":
        page.click("#to-review")
        page.click(f"{card} button.primary")
        page.expect("#topic").to_contain_text(f"Your mistakes: {len(mistakes)} left")
    for mistake in mistakes:
        assert unflagged(drill_of(page)["position"]) == unflagged(mistake.position.rows())
        page.click("#give-up")
        page.click("#next-drill")
    page.expect("#topic").to_have_value("mixed")
    page.click("#to-review")
    page.get_by_role("button", name="Drill it").first.click()
    assert drill_of(page)["topic"] == page.input_value("#topic")
