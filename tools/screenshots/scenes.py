"""Random screenshots of random skins, each cut into cells with the truth about them."""

import io
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
import shapes
from PIL import Image, ImageDraw, ImageFilter
from scipy import ndimage
from tiles import BLACK, RED, VARIANTS, WHITE, Skin, any_colour, apart, ink_on, shade, shape

from mines.game.formats.screenshot import networks as names
from mines.game.formats.screenshot.cells import SIDE
from mines.game.formats.screenshot.lattice import WHOLE, Axis, Lattice, resample
from mines.game.formats.screenshot.networks import BLANK, JUNK, MARK, MINE, PENNANT
from mines.game.grid import count_around

UNKNOWN, NO_GLYPH = -1, -2  # the latter is either blank or junk
GLYPH_SHARES = [1, 1.3, 1, 1.2, 1, 1.2, 1.2, 1, 1.2, 0.8, 1.5, 2.5, 1, 0.8, 0.4, 1.5]
ARROW = [(0, 0), (0, 16), (4, 12.5), (7, 19), (9.5, 18), (6.7, 11.7), (11.5, 11.5)]
HAND = [(4, 0), (7, 0), (7, 6), (15, 8), (15, 15), (13, 20), (5, 20), (0, 11), (1, 9), (4, 11)]
WORDS = ["Game", "Help", "Mines:", "Time", "00:42", "New", "12/40", "Easy", "035", "Score", "7",
         "1", "20", "Options", "Expert", "3BV", "148"]  # fmt: skip


class Scene(NamedTuple):
    pixels: np.ndarray
    missing: np.ndarray
    glyphs: np.ndarray
    roles: np.ndarray
    covered: np.ndarray


def played(rows: int, cols: int, skin: Skin, random: Random) -> tuple[np.ndarray, np.ndarray]:
    """The glyph and the role of each cell in some game."""
    chance = np.random.default_rng(random.getrandbits(32))
    density = random.choice([0.08, 0.12, 0.16, 0.16, 0.2, 0.2, 0.25, 0.36, 0.6])
    is_mine = chance.random((rows, cols)) < density
    if is_late := random.random() < 0.1:  # a wide opening, far from any clue
        reach = ndimage.gaussian_filter(chance.random((rows, cols)), 5)
        is_mine &= reach > np.quantile(reach, random.uniform(0.4, 0.85))
    clues = count_around(is_mine)
    field = ndimage.gaussian_filter(chance.random((rows, cols)), random.uniform(0.8, 4))
    share = random.choice([0, 0.04, 0.08, 0.15, 1, *(0.05 + 0.9 * chance.random(16) ** 1.5)])
    is_open = ~is_mine & (field <= np.quantile(field, share)) & (share > 0)
    if is_late:
        is_open |= ~is_mine & (reach < np.quantile(reach, 0.4))
    if share and random.random() < 0.25:  # lone guesses
        is_open |= ~is_mine & (chance.random(clues.shape) < 0.03)
    openings = ndimage.label(~is_mine & (clues == 0), np.ones((3, 3)))[0]
    is_open |= count_around(np.isin(openings, openings[is_open]) & (openings > 0)) > 0
    flagged = is_mine & (count_around(is_open) > 0) | (chance.random(clues.shape) < 0.004)
    flagged &= ~is_open & (chance.random(clues.shape) < random.choice([0, 0.2, 0.7, 1, 1]))
    written = is_open & ((clues > 0) | skin.writes_zeros)
    mined = is_mine & ~flagged & (random.random() < 0.06)
    marked = ~is_open & (chance.random(clues.shape) < random.choice([0, 0, 0, 0, 0.02, 0.08]))
    glyphs = np.select([written, flagged, mined, marked], [clues, PENNANT, MINE, MARK], BLANK)
    roles = np.select(
        [written, is_open, flagged, mined],
        [names.CLUE, names.EMPTY, names.FLAGGED, names.MINED],
        names.SLAB if skin.style == "slab" else names.TILE,
    )
    return glyphs, roles


