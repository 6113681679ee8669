"""Every view on a phone and on a desk, and to a screen reader."""

import io
import json
import os
import re

import numpy as np
import pytest
from PIL import Image
from support import position
from support.page_checks import LOST_GAME
from support.screenshots import played

from mines.game.grid import cells_where

PHONE = {"width": 390, "height": 700}


def far_right(*rows, mine_count=99):
    """An expert position that has these cells in its last columns."""
    lines = [row.rjust(30, "?") for row in (*rows, *[""] * (16 - len(rows)))]
    return position("/".join(lines), mine_count)


def assert_in_sight(page, cell):
    page.wait_for_function(
        """(cell) => {
          const { x, y, width, height } = cell.getBoundingClientRect();
          return document.elementFromPoint(x + width / 2, y + height / 2) === cell;
        }""",
        arg=page.cell(cell).element_handle(),
    )


@pytest.mark.parametrize(("width", "scheme"), [(320, "dark"), (1280, "light")])
def test_every_view_fits_the_window_and_names_its_controls(page, width, scheme):
    page.set_viewport_size({"width": width, "height": 700})
    page.emulate_media(color_scheme=scheme)
    page.analyse(position("1" + "?" * 39, 8))  # wider than either window, and quick to read aloud
    page.drop("game.json", LOST_GAME)
    page.wait_for_selector("#outcome h2")
    for view in ("review", "play", "train", "analyse"):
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


def test_a_board_that_does_not_fit_says_so_and_can_be_shown_whole(page):
    page.set_viewport_size(PHONE)
    page.analyse(played(30, 16, 99, seed=1)[1])
    page.expect("#analyse .overview").to_contain_text(re.compile("Columns .* of 30"))
    sizes = page.locator("#analyse .grid .risk").evaluate_all(
        "(cells) => cells.map((cell) => parseFloat(getComputedStyle(cell).fontSize))"
    )
    assert min(sizes) >= 11
    page.get_by_role("button", name="Whole board").click()
    page.expect("#analyse .overview").to_be_hidden()
    for corner in (0, 0), (15, 29):
        assert_in_sight(page, corner)


def test_the_board_scrolls_to_what_the_text_names(page):
    page.set_viewport_size(PHONE)
    page.analyse(far_right("08"))
    assert_in_sight(page, min(page.marked("conflict")))
    stuck = position("/".join(["0" * 26 + "01??", "0" * 26 + "01??"]), 2)
    page.analyse(position("1??"))
    page.analyse(stuck)
    page.await_slow("#guesses table")
    assert_in_sight(page, *page.marked("best"))
    for size in {"width": 1280, "height": 700}, PHONE:  # as when a tablet is turned
        page.set_viewport_size(size)
        assert_in_sight(page, *page.marked("best"))
    page.drop("read.json", json.dumps({"position": ["?" * 40], "uncertain": [[0, 38]]}).encode())
    page.expect("#source").to_contain_text("(0,38)")
    assert_in_sight(page, (0, 38))
    page.evaluate("document.querySelector('#analyse-board').scrollLeft = 0")
    page.click("#source .place")
    assert_in_sight(page, (0, 38))


def test_a_field_that_is_asked_for_and_a_hint_are_in_view(page):
    page.set_viewport_size(PHONE)
    page.analyse(far_right("1", mine_count=None))
    page.expect("#verdict").to_contain_text("Give the mine total")
    page.expect("#total").to_be_in_viewport(ratio=1)
    board, _ = played(30, 16, 99, seed=1)
    page.play(board)
    page.cell(max(cells_where(board.clues() == 0))).click()
    page.press("h")
    page.expect("#hint").to_have_text("Show why")
    page.press("h")
    page.expect("#coach .argument").to_be_in_viewport(ratio=0.99)
    page.expect("#hint").to_be_in_viewport()
    assert_in_sight(page, *page.marked("target"))


@pytest.mark.parametrize(("width", "scheme"), [(390, "dark"), (1280, "light")])
def test_axe_finds_no_serious_fault(page, width, scheme):
    if not os.environ.get("AXE_CORE"):
        pytest.skip("AXE_CORE is not set to the axe.min.js of the npm package axe-core")
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.analyse(position("1?????2?1?????????/??????????????????/?3???11???????????", 12))
    page.check("#show-model")
    page.wait_for_selector("#model h2")
    page.assert_accessible()
    page.click("#new-board")
    page.assert_accessible()
    page.press("Escape")
    replays = [{"name": name, "mimeType": "text/plain", "buffer": LOST_GAME} for name in "ab"]
    page.set_input_files("#file", replays)
    page.expect("#games tbody tr").to_have_count(2)
    page.wait_for_selector("#review .grid .risk")
    page.assert_accessible()
    page.click("#practise")
    page.press("h")
    page.expect("#hint").to_have_text("Show why")
    page.assert_accessible()


def test_on_a_phone_the_selected_cells_card_follows_the_board(page):
    page.set_viewport_size(PHONE)
    page.goto("./")
    page.click("#example")
    page.expect("#lead").to_have_text("10 safe cells")
    page.expect("#lead").to_be_in_viewport()
    page.cell((10, 23)).tap()
    page.expect("#detail h2").to_have_text("(10,23) is safe")
    page.expect("#detail h2").to_be_in_viewport(ratio=1)
    page.cell((9, 24)).tap()
    page.expect("#cell-chance .figures").to_be_in_viewport(ratio=1)
    page.analyse(position("1????/?????/?????/????2", 5))
    page.cell((0, 1)).tap()
    page.expect("#cell-chance table").to_contain_text("another guess")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_board_goes_to_a_new_move_when_the_user_pauses(page):
    page.set_viewport_size(PHONE)
    page.analyse(position("0" + "?" * 28 + "0/" + "?" * 30, 9))
    page.cell((0, 0)).tap()
    page.get_by_role("button", name="1", exact=True).tap()
    page.expect("#lead").to_have_text("3 safe cells")
    assert_in_sight(page, (0, 28))


def test_the_selection_and_a_doubt_look_like_nothing_else(page):
    page.goto("./#v=2&size=5x2&mines=3&doubt=1&rows=0HHH1.HHHHH")
    page.settle()
    doubted, safe = (page.cell(cell).screenshot() for cell in [(0, 1), (1, 1)])
    pixels = [np.asarray(Image.open(io.BytesIO(shot)), int) for shot in (doubted, safe)]
    assert (np.abs(pixels[0] - pixels[1]).max(axis=2) > 60).mean() > 0.3
    page.analyse(position("1????/?????/?????/????2", 5))
    page.await_slow("#guesses table")
    rival = page.cell(min(page.marked("rival")))
    page.expect("#analyse .grid .rival >> nth=0").to_have_css("outline-style", "none")
    rival.click()
    colours = rival.evaluate(
        "(e) => [getComputedStyle(e).outlineColor, getComputedStyle(e).boxShadow]"
    )
    assert colours[0] not in colours[1]
