"""Random digits, flags, mines and clutter, as masks to paint cells with."""

from functools import cache
from pathlib import Path
from random import Random

import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

SIDE = 64
# Matplotlib's own. The serif STIX and the Computer Modern sans are kept back for the tests.
FONTS = [
    "DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono", "DejaVuSansMono-Bold", "DejaVuSerif",
    "DejaVuSerif-Bold", "DejaVuSans-BoldOblique", "cmb10", "cmtt10", "cmr10", "pillow", "pillow",
    "pillow",
]  # fmt: skip

# Ways to write each digit. A point is two digits, x and y from 0 to 8; a comma lifts the pen.
STROKES = {
    "0": ["40 80 88 08 00 40", "40 80 88 08 00 40", "40 70 84 78 18 04 10 40"],
    "1": ["40 48", "12 50 58", "22 40 48,08 88", "12 40 48,12 42,08 88",
          "12 40 48,18 78", "20 50 58", "10 40 48,08 88"],
    "2": ["02 00 80 83 06 08,08 88", "00 80 84 04 08,08 88", "02 00 80 83 08,08 88"],
    "3": ["00 80 84 34,34 84 88 08", "01 00 80 84 34,34 84 88 08 07", "00 80,80 33,33 83 88 08 07",
          "00 80,80 34,34 84 86 38 08"],
    "4": ["60 06,06 86,60 68", "20 04,04 84,60 68", "00 05 85,70 78", "30 05,05 85,62 68",
          "20 04,04 84,70 78", "50 05,05 85,60 68"],
    "5": ["80 00,00 04,04 84 88 08", "70 10,10 04,04 33 83 88 08 07", "80 00,00 03,03 83 88 08 06"],
    "6": ["70 00 08 88 84 04", "81 80 00 08 88 83 03", "60 20 04 08 88 83 04", "50 05 08 88 83 23"],
    "7": ["00 80,80 38", "00 80,80 82 46 48", "02 00,00 80,80 28", "00 80,80 82 38"],
    "8": ["44 04 00 80 84 44,44 84 88 08 04 44", "44 14 10 70 74 44,44 84 88 08 04 44"],
    "9": ["18 88 80 00 04 84", "07 08 88 80 00 05 85", "28 68 84 80 00 05 85", "38 83 80 00 05 65"],
}  # fmt: skip


def _canvas() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    mask = Image.new("L", (SIDE, SIDE))
    return mask, ImageDraw.Draw(mask)


@cache
def _typeset(text: str, name: str, extra_weight: int) -> Image.Image:
    path = Path(matplotlib.get_data_path(), "fonts", "ttf", f"{name}.ttf")
    font = ImageFont.load_default(56) if name == "pillow" else ImageFont.truetype(path, 56)
    mask = Image.new("L", (SIDE * 3, SIDE * 2))
    ImageDraw.Draw(mask).text((20, 20), text, 255, font, stroke_width=extra_weight)
    return mask.crop(mask.getbbox())


def typeset(text: str, random: Random) -> Image.Image:
    return _typeset(text, random.choice(FONTS), random.choice([0, 0, 0, 1, 2]))


def digit(text: str, random: Random) -> Image.Image:
    """From a font, or drawn with a round or a square pen."""
    if random.random() < 0.5:
        return typeset(text, random)
    mask, draw = _canvas()
    pen_y = random.uniform(1.5, 5.5)
    pen_x = pen_y * random.uniform(1, 2 if text == "1" else 1.7)
    width = random.uniform(17, 40) * (random.uniform(0.55, 1) if text == "1" else 1)
    stamp = random.choice([draw.rectangle, draw.ellipse])
    rounding = random.choice([0, 0.12, 0.25, 0.25])
    moves = np.array([random.gauss(0, 0.25) for _ in range(18)]).reshape(2, 9)
    for stroke in random.choice(STROKES[text]).split(","):
        xs, ys = np.array([[int(point[0]), int(point[1])] for point in stroke.split()]).T
        points = np.stack([(xs + moves[0, xs]) * width / 8 + 12, (ys + moves[1, ys]) * 5.2 + 11], 1)
        for x, y in _along(_rounded(_rounded(points, rounding), rounding), pen_y).tolist():
            stamp((x - pen_x, y - pen_y, x + pen_x, y + pen_y), 255)
    mask = mask.crop(mask.getbbox())
    if pen_y > 3.5 and random.random() < 0.3:
        coarse = mask.resize((max(2, round(10 * mask.width / mask.height)), 10), Image.BOX)
        mask = coarse.point(lambda value: 255 * (value > 120)).resize(mask.size, Image.NEAREST)
    return mask


def _rounded(points: np.ndarray, cut: float) -> np.ndarray:
    step = np.diff(points, axis=0) * cut
    corners = np.stack([points[:-1] + step, points[1:] - step], axis=1).reshape(-1, 2)
    return np.vstack([points[:1], corners[1:-1], points[-1:]])


