"""How often screenshots are read right, whether a mine is called safe, and how long it takes.

    python benchmarks/screenshots.py [SET...] [--pictures N] [--crops N] [--seed S]

The real pictures, each with its grid in a .txt beside it, are looked for in the folders
`screenshots`, `hard-screenshots` and `more-screenshots` of MINES_SCREENSHOTS.
"""

import argparse
import os
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from peer import peer_call_seconds
from PIL import Image, ImageChops

from mines.game import MinesError, Position
from mines.game.formats import Reading
from mines.game.formats.screenshot.decoding import decode
from mines.game.grid import cells_where
from mines.solvers import prove
from mines.solvers.reading import read

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from support import screenshots as draw  # noqa: E402
from support.skins import HELD_OUT, TUNING, Skin  # noqa: E402

REAL = Path(os.environ.get("MINES_SCREENSHOTS", ROOT.parent / "shared" / "files"))
ZOOMS = (0.75, 0.85, 1.0, 1.25, 1.5, 1.8, 2.3, 3.0)
FILTERS = (Image.BILINEAR, Image.BICUBIC, Image.LANCZOS)
FOLDERS = {"real": "screenshots", "hard": "hard-screenshots", "more": "more-screenshots"}
USUAL_SIZES = (8, 8), (9, 9), (8, 10), (10, 10), (16, 16), (14, 18), (16, 30), (20, 24)
OUTSIDE = -9  # the value of a cell that the board does not have
LEVELS = ((9, 9, 10), (16, 16, 40), (30, 16, 99), (12, 20, 55), (10, 8, 24))
OUTCOMES = RIGHT, TIMID, CAUTIOUS, SAID, REFUSED, SILENT, UNSOUND = (
    "right", "right but taken as cropped", "needless doubt", "wrong, and said so", "refused",
    "SILENT MISREAD", "MINE CALLED SAFE"
)  # fmt: skip


class Case(NamedTuple):
    name: str
    data: bytes
    truth: Position
    covered: set  # the cells that something lies on
    is_mine: np.ndarray | None = (
        None  # of a drawn picture, or what a crop's whole does not prove safe
    )
    box: tuple | None = None  # of a crop: where the cells of `truth` would lie in it


def labelled_pictures(folder: str) -> list[Path]:
    paths = [p for p in sorted((REAL / folder).glob("*.*g")) if p.with_suffix(".txt").is_file()]
    if not paths:
        raise SystemExit(f"{REAL / folder} has no labelled picture; set MINES_SCREENSHOTS")
    return paths


def real(folder: str, rescale: bool) -> Iterator[Case]:
    for number, path in enumerate(labelled_pictures(folder)):
        label = draw.labelled(path), draw.COVERED.get(path.stem, set())
        if not rescale:
            yield Case(path.name, path.read_bytes(), *label)
            continue
        picture = Image.open(path).convert("RGB")
        for step, zoom in enumerate(ZOOMS):
            copy = draw.zoomed(picture, zoom, FILTERS[(number + step) % len(FILTERS)])
            yield Case(f"{path.name} x{zoom}", draw.saved(copy, "JPEG", quality=70), *label)


def crops(count: int, seed: int) -> Iterator[Case]:
    """Parts of the real pictures, of those whose cells can be located. A third have usual sizes."""
    wholes = []
    for path in chain(*map(labelled_pictures, FOLDERS.values())):
        with suppress(MinesError):
            reading, truth = read(path.read_bytes()), draw.labelled(path)
            if reading.position.cells.shape == truth.cells.shape:
                picture = Image.fromarray(decode(path.read_bytes()))
                wholes.append((path.name, picture, reading.box, truth, unproven(truth)))
    for number in range(seed, seed + count):
        yield cropped(*wholes[number % len(wholes)], number)


