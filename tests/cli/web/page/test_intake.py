"""Settling what a text or a picture leaves open, in a real browser."""

import json

from support.page_checks import ONE_TWO_ONE, assert_overlay
from support.screenshots import grid_picture, played, saved, window
from support.skins import CLASSIC

from mines.game import Game, Position
from mines.game.grid import cells_where
from mines.solvers import analyze
from mines.solvers.exact.safest import safest_move


def test_an_ambiguous_grid_offers_its_readings(page):
    page.analyse(ONE_TWO_ONE)
    page.paste(b"7.\n..")
    page.expect("#alert").to_contain_text("is hidden")
    page.assert_accessible()
    page.get_by_role("button", name=". is blank").click()
    page.expect("#source").to_contain_text("Read as: text grid")
    assert page.rows() == ["70", "00"]
    page.allow_refusal(400)


def test_a_text_of_two_sizes_offers_both(page):
    page.analyse(ONE_TWO_ONE)
    page.paste(b"1,?,\n?,?,")
    page.expect("#alert button").to_contain_text(["2 wide, 2 high", "3 wide, 2 high"])
    page.allow_refusal(400)
    page.get_by_role("button", name="2 wide, 2 high").click()
    page.expect("#source").to_contain_text("Read as")
    assert page.rows() == ["1?", "??"]


def test_a_stated_size_and_dialect_are_obeyed(page):
    page.analyse(ONE_TWO_ONE)
    page.paste(b"1x\nxx")
    page.get_by_role("button", name="Read it another way").click()
    page.assert_accessible()
    page.fill("#stated-size", "3x2")
    page.fill("#stated-dialect", "x=flag")
    page.press("Enter")
    page.expect("#alert").to_contain_text("3 wide and 2 high")
    page.allow_refusal(400)
    page.get_by_role("button", name="State size or symbols").click()
    page.fill("#stated-size", "2x2")
    page.press("Enter")
    page.expect("#analyse .grid .flag").to_have_count(3)


def test_text_can_be_pasted_where_the_clipboard_is_kept_from_the_page(page):
    page.analyse(ONE_TWO_ONE)
    page.evaluate("() => { navigator.clipboard.read = () => Promise.reject(new Error()); }")
    page.click("#paste")
    page.fill("#pasted", "3x1x1\n1??")
    page.assert_accessible()
    page.click("#paste-dialog .primary")
    page.expect("#verdict").to_contain_text("1 safe cell")


def test_a_tap_makes_a_wall_and_brings_back_the_total_even_of_a_copy(page):
    page.use_phone()
    page.goto("#v=2&size=4x2&mines=2&crop=right.top&rows=1HHH.HHHH")
    copied = page.copied("#copy")
    page.analyse(ONE_TWO_ONE)
    page.paste(copied.encode())
    page.expect("#verdict").to_contain_text("go on beyond")
    page.assert_accessible()
    page.get_by_role("button", name="Top is a wall").tap()
    assert not page.get_by_label("Top", exact=True).is_checked()
    page.get_by_role("button", name="This is the whole board").tap()
    page.expect("#total").to_have_value("2")
    page.expect("#source").not_to_contain_text("ignored")
    assert_overlay(page, Position.parse("1???\n????", 2))


def test_the_usual_total_is_a_tap_away_and_kept_for_the_same_game_only(page):
    board, shown = played(9, 9, 10, seed=1)
    game = Game(board)
    for cell in [
        *cells_where(shown.cells >= 0),
        *cells_where(~board.is_mine & (shown.cells < 0))[:1],
    ]:
        game.open(cell)
    page.analyse(ONE_TWO_ONE)
    page.drop("first.png", saved(window(shown.cells, CLASSIC, 24, 999)))
    page.get_by_role("button", name="Use the usual 10 mines").click()
    page.expect("#total").to_have_value("10")
    page.fill("#total", "11")
    page.goto("./")
    page.drop("next.png", saved(window(game.position.cells, CLASSIC, 24, 999)))
    page.expect("#source").to_contain_text("with your total of 11 from the last picture")
    page.expect("#total").to_have_value("11")
    page.drop("other.png", saved(window(played(9, 9, 10, seed=2)[1].cells, CLASSIC, 24, 999)))
    page.expect("#total").to_have_value("")


def test_walls_and_a_density_are_kept_for_the_next_picture(page):
    cells = played(9, 9, 10, seed=1)[1].cells
    crop = saved(grid_picture(cells, CLASSIC, 24))
    page.analyse(ONE_TWO_ONE)
    page.drop("first.png", crop)
    page.get_by_role("button", name="Top is a wall").click()
    page.get_by_role("button", name="Assume 20% mines").click()
    page.goto("./")
    page.drop("next.png", crop)
    page.expect("#source").to_contain_text("with your walls and density of 20%")
    page.expect("#crop :checked").to_have_count(3)
    page.expect("#crop [value=top]").not_to_be_checked()
    page.expect("#density").to_have_value("20")


def test_a_crop_gets_a_density_in_a_tap_and_then_a_move(page):
    page.goto("#v=2&size=3x3&crop=right.bottom&rows=1HH.HHH.HH3")
    page.get_by_role("button", name="Assume 20% mines").click()
    crop = Position(Position.parse("1??\n???\n??3").cells, cropped=["right", "bottom"])
    row, col = safest_move(analyze(crop, density=0.2)).cell
    page.expect("#verdict h2").to_have_text(f"No safe cell: try ({row},{col})")
    assert page.marked("best") == {(row, col)}


def test_a_doubted_cell_is_not_counted_as_the_safe_one(page):
    page.analyse(ONE_TWO_ONE)
    read = {"position": ["0?"], "mine_count": 0, "uncertain": [[0, 1]]}
    page.drop("read.json", json.dumps(read).encode())
    page.expect("#verdict h2").to_have_text("First check the doubted cells")
    page.cell((0, 1)).click()
    page.expect("#detail").to_contain_text("read with doubt")
    page.assert_accessible()
    page.get_by_role("button", name="They are right as shown").click()
    page.expect("#verdict h2").to_have_text("1 safe cell")
