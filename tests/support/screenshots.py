"""Screenshots of played games in the skins of skins.py, and the ways that they get degraded."""

import io
from dataclasses import replace
from random import Random

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageOps

from mines.game import FLAG, HIDDEN, Board, Game, Position
from mines.game.grid import cells_where, count_around
from support.skins import bevel, draw_flag, font, light, lighter, tile

SEGMENTS = dict(zip(
    "0123456789-",
    ["abcefg", "cf", "acdeg", "acdfg", "bcdf", "abdfg", "abdefg", "acf", "abcdefg", "abcdfg", "d"],
    strict=True,
))  # fmt: skip
SEGMENT_SHAPES = {
    "a": [(2, 1), (11, 1), (8, 4), (5, 4)],
    "b": [(1, 2), (4, 5), (4, 9), (1, 11)],
    "c": [(12, 2), (12, 11), (9, 9), (9, 5)],
    "d": [(2, 11.5), (4, 10), (9, 10), (11, 11.5), (9, 13), (4, 13)],
    "e": [(1, 12), (4, 14), (4, 18), (1, 21)],
    "f": [(12, 12), (12, 21), (9, 18), (9, 14)],
    "g": [(2, 22), (5, 19), (8, 19), (11, 22)],
}


ALL_SIDES = ("top", "bottom", "left", "right")
CROPS = {
    "crop_7x7": ALL_SIDES,
    "crop_phone_hint": ("bottom", "left"),
    "phone_app_crop": ("bottom", "right"),
    "phone_flat_dark": ("top", "left"),
    "gnomine_crop": ALL_SIDES,
    "win7_crop": ("top", "left"),
    "win7_crop_line": ("left", "right"),
    "crop_on_page": ALL_SIDES,
}
# The totals of the labels that have no header.
TOTALS = {"google_easy_b": 10, "ms_window_a": 99, "phone_blue": 45, "win7_window": 99}
# The cells of real pictures that something lies on, so that a doubt about them is right.
COVERED = {
    "phone_flat_dark": {(row, col) for row in (25, 26) for col in range(5, 10)},
    "antimine_light": {(16, 7), (16, 8)},
    "arbiter_expert": {(0, 20)},
    "clone_javafx": {(4, 7)},
    "demineur_pointer": {(7, 7)},
    "google_page": {(5, 8)},
    "libremines_light": {(7, 7)},
    "online_pointer": {(9, 12)},
    "win7_window": {(10, 12), (11, 12)},
    "win7_crop_line": {(row, 6) for row in (0, 1, 2, 3, 4, 5, 14, 15)}
    | {(row, 7) for row in (5, 6, 7, 8, 10, 11, 12, 13, 14)},
}  # fmt: skip


def played(width, height, mine_count, seed, opened=0.5, flagged=0.6):
    """A board, and its position once that share of the safe cells is open."""
    random = np.random.default_rng(seed)
    is_mine = random.permutation(width * height).reshape(height, width) < mine_count
    board = Board(is_mine)
    game = Game(board)
    choices = ~is_mine & (board.clues() == board.clues()[~is_mine].min())
    while choices.any():
        game.open(cells_where(choices)[random.integers(choices.sum())])
        is_open = game.position.cells >= 0
        if is_open.sum() >= opened * (~is_mine).sum():
            break
        choices = ~is_mine & ~is_open
        if (near := choices & (count_around(is_open) > 0)).any():
            choices = near
    flags = is_mine & (count_around(is_open) > 0) & (random.random(is_mine.shape) < flagged)
    cells = np.where(is_open, board.clues(), np.where(flags, FLAG, HIDDEN))
    return board, Position(cells, mine_count)


def grid_picture(cells, skin, pitch):
    """The cells alone, at a whole number of pixels each."""
    cells = np.asarray(cells)
    picture = Image.new("RGB", (cells.shape[1] * pitch, cells.shape[0] * pitch))
    scaled = {}
    for (row, col), shown in np.ndenumerate(cells):
        key = int(shown), (row + col) % 2
        if key not in scaled:
            scaled[key] = tile(skin, *key).resize((pitch, pitch), Image.HAMMING)
        picture.paste(scaled[key], (col * pitch, row * pitch))
    if skin.gloss:
        picture.paste("#e0f4ff", mask=light(picture.size, skin.gloss))
    return picture


