"""A side is a wall only on evidence."""

import pytest
from PIL import Image
from support import shared
from support.screenshots import (
    ALL_SIDES,
    DECORATIONS,
    captioned,
    grid_picture,
    on_decorated_page,
    on_page,
    played,
    saved,
    screenshot,
)
from support.skins import CLASSIC, SKINS

from mines.game import FLAG, Position
from mines.solvers import prove
from mines.solvers.reading import read

POSITION = played(12, 10, 24, seed=3)[1]
FLAGS = int((POSITION.cells == FLAG).sum())


def seen(picture, **options):
    return read(saved(picture), **options).position


@pytest.mark.parametrize("name", ["classic", "chequered", "gnome", "glossy", "paper"])
@pytest.mark.parametrize("page", ["white", "#c0c0c0", "black"])
def test_a_grid_on_a_page_is_a_crop(name, page):
    picture = on_page(grid_picture(POSITION.cells, SKINS[name], 20), page)
    assert seen(picture) == Position(POSITION.cells, cropped=ALL_SIDES)


@pytest.mark.parametrize("border", [1, 3, 8])
def test_a_border_that_a_page_draws_is_no_frame(border):
    bordered = on_page(grid_picture(POSITION.cells, CLASSIC, 20), "#2040a0", [border] * 4)
    assert seen(on_page(bordered, "white")).cropped == ALL_SIDES


@pytest.mark.parametrize("decoration", DECORATIONS)
@pytest.mark.parametrize("page", ["white", CLASSIC.hidden])
def test_what_a_page_puts_round_a_crop_is_no_frame(decoration, page):
    picture = on_decorated_page(grid_picture(POSITION.cells, CLASSIC, 16), page, decoration)
    assert seen(picture) == Position(POSITION.cells, cropped=ALL_SIDES)


def test_a_gradient_is_no_wall_where_the_crop_meets_the_edge_of_the_picture():
    crop = grid_picture(POSITION.cells, CLASSIC, 16)
    assert seen(on_decorated_page(crop, "white", "gradient", (80, 80, 0, 0))).cropped == ALL_SIDES


@pytest.mark.parametrize(
    ("box", "page"), [((49, 76, 124, 156), "black"), ((30, 76, 124, 174), "#c3c3c3")]
)
def test_the_margin_of_a_crop_is_no_wall_and_no_cells_on_a_second_page(box, page):
    part = Image.open(shared("files/more-screenshots/crop_on_page.png")).convert("RGB").crop(box)
    position = seen(on_page(part, page, (21, 25, 100, 100)))
    assert position.cropped == ALL_SIDES
    assert (position.height, position.width <= 4) == (5, True)


@pytest.mark.parametrize("name", ["classic", "chequered", "gnome"])
def test_a_crop_keeps_its_only_line_of_hidden_cells(name):
    position = Position.parse("?????\n11211\n00000\n00000")
    assert seen(grid_picture(position.cells, SKINS[name], 30)).rows() == position.rows()


def test_only_the_cut_side_of_a_window_on_a_page_is_cropped():
    part = screenshot(POSITION, CLASSIC).crop((0, 0, 14 * 24, 12 * 24))
    assert seen(on_page(part, "white")) == Position(POSITION.cells[:7], cropped=["bottom"])


@pytest.mark.parametrize(
    ("level", "cropped"), [((9, 9, 10), ALL_SIDES), ((16, 16, 40), ALL_SIDES), ((30, 16, 99), ())]
)
def test_a_usual_size_is_evidence_only_if_it_fits_inside_no_other(level, cropped):
    cells = played(*level, seed=1)[1].cells
    assert seen(grid_picture(cells, CLASSIC, 16)) == Position(cells, cropped=cropped)


def test_a_usual_size_is_no_evidence_against_the_clues():
    cells = played(32, 18, 120, seed=1, opened=0.8)[1].cells[1:-1, 1:-1]
    assert seen(grid_picture(cells, CLASSIC, 16)) == Position(cells, cropped=ALL_SIDES)


def test_a_frame_is_no_evidence_against_the_clues():
    part = Position(POSITION.cells[2:8, 3:10], 24)
    reading = read(saved(screenshot(part, CLASSIC)))
    assert reading.position == Position(part.cells, cropped=ALL_SIDES)
    assert "only fit if the board goes on" in str(reading.warnings[0])


