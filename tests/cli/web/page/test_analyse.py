"""The Analyse view, in a real browser."""

import io
import json
import re

import numpy as np
import pytest
from PIL import Image, ImageDraw
from support import ROOT, position
from support.exact import lattice, uncountable
from support.hosting import SITE
from support.page_checks import ONE_TWO_ONE, assert_overlay, needs_server
from support.replays import record
from support.screenshots import grid_picture, played, saved, screenshot, window
from support.skins import CLASSIC

from mines.game import NoLayoutError, Position
from mines.game.formats.replays.record import write_record
from mines.game.grid import cells_where
from mines.solvers import analyze
from mines.solvers.explanation import hint
from mines.solvers.limits import Deadline
from mines.solvers.modelling import Model
from mines.solvers.reading import read
from mines.solvers.strategies.advice import advise

CROP = saved(grid_picture(played(16, 16, 40, seed=3)[1].cells[4:11, 4:11], CLASSIC, 24))


@pytest.mark.on_site
def test_paste_a_screenshot_and_get_the_overlay(page):
    shown = played(16, 16, 40, seed=3)[1]
    page.analyse(ONE_TWO_ONE)
    page.paste(saved(screenshot(shown, CLASSIC)), "image/png")
    page.expect("#source").to_contain_text("Read as: screenshot")
    assert_overlay(page, shown)
    page.expect("#total").to_have_value("40")
    chances = analyze(shown).probabilities
    cell = min(page.marked("risk"))
    assert page.cell(cell).inner_text() == f"{100 * chances[cell]:.0f}"


def test_the_caution_on_a_disturbed_screenshot_goes_wherever_the_position_does(page):
    picture = screenshot(played(9, 9, 10, seed=1)[1], CLASSIC)
    ImageDraw.Draw(picture).line((60, 140, 150, 230), "red", 5)
    caution = "rests on how the picture was read"
    page.analyse(ONE_TWO_ONE)
    page.paste(saved(picture), "image/png")
    page.expect("#verdict").to_contain_text(caution)
    page.wait_for_url(re.compile("unsure=1"))
    link, kept = page.url, page.downloaded("#save")
    assert read(link).is_disturbed and read(kept).is_disturbed
    for take_back in lambda: page.goto(link), lambda: page.drop("position.json", kept):
        page.analyse(ONE_TWO_ONE)
        page.expect("#verdict").not_to_contain_text(caution)
        take_back()
        page.expect("#verdict").to_contain_text(caution)
    page.assert_accessible()
    page.get_by_role("button", name="I have checked").click()
    page.expect("#verdict").not_to_contain_text(caution)
    assert not read(page.downloaded("#save")).is_disturbed


@pytest.mark.on_site
def test_edit_undo_and_redo_by_mouse_and_keyboard(page):
    start = position("1???/????", 2)
    page.analyse(start)
    page.expect("#undo").to_be_disabled()
    page.cell((0, 1)).click()
    page.get_by_role("button", name="1", exact=True).click()
    assert_overlay(page, position("11??/????", 2))
    page.cell((1, 3)).click(button="right")
    page.press("ArrowUp", "1")
    assert_overlay(page, position("11?1/???F", 2))
    page.press("ControlOrMeta+Z", "ControlOrMeta+Z")
    page.click("#undo")
    assert_overlay(page, start)
    page.press("ControlOrMeta+Y")
    assert_overlay(page, position("11??/????", 2))


def test_start_from_an_empty_board_type_at_once_and_fill_a_rectangle(page):
    page.analyse(ONE_TWO_ONE)
    page.cell((1, 2)).click()  # typing is to start at the corner all the same
    page.click("#new-board")
    for name, value in {"width": "5", "height": "3", "mines": "1"}.items():
        page.fill(f"#size-{name}", value)
    page.press("Enter")
    page.expect("#analyse .grid .open").to_have_count(0)
    page.press("1", "2")
    assert page.rows()[0] == "12???"
    page.cell((0, 0)).drag_to(page.cell((1, 1)))
    page.press("0")
    assert_overlay(page, position("00???/00???/?????", 1))