def display(number):
    picture = Image.new("RGB", (39 * 6, 23 * 6))
    draw = ImageDraw.Draw(picture)
    for place, symbol in enumerate(f"{number:03}"):
        for name, shape in SEGMENT_SHAPES.items():
            points = [((x + 13 * place) * 6, y * 6) for x, y in shape]
            draw.polygon(points, "#ff0000" if name in SEGMENTS[symbol] else "#500000")
    return picture


def window(cells, skin, pitch=24, counter=0, framed=True):
    """The grid in its frame, under a title bar. It begins at (pitch, 5 * pitch).

    A skin with a bevel always has a frame.
    """
    grid = grid_picture(cells, skin, pitch)
    picture = Image.new("RGB", (grid.width + 2 * pitch, grid.height + 6 * pitch), skin.page)
    draw = ImageDraw.Draw(picture)
    right, edge = pitch + grid.width, max(2, pitch // 6)
    draw.rectangle((0, 0, picture.width, pitch * 1.3), "#23407a")
    draw.text((pitch / 2, pitch * 0.2), "Mines", "white", font("pillow", round(pitch * 0.75)))
    if skin.bevel:
        around = pitch - edge, 5 * pitch - edge, right + edge - 1, picture.height - pitch + edge - 1
        for box in around, (pitch - edge, round(pitch * 1.9), right + edge, round(pitch * 4.3)):
            bevel(draw, box, edge, skin.page, skin.line, lighter(skin.hidden))
    elif framed:
        for reach, colour in (0.5, "#e0b040"), (0.25, "#a03060"):
            near, far = (1 - reach) * pitch, (5 - reach) * pitch
            draw.rectangle((near, far, picture.width - near, picture.height - near), colour)
    if skin.counter:
        size = round(pitch * 39 / 16), round(pitch * 23 / 16)
        for number, x in (counter, pitch * 1.3), (127, right - size[0] - pitch * 0.3):
            picture.paste(display(number).resize(size, Image.BOX), (round(x), round(pitch * 2.4)))
        draw.circle((picture.width / 2, pitch * 3.1), pitch * 0.55, "yellow", "black")
    else:
        draw.text((pitch, pitch * 2.2), f"{counter}   01:27", "#808080", font("pillow", pitch))
    picture.paste(grid, (pitch, 5 * pitch))
    return picture


def screenshot(position, skin, pitch=24, framed=True):
    """The window of a position, its counter showing the total less the flags."""
    left = position.mine_count - int((position.cells == FLAG).sum())
    return window(position.cells, skin, pitch, left, framed)


def captioned(position, skin, text, icon=True, pitch=24, framed=True):
    """A window whose counter is `text` in plain digits, after a flag if there is an `icon`."""
    picture = window(position.cells, skin, pitch, framed=framed)
    draw = ImageDraw.Draw(picture)
    draw.rectangle((0, 1.5 * pitch, picture.width, 4.4 * pitch), skin.page)
    ink = "black" if ImageColor.getcolor(skin.page, "L") > 128 else "white"
    if icon:
        flag = Image.new("RGB", (96, 96), skin.page)
        draw_flag(ImageDraw.Draw(flag), replace(skin, flag="#ff3010 #ff3010", line=""))
        picture.paste(flag.resize((2 * pitch, 2 * pitch), Image.BOX), (2 * pitch, 2 * pitch))
    draw.text((3.9 * pitch, 3 * pitch), text, ink, font("DejaVuSans", round(0.8 * pitch)), "lm")
    return picture


def disturb(picture, box, pitch, random):
    """Draw a pointer, a ring round a cell or a scribble on the grid that lies in `box`."""
    draw, uniform = ImageDraw.Draw(picture), random.uniform
    x, y = uniform(box[0], box[2] - 1), uniform(box[1], box[3] - 1)
    colour = random.choice(["red", "blue", "black", "yellow", "#20c040", "#ff80c0", "#40a8e0"])
    kind = random.choice(["pointer", "focus", "circle", "scribble"])
    if kind == "pointer":
        size = uniform(0.6, 1.3) * pitch
        corners = (0, 0), (0.68, 0.62), (0.4, 0.64), (0.55, 0.95), (0.4, 1), (0.25, 0.7), (0, 0.9)
        colours = random.sample(["white", "black"], 2)
        draw.polygon([(x + a * size, y + b * size) for a, b in corners], *colours)
    elif kind == "focus":
        x, y = x - (x - box[0]) % pitch, y - (y - box[1]) % pitch
        draw.rectangle((x, y, x + pitch - 1, y + pitch - 1), None, colour, random.randint(1, 3))
    elif kind == "circle":
        draw.circle((x, y), uniform(0.6, 2) * pitch, None, colour, random.randint(2, 4))
    else:
        turns = np.cumsum([random.gauss(0, 0.5) for _ in range(random.randint(4, 24))])
        path = complex(x, y) + np.cumsum(np.exp(1j * (turns + uniform(0, 7)))) * pitch / 3
        draw.line([(z.real, z.imag) for z in path], colour, random.randint(2, 5), "curve")


def desktop(size, seed):
    """A wallpaper with icons, a page of text and a table of numbers."""
    random = Random(seed)
    blots = Image.frombytes("RGB", (8, 5), random.randbytes(120))
    picture = blots.resize(size, Image.BICUBIC)
    draw = ImageDraw.Draw(picture)
    width, height = size
    for y in range(20, height - 80, 74):
        draw.rounded_rectangle((20, y, 62, y + 42), 6, tuple(random.randbytes(3)))
        draw.text((20, y + 46), "Folder", "white", font("pillow", 12))
    draw.rectangle((width * 0.55, 30, width - 20, height * 0.5), "white")
    for y in range(40, int(height * 0.5) - 20, 18):
        words = "".join(random.choices("etaoinshrdlu    12", k=int(width * 0.05)))
        draw.text((width * 0.56, y), words, "black", font("DejaVuSansMono", 13))
    for y in range(int(height * 0.55), height - 60, 21):
        for x in range(int(width * 0.6), width - 90, 64):
            draw.rectangle((x, y, x + 64, y + 21), "white", "#c8c8c8")
            draw.text((x + 30, y + 4), str(random.randrange(999)), "black", font("pillow", 12))
    draw.rectangle((0, height - 36, width, height), "#202428")
    return picture


def on_page(picture, colour, margins=(90, 70, 110, 80)):
    """`picture` on a plain page, with margins at its left, top, right and bottom."""
    return ImageOps.expand(picture, tuple(margins), colour)


DECORATIONS = ("shadow", "offset shadow", "border", "gradient", "border on a gradient")


def on_decorated_page(picture, colour, decoration, margins=(90, 70, 110, 80)):
    """As `on_page`, with one of the `DECORATIONS`, none of which is a game's frame."""
    page, (left, top, _, _) = on_page(picture, colour, margins), margins
    page.paste(colour, (0, 0, *page.size))
    box = np.array([left, top, left + picture.width, top + picture.height])
    if "gradient" in decoration:
        page.paste("#6040a0", mask=Image.linear_gradient("L").resize(page.size))
    if "shadow" in decoration:
        page.paste("black", tuple(box + (3 if "offset" in decoration else 0)))
        page = page.filter(ImageFilter.GaussianBlur(5))
    if "border" in decoration:
        page.paste("#606060", tuple(box + np.array([-2, -2, 2, 2])))
    page.paste(picture, (left, top))
    return page


def zoomed(picture, zoom, method=Image.BICUBIC):
    return picture.resize((round(picture.width * zoom), round(picture.height * zoom)), method)


def saved(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **({"compress_level": 1} if kind == "PNG" else {}), **options)
    return file.getvalue()


def labelled(path):
    """The position in the label of a real screenshot."""
    rows = path.with_suffix(".txt").read_text().split()
    total = int(rows.pop(0).split("x")[2]) if "x" in rows[0] else TOTALS.get(path.stem)
    if path.stem == "crop_7x7":
        # The label has two zeros here, beside a flag; the picture shows two raised tiles.
        rows[4] = "??" + rows[4][2:]
    cells = Position.parse("\n".join(rows)).cells
    return Position(cells, total, CROPS.get(path.stem, ()))


def faults(reading, truth, covered):
    """What is not right in a reading. A doubt is right on a cell in `covered` and on no other."""
    position = reading.position
    if position.cells.shape != truth.cells.shape:
        return [f"size {position.width}x{position.height}"]
    wrong = set(cells_where(position.cells != truth.cells))
    doubted = set(reading.uncertain)
    found = {
        "misread": sorted(wrong - doubted),
        "doubted": sorted(doubted - covered),
        "cropped": position.cropped != truth.cropped and (position.cropped or "none"),
        "total": position.mine_count not in (None, truth.mine_count) and position.mine_count,
    }
    return [f"{kind} {value}" for kind, value in found.items() if value]