def grid(glyphs: np.ndarray, roles: np.ndarray, skin: Skin, pitch: int) -> Image.Image:
    random = skin.random
    chance = np.random.default_rng(random.getrandbits(32))
    hidden = np.isin(roles, (names.TILE, names.SLAB, names.FLAGGED))
    hidden |= (roles == names.MINED) & (random.random() < 0.3)
    tinted = chance.random(hidden.shape) < random.choice([0] * 8 + [0.01, 0.01, 0.03])
    if random.random() < 0.06 and skin.style != "slab":  # a helper's overlay
        tinted = hidden & ((count_around(~hidden) > 0) == (random.random() < 0.7))
        tinted &= chance.random(hidden.shape) < random.random() + 0.3
    pressed = (glyphs == BLANK) & (chance.random(hidden.shape) < 0.02 * (random.random() < 0.1))
    parity = np.indices(hidden.shape).sum(axis=0) % 2 * bool(skin.chequer)
    keys, places = np.unique(
        glyphs * 8 + (hidden & ~pressed) * 4 + parity * 2 + tinted, return_inverse=True
    )
    tint, method = any_colour(random), random.choice([Image.BOX, Image.HAMMING, Image.NEAREST])
    method = method if pitch == 32 or skin.style == "bevel" else Image.BOX
    cells = [
        skin.cell(k // 8, bool(k & 4), k // 2 % 2, tint if k & 1 else None) for k in keys.tolist()
    ]
    cells = np.stack([cell.resize((pitch, pitch), method) for cell in cells])
    pixels = cells[places.reshape(hidden.shape)].swapaxes(1, 2)
    picture = Image.fromarray(pixels.reshape(len(hidden) * pitch, -1, 3))
    _join(picture, hidden, roles, skin, pitch)
    if random.random() < (0.3 if skin.style in ("lines", "tiles") else 0.1):  # light falls on it
        light = chance.random(random.choice([(2, 2), (2, 2), (3, 3)])) * random.uniform(40, 170)
        mask = Image.fromarray(light.astype(np.uint8)).resize(picture.size, Image.BILINEAR)
        if random.random() < 0.4:
            mask.paste(0, mask=_spread(~hidden, pitch))
        picture.paste(random.choice([WHITE, WHITE, BLACK, any_colour(random)]), mask=mask)
    return picture


def _spread(cells: np.ndarray, pitch: int) -> Image.Image:
    return Image.fromarray((cells * np.uint8(255)).repeat(pitch, 0).repeat(pitch, 1))


def _join(
    picture: Image.Image, hidden: np.ndarray, roles: np.ndarray, skin: Skin, pitch: int
) -> None:
    """What is drawn where hidden cells meet open ones: a margin, a border or a shadow."""
    random = skin.random
    width = max(1, round(pitch * random.uniform(0.02, 0.1)))
    if skin.style == "slab" and random.random() < 0.8:
        slabs = (
            [hidden]
            if skin.flag_face == skin.hidden
            else [roles == names.SLAB, roles == names.FLAGGED]
        )
        for slab in slabs:
            mask = np.pad(_spread(slab, pitch), width)
            far = 2 * width
            mask = mask[far:] & mask[:-far]
            rim = np.asarray(_spread(slab, pitch)) & ~(mask[:, far:] & mask[:, :-far])
            picture.paste(skin.open, mask=Image.fromarray(rim))
    elif random.random() < {"chequer": 0.7, "lines": 0.35, "tiles": 0.1}.get(skin.style, 0):
        is_border = skin.style == "chequer"
        mask = near = np.asarray(_spread(hidden, pitch))
        for axis in 0, 1:
            for step in (width, -width)[: 1 + is_border]:
                near = near | np.roll(near, step, axis)
        edge = (near & ~mask) // (1 if is_border else 2)
        picture.paste(shade(skin.hidden, -35) if is_border else BLACK, mask=Image.fromarray(edge))


@cache
def _word(word: str, variant: int) -> Image.Image:
    return shapes.typeset(word, Random(variant))


def _write(picture: Image.Image, place: tuple, height: float, ink: tuple, random: Random) -> int:
    """A word or an icon, and its width."""
    if random.random() < 0.7:
        mask = _word(random.choice(WORDS), random.randrange(8))
    else:
        mask = shape(random.choice([JUNK, JUNK, MINE, PENNANT]), random.randrange(VARIANTS))[-1]
    size = max(1, round(mask.width * height / mask.height)), max(1, round(height))
    picture.paste(ink, tuple(map(round, place)), mask.resize(size, Image.BILINEAR))
    return size[0]


def _bevel(draw: ImageDraw.ImageDraw, box: tuple, upper: tuple, lower: tuple) -> None:
    left, top, right, bottom = box
    half = min(right - left, bottom - top) / 2
    draw.rectangle(box, lower)
    corners = (right, top), (right - half, top + half), (left + half, bottom - half), (left, bottom)
    draw.polygon([(left, top), *corners], upper)


def page(size: tuple, colour: tuple, pitch: int, random: Random) -> Image.Image:
    """Panels, bars, words, buttons and tables."""
    uniform = random.uniform
    picture = Image.new("RGB", size, colour)
    if random.random() < 0.2:
        blots = Image.frombytes("RGB", (3, 3), random.randbytes(27)).resize(size, Image.BILINEAR)
        picture = Image.blend(picture, blots, uniform(0.05, 1))
    draw, dimmed = ImageDraw.Draw(picture), random.random() < 0.15
    for _ in range(random.choice([0, 2, 5, 9, 14])):
        x, y = uniform(-pitch, size[0]), uniform(-pitch, size[1])
        y = random.choice([y, uniform(0, 3 * pitch), size[1] - uniform(0, 3 * pitch)])
        ink = apart(colour, uniform(8, 30), random) if dimmed else any_colour(random)
        kind, high = random.random(), pitch * uniform(0.5, 1.8)
        if kind < 0.25:
            draw.rectangle(
                (x - uniform(0, size[0]), y, x + uniform(0, size[0]), y + high * uniform(0, 2)), ink
            )
        elif kind < 0.35:
            draw.rectangle((x, y - uniform(0, size[1]), x + high * uniform(0, 2), y + size[1]), ink)
        elif kind < 0.8:
            for _ in range(random.randint(1, 4)):
                x += _write(picture, (x, y), high / 2, ink, random) + pitch * uniform(0.3, 1.5)
        else:
            wide = high * random.choice([1, 1, uniform(1.5, 4)])
            for row, col in np.ndindex(random.choice([1, 1, 1, 6]), random.randint(1, 5)):
                left, top = x + col * wide, y + row * high
                _bevel(draw, (left, top, left + wide, top + high), shade(ink, 60), shade(ink, -60))
                draw.rectangle((left + 2, top + 2, left + wide - 2, top + high - 2), ink)
                if not row:
                    _write(
                        picture, (left + 4, top + high / 5), high / 2, ink_on(ink, random), random
                    )
    return picture


def framed(board: Image.Image, skin: Skin, pitch: int, margin: int) -> Image.Image:
    """The board `margin` pixels from each side of a page."""
    random = skin.random
    usual = {"bevel": skin.hidden, "tiles": skin.line, "slab": skin.open}.get(skin.style)
    colours = [any_colour(random), any_colour(random), skin.line, apart(skin.open, 25, random)]
    colour = usual if usual and random.random() < 0.6 else random.choice([*colours, skin.open])
    picture = page((board.width + 2 * margin, board.height + 2 * margin), colour, pitch, random)
    draw = ImageDraw.Draw(picture)
    count = random.choice([1, 2, 3, 4] if skin.bevel else [0, 0, 1, 1, 2, 3])
    shares = random.choices([0.04, 0.1, 0.2, 0.2, 0.4, 0.8], k=count)
    widths = [max(1, round(pitch * share * random.uniform(0.6, 1.3))) for share in shares]
    for depth, reach in reversed(list(enumerate(np.cumsum(widths).tolist()))):
        box = [margin - reach] * 2 + [margin + side + reach - 1 for side in board.size]
        if skin.bevel and depth % 2 == 0 and random.random() < 0.85:
            edges = skin.line, shade(skin.hidden, skin.light)
            _bevel(draw, box, *edges[:: -1 if depth else 1])
        else:
            fill = random.choice([colour, colour, usual or colour, BLACK, *colours])
            draw.rectangle(
                box, apart(fill, 30, random) if fill == skin.hidden and not skin.bevel else fill
            )
    picture.paste(board, (margin, margin))
    return picture


def disturbance(size: tuple, box: tuple, pitch: int, count: int, random: Random) -> Image.Image:
    """A layer of pointers, rings, scribbles, words, buttons and dialogs over the cells in `box`."""
    layer = Image.new("RGBA", size)
    draw, uniform = ImageDraw.Draw(layer), random.uniform
    for _ in range(count):
        x, y, kind = uniform(box[0], box[2]), uniform(box[1], box[3]), random.random()
        ink = random.choice([RED, BLACK, WHITE, *(any_colour(random) for _ in range(4))])
        pen = max(1, round(pitch * uniform(0.04, 0.28)))
        if kind < 0.33:
            zoom = pitch / 19 * uniform(0.35, 1.3)
            points = [(x + a * zoom, y + b * zoom) for a, b in random.choice([ARROW, ARROW, HAND])]
            fill, outline = random.choice([(WHITE, BLACK), (WHITE, BLACK), (BLACK, WHITE)])
            draw.polygon(points, fill)
            draw.line([*points, points[0]], outline, max(1, round(zoom)))
        elif kind < 0.48:
            inset = pitch * uniform(-0.06, 0.1)
            x, y = x - (x - box[0]) % pitch + inset, y - (y - box[1]) % pitch + inset
            ring = x, y, x + pitch - 2 * inset, y + pitch - 2 * inset
            draw.rounded_rectangle(ring, random.choice([0, 2, pitch / 2]), None, ink, 1 + pen // 3)
        elif kind < 0.6:
            wide, high = pitch * uniform(0.5, 2), pitch * uniform(0.5, 2)
            outline = random.choice([draw.ellipse, draw.ellipse, draw.rectangle])
            outline((x - wide, y - high, x + wide, y + high), None, ink, 1 + pen // 2)
        elif kind < 0.84:
            points, is_straight = [(x, y)], random.random() < 0.4
            for turn in range(random.randint(1, 5)):
                x += pitch * random.gauss(0, 1.4) * (not is_straight or turn % 2)
                y += pitch * random.gauss(0, 1.4) * (not is_straight or 1 - turn % 2)
                points.append((x, y))
            draw.line(points, (*ink, random.choice([255, 255, 255, 130])), pen, "curve")
            draw.circle((x, y), pen / 2, ink)
        elif kind < 0.9:
            _write(layer, (x, y), pitch * uniform(0.25, 0.7), (*ink, 255), random)
        else:
            wide, high = pitch * uniform(0.7, 3), pitch * uniform(0.6, 1.3)
            wide = random.choice([wide, wide, high, high, 4 * wide])
            draw.rounded_rectangle(
                (x - wide, y - high, x + wide, y + high), random.choice([0, high]), ink
            )
            _write(
                layer, (x - wide / 2, y - high / 3), high * 0.7, (*ink_on(ink, random), 255), random
            )
    return layer


def degraded(picture: Image.Image, pitch: int, least: float, random: Random) -> Image.Image:
    """Perhaps dithered, rescaled to a pitch of `least` or more, blurred, grainy or a JPEG."""
    if random.random() < 0.04:
        picture = picture.convert("P").convert("RGB")
    if random.random() < 0.6:
        shown = max(random.choice([12, 14, 16, 20, 24, 30]), least)
        zoom = shown * random.uniform(0.97, 1.2) / pitch
        method = random.choice([Image.BILINEAR, Image.BICUBIC, Image.LANCZOS])
        picture = picture.resize([round(side * zoom) for side in picture.size], method)
    if random.random() < 0.08:
        picture = picture.filter(ImageFilter.BoxBlur(random.uniform(0.2, 0.7)))
    if random.random() < 0.08:
        grain = np.random.default_rng(random.getrandbits(32)).random((*picture.size[::-1], 1), "f4")
        noisy = picture + (grain - 0.5) * random.uniform(6, 30)
        picture = Image.fromarray(noisy.clip(0, 255).astype(np.uint8))
    if random.random() < 0.45:
        return picture
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=random.randint(45, 92))
    return Image.open(file).convert("RGB")


def _span(count: int, random: Random) -> tuple[int, int, list[float], list[float]]:
    """Along `count` cells: where the board begins and ends, the picture, and a page over both."""
    ends = []
    for _ in range(2):
        kind, free = random.random(), random.choice([1, 2, 3, 3][: max(1, count - 7)])
        part = random.uniform(0.06, 1)
        if kind < 0.5:  # framed
            if count > 12 and random.random() < 0.3:  # on a wide page
                free = random.randint(3, (count - 5) // 2)
            ends.append((free, random.choice([0, 0, 1 - part]), -9))
        elif kind < 0.67:  # the picture ends within the frame
            ends.append((1, 1 - random.choice([part, random.uniform(0.06, 0.3)]), -9))
        elif kind < 0.74:  # or with the last cell
            ends.append((0, random.uniform(0, 0.1), -9))
        elif kind < 0.93:  # or cuts through the board, or the lattice does
            ends.append((-1, random.choice([0, 1 - part, 1 - part, 1 - part]), -9))
        else:  # a crop on a page, or a board under a bar
            ends.append((-1, 0, free - random.uniform(0.12, 0.72)))
    (first, near, low), (last, far, high) = ends
    return first, count - last, [near, count - far], [low, count - high]


def scene(seed: int, rows: int, cols: int, is_game: bool) -> Scene:
    """Unless it `is_game`, the cells show any glyph, which the rare ones need."""
    random = Random(seed)
    skin, pitch = Skin(random), random.choice([16, 16, 20, 24, 24, 32, 32])
    pitch = 48 if skin.height < 0.27 else 32 if skin.height < 0.4 else pitch
    spans = [_span(n, random) if is_game else (0, n, [0, n], [-9, n + 9]) for n in (rows, cols)]
    (top, bottom, shown_rows, bare_rows), (left, right, shown_cols, bare_cols) = spans
    glyphs, roles = played(bottom - top, right - left, skin, random)
    if not is_game:
        glyphs.flat = random.choices(range(names.GLYPHS), GLYPH_SHARES, k=glyphs.size)
        raised = np.isin(glyphs, (PENNANT, MARK)) | (glyphs == BLANK) & (roles != names.EMPTY)
        roles = np.where(raised, names.TILE, names.CLUE)
    elif random.random() < 0.04 and not skin.writes_zeros and skin.height > 0.45:
        # A helper's notes on hidden cells.
        for place in np.flatnonzero(roles == names.TILE)[:: random.randint(5, 30)]:
            glyphs.flat[place] = random.choice([JUNK, random.randrange(10)])
    ring = max(3, top, left, rows - bottom, cols - right)
    board, margin = grid(glyphs, roles, skin, pitch), (ring * pitch if is_game else 0)
    picture = framed(board, skin, pitch, margin) if is_game else board
    x, y = margin - left * pitch, margin - top * pitch
    picture = picture.crop((x, y, x + cols * pitch, y + rows * pitch))

    def placed(values: np.ndarray, outside: int) -> np.ndarray:
        ringed = np.pad(values, ring, constant_values=outside)
        return ringed[ring - top :, ring - left :][:rows, :cols].copy()

    glyphs, roles = placed(glyphs, NO_GLYPH), placed(roles, names.PAGE)
    box = [value * pitch for value in (left, top, right, bottom)]
    count = random.choice([0, 0, 0, 1, 1, 2, 4] if is_game else [0, 2, 4, 6])
    cover = np.zeros((rows, cols))
    if count:
        layer = disturbance(picture.size, box, pitch, count, random)
        picture.paste(layer, mask=layer)
        alpha = np.asarray(layer.getchannel("A")).reshape(rows, pitch, cols, pitch)
        middle = slice(round(pitch * 0.22), -round(pitch * 0.22))
        cover = alpha[:, middle, :, middle].mean(axis=(1, 3)) / 255
    if max(bare_rows[0], bare_cols[0], rows - bare_rows[1], cols - bare_cols[1]) > -9:
        bare = [round(v * pitch) for pair in zip(bare_cols, bare_rows, strict=True) for v in pair]
        bare = np.clip(bare, 0, picture.size * 2).tolist()
        colour = apart(any_colour(random), 10, random)
        picture, crop = page(picture.size, colour, pitch, random), picture.crop(bare)
        picture.paste(crop, bare[:2])
    shown = [round(v * pitch) for pair in zip(shown_cols, shown_rows, strict=True) for v in pair]
    crop = picture.crop(shown)
    picture = degraded(crop, pitch, 5.5 / skin.height, random)
    seen = np.ones((rows, cols))
    for axis, (count, limits, bare) in enumerate(
        [(rows, shown_rows, bare_rows), (cols, shown_cols, bare_cols)]
    ):
        edges = np.arange(count + 1).clip(max(limits[0], bare[0]), min(limits[1], bare[1]))
        seen = np.minimum(seen, np.expand_dims(np.diff(edges), 1 - axis))
    on_board = roles != names.PAGE
    covered = on_board & (
        (cover > 0.03) | (glyphs != BLANK) & (glyphs != MARK) & (roles == names.TILE) & is_game
    )
    glyphs[cover > 0.45] = JUNK
    glyphs[seen < WHOLE], glyphs[seen == 0] = UNKNOWN, NO_GLYPH
    roles[on_board & (seen < WHOLE)], roles[seen == 0] = names.STUMP, names.PAGE

    axes, error = [], random.choice([0.012, 0.02, 0.02, 0.05])
    is_astray = is_game and random.random() < 0.05
    zoom = random.choice([1, 1 / 2, 1 / 3, random.uniform(0.4, 0.85)]) if is_astray else 1
    for axis, count in (1, rows), (0, cols):
        scale = picture.size[axis] / crop.size[axis]
        first, last = (
            random.gauss(0, error) * 0.7 + shift for shift in [random.gauss(0.01, error)] * 2
        )
        start = (first * pitch - shown[axis]) * scale
        step = pitch * scale * (1 + (last - first) / count)
        if is_astray:
            start = step * random.uniform(0.33, 0.67) + (step * count * (1 - zoom) / 3)
        axes.append(Axis(start, step * zoom, count))
    if is_astray:
        glyphs[:], roles[:], covered[:] = UNKNOWN, names.PAGE, False
    lattice, pixels = Lattice(*axes), np.asarray(picture)
    return Scene(resample(pixels, lattice, SIDE), lattice.missing(pixels), glyphs, roles, covered)