def _along(points: np.ndarray, step: float) -> np.ndarray:
    distance = np.r_[0, np.hypot(*np.diff(points, axis=0).T).cumsum()]
    stops = np.linspace(0, distance[-1], int(distance[-1] / step * 1.5) + 2)
    return np.stack([np.interp(stops, distance, axis) for axis in points.T], axis=1)


def flag(random: Random) -> tuple[Image.Image, Image.Image]:
    """The cloth, and the pole with its foot."""
    (cloth, on_cloth), (pole, on_pole) = _canvas(), _canvas()
    uniform = random.uniform
    leftward = random.random() < 0.5
    x = uniform(32, 52) if leftward else uniform(10, 26)
    tip = uniform(2, 14) if leftward else uniform(48, 62)
    drop, thick = uniform(22, 46), uniform(1, 4.5)
    root = x + thick * random.choice([1, 1, -1]) * (1 if leftward else -1)
    if random.random() < 0.55:
        on_cloth.polygon([(root, 0), (tip, drop * uniform(0.2, 0.8)), (root, drop)], 255)
    else:
        along = np.linspace(0, 1, 9)
        wave = uniform(0, 4) * np.sin(along * uniform(3, 8) + uniform(0, 7)) + along * uniform(0, 7)
        upper = list(zip(root + (tip - root) * along, 3 + wave, strict=True))
        notch = uniform(0, 0.35) * (x - tip) * (random.random() < 0.3)
        lower = [(across, down + drop - 5) for across, down in upper[::-1]]
        outline = [*upper, (tip + notch, drop / 2 + wave[-1]), *lower]
        on_cloth.polygon(outline, 255)
        if random.random() < 0.12:
            on_cloth.polygon(outline, 0, 255, random.randint(4, 6))
    foot = x + random.choice([0, 0, 0, uniform(-9, 9)])
    on_pole.line((x, 2, foot, 62), 255, round(2 * thick))
    if random.random() < (0.85 if leftward else 0.4):
        half = uniform(9, 28) if leftward else uniform(6, 14)
        centre, top = foot - uniform(0, 5) * leftward, uniform(48, 59)
        random.choice([on_pole.rectangle, on_pole.rectangle, on_pole.ellipse])(
            (centre - half, top, centre + half, 63), 255
        )
        if random.random() < 0.4:
            on_pole.rectangle((centre - half / 2, top - 6, centre + half / 2, 63), 255)
        elif random.random() < 0.4:
            on_pole.polygon([(centre - half, top), (foot, top - 11), (centre + half, top)], 255)
    return cloth, pole


def mine(random: Random) -> Image.Image:
    mask, draw = _canvas()
    radius = random.uniform(17, 26)
    draw.circle((32, 32), radius, 255)
    if random.random() < 0.8:
        spikes, thick = random.choice([2, 3, 4, 4, 4]), random.randint(3, 9)
        for spike in range(spikes):
            reach = 31 * np.exp(1j * np.pi * spike / spikes) * (0.9 if spike % 2 else 1)
            ends = 32 - reach.real, 32 - reach.imag, 32 + reach.real, 32 + reach.imag
            draw.line(ends, 255, thick)
    if random.random() < 0.6:
        draw.circle(random.choice([(25, 25), (25, 25), (32, 32)]), random.uniform(3, 7), 0)
    return mask.crop(mask.getbbox())


def cross(random: Random) -> Image.Image:
    mask, draw = _canvas()
    thick = random.randint(5, 11)
    draw.line((0, 0, 63, 63), 255, thick)
    draw.line((0, 63, 63, 0), 255, thick)
    return mask


def clutter(random: Random) -> Image.Image:
    """What is no part of a game: letters, long numbers, a clock, scribbles, a button's edge."""
    kind = random.random()
    if kind < 0.2:
        return typeset(random.choice("ACEHKMNRUVWXYacehkmnuvwxy#%&+=@<>"), random)
    if kind < 0.35:
        return typeset(str(random.randint(10, 99)), random)
    mask, draw = _canvas()
    if kind < 0.55:  # a clock
        draw.circle((32, 34), 27, None, 255, random.randint(3, 9))
        draw.line((32, 16, 32, 34, random.uniform(16, 48), random.uniform(22, 48)), 255, 5)
        draw.rectangle((25, 0, 39, 6), random.choice([0, 255]))
        return mask.crop(mask.getbbox())
    if kind < 0.75:
        points = [random.uniform(-10, 74) for _ in range(2 * random.randint(3, 6))]
        draw.line([32, 32, *points], 255, random.randint(2, 9))
    else:
        radius, direction = random.uniform(30, 90), np.exp(1j * random.uniform(0, 7))
        centre = 32 + 32j + direction * (radius + random.uniform(-12, 12))
        draw.circle((centre.real, centre.imag), radius, 255)
        if random.random() < 0.5:
            draw.circle((centre.real, centre.imag), radius - random.uniform(3, 25), 0)
    return mask.filter(ImageFilter.BoxBlur(0.5))