def test_a_contradiction_lights_its_clues(page):
    page.analyse(position("1?1??/?????", 2))
    page.cell((0, 2)).click()
    page.press("0", "Home", "3")
    page.expect("#verdict").to_contain_text("Contradiction")
    page.settle()
    with pytest.raises(NoLayoutError) as caught:
        analyze(position("3?0??/?????", 2))
    assert page.marked("conflict") == set(caught.value.cells) == {(0, 0), (0, 2)}
    assert page.marked("safe") == set()
    assert "--" not in page.inner_text("#verdict")


def test_selecting_a_proven_cell_shows_its_proof_and_clues(page):
    page.analyse(ONE_TWO_ONE)
    page.cell((0, 1)).click()
    proof = hint(ONE_TWO_ONE, cell=(0, 1))
    page.expect("#detail h2").to_have_text("(0,1) is a mine")
    page.expect("#detail .argument").to_have_text(proof.next.text)
    assert page.marked("clue") == {clue for e in proof.explanations for clue in e.clues}


@pytest.mark.on_site
def test_the_recommended_guess_and_its_rivals(page):
    stuck = position("1????/?????/?????/????2", 5)
    page.analyse(stuck)
    page.await_slow("#guesses table")
    best, *rivals = [guess.cell for guess in advise(stuck).guesses]
    assert (page.marked("best"), page.marked("rival")) == ({best}, set(rivals))
    page.expect("#guesses tbody tr").to_have_count(1 + len(rivals))


def test_the_total_the_crop_and_the_flags_live_in_the_address(page):
    page.analyse(position("1F??/????"))
    page.expect("#verdict").to_contain_text("Give the mine total")
    page.fill("#total", "1")
    assert_overlay(page, position("1F??/????", 1))
    page.get_by_label("Right", exact=True).check()
    page.fill("#density", "20")
    page.check("#trust")
    page.wait_for_url(re.compile("trust"))
    page.reload()
    crop = Position(position("1F??/????").cells, cropped=["right"])
    assert_overlay(page, crop, trust_flags=True, density=0.2)
    assert page.cell((0, 3)).inner_text() == "20"
    assert read(page.downloaded("#save")).position == crop


def test_a_link_outranks_an_edit_that_is_still_to_be_written(page):
    page.analyse(ONE_TWO_ONE)
    page.evaluate("""() => {
      const old = location.hash;
      location.hash = "v=1&mines=1&rows=1HH";
      history.replaceState(null, "", old);
    }""")
    page.expect("#total").to_have_value("1")
    page.wait_for_url(re.compile("rows=1HH$"))


def test_copy_and_paste_text(page):
    page.analyse(ONE_TWO_ONE)
    assert Position.parse(page.copied("#copy")) == ONE_TWO_ONE
    page.paste(b"3x1x1\n1??\n")
    page.expect("#source").to_contain_text("Read as: text grid")
    assert_overlay(page, position("1??", 1))


def test_a_doubt_is_marked_until_its_cell_is_set(page):
    page.analyse(ONE_TWO_ONE)
    page.drop("read.json", json.dumps({"position": ["1??"], "uncertain": [[0, 0]]}).encode())
    page.expect("#source").to_contain_text("Read with doubt")
    assert page.marked("doubt") == {(0, 0)}
    page.cell((0, 0)).click()
    page.press("1")
    assert page.marked("doubt") == set()


@pytest.mark.on_site
def test_one_chosen_backend_and_all_of_them(page):
    page.analyse(ONE_TWO_ONE)
    page.select_option("#backend", "dfs")
    assert_overlay(page, ONE_TWO_ONE)
    page.expect("#backend-time").to_contain_text("ms")
    page.check("#all-backends")
    page.await_slow("#backends table")
    page.expect("#backends .tag").to_have_text("All agree")
    for name in ("sweep", "dfs", "pysat", "compiled", *(() if SITE else ["cpsat"])):
        assert re.search(rf"{name}\s+answered\s+[0-9.]+ ms", page.inner_text("#backends"))
    if SITE:  # where only a backend that is really asked for can fail so
        page.expect("#backends").to_contain_text("cpsat", ignore_case=True)
        page.select_option("#backend", "cpsat")
        page.expect("#verdict").to_contain_text("No answer")
        page.get_by_role("button", name="Use sweep").click()
        assert_overlay(page, ONE_TWO_ONE)
        assert "cpsat" not in json.dumps(page.stored("mines.settings"))


