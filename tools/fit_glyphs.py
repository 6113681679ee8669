"""Fit game/formats/screenshot/glyphs.npz to cells of random skins, drawn here and degraded.

    python tools/fit_glyphs.py

No screenshot goes into it. It takes about two minutes.
"""

import io
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random

import glyph_shapes as shapes
import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from mines.game.formats.screenshot import glyphs
from mines.game.formats.screenshot.cells import measure
from mines.game.formats.screenshot.glyphs import BLANK, GLYPHS, JUNK, MARK, MINE, PENNANT
from mines.game.formats.screenshot.lattice import Axis, Lattice, resample

CELL = 48
SHEET = 5  # cells a side of one skin's sample
SHEETS = 6000
EPOCHS = 24
HIDDEN_LAYERS = (192, 96)
SHARES = [0.5, 1.8, 1, 1, 1, 1, 1, 0.8, 1, 2, 2.2, 1, 0.8, 2]  # of each glyph
RED, BLACK, WHITE = (240, 10, 10), (0, 0, 0), (255, 255, 255)

Colour = tuple[int, ...]


@dataclass
class Skin:
    open: Colour
    hidden: Colour
    line: Colour
    line_width: int
    bevel: int
    gap: int
    glyph_height: float


def any_colour(random: Random) -> Colour:
    if random.random() < 0.25:
        return (random.randrange(256),) * 3
    return tuple(random.choice([0, 128, 255, *random.choices(range(256), k=4)]) for _ in "rgb")


def ink_on(face: Colour, random: Random) -> Colour:
    while True:
        ink = any_colour(random)
        if abs(np.dot(np.subtract(ink, face), (0.3, 0.59, 0.11))) > 35:
            return ink


def shade(colour: Colour, by: int) -> Colour:
    return tuple(min(255, max(0, part + by)) for part in colour)


