"""How often screenshots are read right, how often a misread goes unsaid, and how long it takes.

    python benchmarks/screenshots.py [real] [rescaled] [tuning] [held-out] [--pictures N] [--seed S]

The real pictures, each with its grid in a .txt beside it, are looked for in MINES_SCREENSHOTS.
"""

import argparse
import os
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from peer import peer_call_seconds
from PIL import Image

from mines.game import MinesError
from mines.game.formats.screenshot import read_screenshot

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from support import screenshots as draw  # noqa: E402
from support.skins import HELD_OUT, TUNING, Skin  # noqa: E402

REAL = Path(os.environ.get("MINES_SCREENSHOTS", ROOT.parent / "shared" / "files" / "screenshots"))
ZOOMS = (0.75, 0.85, 1.0, 1.25, 1.5, 1.8, 2.3, 3.0)
FILTERS = (Image.BILINEAR, Image.BICUBIC, Image.LANCZOS)
LEVELS = ((9, 9, 10), (16, 16, 40), (30, 16, 99), (12, 20, 55), (10, 8, 24))
OUTCOMES = ("right", "right, with doubts", "wrong, and said so", "refused", "SILENT MISREAD")


class Case(NamedTuple):
    name: str
    data: bytes
    rows: list[str]
    total: int | None
    cropped: tuple[str, ...] | None  # None where the label does not say


def real(rescale: bool) -> Iterator[Case]:
    paths = [p for p in sorted(REAL.glob("*.*g")) if p.with_suffix(".txt").is_file()]
    if not paths:
        raise SystemExit(f"{REAL} has no labelled picture; set MINES_SCREENSHOTS")
    for number, path in enumerate(paths):
        rows, total = draw.labelled(path)
        cropped = None if total is None else ()
        if not rescale:
            yield Case(path.name, path.read_bytes(), rows, total, cropped)
            continue
        picture = Image.open(path).convert("RGB")
        for step, zoom in enumerate(ZOOMS):
            copy = draw.zoomed(picture, zoom, FILTERS[(number + step) % len(FILTERS)])
            data = draw.saved(copy, "JPEG", quality=70)
            yield Case(f"{path.name} x{zoom}", data, rows, total, cropped)


def rendered(name: str, skin: Skin, seed: int) -> Case:
    """A game in a window, on a desktop or cut off, at 12 to 100 pixels a cell; half are JPEGs."""
    random = Random(f"{name} {seed}")
    width, height, mines = random.choice(LEVELS)
    _, position = draw.played(width, height, mines, seed, random.uniform(0.2, 0.9), random.random())
    pitch = random.choice([16, 20, 24, 32])
    picture, rows, cropped = draw.screenshot(position, skin, pitch), position.rows(), ()
    setting = random.choice(["window", "window", "desktop", "crop"])
    if setting == "crop":
        left, bottom = random.randint(1, 2), height - random.randint(1, 2)
        x, y = 1 + left - random.uniform(0, 0.7), 5 + bottom + random.uniform(0, 0.7)
        picture = picture.crop((round(x * pitch), 0, picture.width, round(y * pitch)))
        rows, cropped = [row[left:] for row in rows[:bottom]], ("bottom", "left")
    shown = random.choice([pitch, random.uniform(12, 20), random.uniform(20, 50), 1000 / width])
    picture = draw.zoomed(picture, min(shown, 100) / pitch, random.choice(FILTERS))
    if setting == "desktop":
        size = max(1600, picture.width + 300), max(900, picture.height + 150)
        screen = draw.desktop(size, seed)
        screen.paste(picture, (random.randint(90, 280), random.randint(10, 100)))
        picture = screen
    kind = random.choice(["PNG", "JPEG"])
    title = f"{name}, seed {seed}: {width}x{height}, {setting}, {shown:.1f} px, {kind}"
    return Case(title, draw.saved(picture, kind, quality=70), rows, mines, cropped)


def outcome(case: Case) -> str:
    """A wrong cell is said only if it is named as uncertain; anything else, by any doubt."""
    try:
        reading = read_screenshot(case.data)[0]
    except MinesError:
        return "refused"
    position, doubted = reading.position, bool(reading.uncertain or reading.warnings)
    rows = position.rows()
    if (len(rows), len(rows[0])) != (len(case.rows), len(case.rows[0])):
        return "wrong, and said so" if doubted else "SILENT MISREAD"
    wrong = {
        (row, col)
        for row, line in enumerate(rows)
        for col, symbol in enumerate(line)
        if symbol != case.rows[row][col]
    }
    wrong_total = position.mine_count not in (None, case.total)
    wrong_sides = case.cropped not in (None, position.cropped)
    if not (wrong or wrong_total or wrong_sides):
        return "right, with doubts" if doubted else "right"
    said = doubted and wrong <= set(reading.uncertain)
    return "wrong, and said so" if said else "SILENT MISREAD"


def report(title: str, cases: Iterator[Case], peer: float) -> None:
    counts, seconds = Counter(), []
    for case in cases:
        start = time.process_time()
        result = outcome(case)
        seconds.append(time.process_time() - start)
        counts[result] += 1
        if result != "right":
            print(f"  {case.name}: {result}")
    mean = sum(seconds) / len(seconds)
    print(f"{title}, {len(seconds)} pictures:", "; ".join(f"{counts[o]} {o}" for o in OUTCOMES))
    print(f"  CPU: mean {mean:.2f} s ({mean / peer:.0f} peer calls), most {max(seconds):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", default=["real", "rescaled", "tuning", "held-out"])
    parser.add_argument("--pictures", type=int, default=30, help="for each rendered skin")
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.pictures)
    sets = {
        "real": real(rescale=False),
        "rescaled": real(rescale=True),
        "tuning": (rendered(*skin, seed) for skin in TUNING.items() for seed in seeds),
        "held-out": (rendered(*skin, seed) for skin in HELD_OUT.items() for seed in seeds),
    }
    if unknown := set(options.sets) - set(sets):
        parser.error(f"unknown set {min(unknown)!r}; choose from {', '.join(sets)}")
    peer = peer_call_seconds()
    for name in options.sets:
        report(name, sets[name], peer)


if __name__ == "__main__":
    main()