@needs_server
def test_a_late_answer_never_paints_over_a_newer_edit(page):
    page.analyse(position("1???/????", 1))
    # The next answer is held back, and arrives even though the page has aborted its request.
    page.evaluate("""() => {
      const real = fetch;
      window.fetch = async (path, options) => {
        if (!path.endsWith("analyze")) return real(path, options);
        window.fetch = real;
        const answer = await (await real(path, { ...options, signal: null })).json();
        await new Promise((resolve) => { window.release = resolve; });
        return { ok: true, json: async () => answer };
      };
    }""")
    page.cell((0, 0)).click()
    page.press("0", "Home", "H", "End", "1")
    page.settle()
    page.wait_for_function("() => window.release")
    page.evaluate("() => { release(); return new Promise((done) => setTimeout(done, 50)); }")
    assert_overlay(page, position("???1/????", 1))


@needs_server
def test_a_hard_position_says_so_and_the_page_goes_on(page):
    def hurry(route):
        route.continue_(post_data=route.request.post_data_json | {"timeout": 0.001})

    page.route("**/api/analyze", hurry, times=1)
    page.analyse(lattice(7, 199))
    page.expect("#verdict").to_contain_text("No safe cell found yet")
    page.expect("#verdict").to_contain_text("no answer within the timeout")
    page.allow_refusal(422)
    page.paste(b"3x1x1\n1??")
    page.expect("#verdict").to_contain_text("1 safe cell")


def test_a_failed_count_leaves_the_proven_cells_and_their_proofs(page):
    page.analyse(uncountable())
    assert page.marked("safe") == {(0, 1), (1, 0)}
    for text in "2 safe cells", "No percentages", "too wide", "(0,1) is safe to open":
        page.expect("#verdict").to_contain_text(text)
    page.expect("#detail").to_contain_text("touches no mine")
    page.allow_refusal(422)


def test_a_first_visit_has_a_move_without_rivals_and_offers_an_example(page):
    page.goto("./")
    page.await_slow("#guesses table")
    page.expect("#guesses").to_contain_text("Nothing is open yet")
    assert (len(page.marked("best")), page.marked("rival")) == (1, set())
    page.click("#example")
    page.expect("#detail").to_contain_text("1-2-1")
    assert_overlay(page, Position.parse("\n".join(page.rows()), 99))


def test_text_from_a_file_stays_text(page):
    markup = "<img src=x>"
    page.analyse(ONE_TWO_ONE)
    page.drop(f"{markup}.json", write_record(record("*..", ("open", 0, 2))))
    page.expect("#outcome").to_contain_text(markup)
    page.drop("game.json", write_record(record("*.."))[:-2] + f', "{markup}": 1}}'.encode())
    page.expect("#alert").to_contain_text(markup)
    page.allow_refusal(400)
    page.expect("img[src=x]").to_have_count(0)


@needs_server
def test_a_bad_link_gets_a_message(page):
    page.route("**/api/advise", lambda route: None)
    for link, message in {
        "v=1&rows=1H.H": "damaged",
        "v=2&size=2x2&rows=1H": "cut short",
        "v=2&size=2x2&mines=1": "cut short",
        "v=2&size=2x1&trust=no&rows=1H": "damaged",
        "v=4&rows=1H": "newer release",
    }.items():
        page.goto(f"./#{link}")
        page.expect("#alert").to_contain_text(message)
        page.expect("#welcome").to_be_visible()
        page.click("#alert button")


def test_a_file_and_the_clipboard_keep_the_settings_and_the_doubts(page):
    shown = "./#v=2&size=4x2&crop=right&density=12.5&trust=1&doubt=3&rows=1FHH.HHHH"
    page.goto(shown)
    page.settle()
    kept = page.downloaded("#save")
    reading = read(kept)
    assert (reading.trust_flags, reading.density, reading.uncertain) == (True, 0.125, ((0, 3),))
    page.copied("#copy")
    for take_back in (
        lambda: page.drop("position.json", kept),
        lambda: page.press("ControlOrMeta+V"),
    ):
        page.analyse(ONE_TWO_ONE)
        take_back()
        page.wait_for_url(f"**{shown[1:]}")
        assert_overlay(page, reading.position, trust_flags=True, density=0.125)


