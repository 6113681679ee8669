"""The page in real Chromium. One module, so that one browser serves them all."""

import json
import re

import pytest
from support import ROOT, position, shared
from support.exact import lattice, uncountable
from support.replays import as_evf, record
from support.screenshots import played, saved, screenshot, window
from support.skins import CLASSIC

from mines.game import Game, NoLayoutError, Position
from mines.game.formats.replays.record import parse_record, write_record
from mines.solvers import analyze
from mines.solvers.explanation import hint
from mines.solvers.reading import read
from mines.solvers.review import review

ONE_TWO_ONE = position("?????/?121?/?000?", 2)
BOARD = record("*...*/...../...../...*./*....").board


def assert_overlay(page, shown, **options):
    """The board is `shown`, under the library's analysis of it."""
    page.settle()
    analysis = analyze(shown, **options)
    assert page.rows() == shown.rows()
    assert page.marked("safe") == analysis.safe
    assert page.marked("mine") == analysis.certain_mines


class TestAnalyse:
    def test_paste_a_screenshot_and_get_the_overlay(self, page):
        shown = played(16, 16, 40, seed=3)[1]
        page.analyse(ONE_TWO_ONE)
        page.paste(saved(screenshot(shown, CLASSIC)), "image/png")
        page.expect("#source").to_contain_text("Read as: screenshot")
        assert_overlay(page, shown)
        page.expect("#total").to_have_value("40")
        chances = analyze(shown).probabilities
        cell = min(page.marked("risk"))
        assert page.cell(cell).inner_text() == f"{100 * chances[cell]:.0f}"

    def test_open_a_real_screenshot(self, page):
        path = shared("files/screenshots/arbiter_expert_chrome.png")
        page.analyse(ONE_TWO_ONE)
        page.set_input_files("#file", path)
        page.expect("#verdict").to_contain_text("26 safe cells")
        page.expect("#verdict").to_contain_text("1.21 \u00d7 1072")

    def test_edit_undo_and_redo_by_mouse_and_keyboard(self, page):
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

    def test_start_from_an_empty_board_and_fill_a_rectangle(self, page):
        page.analyse(ONE_TWO_ONE)
        page.click("#new-board")
        for name, value in {"width": "5", "height": "3", "mines": "1"}.items():
            page.fill(f"#size-{name}", value)
        page.press("Enter")
        page.expect("#analyse .grid .open").to_have_count(0)
        page.cell((0, 0)).drag_to(page.cell((1, 1)))
        page.press("0")
        assert_overlay(page, position("00???/00???/?????", 1))

    def test_a_contradiction_lights_its_clues(self, page):
        page.analyse(position("1?1??/?????", 2))
        page.cell((0, 2)).click()
        page.press("0", "ArrowLeft", "ArrowLeft", "3")
        page.expect("#verdict").to_contain_text("Contradiction")
        page.settle()
        with pytest.raises(NoLayoutError) as caught:
            analyze(position("3?0??/?????", 2))
        assert page.marked("conflict") == set(caught.value.cells) == {(0, 0), (0, 2)}
        assert page.marked("safe") == set()
        assert "--" not in page.inner_text("#verdict")

    def test_selecting_a_proven_cell_shows_its_proof_and_clues(self, page):
        page.analyse(ONE_TWO_ONE)
        page.cell((0, 1)).click()
        proof = hint(ONE_TWO_ONE, cell=(0, 1))
        page.expect("#detail h2").to_have_text("(0,1) is a mine")
        page.expect("#detail .argument").to_have_text(proof.next.text)
        assert page.marked("clue") == {clue for e in proof.explanations for clue in e.clues}

    def test_the_recommended_guess_and_its_rivals(self, page):
        from mines.solvers.strategies.advice import advise

        stuck = position("1????/?????/?????/????2", 5)
        page.analyse(stuck)
        page.await_slow("#guesses table")
        best, *rivals = [guess.cell for guess in advise(stuck).guesses]
        assert (page.marked("best"), page.marked("rival")) == ({best}, set(rivals))
        page.expect("#guesses tbody tr").to_have_count(1 + len(rivals))

    def test_the_total_the_crop_and_the_flags_live_in_the_address(self, page):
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

    def test_a_link_outranks_an_edit_that_is_still_to_be_written(self, page):
        page.analyse(ONE_TWO_ONE)
        page.evaluate("""() => {
          const old = location.hash;
          location.hash = "v=1&mines=1&rows=1HH";
          history.replaceState(null, "", old);
        }""")
        page.expect("#total").to_have_value("1")
        page.wait_for_url(re.compile("rows=1HH$"))

    def test_copy_and_paste_text(self, page):
        page.analyse(ONE_TWO_ONE)
        page.click("#copy")
        page.expect("#note").to_contain_text("Copied")
        assert Position.parse(page.evaluate("navigator.clipboard.readText()")) == ONE_TWO_ONE
        page.paste(b"3x1x1\n1??\n")
        page.expect("#source").to_contain_text("Read as: text grid")
        assert_overlay(page, position("1??", 1))

    def test_a_doubt_is_marked_until_its_cell_is_set(self, page):
        page.analyse(ONE_TWO_ONE)
        page.drop("read.json", json.dumps({"position": ["1??"], "uncertain": [[0, 0]]}).encode())
        page.expect("#source").to_contain_text("Read with doubt")
        assert page.marked("doubt") == {(0, 0)}
        page.cell((0, 0)).click()
        page.press("1")
        assert page.marked("doubt") == set()

    def test_an_ambiguous_grid_offers_its_readings(self, page):
        page.analyse(ONE_TWO_ONE)
        page.paste(b"7.\n..")
        page.get_by_role("button", name=". is blank").click()
        page.expect("#source").to_contain_text("Read as: text grid")
        assert page.rows() == ["70", "00"]
        page.allow_refusal(400)

    def test_all_backends(self, page):
        page.analyse(ONE_TWO_ONE)
        page.check("#all-backends")
        page.await_slow("#backends table")
        page.expect("#backends .tag").to_have_text("All agree")
        for name in ("sweep", "dfs", "cpsat", "pysat", "compiled"):
            assert re.search(rf"{name}\s+answered\s+[0-9.]+ ms", page.inner_text("#backends"))

    def test_a_late_answer_never_paints_over_a_newer_edit(self, page):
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
        page.press("0", "H", "End", "1")
        page.settle()
        page.wait_for_function("() => window.release")
        page.evaluate("() => { release(); return new Promise((done) => setTimeout(done, 50)); }")
        assert_overlay(page, position("???1/????", 1))

    def test_a_hard_position_says_so_and_the_page_goes_on(self, page):
        def hurry(route):
            route.continue_(post_data=route.request.post_data_json | {"timeout": 0.001})

        page.route("**/api/analyze", hurry, times=1)
        page.analyse(lattice(7, 199))
        page.expect("#verdict").to_contain_text("No safe cell found yet")
        page.expect("#verdict").to_contain_text("no answer within the timeout")
        page.allow_refusal(422)
        page.paste(b"3x1x1\n1??")
        page.expect("#verdict").to_contain_text("1 safe cell")

    def test_a_failed_count_leaves_the_proven_cells_and_their_proofs(self, page):
        page.analyse(uncountable())
        assert page.marked("safe") == {(0, 1), (1, 0)}
        for text in "2 safe cells", "No percentages", "too wide", "(0,1) is safe to open":
            page.expect("#verdict").to_contain_text(text)
        page.expect("#detail").to_contain_text("touches no mine")
        page.allow_refusal(422)

    def test_a_first_visit_offers_an_example(self, page):
        page.goto("/")
        page.click("#example")
        page.expect("#detail").to_contain_text("1-2-1")
        assert_overlay(page, Position.parse("\n".join(page.rows()), 99))

    def test_an_untouched_board_has_a_move_and_no_rivals(self, page):
        page.goto("/")
        page.await_slow("#guesses table")
        page.expect("#guesses").to_contain_text("Nothing is open yet")
        assert (len(page.marked("best")), page.marked("rival")) == (1, set())

    def test_advice_names_the_pages_controls_and_no_option(self, page):
        page.analyse(ONE_TWO_ONE)
        page.drop("shot.png", saved(window(played(9, 9, 10, seed=1)[1].cells, CLASSIC, 24, 999)))
        page.expect("#source").to_contain_text("stops at 999; type the mine total under Mines.")

    def test_text_from_a_file_stays_text(self, page):
        markup = "<img src=x>"
        page.analyse(ONE_TWO_ONE)
        page.drop(f"{markup}.json", write_record(record("*..", ("open", 0, 2))))
        page.expect("#outcome").to_contain_text(markup)
        page.drop("game.json", write_record(record("*.."))[:-2] + f', "{markup}": 1}}'.encode())
        page.expect("#alert").to_contain_text(markup)
        page.allow_refusal(400)
        page.expect("img[src=x]").to_have_count(0)

    @pytest.mark.parametrize(
        ("link", "message"), [("v=1&rows=1H.H", "damaged"), ("v=2&rows=1H", "newer release")]
    )
    def test_a_bad_link_gets_a_message(self, page, link, message):
        page.route("**/api/advise", lambda route: None)
        page.goto(f"/#{link}")
        page.expect("#alert").to_contain_text(message)
        page.expect("#welcome").to_be_visible()


