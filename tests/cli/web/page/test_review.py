"""The Review view, in a real browser."""

import json
import re

import pytest
from support.hosting import SITE
from support.page_checks import BOARD, LOST_GAME, assert_overlay, needs_server
from support.replays import as_evf, record

from mines.game.formats.replays.record import parse_record, write_record
from mines.solvers import review_game

CHORDED = record(
    "*...*/...../...../...*./*....",
    *[
        ("open", 1, 1),
        ("flag", 0, 0),
        ("flag", 4, 4),
        ("chord", 1, 1),
        ("flag", 4, 4),
        ("open", 3, 3),
    ],
)


def lose(page):
    page.play(BOARD)
    for cell in [(2, 0), (0, 0)]:
        page.cell(cell).click()
    page.expect("#game-state").to_contain_text("You hit a mine, after")


@pytest.mark.on_site
def test_lose_a_game_and_read_its_review(page):
    page.goto("./#view=review")
    page.expect("#no-review").to_contain_text(
        "AVF, RAWVF" if SITE else "AVF, RMV", use_inner_text=True
    )
    lose(page)
    assert page.marked("exploded") == {(0, 0)}
    page.click("#play-review")
    page.expect("#outcome h2").to_have_text("Lost")
    game = parse_record(page.downloaded("#save-game"))
    reviewed = review_game(game)
    assert game.board.is_mine.tolist() == BOARD.is_mine.tolist()
    page.expect("#outcome").to_contain_text(reviewed.summary)
    page.expect("#click").to_contain_text(reviewed.clicks[1].text)
    assert (page.rows(), page.marked("clicked")) == (
        reviewed.clicks[1].position.rows(),
        {(0, 0)},
    )
    page.press("ArrowLeft")
    page.expect("#click > .heading h2").to_have_text("Click 1 of 2")
    page.click("#last-click")
    assert page.marked("exploded") == {(0, 0)}
    page.click("#play-again")
    page.expect("#game-state").to_have_text("Open any cell to start.")


def test_a_dropped_replay_opens_its_review(page):
    pytest.importorskip("ms_toollib")
    game = parse_record(LOST_GAME)
    page.play()
    page.drop("game", as_evf(game))
    page.expect("#outcome").to_contain_text(review_game(game).summary)
    page.click("#review-analyse")
    assert_overlay(page, review_game(game).clicks[-1].position)


def test_a_drop_is_told_by_its_content(page):
    saved = json.loads(LOST_GAME)
    page.play()
    page.drop("game.txt", json.dumps(saved, sort_keys=True, indent=2).encode())
    page.expect("#outcome").to_contain_text("Lost on click 6")
    page.drop("board.avf", b"3x2n1:0,0,u20")
    page.expect("#analyse").to_contain_text("after its first click at (0,0)")


def test_the_last_game_is_there_with_its_time_a_legend_and_keys(page):
    lose(page)
    page.expect("#play-review").to_be_visible()
    page.press("n")
    page.click("#to-review")
    page.expect("#outcome").to_contain_text("Played by you")
    page.expect("#figures").to_contain_text(re.compile(r"[0-9.]+ seconds"))
    page.expect("#review-legend").to_be_visible()
    page.cell((2, 2)).click()
    page.press("ArrowLeft")
    page.expect("#click > .heading h2").to_have_text("Click 1 of 2")
    page.press("n")
    page.expect("#play").to_be_visible()


