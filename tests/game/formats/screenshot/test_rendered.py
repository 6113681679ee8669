"""Whole readings of pictures that we draw."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw
from support import ROOT
from support.screenshots import (
    captioned,
    desktop,
    disturb,
    on_page,
    played,
    saved,
    screenshot,
    window,
    zoomed,
)
from support.skins import BLAST, CLASSIC, MINE, QUESTION, SKINS, font, glyph

from mines.game import FLAG, HIDDEN, Board, InputError, LimitError, Position
from mines.game.formats.screenshot import extent, read_screenshot
from mines.game.grid import cell_name, cells_where, count_around

BOARD, POSITION = played(12, 10, 24, seed=3)
PITCH = 24


def read(picture, kind="PNG"):
    return read_screenshot(saved(picture, kind, quality=70))


def assert_clean(reading, position, cropped=()):
    assert reading.position.rows() == position.rows()
    warnings = [text for text in reading.warnings if "no mine counter was read" not in str(text)]
    assert (reading.position.cropped, reading.uncertain, warnings) == (cropped, (), [])


def at(row, col):
    """The pixel at a place in the grid of a window."""
    return round((col + 1) * PITCH), round((row + 5) * PITCH)


def wrong_cells(reading, position):
    return set(cells_where(reading.position.cells != position.cells))


@pytest.mark.parametrize("name", SKINS)
def test_every_skin(name):
    reading = read(zoomed(screenshot(POSITION, SKINS[name]), 1.37), "JPEG")
    assert_clean(reading, POSITION)
    assert reading.position.mine_count == (24 if SKINS[name].counter else None)


@pytest.mark.parametrize("name", SKINS)
def test_every_digit(name):
    is_mine = np.random.default_rng(5).random((10, 12)) < np.linspace(0.05, 0.9, 12)
    is_mine[6:9, 8:11] = [[1, 1, 1], [1, 0, 1], [1, 1, 1]]
    position = Position(np.where(is_mine, HIDDEN, Board(is_mine).clues()), is_mine.sum())
    assert set(range(1, 9)) <= set(position.cells.flat)
    reading = read(screenshot(position, SKINS[name], 28, framed=False))
    # Alone among tiles, on a colour of its own, the 8 might be a note on a hidden cell.
    doubted = {(7, 9)} if name == "gnome" else set()
    assert wrong_cells(reading, position) == set(reading.uncertain) <= doubted


@pytest.mark.parametrize("pitch", [12, 13.3, 17.7, 61.5, 300])
def test_every_zoom(pitch):
    position = played(8, 4, 6, seed=2)[1]
    reading = read(zoomed(screenshot(position, CLASSIC, 32), pitch / 32), "JPEG")
    assert_clean(reading, position)
    assert reading.position == position


def test_cells_that_are_not_square():
    picture = screenshot(POSITION, CLASSIC)
    assert_clean(read(picture.resize((round(picture.width * 1.15), picture.height))), POSITION)


@pytest.mark.parametrize("name", ["classic", "chequered"])
def test_a_small_window_on_a_busy_desktop(name):
    screen = desktop((1366, 768), seed=1)
    screen.paste(screenshot(POSITION, SKINS[name], 16), (333, 211))
    assert_clean(read(screen), POSITION)


@pytest.mark.parametrize("name", ["classic", "chequered", "gnome", "flat-dark"])
@pytest.mark.parametrize("part", [0, 0.15, 0.6])
def test_a_crop_keeps_its_whole_cells_and_names_its_sides(name, part):
    picture = screenshot(POSITION, SKINS[name])
    left, bottom = at(8 + part, 2 - part)
    reading = read(picture.crop((left, 0, picture.width, bottom)))
    assert_clean(reading, Position(POSITION.cells[:8, 2:]), ("bottom", "left"))
    assert reading.position.mine_count is None


@pytest.mark.parametrize("name", ["classic", "chequered", "gnome"])
@pytest.mark.parametrize(("page", "kind"), [("#303438", "PNG"), ("#90b0e0", "JPEG")])
def test_the_page_around_a_crop_is_no_frame(name, page, kind):
    crop = screenshot(POSITION, SKINS[name]).crop((*at(1, 1.5), *at(8.65, 11.1)))
    post = Image.new("RGB", (500, 400), page)
    post.paste(crop, (90, 70))
    ImageDraw.Draw(post).text((90, 10), "Is there a safe move?", "red")
    sides = ("top", "bottom", "left", "right")
    assert_clean(read(post, kind), Position(POSITION.cells[1:8, 2:11]), sides)


@pytest.mark.parametrize("shown", [-12, -1, 0, 7, 15, 28, 34, 69, 100])
def test_the_total_is_the_counter_plus_the_flags(shown):
    cells = np.full((12, 12), HIDDEN)
    cells[0], cells[1, 0] = FLAG, FLAG
    assert read(window(cells, CLASSIC, 16, shown), "JPEG").position.mine_count == shown + 13


@pytest.mark.parametrize(("shown", "why"), [(500, "does not allow"), (999, "stops at 999")])
def test_a_counter_that_cannot_be_right_gives_no_total(shown, why):
    reading = read(window(POSITION.cells, CLASSIC, PITCH, shown))
    assert reading.position.mine_count is None
    assert why in str(reading.warnings[0])


def test_a_counter_that_is_partly_covered_or_cut_off_gives_no_total():
    position = played(6, 5, 6, seed=2)[1]  # so narrow that the smiley lies on the counter
    assert (
        read(zoomed(screenshot(position, CLASSIC, 32), 0.415), "JPEG").position.mine_count is None
    )
    picture = screenshot(POSITION, CLASSIC)
    assert read(picture.crop((0, at(-2.3, 0)[1], *picture.size))).position.mine_count is None


FLAGS = int((POSITION.cells == FLAG).sum())


@pytest.mark.parametrize(
    ("text", "icon", "total"),
    [
        (f"{27 - FLAGS}      027", True, 27),
        (f"{FLAGS}/24", False, 24),
        (f"{FLAGS + 1}/24", False, None),  # a score, or else a flag was missed
        (f"{FLAGS}", True, None),  # it may count the flags that are placed
        (f"{27 - FLAGS}", False, None),
        ("00:15", True, None),
        ("1", True, None),  # it may be a scroll bar
    ],
)
def test_plain_digits_give_the_total_where_they_clearly_count_mines(text, icon, total):
    reading = read(captioned(POSITION, SKINS["chequered"], text, icon))
    assert reading.position == Position(POSITION.cells, total)


def with_counter(position, draw_counter, margin=0):
    """A window with no counter but what is drawn, and a side panel of that many cells."""
    picture = captioned(position, SKINS["chequered"], "", icon=False)
    picture = on_page(picture, SKINS["chequered"].page, (0, 0, margin * PITCH, 0))
    draw_counter(ImageDraw.Draw(picture))
    return read(picture)


def write(draw, row, col, text):
    draw.text(at(row, col), text, "white", font("DejaVuSans", 18), "lm")


@pytest.mark.parametrize("total", [10, 13])
@pytest.mark.parametrize("kind", ["side panel", "plate"])
def test_a_number_by_an_unknown_icon_counts_if_it_makes_the_usual_total(kind, total):
    position = played(9, 9, 10, seed=1)[1]
    left = str(total - int((position.cells == FLAG).sum()))

    def draw_counter(draw):
        if kind == "plate":
            draw.rectangle((*at(-2.6, 1), *at(-1.4, 3.2)), "#102050")
            write(draw, -2, 1.8, left)
        else:
            draw.regular_polygon((*at(2, 15), 16), 4, fill="#60c0ff")
            write(draw, 2, 15.9, left)

    reading = with_counter(position, draw_counter, margin=9)
    assert reading.position == Position(position.cells, 10 if total == 10 else None)


@pytest.mark.parametrize(("icon", "total"), [("square", 24), ("clock", None), ("none", None)])
def test_the_only_number_by_a_board_without_flags_is_its_total_unless_it_may_be_the_time(
    icon, total
):
    position = played(12, 10, 24, seed=3, flagged=0)[1]

    def draw_counter(draw):
        write(draw, -2, 4, "24")
        if icon == "square":
            draw.regular_polygon((*at(-2, 5.8), 16), 4, fill="#60c0ff")
        elif icon == "clock":
            draw.circle(at(-2, 5.8), 11, None, "white", 2)
            draw.line([at(-2.3, 5.8), at(-2, 5.8), at(-2, 6)], "white", 2)

    reading = with_counter(position, draw_counter)
    assert reading.position == Position(position.cells, total)
    assert reading.is_disturbed == bool(total)


def test_plain_cells_of_another_colour_are_doubted():
    picture = screenshot(POSITION, SKINS["chequered"])
    odd = cells_where(POSITION.cells == HIDDEN)[3::17]
    for row, col in odd:
        picture.paste("#30a0c0", (*at(row, col), *at(row + 1, col + 1)))
    reading = read(picture)
    assert (reading.position.rows(), list(reading.uncertain)) == (POSITION.rows(), odd)


def test_the_usual_total_is_suggested_and_not_assumed():
    reading = read(screenshot(played(9, 9, 10, seed=1)[1], SKINS["gnome"]))
    assert reading.position.mine_count is None
    assert "a 9x9 board usually has 10 mines" in str(reading.warnings[0])


@pytest.mark.parametrize("total", [10, 11])
def test_a_total_just_beside_the_usual_one_is_suspect(total):
    reading = read(screenshot(Position(played(9, 9, 10, seed=1)[1].cells, total), CLASSIC))
    assert (reading.position.mine_count, reading.is_disturbed) == (total, total != 10)


def test_a_cell_that_is_held_down_is_no_zero_and_leaves_the_total():
    shown = POSITION.cells.copy()
    cell = cells_where((shown == HIDDEN) & (count_around(shown == HIDDEN) > 2))[0]
    shown[cell] = 0
    reading = read(window(shown, CLASSIC, PITCH, 24 - FLAGS))
    assert reading.position == POSITION


def test_the_timer_is_not_taken_for_a_missing_counter():
    picture = screenshot(POSITION, CLASSIC)
    ImageDraw.Draw(picture).rectangle((*at(-2.8, 0.1), *at(-1, 3)), CLASSIC.page)
    assert read(picture).position == Position(POSITION.cells)


@pytest.mark.parametrize("name", ["classic", "gnome", "flat-light"])
def test_a_lost_game_names_its_mines(name):
    shown = np.where(BOARD.is_mine & (POSITION.cells == HIDDEN), MINE, POSITION.cells)
    first = cells_where(shown == MINE)[0]
    shown[first] = BLAST
    reading = read(window(shown, SKINS[name]))
    assert reading.position == Position(POSITION.cells)
    assert str(reading.warnings[0]).startswith(
        f"the game is over: mines show at {cell_name(first)}"
    )


@pytest.mark.parametrize("name", ["classic", "chequered", "tatham", "glossy"])
@pytest.mark.parametrize("flagged", [0, 1])
def test_a_won_game(name, flagged):
    position = played(9, 9, 10, seed=2, opened=1, flagged=flagged)[1]
    assert_clean(read(screenshot(position, SKINS[name], 28)), position)


def test_an_edge_that_cannot_be_seen_is_said():
    position = played(9, 9, 10, seed=1005, opened=0.8)[1]
    reading = read(screenshot(position, SKINS["flat-dark"], framed=False))
    assert "the size may be off" in str(reading.warnings[0])


def test_a_strip_of_open_cells_is_no_frame():
    position = played(9, 9, 10, seed=1005, opened=0.8)[1]
    picture = screenshot(position, SKINS["flat-dark"], framed=False)
    reading = read(picture.crop((at(0, 1.4)[0], 0, picture.width, at(3.2, 0)[1])))
    assert {"bottom", "left"} <= set(reading.position.cropped)


def test_question_marks_are_hidden_cells():
    shown = POSITION.cells.copy()
    shown.flat[np.flatnonzero(shown == HIDDEN)[::5]] = QUESTION
    assert_clean(read(window(shown, CLASSIC, PITCH, 15)), POSITION)


def test_a_contradiction_is_named_by_cell():
    shown = POSITION.cells.copy()
    cell = cells_where(shown == 1)[0]
    shown[cell] = 8
    reading = read(window(shown, SKINS["tatham"]))
    assert cell in reading.uncertain
    assert f"contradicts itself at {cell_name(cell)}" in str(reading.warnings[0])


def test_a_helpers_small_number_on_a_hidden_cell_is_no_clue():
    picture, cell = screenshot(POSITION, CLASSIC), cells_where(POSITION.cells == HIDDEN)[7]
    x, y = at(*cell)
    picture.paste("black", (x + 9, y + 7), glyph("2", "DejaVuSans").resize((6, 9)))
    reading = read(picture)
    assert reading.position.rows() == POSITION.rows()
    assert reading.uncertain == (cell,)


@pytest.mark.parametrize("name", ["classic", "chequered", "gnome"])
def test_what_a_scribble_spoils_is_uncertain(name):
    picture = screenshot(POSITION, SKINS[name])
    row, col = cells_where(POSITION.cells == 2)[3]
    ImageDraw.Draw(picture).ellipse(
        (*at(row - 1, col + 0.4), *at(row + 2, col + 3)), None, "red", 4
    )
    reading = read(picture)
    assert (row, col) in reading.uncertain
    assert wrong_cells(reading, POSITION) <= set(reading.uncertain)
    assert reading.is_disturbed


@pytest.mark.parametrize("name", ["classic", "gnome", "paper", "neon"])
def test_no_pointer_ring_or_scribble_makes_a_false_clue(name):
    picture, random = screenshot(POSITION, SKINS[name]), Random(name)
    for _ in range(3):
        disturb(picture, (*at(0, 0), *at(10, 12)), PITCH, random)
    reading = read(picture)
    wrong = wrong_cells(reading, POSITION)
    assert wrong <= set(reading.uncertain)
    assert {reading.position.cells[cell] for cell in wrong} <= {HIDDEN}


def test_an_outer_line_of_zeros_is_kept_under_a_scribble():
    cells = np.array(Position.parse("?1000\n?2000\n?1000\n?1000\n?2000\n?1000").cells)
    picture = window(cells, SKINS["gnome"])
    ImageDraw.Draw(picture).line([at(1.2, 4.2), at(1.9, 4.8), at(2.6, 4.3)], "red", 3)
    reading = read(picture)
    assert reading.position.cells.shape == cells.shape
    assert (1, 4) in reading.uncertain


def test_a_bar_across_the_board_is_not_taken_for_its_edge():
    position = played(12, 20, 40, seed=1, opened=0.2)[1]
    cells = np.vstack([position.cells[:12], np.full((8, 12), HIDDEN)])
    picture = window(cells, replace(CLASSIC, counter=False))
    ImageDraw.Draw(picture).rectangle((*at(13, -1), *at(15, 13)), "white")
    reading = read(picture)
    assert (reading.position.height, reading.position.cropped) == (20, ())
    assert {(row, col) for row in (13, 14) for col in range(12)} <= set(reading.uncertain)
    assert reading.is_disturbed


@pytest.mark.parametrize("other", ["classic", "gnome"])
def test_two_boards_are_refused(other):
    both = Image.new("RGB", (700, 400), "teal")
    both.paste(screenshot(POSITION, CLASSIC, 16), (10, 10))
    both.paste(screenshot(played(9, 9, 10, seed=1)[1], SKINS[other]), (350, 20))
    with pytest.raises(InputError, match=r"two boards, .*12x10 cells at x=2\d, y=9\d"):
        read(both)


NO_BOARD = {
    "dot": lambda: Image.new("RGB", (1, 1)),
    "strip": lambda: Image.new("RGB", (3000, 21)),
    "plain": lambda: Image.new("RGB", (300, 200), "white"),
    "noise": lambda: Image.fromarray(np.random.default_rng(0).integers(0, 256, (150, 200), "u1")),
    "desktop": lambda: desktop((1024, 600), seed=2),
    "chess": lambda: Image.fromarray((np.indices((320, 320)) // 40).sum(0) % 2 == 0),
    "sideways": lambda: screenshot(POSITION, CLASSIC).rotate(90, expand=True),
    "mirrored": lambda: screenshot(POSITION, CLASSIC).transpose(Image.FLIP_LEFT_RIGHT),
    "sudoku": lambda: window(np.random.default_rng(0).integers(0, 9, (9, 9)), SKINS["paper"]),
}


@pytest.mark.parametrize("name", NO_BOARD)
def test_what_is_no_board_is_refused(name):
    with pytest.raises(InputError, match=r"found no Minesweeper|against the rules"):
        read(NO_BOARD[name]())


def test_a_grid_past_the_limit(monkeypatch):
    monkeypatch.setattr(extent, "MAX_CELLS", 100)
    with pytest.raises(LimitError, match="over 100 cells"):
        read(screenshot(POSITION, CLASSIC))


def test_the_example():
    position = Position.read(ROOT / "examples" / "screenshot.png")
    assert position == played(16, 16, 40, seed=4, opened=0.6)[1]
