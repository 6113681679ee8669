"""Skins of our own in the manner of the common games. They share no drawing with tools/."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import matplotlib
from PIL import Image, ImageColor, ImageDraw, ImageFont

MINE, BLAST, QUESTION = -3, -4, -5  # what a cell can show beside clues, HIDDEN and FLAG
HIDDEN, FLAG = -1, -2
SIDE = 96  # tiles are drawn this large, then scaled

CLASSIC_INKS = "#0000ff #008000 #ff0000 #000080 #800000 #008080 #000000 #808080"
BRIGHT_INKS = "#7cc7ff #66c266 #ff7788 #ee88ff #ddaa22 #66cccc #bbbbbb #e0e0e0"
PIXEL_DIGITS = """
...##... ######.. #######. .##..##. ######## .######. ######## .######.
..###... #######. ######## .##..##. ######## #######. ######## ########
.####... .....### ......## ##...##. ##...... ##...... ......## ##....##
...##... ...####. ..#####. ######## #######. #######. .....##. .######.
...##... .####... ..#####. ######## ######## ######## ....##.. .######.
...##... ###..... ......## .....##. ......## ##....## ....##.. ##....##
.######. ######## ######## .....##. ######## ######## ...##... ########
.######. ######## #######. .....##. #######. .######. ...##... .######.
"""


@dataclass(frozen=True)
class Skin:
    open: str  # colours; two make a chequer, and nine give each clue its own
    hidden: str
    inks: str
    font: str
    page: str  # around the board
    line: str = ""
    bevel: float = 0
    gap: float = 0
    rounding: float = 0
    digit_height: float = 0.55
    flag: str = "#ff0000 #000000"  # cloth and pole
    counter: bool = False
    lines_on: str = "open hidden"
    gloss: float = 0  # how much light falls on the top left of each tile, and of the board


CLASSIC = Skin(
    "#c0c0c0", "#c0c0c0", CLASSIC_INKS, "pixels", "#c0c0c0", "#808080", 0.125,
    digit_height=0.625, counter=True,
)  # fmt: skip

# The networks were fitted to none of these skins, but the rules were chosen with these in view.
TUNING = {
    "classic": CLASSIC,
    "chequered": Skin(
        "#e5c29f #d7b899", "#aad751 #a2d149",
        "#1976d2 #388e3c #d32f2f #7b1fa2 #ff8f00 #0097a7 #424242 #808080",
        "DejaVuSans-Bold", "#4a752c", flag="#f23607 #f23607",
    ),
    "gnome": Skin(
        "#dededc #ddfac3 #ecedbf #eddab4 #edc38a #f7a1a2 #fea785 #ff7d60 #ff323c", "#babdb6",
        "#2e3436", "DejaVuSansMono-Bold", "#fafafa", gap=0.05, rounding=0.06, digit_height=0.42,
        flag="#2e3436 #2e3436",
    ),
    "tatham": Skin("#dadada", "#e6e6e6", CLASSIC_INKS, "pillow", "#e6e6e6", "#999999", 0.1),
    "flat-dark": Skin(
        "#303030", "#d98036", "#eeeeee", "DejaVuSans", "#303030", digit_height=0.4,
        flag="#303030 #303030",
    ),
    "flat-light": Skin(
        "#ffffff", "#6aa5e0", CLASSIC_INKS, "pillow", "#e8e8f0", gap=0.04, rounding=0.15,
        flag="#ffffff #ffffff",
    ),
    "glossy": Skin(
        "#c4d0e8", "#3858c8", CLASSIC_INKS, "DejaVuSans-Bold", "#b8c8e0", "#182038",
        digit_height=0.68, flag="#ff2020 #f0f0f0", gloss=0.4,
    ),
}  # fmt: skip

# Other colours and layouts, in fonts that the networks were not fitted to.
HELD_OUT = {
    "night": replace(
        CLASSIC, open="#384048", hidden="#4c545c", inks=BRIGHT_INKS, font="STIXGeneralBol",
        page="#464e56", line="#1e262e", flag="#f75050 #d8e0e8",
    ),
    "blue": Skin(
        "#d5deef", "#4a6fd0", "#3f50be #1e6a02 #aa0808 #020283 #7b0102 #077a7b #a80606 #a80606",
        "STIXGeneralBol", "#eef2f8", "#202838", digit_height=0.66, flag="#ff3030 #f0f0f0",
    ),
    "paper": Skin(
        "#faf6ea", "#b8b0a0", "#403830", "STIXGeneral", "#706050", "#908878",
        flag="#b02020 #403830",
    ),
    "neon": Skin(
        "#181828", "#5848a8", BRIGHT_INKS, "cmss10", "#000000", gap=0.07, rounding=0.22,
        flag="#ffe040 #ffffff",
    ),
    "mint": Skin(
        "#f4f4f0", "#48b098", "#303838", "cmss10", "#f4f4f0", "#c8c8c4", digit_height=0.45,
        flag="#f4f4f0 #f4f4f0", lines_on="open",
    ),
    "dusk": Skin(
        "#2a2438 #302a40", "#8a6a90 #806288", BRIGHT_INKS, "STIXGeneralBol", "#14101c",
        flag="#ffd060 #201828",
    ),
    "steel": Skin(
        "#a8acb0", "#d0d4d8", CLASSIC_INKS, "cmss10", "#787c80", "#c0c4c8", digit_height=0.62,
        flag="#c02020 #202020", gloss=0.5,
    ),
    "sand": Skin(
        "#e8d8b0", "#c8a060", CLASSIC_INKS, "STIXGeneralBol", "#c8a060", "#806030", 0.08,
        flag="#2050d0 #302010", counter=True,
    ),
}  # fmt: skip
SKINS = TUNING | HELD_OUT


@cache
def font(name, size):
    if name == "pillow":
        return ImageFont.load_default(size)
    path = Path(matplotlib.get_data_path(), "fonts", "ttf", f"{name}.ttf")
    return ImageFont.truetype(path if path.is_file() else name, size)


def glyph(text, font_name):
    if font_name == "pixels" and text.isdigit():
        rows = [line.split()[int(text) - 1] for line in PIXEL_DIGITS.strip().splitlines()]
        return Image.frombytes("L", (8, 8), bytes(255 * (dot == "#") for dot in "".join(rows)))
    mask = Image.new("L", (200, 200))
    name = "DejaVuSans-Bold" if font_name == "pixels" else font_name
    ImageDraw.Draw(mask).text((40, 20), text, 255, font(name, 110))
    return mask.crop(mask.getbbox())


def pick(colours, index):
    choices = colours.split()
    return choices[index % len(choices)]


@cache
def tile(skin, shown, parity):
    """One cell."""
    covered = shown in (HIDDEN, FLAG, QUESTION)
    by_clue = len(skin.open.split()) > 2
    open_face = pick(skin.open, max(shown, 0) if by_clue else parity)
    face = "#ff2020" if shown == BLAST else pick(skin.hidden, parity) if covered else open_face
    cell = Image.new("RGB", (SIDE, SIDE), skin.page)
    draw = ImageDraw.Draw(cell)
    last, gap = SIDE - 1, round(skin.gap * SIDE)
    draw.rounded_rectangle((gap, gap, last - gap, last - gap), skin.rounding * SIDE, face)
    if covered and skin.gloss:
        cell.paste("white", mask=light(cell.size, skin.gloss * 0.6))
    if covered and skin.bevel:
        bevel(draw, (0, 0, last, last), round(skin.bevel * SIDE), face, lighter(face), skin.line)
    elif skin.line and ("hidden" if covered else "open") in skin.lines_on:
        draw.rectangle((0, 0, last, 5 if skin.bevel else 3), skin.line)
        draw.rectangle((0, 0, 5 if skin.bevel else 3, last), skin.line)
    if shown > 0 or shown == QUESTION:
        mask = glyph(str(shown) if shown > 0 else "?", skin.font)
        height = round(skin.digit_height * SIDE)
        mask = mask.resize((round(mask.width * height / mask.height), height), Image.BOX)
        ink = pick(skin.inks, shown - 1) if shown > 0 else pick(skin.flag, 1)
        cell.paste(ink, ((SIDE - mask.width) // 2 + 1, (SIDE - height) // 2 + 1), mask)
    elif shown == FLAG:
        draw_flag(draw, skin)
    elif shown in (MINE, BLAST):
        draw_mine(draw, "#000000" if ImageColor.getcolor(face, "L") > 80 else "#e0e0e0")
    return cell


def light(size, strength):
    """A mask that fades from the top left to the bottom right."""
    corners = bytes(round(255 * strength * share) for share in (1, 0.5, 0.5, 0))
    return Image.frombytes("L", (2, 2), corners).resize(size, Image.BILINEAR)


def lighter(colour):
    return tuple(min(255, part * 4 // 3 + 10) for part in ImageColor.getrgb(colour))


def bevel(draw, box, width, face, upper, lower):
    left, top, right, bottom = box
    inner = left + width, top + width, right - width, bottom - width
    draw.rectangle(box, lower)
    corners = (left, top), (right, top), (inner[2], inner[1]), (inner[0], inner[3]), (left, bottom)
    draw.polygon(corners, upper)
    draw.rectangle(inner, face)


def draw_flag(draw, skin):
    cloth, pole = skin.flag.split()
    if skin.line:
        draw.rectangle((48, 40, 54, 70), pole)
        draw.rectangle((36, 60, 60, 70), pole)
        draw.rectangle((24, 67, 72, 77), pole)
        draw.polygon([(54, 18), (54, 48), (22, 33)], cloth)
    else:
        draw.rectangle((30, 22, 36, 75), pole)
        draw.polygon([(34, 22), (72, 37), (34, 53)], cloth)


def draw_mine(draw, colour):
    draw.circle((48, 48), 26, colour)
    for ends in (48, 12, 48, 84), (12, 48, 84, 48), (24, 24, 72, 72), (24, 72, 72, 24):
        draw.line(ends, colour, 6)
    draw.rectangle((36, 36, 45, 45), "#ffffff")