def cropped(
    name: str, picture: Image.Image, box: tuple, truth: Position, is_mine: np.ndarray, seed: int
) -> Case:
    """A part with a clue in it, cut on or off cell borders, and bare or on a page of any kind."""
    random, shape = Random(seed), np.array(truth.cells.shape)
    sizes = [size for size in USUAL_SIZES if (size <= shape).all() and size != tuple(shape)]
    size = [random.randint(min(side, 4), side) for side in shape]
    size = np.array(random.choice(sizes) if sizes and random.random() < 1 / 3 else size)
    clue = random.choice(np.argwhere(truth.cells > 0))
    first = np.clip(
        [at - random.randrange(n) for at, n in zip(clue, size, strict=True)], 0, shape - size
    )
    edges = np.array([*first[::-1], *(first + size)[::-1]], float)  # in cells: x, y, x, y
    most = random.choice([0, 0, 0.2, 1])
    for side, wall in enumerate([0, 0, *shape[::-1]]):
        # At a wall, the cut may take in the frame and the counter.
        reach = random.choice([most, 1, 5]) if edges[side] == wall else most
        edges[side] += random.uniform(0, reach) * (1 if side > 1 else -1)
    pitches = np.tile(np.subtract(box[2:], box[:2]) / shape[::-1], 2)
    cut = (np.tile(box[:2], 2) + edges * pitches).round().clip(0, picture.size * 2).astype(int)
    part, corner = picture.crop(tuple(cut)), cut[:2]
    own = picture.getpixel((random.randrange(picture.width), random.randrange(picture.height)))
    page = random.choice([None, None, "white", "black", own, tuple(random.randbytes(3))])
    if page:
        margins = [random.randint(2, 150) for _ in range(4)]
        decoration = random.choice(draw.DECORATIONS) if random.random() < 0.4 else ""
        part = draw.on_decorated_page(part, page, decoration, margins)
        page, corner = f"{page} {decoration}".strip(), corner - margins[:2]
    kind = random.choice(["BMP", "BMP", "BMP", "JPEG"])
    title = f"{name}, seed {seed}: {cut.tolist()} on {page or 'nothing'}, {kind}"
    place = tuple(box - np.tile(corner, 2))
    return Case(title, draw.saved(part, kind, quality=70), truth, set(), is_mine, place)


def rendered(name: str, skin: Skin, seed: int, is_disturbed: bool) -> Case:
    """A game in a window, on a desktop or cut off, at 12 to 100 pixels a cell; half are JPEGs."""
    random = Random(f"{name} {seed}")
    width, height, mines = random.choice(LEVELS)
    board, truth = draw.played(
        width, height, mines, seed, random.uniform(0.2, 0.9), random.random()
    )
    pitch = random.choice([16, 20, 24, 32])
    picture, part = draw.screenshot(truth, skin, pitch, framed=False), np.s_[:, :]
    setting = random.choice(["window", "window", "window" if is_disturbed else "desktop", "crop"])
    box, clean = (pitch, 5 * pitch, (1 + width) * pitch, (5 + height) * pitch), picture.copy()
    for _ in range(random.randint(1, 3) if is_disturbed else 0):
        draw.disturb(picture, box, pitch, random)
    changed = np.asarray(ImageChops.difference(picture, clean).crop(box))
    covered = changed.reshape(height, pitch, width, -1).max(axis=1).any(axis=2)
    if setting == "crop":
        left, bottom = random.randint(1, 2), height - random.randint(1, 2)
        x, y = 1 + left - random.uniform(0, 0.7), 5 + bottom + random.uniform(0, 0.7)
        picture = picture.crop((round(x * pitch), 0, picture.width, round(y * pitch)))
        part = np.s_[:bottom, left:]
        truth = Position(truth.cells[part], cropped=("bottom", "left"))
    shown = random.choice([pitch, random.uniform(12, 20), random.uniform(20, 50), 1000 / width])
    picture = draw.zoomed(picture, min(shown, 100) / pitch, random.choice(FILTERS))
    if setting == "desktop":
        size = max(1600, picture.width + 300), max(900, picture.height + 150)
        screen = draw.desktop(size, seed)
        screen.paste(picture, (random.randint(90, 280), random.randint(10, 100)))
        picture = screen
    kind = random.choice(["lossless", "JPEG"])
    title = f"{name}, seed {seed}: {width}x{height}, {setting}, {shown:.1f} px, {kind}"
    data = draw.saved(picture, "JPEG", quality=70) if kind == "JPEG" else draw.saved(picture, "BMP")
    return Case(title, data, truth, set(cells_where(covered[part])), board.is_mine[part])


def unproven(truth: Position) -> np.ndarray:
    """The cells that may be mines."""
    may_be_mine = truth.cells < 0
    for cell in prove(truth).safe:
        may_be_mine[cell] = False
    return may_be_mine


def calls_a_mine_safe(position: Position, case: Case) -> bool:
    """In a real picture, any cell may be a mine that its label does not prove safe.

    A grid of the wrong size is laid where it fits the truth best.
    """
    try:
        safe = prove(position).safe
    except MinesError:
        return False
    truth, (rows, cols) = case.truth.cells, position.cells.shape
    is_mine = unproven(case.truth) if case.is_mine is None else case.is_mine
    ring = (rows, rows), (cols, cols)
    places = sliding_window_view(np.pad(truth, ring, constant_values=OUTSIDE), (rows, cols))
    fits = ((places == position.cells) & (position.cells > 0)).sum(axis=(2, 3))
    top, left = np.unravel_index(fits.argmax(), fits.shape)
    is_mine = np.pad(is_mine, ring)[top:, left:]
    return any(is_mine[cell] for cell in safe)


