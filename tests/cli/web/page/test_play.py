"""The Play view, in a real browser."""

import re

import pytest
from support.page_checks import BOARD, needs_server

from mines.game import Board, Game
from mines.solvers import analyze, efficient_clicks
from mines.solvers.generation import rate


@pytest.mark.on_site
def test_win_a_no_guess_game_by_hints_alone(page):
    page.play(Board.from_cells(5, 5, [(0, 0), (0, 1), (0, 2), (0, 3)]))  # for its size
    page.check("#no-guess")
    page.click("#face")
    page.press("h", "h")
    page.await_slow("#play .open")
    while page.get_attribute("#face", "data-mood") != "won":
        page.press("h")
        page.expect("#hint").to_have_text("Show why")
        assert not page.marked("safe")
        page.press("h")
        assert page.marked("safe")
        page.press("h")
    page.expect("#game-state").to_contain_text("You won")
    page.click("#play-review")
    page.expect("#outcome").to_contain_text(re.compile("Won after .* No guess was taken"))


def test_reload_in_mid_game(page):
    page.play()
    page.select_option("#level", "15x13x40")
    page.cell((8, 8)).click()
    page.expect("#timer").not_to_have_text("0")
    hidden = min(page.marked("cell:not(.open)"))
    page.cell(hidden).click(button="right")
    rows = page.rows()
    page.reload()
    page.expect("#counter").to_have_text("39")
    assert page.rows() == rows
    assert int(page.inner_text("#timer")) >= 1
    assert page.input_value("#level") == "15x13x40"


def test_flags_and_chords_follow_the_librarys_rules(page):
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


def test_keyboard_touch_and_the_overlay(page):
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


def test_a_long_press_flags_and_opens_nothing(page):
    page.play(BOARD)
    box = page.cell((1, 1)).bounding_box()
    finger = page.context.new_cdp_session(page.tab)
    point = {"x": box["x"] + 9, "y": box["y"] + 9}
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    page.expect("#counter").to_have_text("3")
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.cell((0, 1)).tap()
    assert page.rows()[:2] == ["?1???", "?F???"]


@pytest.mark.on_site
def test_autoplay_steps_and_runs_to_the_end(page):
    page.play(BOARD)
    page.cell((2, 0)).click()
    before = page.marked("open")
    page.select_option("#strategy", "csp")
    page.click("#step")
    page.expect("#play .grid .open").not_to_have_count(len(before))
    page.fill("#speed", "4")
    page.click("#run")
    page.expect("#game-state").to_contain_text(re.compile("You and autoplay (won|hit a mine)"))
    page.click("#to-review")
    page.expect("#outcome").to_contain_text("0 needless risks")


@needs_server
def test_autoplay_says_when_a_guess_is_not_its_own_until_the_next_game(page):
    choice = {"cells": [[1, 1]], "warnings": ["the guess is simply the safest"]}
    page.play(BOARD)
    page.route("**/api/choose", lambda route: route.fulfill(json=choice))
    page.press("s")
    page.expect("#play .grid .open").to_have_count(1)
    page.expect("#autoplay-warnings").to_have_text("The guess is simply the safest.")
    page.press("n")
    page.expect("#autoplay-warnings").to_be_empty()


def test_a_custom_size_must_leave_room_for_the_first_click(page):
    def ask_for(mines):
        page.select_option("#level", "custom")
        for name, value in {"width": "9", "height": "9", "mines": mines}.items():
            page.fill(f"#size-{name}", value)
        page.press("Enter")

    page.play()
    ask_for("75")
    page.expect("#size-limit").to_have_text(
        "To start on an opening, this size takes up to 72 mines. "
        "For more, cancel and choose to start on a safe cell."
    )
    page.get_by_role("button", name="Cancel").click()
    page.expect("#counter").to_have_text("10")
    page.select_option("#rule", "safe")
    ask_for("80")
    page.expect("#counter").to_have_text("80")
    page.expect("#rule [value=opening]").to_be_disabled()
    page.click("#step")
    page.expect("#game-state").to_contain_text("Autoplay won")


@pytest.mark.parametrize(("text", "message"), [("{", "damaged"), ('{"version": 4}', "newer")])
def test_a_saved_game_that_cannot_be_read_is_left_alone(page, text, message):
    page.store(text)
    page.play()
    page.expect("#alert").to_contain_text(message)
    assert page.evaluate("localStorage.getItem('mines.game')") == text


def test_a_release_where_no_cell_shows_opens_none(page):
    page.set_viewport_size({"width": 1024, "height": 768})
    page.play(Board.from_cells(40, 16, [(row, 39) for row in range(16)]))
    side, ruler = (page.locator(f"#play {part}").bounding_box() for part in (".side", ".rows"))
    page.evaluate("document.querySelector('#play-board').scrollLeft = 44")
    for x in (side["x"] + 20, ruler["x"] + 5):
        page.cell((3, 8)).hover()
        page.mouse.down()
        page.mouse.move(x, ruler["y"] + 70)
        page.mouse.up()
    assert not page.marked("open") and not page.marked("exploded")