@needs_server
def test_a_game_whose_review_fails_can_be_saved_and_tried_again(page):
    lose(page)
    refusal = {"notice": {"cause": "the game is too long", "remedies": []}}
    page.route("**/api/review*", lambda route: route.fulfill(status=422, json=refusal))
    page.click("#play-review")
    page.expect("#unreviewed").to_contain_text("The game is too long.")
    page.expect("#no-review").to_be_hidden()
    page.allow_refusal(422)
    assert len(parse_record(page.downloaded("#save-unreviewed")).moves) == 2
    page.assert_accessible()
    page.click("#play-instead")
    page.expect("#game-state").to_have_text("Open any cell to start.")
    page.click("#to-review")
    page.expect("#unreviewed").to_contain_text("The game is too long.")
    page.allow_refusal(422)
    page.unroute_all()
    page.click("#retry-review")
    page.expect("#outcome h2").to_have_text("Lost")
    page.expect("#unreviewed").to_be_hidden()


def test_a_replay_and_its_click_outlast_a_reload_and_a_damaged_file(page):
    lose(page)
    page.drop("mine.json", LOST_GAME)
    page.expect("#click > .heading h2").to_have_text("Click 6 of 6")
    page.press("ArrowLeft", "ArrowLeft")
    page.reload()
    page.expect("#outcome").to_contain_text("mine.json")
    page.expect("#click > .heading h2").to_have_text("Click 4 of 6")
    page.drop("cut.json", LOST_GAME[:-20])
    page.expect("#alert").to_contain_text("not a whole one")
    page.allow_refusal(400)
    page.expect("#outcome").to_contain_text("mine.json")
    page.expect("#outcome").to_be_visible()


def test_practice_takes_up_from_before_any_click(page):
    page.play()
    page.drop("game.json", write_record(CHORDED))
    for step, click in reversed(list(enumerate(review_game(CHORDED).clicks))):
        page.expect("#click > .heading h2").to_have_text(f"Click {step + 1} of 3")
        page.click("#practise")
        page.expect("#game-state").to_contain_text("Practice")
        assert page.rows() == click.position.rows()
        page.cell((3, 3)).click()
        assert page.marked("laid") == {(0, 0), (0, 4), (3, 3), (4, 0)}
        page.go_back()
        page.expect("#outcome").to_contain_text("game.json")
        page.click("#previous-click")


def test_practice_never_displaces_the_game_that_was_left(page):
    page.play(BOARD)
    page.cell((1, 1)).click()
    rows = page.rows()
    page.drop("game.json", LOST_GAME)
    page.click("#practise")
    page.click("#to-review")
    page.click("#practise")
    page.click("#resume")
    assert page.rows() == rows


def test_several_replays_give_a_table_and_a_bad_one_is_named(page):
    won = write_record(record("*..", ("open", 0, 2)))
    long_name = f"game 9 {'Exp_69.60_3BV=167_' * 5}.json"
    files = {"game 10.json": LOST_GAME, long_name: won, "a note.txt": b"hello"}
    page.play()
    page.set_input_files(
        "#file", [{"name": n, "mimeType": "text/plain", "buffer": b} for n, b in files.items()]
    )
    page.expect("#games tbody th").to_have_text([long_name, "game 10.json"])
    page.expect("#games tbody tr").to_contain_text(["Won", "Lost"])
    page.expect("#games .warning").to_contain_text("Skipped a note.txt")
    page.allow_refusal(400)
    page.expect("#outcome h2").to_have_text("Won")
    page.get_by_role("button", name="game 10.json", exact=True).click()
    reviewed = review_game(parse_record(LOST_GAME))
    page.expect("#outcome").to_contain_text(reviewed.summary)
    given_away = f"\u2248{100 * reviewed.split.mistakes:.1f}"  # in points, which can pass 100
    page.expect("#games tbody td >> nth=-2").to_have_text(given_away)
    assert page.eval_on_selector("#games .scrolls", "(box) => box.scrollWidth <= box.clientWidth")