def test_a_counter_vouches_for_the_sides_that_lie_on_its_own_background():
    picture = captioned(POSITION, SKINS["chequered"], f"{27 - FLAGS}", framed=False)
    assert seen(picture) == Position(POSITION.cells, 27)
    without_margins = picture.crop((24, 0, picture.width - 24, picture.height - 24))
    assert {"bottom", "left", "right"} <= set(seen(on_page(without_margins, "white")).cropped)


@pytest.mark.parametrize(("level", "is_whole"), [((10, 8, 10), True), ((8, 8, 10), False)])
def test_a_counter_and_a_size_that_are_usual_together_vouch_for_a_board(level, is_whole):
    """An 8x8 grid under a counter of 10 may be a part of a 10x8 one."""
    position = played(*level, seed=1, flagged=0)[1]
    picture = captioned(position, SKINS["chequered"], "10", framed=False)
    without_margins = picture.crop((24, 0, picture.width - 24, picture.height - 24))
    assert (seen(on_page(without_margins, "#202020")) == position) == is_whole


def test_to_say_that_no_side_is_cropped_brings_back_the_total():
    picture = screenshot(POSITION, CLASSIC)
    data = saved(picture.crop((0, 0, picture.width, picture.height - 24)))
    reading = read(data)
    assert reading.position == Position(POSITION.cells, cropped=["bottom"])
    assert reading.counted_total == 24
    assert read(data, cropped=()).position == POSITION
    assert read(data, cropped=(), mine_count=25).position.mine_count == 25


def test_a_board_that_is_said_to_be_whole_has_the_usual_total_suggested():
    data = saved(grid_picture(played(9, 9, 10, seed=1)[1].cells, CLASSIC, 16))
    assert "usually has 10 mines" in str(read(data, cropped=()).warnings[0])


def test_a_mine_at_the_edge_of_a_real_crop_of_a_usual_size_is_not_safe():
    whole = Image.open(shared("files/screenshots/arbiter_expert_chrome.png"))
    position = seen(whole.crop((448, 116, 576, 244)))
    assert (position.cells.shape, position.cropped) == ((8, 8), ALL_SIDES)
    assert (5, 2) not in prove(position).safe


@pytest.mark.parametrize(
    ("name", "box", "page", "shape"),
    [
        ("screenshots/google_easy.png", (0, 0, 480, 423), "black", (8, 10)),
        ("more-screenshots/google_easy_b.png", (962, 383, 1361, 798), "white", (7, 5)),
        ("hard-screenshots/clone_javafx.jpg", (0, 136, 365, 549), "black", (8, 7)),
        ("hard-screenshots/kmines_a.png", (68, 175, 242, 496), "#fbfbfb", (8, 6)),
        ("hard-screenshots/gnomine_crop.png", (20, 0, 221, 170), "black", (3, 4)),
        ("screenshots/jsm_endgame.jpg", (233, 301, 1047, 397), "#70639a", (4, 29)),
    ],
)
def test_a_header_or_a_strip_of_the_page_is_no_line_of_cells(name, box, page, shape):
    part = Image.open(shared(f"files/{name}")).convert("RGB").crop(box)
    assert seen(on_page(part, page)).cells.shape == shape


def test_a_panel_with_an_empty_margin_is_no_part_of_the_board():
    part = Image.open(shared("files/screenshots/gnome_mines.png")).crop((187, 263, 802, 407))
    reading = read(saved(on_page(part.convert("RGB"), "#05c3b8", (146, 37, 123, 100))))
    panel_begins = 146 + 468
    assert reading.box[2] < panel_begins + 2


def test_clues_that_are_cut_short_on_a_page_are_no_zeros():
    part = Image.open(shared("files/hard-screenshots/google_page.png")).crop((856, 382, 1370, 920))
    data = saved(on_page(part, "#333333", (139, 3, 13, 56)), "JPEG", quality=70)
    assert read(data).position.rows()[-1] == "11000"


def test_a_header_is_no_line_of_zeros():
    part = Image.open(shared("files/hard-screenshots/google_medium_header.png"))
    reading = read(saved(on_page(part.crop((233, 0, 538, 363)), "black", [50] * 4)))
    header_ends = 50 + 60
    assert reading.box[1] > header_ends - 2