def test_a_reload_keeps_the_readings_warnings_and_the_last_edit(page):
    page.analyse(ONE_TWO_ONE)
    page.drop("crop.png", CROP)
    page.expect("#source").to_contain_text("Taken as cropped")
    page.cell((0, 0)).click()
    before = page.rows()
    with page.expect_event("load"):
        page.evaluate("""() => {
          window.setTimeout = () => 1;  // so that the address is not written first
          dispatchEvent(new KeyboardEvent("keydown", { key: "8" }));
          location.reload();
        }""")
    page.expect("#source").to_contain_text("Before your edits: taken as cropped")
    assert page.rows() == ["8" + before[0][1:], *before[1:]]


def test_back_and_forward_go_through_positions_and_views(page):
    page.analyse(ONE_TWO_ONE)
    page.paste(b"3x1x1\n1??\n")
    page.expect("#source").to_contain_text("text grid")
    page.click("#to-play")
    page.go_back()
    page.expect("#source").to_be_visible()
    assert_overlay(page, position("1??", 1))
    page.go_back()
    page.expect("#source").to_be_hidden()
    assert_overlay(page, ONE_TWO_ONE)
    page.go_forward()
    page.go_forward()
    page.expect("#play").to_be_visible()


def test_a_total_that_cannot_be_is_named_and_not_used(page):
    page.analyse(position("01???/02???/01???"))
    for text in "40", "-1", "1.5":
        page.fill("#total", "")
        page.locator("#total").press_sequentially(text)
        page.locator("#total").blur()
        page.expect("#amount-problems").to_contain_text("a 5\u00d73 board has 0 to 15 mines")
        page.expect("#total").to_have_value(text)
        page.settle()
        page.expect("#verdict").to_contain_text("Give the mine total")
    page.fill("#total", "3")
    page.expect("#amount-problems").to_be_empty()
    assert_overlay(page, position("01???/02???/01???", 3))


def test_a_density_has_its_unit_and_its_limits(page):
    page.goto("./#v=2&size=3x1&crop=right&rows=1HH")
    page.expect("#density-field").to_contain_text("%")
    page.locator("#density").press_sequentially("100")
    page.expect("#amount-problems").to_contain_text("below 100%")
    page.settle()
    assert not page.marked("risk")
    page.fill("#density", "0.2")
    page.expect("#amount-problems").to_contain_text("0.2% is one mine in 500 cells")


def test_a_warning_names_the_pages_control_and_goes_when_that_is_used(page):
    page.analyse(ONE_TWO_ONE)
    page.drop("shot.png", saved(window(played(9, 9, 10, seed=1)[1].cells, CLASSIC, 24, 999)))
    page.expect("#source").to_contain_text("usually has 10 mines; type the mine total under Mines.")
    page.expect("#source").to_contain_text("stops at 999")
    page.fill("#total", "10")
    page.expect("#source").not_to_contain_text("999")
    page.drop("crop.png", CROP)
    page.expect("#source").to_contain_text("Taken as cropped")
    for side in "Top", "Bottom", "Left", "Right":
        page.get_by_label(side, exact=True).uncheck()
    page.expect("#source").not_to_contain_text("cropped")


def test_an_error_goes_at_the_next_edit_or_view(page):
    page.analyse(ONE_TWO_ONE)
    for move_on in (lambda: page.fill("#total", "1"), lambda: page.click("#to-play")):
        page.drop("note.txt", b"no board here")
        page.expect("#alert").not_to_be_empty()
        page.allow_refusal(400)
        move_on()
        page.expect("#alert").to_be_empty()