def test_choices_made_in_mid_game_apply_to_the_next(page):
    page.play(BOARD)
    page.cell((1, 1)).click()
    rows = page.rows()
    page.select_option("#level", label="Intermediate 16\u00d716")
    page.select_option("#rule", "safe")
    page.check("#no-guess")
    page.expect("#next-game").to_be_visible()
    page.reload()
    page.expect("#counter").to_have_text("4")
    assert page.rows() == rows
    page.expect("#next-game").to_be_visible()
    page.click("#face")
    page.expect("#next-game").to_be_hidden()
    page.expect("#counter").to_have_text("40")
    assert (page.input_value("#rule"), page.is_checked("#no-guess")) == ("safe", True)
    page.press("Enter")
    page.await_slow("#play .grid .open")


def test_a_game_that_a_new_one_replaced_can_be_resumed(page):
    page.play(BOARD)
    page.expect("#resume").to_be_hidden()
    page.cell((1, 1)).click()
    rows = page.rows()
    page.press("n", "n")
    for layout in "81", "11":  # boards that are only looked at
        page.goto(f"./#v=3&view=play&board=4x2&layout={layout}")
    page.press("n")
    page.reload()
    page.click("#resume")
    assert page.rows() == rows
    page.expect("#resume").to_be_hidden()


def test_a_no_guess_game_has_the_chosen_difficulty(page):
    page.play()
    page.check("#no-guess")
    page.select_option("#difficulty", "hard")
    for _ in range(3):  # one board in twelve has such a step by chance
        page.cell((4, 4)).click()
        page.await_slow("#play .grid .open")
        board = Board.from_cells(9, 9, map(tuple, page.stored("mines.game")["mineCells"]))
        assert rate(board, (4, 4)).to_json()["steps"]["several-clues"] > 0
        page.press("n")


def test_flag_mode_holds_for_enter_and_through_a_reload(page):
    page.play(BOARD)
    page.cell((1, 1)).click()
    page.click("#flag-mode")
    page.reload()
    page.expect("#flag-mode").to_have_attribute("aria-pressed", "true")
    page.press("ArrowUp", "Enter")
    assert page.marked("flag") == {(0, 0)}


def test_keys_work_while_a_control_has_the_focus_but_not_in_a_drop_down(page):
    page.play(BOARD)
    page.cell((1, 1)).click()
    for control, is_on in ("#speed", True), ("#flag-mode", False), ("#strategy", False):
        page.focus(control)
        page.press("o")
        page.expect("#play-overlay").to_be_checked(checked=is_on)
    page.focus("#level")
    page.press(*"exper")
    page.expect("#level").to_have_value("30x16x99")
    page.expect("#run").to_have_text("Run")
    assert page.marked("open") == {(1, 1)}


@pytest.mark.parametrize("buttons", [("right", "left"), ("left", "right")])
def test_a_chord_with_both_buttons_is_one_click(page, buttons):
    page.play(BOARD)
    page.cell((1, 1)).click()
    page.cell((0, 0)).click(button="right")
    page.cell((1, 1)).hover()
    for press in page.mouse.down, page.mouse.up:
        for button in buttons:
            press(button=button)
    page.cell((1, 1)).click(button="right")  # alone, this is a wasted click
    page.reload()
    moves = page.stored("mines.game")["moves"]
    assert [action for action, *_ in moves] == ["open", "flag", "chord", "flag"]


def test_flag_mode_has_its_name_on_a_phone(page):
    page.use_phone()
    page.play(BOARD)
    assert page.locator("#flag-mode span").bounding_box()["width"] > 40
    page.expect("#flag-mode").to_be_in_viewport(ratio=1)
    page.tap("#flag-mode")
    page.assert_accessible()


@needs_server
def test_a_flag_is_drawn_while_the_server_is_down(page):
    def flagged():
        page.cell((1, 1)).click(button="right")
        page.mouse.move(0, 0)
        return page.cell((1, 1)).screenshot()

    page.play(BOARD)
    page.wait_for_load_state("networkidle")
    with page.without_server():
        offline = flagged()
    assert offline != page.cell((1, 2)).screenshot()
    page.play(BOARD)
    page.wait_for_load_state("networkidle")
    assert offline == flagged()


def test_efficient_hints_and_autoplay_make_the_librarys_clicks(page):
    board = Board.from_cells(5, 5, [(0, 0), (0, 4), (2, 3), (3, 1), (4, 4)])
    game = Game(board)
    game.open((1, 1)), game.open((0, 1)), game.open((1, 0))
    page.play(board)
    for cell in (1, 1), (0, 1), (1, 0):
        page.cell(cell).click()
    page.check("#efficient")
    page.click("#hint")
    assert efficient_clicks(game.position) == [("flag", (0, 0)), ("chord", (1, 1))]
    page.expect("#coach").to_contain_text("Flag (0,0), then chord (1,1).")
    assert (page.marked("toflag"), page.marked("clicked")) == ({(0, 0)}, {(1, 1)})
    page.assert_accessible()
    page.click("#hint")
    page.select_option("#strategy", "efficient")
    page.click("#step")
    page.expect("#autoplay-saving").to_contain_text(re.compile(r"\(\d,\d\)"))
    page.fill("#speed", "4")
    page.click("#run")
    page.expect("#play-review").to_be_visible()
    page.expect("#autoplay-saving").to_be_empty()
    made = []
    while not (game.won or game.lost):
        for action, cell in efficient_clicks(game.position):
            getattr(game, action)(cell)
            made.append([action, *cell])
    assert page.stored("mines.game")["moves"][3:] == made