class TestPlay:
    def test_win_a_no_guess_game_by_hints_alone(self, page):
        page.play()
        page.check("#no-guess")
        page.press("h", "h")
        page.await_slow("#play .open")
        while page.get_attribute("#face", "data-mood") != "won":
            page.press("h")
            page.wait_for_selector("#coach h2")
            assert page.inner_text("#hint") == "Show why"
            assert not page.marked("safe")
            page.press("h")
            assert page.marked("safe")
            page.press("h")
        page.expect("#outcome").to_contain_text(re.compile("Won after .* No guess was taken"))

    def test_lose_a_game_and_read_its_review(self, page):
        page.play(BOARD)
        for cell in [(2, 0), (0, 0)]:
            page.cell(cell).click()
        assert page.marked("exploded") == {(0, 0)}
        page.expect("#outcome h2").to_have_text("Lost")
        game = parse_record(page.downloaded("#save-game"))
        reviewed = review(game)
        assert game.board.is_mine.tolist() == BOARD.is_mine.tolist()
        page.expect("#outcome").to_contain_text(reviewed.summary)
        page.expect("#click").to_contain_text(reviewed.clicks[1].text)
        assert (page.rows(), page.marked("clicked")) == (
            reviewed.clicks[1].position.rows(),
            {(0, 0)},
        )
        page.press("ArrowLeft")
        page.expect("#click h2").to_have_text("Click 1 of 2")
        page.click("#last-click")
        assert page.marked("exploded") == {(0, 0)}
        page.click("#play-again")
        page.expect("#game-state").to_have_text("Open any cell to start.")

    def test_reload_in_mid_game(self, page):
        page.play()
        page.select_option("#level", "30x16x99")
        page.cell((8, 8)).click()
        page.expect("#timer").not_to_have_text("0")
        hidden = min(page.marked("cell:not(.open)"))
        page.cell(hidden).click(button="right")
        rows = page.rows()
        page.reload()
        page.expect("#counter").to_have_text("98")
        assert page.rows() == rows
        assert int(page.inner_text("#timer")) >= 1
        assert page.input_value("#level") == "30x16x99"

    def test_flags_and_chords_follow_the_librarys_rules(self, page):
        page.play(BOARD)
        game = Game(BOARD)
        moves = [
            (game.open, (1, 1), "left"),
            (game.chord, (1, 1), "left"),  # without its flag
            (game.flag, (0, 0), "right"),
            (game.open, (0, 0), "left"),  # on a flag
            (game.flag, (2, 3), "right"),  # wrong, and in the way of the flood
            (game.chord, (1, 1), "middle"),
            (game.chord, (2, 2), "left"),  # by the wrong flag, onto a mine
        ]
        for move, cell, button in moves:
            move(cell)
            page.cell(cell).click(button=button)
            assert page.rows() == game.position.rows()
        assert game.lost
        assert (page.marked("exploded"), page.marked("misflagged")) == ({(3, 3)}, {(2, 3)})

    def test_keyboard_touch_and_the_overlay(self, page):
        page.play(BOARD)
        page.focus("#play .grid")
        page.press("f", "ArrowDown", "ArrowRight", "Enter")
        page.cell((1, 1)).tap()
        page.click("#flag-mode")
        page.cell((4, 0)).tap()
        game = Game(BOARD)
        game.flag((0, 0)), game.open((1, 1)), game.chord((1, 1)), game.flag((4, 0))
        assert page.rows() == game.position.rows()
        page.check("#play-overlay")
        page.wait_for_selector("#play .safe")
        assert page.marked("safe") == analyze(game.position).safe
        page.press("o")
        assert page.marked("safe") == set()

    def test_a_long_press_flags_and_opens_nothing(self, page):
        page.play(BOARD)
        box = page.cell((1, 1)).bounding_box()
        finger = page.context.new_cdp_session(page.tab)
        point = {"x": box["x"] + 9, "y": box["y"] + 9}
        finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
        page.expect("#counter").to_have_text("3")
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        page.cell((0, 1)).tap()
        assert page.rows()[:2] == ["?1???", "?F???"]

    def test_autoplay_steps_and_runs_to_the_end(self, page):
        page.play(BOARD)
        page.cell((2, 0)).click()
        before = page.marked("open")
        page.select_option("#strategy", "csp")
        page.click("#step")
        page.expect("#play .grid .open").not_to_have_count(len(before))
        page.fill("#speed", "4")
        page.click("#run")
        page.expect("#outcome h2").to_have_text(re.compile("Won|Lost"))
        page.expect("#outcome").to_contain_text("0 mistakes")

    def test_a_custom_size_that_cannot_be_dealt_says_why(self, page):
        page.play()
        page.select_option("#level", "custom")
        for name, value in {"width": "4", "height": "3", "mines": "11"}.items():
            page.fill(f"#size-{name}", value)
        page.press("Enter")
        page.expect("#counter").to_have_text("11")
        page.cell((1, 1)).click()
        page.expect("#alert").to_contain_text("11 mines do not fit")
        page.allow_refusal(400)
        page.select_option("#rule", "safe")
        page.cell((1, 1)).click()
        page.expect("#game-state").to_contain_text("You won")

    @pytest.mark.parametrize(("text", "message"), [("{", "damaged"), ('{"version": 2}', "newer")])
    def test_a_saved_game_that_cannot_be_read_is_left_alone(self, page, text, message):
        page.store(text)
        page.play()
        page.expect("#alert").to_contain_text(message)
        assert page.evaluate("localStorage.getItem('mines.game')") == text

    def test_a_dropped_replay_opens_its_review(self, page):
        pytest.importorskip("ms_toollib")
        game = parse_record((ROOT / "examples" / "lost_game.json").read_bytes())
        page.play()
        page.drop("game", as_evf(game))
        page.expect("#outcome").to_contain_text(review(game).summary)
        page.click("#review-analyse")
        assert_overlay(page, review(game).clicks[-1].position)

    def test_a_drop_is_told_by_its_content(self, page):
        saved = json.loads((ROOT / "examples" / "lost_game.json").read_bytes())
        page.play()
        page.drop("game.txt", json.dumps(saved, sort_keys=True, indent=2).encode())
        page.expect("#outcome").to_contain_text("Lost on click 6")
        page.drop("board.avf", b"3x2n1:0,0,u20")
        page.expect("#analyse").to_contain_text("after its first click at (0,0)")


@pytest.mark.parametrize(("width", "scheme"), [(320, "dark"), (1280, "light")])
def test_every_view_fits_the_window_and_names_its_controls(page, width, scheme):
    page.set_viewport_size({"width": width, "height": 700})
    page.emulate_media(color_scheme=scheme)
    page.analyse(played(30, 16, 99, seed=1)[1])
    page.drop("game.json", (ROOT / "examples" / "lost_game.json").read_bytes())
    page.wait_for_selector("#outcome h2")
    for view in ("review", "play", "analyse"):
        page.click(f"#to-{view}")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        spoken = page.locator("body").aria_snapshot()
        controls = "button|checkbox|combobox|slider|spinbutton|grid|gridcell"
        names = re.findall(rf"- '?(?:{controls})\b( \")?", spoken)
        assert names and all(names)
    background = "getComputedStyle(document.body).backgroundColor"
    before = page.evaluate(background)
    assert (int(re.search("[0-9]+", before)[0]) < 128) == (scheme == "dark")
    page.click("#theme")
    assert page.evaluate(background) != before