@needs_server
def test_the_answer_comes_back_with_the_server(page):
    page.analyse(ONE_TWO_ONE)
    with page.without_server():
        page.cell((0, 1)).click(button="right")
        page.expect("#verdict").to_contain_text("The server does not answer")
        page.drop("position.txt", b"1??")
        page.expect("#alert").to_contain_text("The server does not answer")
    page.expect("#verdict").to_contain_text("safe cell")
    page.expect("#alert").to_be_empty()


def test_the_constraints_and_components_are_drawn(page):
    shown = position("1?????2/???????/?????11", 5)
    model = Model(shown, False, True, Deadline(60))
    page.analyse(shown)
    page.check("#show-model")
    page.expect("#analyse .sketch g").to_have_count(len(model.reduction.components))
    page.expect("#model").to_contain_text(f"{len(model.variables)} variables")
    page.expect("#model summary >> nth=0").to_have_text("Component 1 3 cells, 1 clue")
    page.cell((0, 0)).click()
    page.expect("#model > .steps").to_have_text("Clue (0,0): (0,1) + (1,0) + (1,1) = 1")
    assert page.get_attribute("#analyse .sketch .chosen", "d").count("M") == 3
    page.goto("./#v=2&size=2x1&crop=left&rows=1H")
    page.expect("#model summary").to_have_text("Component 1 2 cells, 1 clue")
    assert page.get_attribute("#analyse .sketch g path", "d").count("z") == 1  # the one in sight
    page.uncheck("#show-model")
    page.expect("#analyse .sketch > *").to_have_count(0)


def test_the_chance_of_winning_for_the_position_and_any_cell(page):
    stuck = Position.read(ROOT / "examples" / "guess.mine")
    own = cells_where(analyze(stuck).probabilities % 1 > 0.4)[0]
    advice = advise(stuck, cells=[own])
    move, scored = advice.guesses[0], next(g for g in advice.guesses if g.cell == own)
    page.analyse(stuck)
    page.expect("#win").to_have_text(f"{move.win_estimate:.1%} to win estimate")
    page.cell(own).click()
    page.expect("#cell-chance").to_contain_text(f"\u2248{scored.win_estimate:.1%} to win")
    page.expect("#cell-chance").to_contain_text(advice.cell_reasons[0])
    page.expect("#cell-chance tbody tr").to_have_count(len(scored.outcomes) + 1)
    page.analyse(position("1?/??/??", 1))  # in which a cell is safe
    page.expect("#win").to_contain_text("to win")
    page.cell((2, 1)).click()
    page.expect("#cell-chance .figures li").to_have_count(2)  # no other safe cell is its rival
    page.analyse(position("1?/1?", 1))
    page.expect("#win").to_have_text("50.0% to win exact")


def test_the_screenshot_lies_under_the_grid_cell_on_cell(page):
    shown = played(9, 9, 10, seed=1)[1]
    page.analyse(ONE_TWO_ONE)
    page.drop("shot.tiff", saved(screenshot(shown, CLASSIC), "TIFF"))
    page.expect("#picture").to_be_visible()
    page.reload()
    page.check("#underlay")
    cells = grid_picture(shown.cells, CLASSIC, 24)
    page.locator("#analyse .line").evaluate_all("(all) => all.forEach((e) => e.style.opacity = 0)")
    for selector in "#picture", "#analyse .grid":
        seen = Image.open(io.BytesIO(page.locator(selector).screenshot())).convert("RGB")
        errors = [
            np.abs(np.roll(seen.resize(cells.size), shift, (0, 1)) - np.asarray(cells, int)).mean()
            for shift in (0, -3, 3, 24)
        ]
        assert errors[0] < 0.7 * min(errors[1:])
    page.paste(b"3x1x1\n1??\n")
    page.expect("#picture").to_be_hidden()
    page.expect("#analyse .grid").to_have_css("background-image", "none")


def test_rows_are_typed_straight_on_and_shift_takes_in_the_first_cell(page):
    page.analyse(position("???/???"))
    page.click("#new-board")
    page.expect("#size-mines").to_have_value("")
    page.get_by_role("button", name="Start", exact=True).click()
    page.expect("#analyse .grid").to_be_focused()
    page.expect("#total").to_have_value("")
    page.press("Shift+ArrowRight")
    assert page.marked("selected") == {(0, 0), (0, 1)}
    page.press("Home", *"1fh12")
    assert page.rows() == ["1F?", "12?"]