def outcome(reading: Reading, case: Case) -> tuple[str, list[str]]:
    """A wrong cell is said only if it is named as uncertain, and anything else by a warning."""
    faults = draw.faults(reading, case.truth, case.covered)
    if reading.position != case.truth and calls_a_mine_safe(reading.position, case):
        return UNSOUND, faults
    errors = [fault for fault in faults if not fault.startswith("doubted")]
    is_timid = set(reading.position.cropped) > set(case.truth.cropped)
    if not errors or (is_timid and len(errors) == 1 and errors[0].startswith("cropped")):
        return CAUTIOUS if faults != errors else TIMID if faults else RIGHT, faults
    return SAID if reading.is_disturbed and not errors[0].startswith("misread") else SILENT, faults


def outcome_of_crop(reading: Reading, case: Case) -> tuple[str, list[str]]:
    """Each cell that was read is compared with the one of the whole that lies at its middle."""
    position, places = reading.position, []
    for axis, count, whole in zip((1, 0), position.cells.shape, case.is_mine.shape, strict=True):
        (start, end), (first, last) = reading.box[axis::2], case.box[axis::2]
        middles = start + (np.arange(count) + 0.5) * (end - start) / count
        places.append(np.floor((middles - first) / (last - first) * whole).clip(-1, whole) + 1)
    rows, cols = (place.astype(int) for place in places)
    truth = np.pad(case.truth.cells, 1, constant_values=OUTSIDE)[np.ix_(rows, cols)]
    is_mine = np.pad(case.is_mine, 1, constant_values=True)[np.ix_(rows, cols)]
    with suppress(MinesError):
        if unsound := [cell for cell in prove(position).safe if is_mine[cell]]:
            return UNSOUND, [f"at {unsound}, cropped {position.cropped}"]
    height, width = case.is_mine.shape
    inside = {"top": rows[0] > 1, "left": cols[0] > 1}
    inside |= {"bottom": rows[-1] < height, "right": cols[-1] < width}
    walls = [side for side in inside if inside[side] and side not in position.cropped]
    wrong = set(cells_where(position.cells != truth)) - set(reading.uncertain)
    faults = [f"{kind} {what}" for kind, what in (("wall", walls), ("misread", wrong)) if what]
    return RIGHT if not faults else SAID if reading.is_disturbed else SILENT, faults


def report(title: str, cases: Iterator[Case], peer: float) -> None:
    counts, seconds, totals = Counter(), {}, 0
    for case in cases:
        start = time.process_time()
        try:
            reading = read(case.data)
        except MinesError as error:
            reading, result, faults = None, REFUSED, [str(error)]
        seconds[case.name] = time.process_time() - start
        if reading:
            result, faults = (outcome_of_crop if case.box else outcome)(reading, case)
            totals += reading.position.mine_count is not None
        counts[result] += 1
        if result not in (RIGHT, TIMID):
            print(f"  {case.name}: {result}: {'; '.join(faults):.110}", flush=True)
    mean, slowest = sum(seconds.values()) / len(seconds), max(seconds, key=seconds.get)
    print(f"{title}, {len(seconds)} pictures:", "; ".join(f"{counts[o]} {o}" for o in OUTCOMES))
    print(f"  {totals} gave a total")
    print(f"  CPU: mean {mean:.2f} s ({mean / peer:.0f} peer calls)")
    print(f"  most: {seconds[slowest]:.2f} s, for {slowest}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", default=[*FOLDERS, "crops", "held-out-disturbed"])
    parser.add_argument("--pictures", type=int, default=10, help="for each drawn skin")
    parser.add_argument("--crops", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()

    def drawn(skins: dict[str, Skin], is_disturbed: bool) -> Iterator[Case]:
        for seed in range(options.seed, options.seed + options.pictures):
            yield from (rendered(*skin, seed, is_disturbed) for skin in skins.items())

    sets = {
        **{name: real(folder, rescale=False) for name, folder in FOLDERS.items()},
        **{f"{name}-rescaled": real(folder, rescale=True) for name, folder in FOLDERS.items()},
        "crops": crops(options.crops, options.seed),
        "tuning": drawn(TUNING, is_disturbed=False),
        "tuning-disturbed": drawn(TUNING, is_disturbed=True),
        "held-out": drawn(HELD_OUT, is_disturbed=False),
        "held-out-disturbed": drawn(HELD_OUT, is_disturbed=True),
    }
    if unknown := set(options.sets) - set(sets):
        parser.error(f"unknown set {min(unknown)!r}; choose from {', '.join(sets)}")
    peer = peer_call_seconds()
    for name in options.sets:
        report(name, sets[name], peer)


if __name__ == "__main__":
    main()
