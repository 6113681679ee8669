"""Links, pictures and boards from elsewhere, in a real browser."""

import io

import numpy as np
import pytest
from PIL import Image
from support.boards import parse_board
from support.page_checks import BOARD, ONE_TWO_ONE, assert_overlay, needs_server

from mines.game import Board, Game
from mines.game.formats.boards import write_board
from mines.game.grid import cells_where
from mines.solvers.reading import read

STARTED = Board(BOARD.is_mine, (2, 1))
_COPIED_PICTURE = """async () => {
  const [item] = await navigator.clipboard.read();
  return [...new Uint8Array(await (await item.getType("image/png")).arrayBuffer())];
}"""


def laid(page):
    return sorted(map(tuple, page.stored("mines.game")["mineCells"]))


def test_a_link_opens_the_position_where_the_page_is(page):
    page.analyse(ONE_TWO_ONE)
    link = page.copied("#copy-link")
    assert link.split("#")[0] == page.url.split("#")[0]
    assert read(link).position == ONE_TWO_ONE
    page.goto("./")
    page.goto(link)
    assert_overlay(page, ONE_TWO_ONE)


def test_the_picture_has_the_board_and_its_proof(page):
    page.use_phone()
    page.analyse(ONE_TWO_ONE)
    page.cell((0, 1)).click()
    page.expect("#detail h2").to_have_text("(0,1) is a mine")
    page.click("#share")
    words = page.get_attribute("#preview canvas", "aria-label")
    assert "7 safe cells" in words and page.inner_text("#detail .argument") in words
    page.assert_accessible()
    page.click("#copy-picture")
    page.expect("#note").to_contain_text("Copied the picture")
    picture = Image.open(io.BytesIO(bytes(page.evaluate(_COPIED_PICTURE)))).convert("RGB")
    blue = (np.asarray(picture) == (0x12, 0x68, 0xCC)).all(axis=2).sum()
    assert 4 < blue / 64**2 < 7  # seven safe cells, less their gaps, rims and ticks


@pytest.mark.on_site
def test_a_link_gives_the_same_board_to_play_and_loses_no_game(page):
    page.play()
    page.cell((4, 4)).click()
    mines, rows, link = laid(page), page.rows(), page.copied("#copy-link")
    assert parse_board(link.encode()) == Board.from_cells(9, 9, mines, (4, 4))
    assert read(link).position.rows() == rows
    page.play(BOARD)
    page.cell((1, 1)).click()
    page.goto(link)
    page.expect("#game-state").to_have_text("Start at the marked cell, (4,4).")
    page.assert_accessible()
    page.cell(*page.marked("start")).click()
    page.reload()
    assert (page.rows(), laid(page)) == (rows, mines)
    page.goto(link[:-1])
    page.expect("#alert").to_contain_text("cut short")
    page.click("#resume")
    assert page.marked("open") == {(1, 1)}


def test_play_takes_boards_by_file_and_by_paste(page):
    other = Board.from_cells(4, 3, [(0, 0)], (2, 3))
    page.play()
    page.drop("boards.txt", write_board(STARTED, "text") + write_board(other, "text"))
    page.expect("#game-state").to_contain_text("(2,1)")
    assert laid(page) == cells_where(BOARD.is_mine)
    page.click("#next-board")
    page.expect("#game-state").to_contain_text("(2,3)")
    page.expect("#next-board").to_be_hidden()
    page.paste(write_board(STARTED, "tatham"))
    page.expect("#game-state").to_contain_text("(2,1)")
    page.paste(b"3x1x1\n1??")
    page.expect("#verdict").to_contain_text("1 safe cell")
    page.allow_refusal(400)
    page.drop("board.mbf", write_board(BOARD, "mbf"))  # which has no first click to analyse
    page.get_by_role("button", name="Play it").click()
    page.allow_refusal(400)
    page.expect("#play .grid .start").to_be_visible()
    assert BOARD.clues()[min(page.marked("start"))] == 0


@needs_server
def test_editing_and_playing_need_no_engine_and_a_failure_loses_nothing(page):
    page.analyse(ONE_TWO_ONE)
    with page.without_server():
        page.cell((0, 1)).click(button="right")
        page.expect("#verdict").to_contain_text("Try again")
        page.click("#to-play")
        page.cell((0, 0)).click()
        game = Game(Board.from_cells(9, 9, laid(page)))
        game.open((0, 0))
        assert page.rows() == game.position.rows()
        assert (page.rows()[0][0], len(laid(page))) == ("0", 10)
        page.check("#no-guess")
        page.click("#face")
        page.cell((0, 0)).click()
        page.expect("#alert").not_to_be_empty()
        page.click("#resume")
        assert page.rows() == game.position.rows()
        page.click("#to-analyse")
        assert page.rows()[0] == "?F???"


def test_a_saved_picture_names_its_density_and_has_no_tips_of_another_position(page):
    page.analyse(ONE_TWO_ONE)
    page.check("#hide-answer")
    page.click("#next-tip")
    page.uncheck("#hide-answer")
    page.goto("#v=2&size=2x2&density=20&rows=1H.HH")
    page.expect("#verdict").to_contain_text("No safe cell")
    saved = Image.open(io.BytesIO(page.downloaded("#save-picture")))
    preview = page.locator("#preview canvas")
    assert list(saved.size) == preview.evaluate("({ width, height }) => [width, height]")
    assert preview.get_attribute("aria-label") == "No safe cell: try (0,1) · assuming 20% mines"