@needs_server
def test_typing_in_a_drop_down_edits_nothing_and_a_reload_keeps_the_choice(page):
    page.analyse(ONE_TWO_ONE)
    page.cell((0, 0)).click()
    page.focus("#backend")
    with page.expect_response("**/api/analyze") as asked:
        page.press("d", "f")
    assert asked.value.json()["backend"] == "dfs"
    page.check("#show-model")
    assert page.rows() == ONE_TWO_ONE.rows()
    page.reload()
    page.expect("#model h2").to_have_text("Constraints")
    page.expect("#backend").to_have_value("dfs")


def test_what_an_address_turns_off_or_cannot_mean_is_not_used(page):
    link = "#v=2&size=3x1&mines=1&trust=0&rows=1HF"
    page.goto(link)
    page.settle()
    assert not page.is_checked("#trust") and not read(link).trust_flags
    for fields in "density=150", "mines=7", "mines=-1":
        page.goto(f"#v=2&size=4x1&{fields}&rows=0HHH")
        page.expect("#amount-problems").to_contain_text("not used")
        page.settle()
        assert page.marked("safe") == {(0, 1)}


def test_a_hidden_answer_tells_only_as_much_as_is_asked(page):
    page.use_phone()
    page.analyse(position("1??"))
    page.check("#hide-answer")
    page.goto("./")
    page.analyse(ONE_TWO_ONE)
    page.expect("#verdict").to_have_text("The answer is hidden")
    page.cell((0, 1)).click()
    page.click("#next-tip")
    page.expect("#tips p").to_have_count(1)
    assert not page.marked("cell:is(.safe, .mine, .risk, .clue)")
    assert not re.search(r"\(\d,\d\)|%", page.inner_text("#analyse .side"))
    page.click("#next-tip")
    assert page.marked("clue") and not page.marked("safe")
    page.click("#next-tip")
    page.expect("#tips .argument").to_be_visible()
    page.click("#next-tip")
    page.expect("#next-tip").to_be_hidden()
    page.assert_accessible()
    page.click("#show-answer")
    assert_overlay(page, ONE_TWO_ONE)
    page.cell((0, 0)).click(button="right")
    page.settle()
    assert not page.marked("cell:is(.safe, .mine)")
    page.press("8")
    page.expect("#verdict").to_contain_text("Contradiction")


@needs_server
def test_a_hidden_answer_shows_that_it_is_on_its_way(page):
    page.analyse(ONE_TWO_ONE)
    page.route("**/api/analyze", lambda route: None)
    page.check("#hide-answer")
    page.expect("#veil .waiting").to_be_visible()


# A question of that name is given no time, unless the user has allowed it some.
_HURRY = """async (hurried) => {
  const { ask } = await import("./engine.js");
  const page = document.querySelector("script[src$='main.js']").src;
  const { answerWith } = await import(new URL("api.js", page));
  answerWith((name, question, options) => {
    const timeout = question.timeout ?? (name === hurried ? 1e-9 : null);
    return ask(name, { ...question, timeout }, options);
  });
}"""


@pytest.mark.on_site
@pytest.mark.skipif(not SITE, reason="a server sets its own limit")
def test_each_card_that_runs_out_of_time_offers_a_minute(page):
    for name, control, card, answer in [
        ("analyze", "#trust", "#verdict", "layouts"),
        ("advise", "#analyse-board-1-1", "#cell-chance", "risk"),
        ("hint", "#analyse-board-0-2", "#detail", "(0,2) is safe"),
        ("help", "#hide-answer", "#veil", "Is a guess needed?"),
    ]:
        page.analyse(position("1??/???", 1))
        page.expect("#win").to_contain_text("to win")
        page.evaluate(_HURRY, name)
        page.click(control)
        page.locator(card).get_by_role("button", name="Allow 1 minute").click()
        page.expect(card).to_contain_text(answer)
        page.expect(card).not_to_contain_text("timeout")
        page.evaluate(_HURRY, None)
        page.analyse(ONE_TWO_ONE)  # another position gets the usual time again