def test_the_graph_and_the_figures_are_the_librarys(page):
    reviewed = review_game(parse_record(LOST_GAME))
    page.play()
    page.drop("game.json", LOST_GAME)
    page.expect("#figures").to_contain_text(f"{reviewed.stats.zini} greedy ZiNi")
    page.expect("#figures").to_contain_text(f"{reviewed.stats.ioe:.2f} IOE")
    page.expect("#click").to_contain_text(f"{reviewed.clicks[-1].win_estimate:.1%}")
    depths = re.findall(r" ([0-9.]+)", page.get_attribute("#graph path", "d"))
    chances = [1 - float(depth) for depth in depths[-len(reviewed.clicks) :]]
    assert chances == pytest.approx(reviewed.win_estimates, abs=1e-4)
    page.click("#graph", position={"x": 1, "y": 30})
    page.expect("#click > .heading h2").to_have_text("Click 1 of 6")
    page.expect("#graph-title").to_contain_text("Estimated chance")
    dense = record("/".join([".*" * 5, "*." * 5] * 3), ("open", 0, 0), ("open", 0, 1))
    page.drop("dense.json", write_record(dense))  # for which there is no estimate
    page.expect("#graph-title").to_contain_text("where known")


def test_a_played_game_keeps_its_times_and_its_wasted_clicks(page):
    page.play(BOARD)
    for cell in [(1, 1), (1, 1), (0, 0)]:
        page.cell(cell).click()
        page.reload()
    page.click("#play-review")
    page.expect("#figures").to_contain_text("2 left, 0 right and 1 chord")
    game = parse_record(page.downloaded("#save-game"))
    assert 0 < game.times[1] < game.times[2]


def test_the_game_outlasts_the_review_of_its_practice_and_can_be_removed(page):
    lose(page)
    page.click("#play-review")
    page.click("#practise")
    page.cell((3, 3)).click()
    page.click("#play-review")
    page.expect("#outcome").to_contain_text("Practice")
    page.reload()
    page.expect("#games tbody th").to_contain_text(["Practice", "Played by you"])
    page.select_option("#game-choice", index=1)
    page.expect("#click").to_contain_text("Opened (0,0)")
    page.assert_accessible()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove Practice").click()
    page.expect("#games").to_be_empty()
    page.reload()
    page.expect("#outcome").to_contain_text("Played by you")
    page.expect("#games").to_be_empty()


def test_the_review_that_the_first_version_kept_opens(page):
    page.play()
    page.evaluate(
        """(text) => import(new URL("storage.js", document.querySelector("[src$='main.js']").src))
          .then(({ changeLarge }) => changeLarge("review", () => ({
            version: 1,
            entries: [{ file: new File([text], "game.json"), title: "Played by you", isOwn: true }],
          })))""",
        LOST_GAME.decode(),
    )
    page.reload()
    page.expect("#play .grid").to_be_visible()
    page.drop("won.json", write_record(record("*..", ("open", 0, 2))))
    page.expect("#games tbody tr").to_contain_text(["Won", "Lost"])
    page.reload()
    page.expect("#games tbody th").to_have_text(["won.json", "Played by you"])


def test_every_click_is_accounted_for(page):
    reviewed = review_game(CHORDED).to_json()
    page.play()
    page.drop("game.json", write_record(CHORDED))
    page.expect("#account .tag").to_have_text(f"{reviewed['stats']['wasted_clicks']} wasted")
    counts = page.locator("#account td").all_inner_texts()
    assert sum(map(int, counts)) == len(CHORDED.moves)
    page.assert_accessible()
    page.click("#account button >> nth=0")
    step = reviewed["costly_places"][0]["step"]
    page.expect("#click > .heading h2").to_have_text(f"Click {step + 1} of 3")


@needs_server
def test_games_that_an_outage_left_unreviewed_are_all_reviewed_after_it(page):
    lose(page)
    page.drop("lost.json", LOST_GAME)
    page.expect("#games tbody tr").to_have_count(2)
    page.click("#to-play")
    page.reload()
    page.expect("#play .grid").to_be_visible()
    with page.without_server():
        page.click("#to-review")
        page.expect("#games .warning").to_have_count(2)
    page.expect("#games tbody tr").to_have_count(2)
