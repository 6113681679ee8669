"""Random skins, and the cells that they draw."""

from functools import cache
from random import Random

import numpy as np
import shapes
from PIL import Image, ImageDraw

from mines.game.formats.screenshot.networks import BLANK, JUNK, MARK, MINE, PENNANT, SLASH

CELL = 64
RED, BLACK, WHITE = (240, 10, 10), (0, 0, 0), (255, 255, 255)
STYLES = {"bevel": 27, "tiles": 27, "lines": 15, "chequer": 11, "slab": 14, "buttons": 6}
VARIANTS = 400  # of each shape
WORDY = 24  # of the flag's variants are written, not drawn

Colour = tuple[int, ...]


def any_colour(random: Random) -> Colour:
    kind = random.random()
    if kind < 0.35:
        grey = random.choice(
            [random.randrange(256), random.randint(170, 255), random.randint(0, 70)]
        )
        return (grey,) * 3
    vivid = tuple(random.choice([0, 128, 255, *random.choices(range(256), k=4)]) for _ in "rgb")
    return (
        vivid
        if kind < 0.6
        else mixed(vivid, (random.randrange(256),) * 3, random.uniform(0.2, 0.9))
    )


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))


def brightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def shade(colour: Colour, by: float) -> Colour:
    return tuple(min(255, max(0, round(part + by))) for part in colour)


def apart(colour: Colour, by: float, random: Random) -> Colour:
    """Lighter or darker, whichever has room."""
    ways = [way for way in (-by, by) if 0 <= brightness(colour) + way <= 255]
    return shade(colour, random.choice(ways or [by]))


def ink_on(face: Colour, random: Random) -> Colour:
    while True:
        ink = any_colour(random)
        step = abs(brightness(ink) - brightness(face))
        if step > 60 or (step > 15 and np.abs(np.subtract(ink, face)).max() > 110):
            return ink


@cache
def shape(glyph: int, variant: int) -> tuple[Image.Image, ...]:
    """The masks of a glyph, from the lowest layer up."""
    random = Random(glyph * VARIANTS + variant)
    if glyph < BLANK:
        return (shapes.digit(str(glyph), random),)
    if glyph == PENNANT and variant < WORDY:
        return (shapes.typeset(random.choice(["F", "FLAG", "FLAG", "Flag", "!"]), random),)
    if glyph == PENNANT:
        return shapes.flag(random)[::-1]
    if glyph == MINE:
        return (shapes.mine(random), shapes.cross(random))[: 1 + (random.random() < 0.15)]
    if glyph == MARK and random.random() < 0.3:
        return (Image.new("L", (8, 8), 255),)
    if glyph == JUNK:
        return (shapes.clutter(random),)
    return (shapes.typeset("/" if glyph == SLASH else "?", random),)