def any_skin(random: Random) -> Skin:
    if random.random() < 0.55:
        grey = (random.choice([192, 192, 185, 220, random.randint(50, 230)]),) * 3
        line, bevel = shade(grey, -random.randint(40, 80)), random.randint(3, 7)
        height = random.uniform(0.48, 0.8)
        return Skin(grey, shade(grey, random.randint(0, 15)), line, bevel // 2, bevel, 0, height)
    faces = [tuple(part // 2 + lift for part in any_colour(random)) for lift in (0, 64, 127)]
    random.shuffle(faces)
    line_width, gap = random.choice([(0, 0), (1, 0), (3, 0), (0, 1), (0, 2), (0, 4)])
    return Skin(*faces, line_width, 0, gap, random.uniform(0.3, 0.72))


def tile(skin: Skin, face: Colour, raised: bool) -> Image.Image:
    cell = Image.new("RGB", (CELL, CELL), skin.line)
    draw = ImageDraw.Draw(cell)
    last = CELL - 1
    if raised and skin.bevel:
        draw.polygon([(0, 0), (last, 0), (0, last)], shade(skin.hidden, 63))
        draw.rectangle((skin.bevel, skin.bevel, last - skin.bevel, last - skin.bevel), face)
    else:
        near, far = skin.gap + skin.line_width, last - skin.gap
        draw.rounded_rectangle((near, near, far, far), 2 * skin.gap, face)
    return cell


def stamp(cell: Image.Image, layers: list, height: float, random: Random, drift=0.025) -> None:
    """Paint (mask, colour) layers of one size near the middle of the cell."""
    aspect = layers[0][0].width / layers[0][0].height * random.uniform(0.85, 1.25)
    size = max(2, round(CELL * min(height * aspect, max(0.8, height)))), round(CELL * height)
    place = [round((CELL - side) / 2 + random.gauss(0, CELL * drift)) for side in size]
    for mask, colour in layers:
        cell.paste(colour, place, mask.resize(size, Image.BILINEAR))


def flag_layers(face: Colour, random: Random) -> list:
    cloth, pole = shapes.flag(random)
    colour = RED if random.random() < 0.5 and face[1] > 120 else ink_on(face, random)
    pole_colour = random.choice(
        [colour, BLACK, BLACK, WHITE, shade(face, 35), ink_on(face, random)]
    )
    return [(pole, pole_colour), (cloth, colour)]


def draw_cell(glyph: int, skin: Skin, random: Random) -> Image.Image:
    usually = {BLANK: 0.65, PENNANT: 0.98, MARK: 0.95, MINE: 0.3, JUNK: 0.5}
    hidden = random.random() < usually.get(glyph, 0.04)
    face = skin.hidden if hidden else skin.open
    if random.random() < (0.3 if glyph in (BLANK, MARK, MINE) else 0.03):
        face = tuple((a + b) // 2 for a, b in zip(face, any_colour(random), strict=True))
    cell, ink = tile(skin, face, hidden), ink_on(face, random)
    height = skin.glyph_height * random.uniform(0.93, 1.05)
    if glyph < BLANK:
        stamp(cell, [(shapes.digit(str(glyph), random), ink)], height, random)
    elif glyph == PENNANT:
        stamp(cell, flag_layers(face, random), random.uniform(0.42, 0.72), random)
    elif glyph == MINE:
        stamp(cell, [(shapes.mine(random), ink)], random.uniform(0.45, 0.82), random)
        if random.random() < 0.2:
            stamp(cell, [(shapes.cross(random), RED)], random.uniform(0.6, 0.8), random)
    elif glyph == MARK and random.random() < 0.5:
        stamp(cell, [(shapes.typeset("?", random), ink)], min(height, 0.66), random)
    elif glyph == MARK:
        square = Image.new("L", (8, 8), 255)
        colour = tuple((a + b) // 2 for a, b in zip(face, ink, strict=True))
        stamp(cell, [(square, random.choice([colour, ink]))], random.uniform(0.3, 0.55), random)
    elif glyph == JUNK and random.random() < 0.3:
        glyph_mask = random.choice([shapes.mine(random), shapes.flag(random)[0]])
        corner = [random.choice([-1, 1]) * random.randint(14, 26) for _ in "xy"]
        cell.paste(ink, corner, glyph_mask.resize((CELL, CELL)))
    elif glyph == JUNK:
        mask = shapes.clutter(random)
        whole = mask.size == (shapes.SIDE, shapes.SIDE)
        stamp(cell, [(mask, ink)], random.uniform(0.8, 1.1) if whole else height, random, 0.06)
    return cell


def degrade(sheet: Image.Image, random: Random) -> Image.Image:
    """Shown at some zoom, perhaps rescaled by whoever posted it, and perhaps a JPEG."""
    pitch = random.choice([12, 12, 14, 16, 16, 20, 24, 32, 44]) * random.uniform(0.95, 1.15)
    for zoom in 1, random.choice([1, 1, random.uniform(max(0.7, 11.5 / pitch), 1.5)]):
        method = random.choice([Image.BILINEAR, Image.BICUBIC, Image.LANCZOS, Image.BOX])
        sheet = sheet.resize((round(pitch * zoom * SHEET),) * 2, method)
    if random.random() < 0.2:
        sheet = sheet.filter(ImageFilter.GaussianBlur(pitch * random.uniform(0.01, 0.04)))
    if random.random() < 0.15:
        sheet = sheet.filter(ImageFilter.UnsharpMask(1, random.randint(40, 120), 0))
    if random.random() < 0.12:
        grain = np.random.default_rng(random.getrandbits(32)).normal(size=(*sheet.size, 1))
        sheet = Image.fromarray((sheet + grain * random.uniform(2, 9)).clip(0, 255).astype("u1"))
    if random.random() < 0.3:
        return sheet
    file = io.BytesIO()
    sheet.save(file, "JPEG", quality=random.randint(40, 90))
    return Image.open(file).convert("RGB")


def sample(seed: int) -> tuple[np.ndarray, list[int]]:
    """The features and true glyphs of one sheet, cut by a lattice that is slightly off."""
    random = Random(seed)
    skin = any_skin(random)
    truth = random.choices(range(GLYPHS), SHARES, k=SHEET**2)
    sheet = Image.new("RGB", (SHEET * CELL,) * 2)
    for index, glyph in enumerate(truth):
        sheet.paste(draw_cell(glyph, skin, random), (index % SHEET * CELL, index // SHEET * CELL))
    sheet = degrade(sheet, random)
    pitch = sheet.width / SHEET
    axes = (Axis(pitch * random.gauss(0.01, 0.025), pitch, SHEET) for _ in "yx")
    return glyphs.features(measure(resample(sheet, Lattice(*axes)))), truth


def samples(seeds: range) -> tuple[np.ndarray, np.ndarray]:
    inputs, truth = zip(*map(sample, seeds), strict=True)
    return np.concatenate(inputs), np.concatenate(truth)


def gradients(layers: list, inputs: np.ndarray, truth: np.ndarray) -> list:
    values = glyphs.activations(layers, inputs)
    error = glyphs.softmax(values.pop()) - 0.003 / GLYPHS
    error[np.arange(len(truth)), truth] -= 0.997
    slopes = []
    for layer, value in zip(layers[::-1], values[::-1], strict=True):
        slopes.append(np.vstack([value.T @ error, error.sum(axis=0)]) / len(truth))
        if value is not inputs:
            error = error @ layer[:-1].T * (value > 0)
    return slopes[::-1]


def train(inputs: np.ndarray, truth: np.ndarray) -> list:
    """Adam with weight decay, and noise on the inputs."""
    random = np.random.default_rng(0)
    layers = [
        random.normal(0, before**-0.5, (before + 1, after)).astype(np.float32)
        for before, after in pairwise([inputs.shape[1], *HIDDEN_LAYERS, GLYPHS])
    ]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    noise = random.normal(0, 0.07, (8192, inputs.shape[1])).astype(np.float32)
    steps = EPOCHS * len(truth) // 256
    for step in range(steps):
        batch, at = random.integers(len(truth), size=256), random.integers(len(noise) - 256)
        slopes = gradients(layers, inputs[batch] + noise[at : at + 256], truth[batch])
        rate = 0.003 * min(step / 300, 1 - step / steps)
        for layer, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
            slope += 1e-12  # or idle units decay into denormal numbers, which are slow
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            layer -= rate * (mean / (np.sqrt(square) + 1e-6) + 0.08 * layer)
    return layers


def main() -> None:
    layers = [layer.astype(np.float16) for layer in train(*samples(range(SHEETS)))]
    inputs, truth = samples(range(SHEETS, SHEETS + 200))
    right = glyphs.activations(layers, inputs)[-1].argmax(axis=1) == truth
    print("right, by glyph:", [round(float(right[truth == g].mean()), 3) for g in range(GLYPHS)])
    target = Path(glyphs.__file__).with_name("glyphs.npz")
    np.savez_compressed(target, *layers, version=glyphs.VERSION)


if __name__ == "__main__":
    main()