class Skin:
    def __init__(self, random: Random) -> None:
        self.random = random
        uniform, choice = random.uniform, random.choice
        self.style = style = random.choices(list(STYLES), list(STYLES.values()))[0]
        self.open = any_colour(random)
        while np.abs(np.subtract(hidden := any_colour(random), self.open)).max() < 30:
            pass
        self.hidden = choice([hidden, hidden, apart(self.open, uniform(14, 70), random)])
        self.line = choice([any_colour(random), apart(self.open, uniform(6, 90), random)])
        self.gap = self.rounding = self.bevel = self.chequer = 0
        self.lines = [0, 0]  # the width on open cells and on hidden ones
        self.centred = random.random() < 0.5  # or else on the top and left alone
        self.slopes = [uniform(-35, 35) * (random.random() < 0.3) for _ in "oh"]
        self.outlines = [uniform(-70, 50) * (random.random() < 0.25) for _ in "oh"]
        self.height = uniform(0.3, 0.74)
        self.writes_zeros = random.random() < 0.03
        getattr(self, f"_{style}")()
        by_clue = style in ("tiles", "lines") and random.random() < 0.2
        self.faces = [mixed(self.open, any_colour(random), 0.35 * by_clue) for _ in range(9)]
        self.flag_face = self.hidden
        if random.random() < 0.25 and style != "bevel":
            self.flag_face = choice([self.open, shade(self.hidden, uniform(-35, 35)), hidden])
        self.variants = random.choices(range(VARIANTS), k=JUNK + 1)
        if style == "buttons" and random.random() < 0.5:
            self.variants[PENNANT] %= WORDY
        self.drift = [random.gauss(0, 0.022) for _ in "xy"]
        self.stretch = uniform(0.8, 1.25)
        self.speck = (any_colour(random), uniform(0.6, 2.5)) if random.random() < 0.05 else None

    def _bevel(self) -> None:
        random = self.random
        if random.random() < 0.7:
            self.open = (random.choice([192, 192, 185, 198, 220, random.randint(50, 230)]),) * 3
        if random.random() < 0.85:
            self.hidden = shade(self.open, random.choice([0, 0, random.uniform(-10, 25)]))
        self.line = shade(self.open, -random.uniform(25, 80))
        self.bevel, self.lines = random.randint(3, 11), [random.randint(2, 5), 0]
        self.lines[1] = self.lines[0] * (random.random() < 0.25)
        self.centred, self.height = random.random() < 0.25, random.uniform(0.48, 0.8)
        self.slopes = [slope * (random.random() < 0.4) for slope in self.slopes]
        self.outlines, self.light = [0, 0], random.choice([63, 63, random.uniform(22, 80)])

    def _tiles(self) -> None:
        random = self.random
        self.gap = random.choice([1, 1, 2, 2, 3, 4, 5])
        self.rounding = random.choice([0, 3, 5, 8, 12, random.randint(0, 26)])
        self.line = random.choice([self.line, self.line, apart(self.open, 7, random), self.open])

    def _lines(self) -> None:
        width = self.random.randint(1, 6)
        self.lines = [width * (self.random.random() < 0.9), width]
        self.line = self.random.choice([self.line, shade(self.hidden, -80)])

    def _chequer(self) -> None:
        self.chequer, self.slopes, self.outlines = self.random.uniform(4, 14), [0, 0], [0, 0]

    def _slab(self) -> None:
        self.slopes, self.outlines, self.centred = [0, 0], [0, 0], True
        self.lines = [self.random.choice([0, 0, 2]), 0]
        self.chequer = self.random.choice([0, 0, self.random.uniform(2, 7)])
        self.height = self.random.uniform(0.27, 0.55)

    def _buttons(self) -> None:
        random = self.random
        self.open = self.hidden = random.choice([self.open, (random.randint(200, 240),) * 3])
        self.gap, self.rounding = random.choice([0, 1, 2]), random.randint(0, 6)
        self.slopes, self.outlines = [random.uniform(-30, 0)] * 2, [random.uniform(-70, -25)] * 2
        self.writes_zeros, self.height = True, random.uniform(0.17, 0.45)

    def ground(self, face: Colour, is_hidden: bool) -> Image.Image:
        cell = Image.new("RGB", (CELL, CELL), self.line)
        draw, width = ImageDraw.Draw(cell), self.lines[is_hidden]
        near = self.gap + (width // 2 if self.centred else width)
        far = CELL - 1 - self.gap - (width - width // 2) * self.centred
        if is_hidden and self.bevel:
            light = shade(self.hidden, self.light)
            draw.polygon([(near, near), (far, near), (near, far)], light)
            near, far = near + self.bevel, far - self.bevel
        outline = shade(face, self.outlines[is_hidden])
        draw.rounded_rectangle((near, near, far, far), self.rounding, face, outline, 2)
        if slope := self.slopes[is_hidden]:
            ramp = np.linspace(-0.5, 0.5, CELL)
            ramp = ramp[:, None] + ramp * (self.variants[0] % 3 - 1) * 0.6
            cell = Image.fromarray((cell + slope * ramp[..., None]).clip(0, 255).astype(np.uint8))
        return cell

    def stamp(self, cell: Image.Image, glyph: int, face: Colour, scale: float = 1) -> None:
        """Paint a glyph near the middle of the cell, in the same way each time."""
        random = Random(self.variants[glyph] + VARIANTS * self.variants[BLANK])
        masks, inks = shape(glyph, self.variants[glyph]), [ink_on(face, random)] * 2
        height = self.height * random.uniform(0.95, 1.05) * scale
        if glyph == PENNANT and len(masks) == 2:
            cloth = RED if random.random() < 0.55 and face[0] - face[1] < 60 else inks[0]
            poles = [cloth, cloth, BLACK, BLACK, WHITE, shade(face, 40), ink_on(face, random)]
            inks, height = [random.choice(poles), cloth], random.uniform(0.38, 0.86)
        elif glyph == MINE:
            inks, height = [inks[0], RED], random.uniform(0.45, 0.85)
        elif glyph == JUNK and masks[0].size == (shapes.SIDE,) * 2:
            height = random.uniform(0.7, 1.1)
        elif glyph == MARK:
            height = min(height, 0.55 if masks[0].width == 8 else 0.7)
        aspect = masks[0].width / masks[0].height * self.stretch
        height = min(height, 0.8 / aspect) if aspect > 1.6 else height
        size = max(2, round(CELL * min(height * aspect, 0.86))), round(CELL * height)
        x, y = (
            round((CELL - side) / 2 + CELL * (drift + random.gauss(0, 0.012)))
            for side, drift in zip(size, self.drift, strict=True)
        )
        for mask, ink in zip(masks, inks, strict=False):
            mask = mask.resize(size, Image.BILINEAR)
            if self.variants[1] % 12 == 0:  # a shadow
                cell.paste(shade(face, -50), (x + 2, y + 2), mask)
            cell.paste(ink, (x, y), mask)
            if glyph == PENNANT and self.variants[2] % 5 == 0:  # shading
                fade = np.asarray(mask) * np.linspace(0, 0.7, size[0])[:: random.choice([1, -1])]
                cell.paste(
                    random.choice([BLACK, WHITE]), (x, y), Image.fromarray(fade.astype("u1"))
                )

    def cell(self, glyph: int, is_hidden: bool, parity: int, tint: Colour | None) -> Image.Image:
        face = self.hidden if is_hidden else self.faces[glyph] if 0 < glyph < 9 else self.open
        face = self.flag_face if glyph == PENNANT else face
        if not (is_hidden and self.style == "slab"):
            face = shade(face, -self.chequer * parity)
        face = mixed(face, tint, self.random.uniform(0.15, 0.8)) if tint else face
        cell = self.ground(face, is_hidden)
        if glyph != BLANK:
            self.stamp(cell, glyph, face, 0.55 if is_hidden and glyph < BLANK else 1)
        if self.speck:
            ImageDraw.Draw(cell).circle((CELL / 2, CELL / 2), self.speck[1], self.speck[0])
        return cell
