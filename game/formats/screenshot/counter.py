"""The classic mine counter: red seven-segment digits on black, above the board on the left."""

import re
from itertools import product

import numpy as np

from mines.game.formats.screenshot.arrays import Floats
from mines.game.formats.screenshot.lattice import SIZE, Lattice, resample
from mines.game.formats.screenshot.pixels import Picture, boxes, interpolated, spread
from mines.game.regions import regions

# Top, upper left, upper right, middle, lower left, lower right, bottom; then the two holes.
# Each is a line in a digit's box: (x, y) to (x, y).
_PROBES = np.array([
    [0.38, 0.08, 0.62, 0.08], [0.15, 0.22, 0.15, 0.36], [0.85, 0.22, 0.85, 0.36],
    [0.40, 0.50, 0.60, 0.50], [0.15, 0.64, 0.15, 0.78], [0.85, 0.64, 0.85, 0.78],
    [0.38, 0.92, 0.62, 0.92], [0.50, 0.27, 0.50, 0.33], [0.50, 0.67, 0.50, 0.73],
])  # fmt: skip
_LIT = {
    "1110111": "0", "0010010": "1", "1011101": "2", "1011011": "3", "0111010": "4",
    "1101011": "5", "1101111": "6", "1010010": "7", "1111111": "8", "1111011": "9",
    "0001000": "-", "0000000": " ",
}  # fmt: skip
_PATTERNS = np.array([[bit == "1" for bit in bits] for bits in _LIT])
_SYMBOLS = list(_LIT.values())
_BRIGHTER_THAN_RED = 160
_CLEAR = 0.25  # of the brightest segment, between the dimmest lit one and the brightest unlit


def find_counter(picture: Picture, board: Lattice) -> Floats | None:
    """The brightness of the leftmost display above the left half of the board."""
    if board.rows.start < board.pitch:
        return None
    rows, cols = board.rows.part(-6, 0), board.cols.part(-1, max(board.cols.count // 2, 4) + 1)
    pixels = resample(picture, Lattice(rows, cols), 2 * SIZE).astype(np.float32)
    brightness, redness = pixels[..., 0], 0.4 * (pixels[..., 2] - pixels[..., 1])
    # In a dark skin only the deepest black sets the display off from its panel.
    for dark, red in (60, 30), (22, 12):
        unframed = (brightness < dark) | (redness > red) & (brightness < 120)
        # Close the gaps of a pixel or two, then drop whatever is thinner than 11 pixels.
        parts = regions(spread(spread(spread(unframed, 3), 13, np.minimum), 11))
        for label, box in sorted(enumerate(boxes(parts), 1), key=_leftmost):
            height, width = parts[box].shape
            shaped = 1.4 * SIZE < height < 5.5 * SIZE and 1.1 < width / height < 2.8
            solid = np.mean(parts[box] == label) > 0.85
            whole = box[0].start > 0 and box[1].stop < brightness.shape[1]
            lit = np.mean(redness[box] > 30) > 0.1 and np.quantile(brightness[box], 0.1) < 35
            if shaped and solid and whole and lit:
                return np.asarray(brightness[box])
    return None


def _leftmost(part: tuple[int, tuple[slice, slice]]) -> int:
    return int(part[1][1].start)


def read_counter(display: Floats) -> int | None:
    """The number on a display, unless it is unclear. Its margins are found by trial."""
    height, width = display.shape
    if np.mean(display[3:-3, 3:-3] > _BRIGHTER_THAN_RED) > 0.002:
        return None  # a pointer or the like lies on it, and would pass for lit segments
    counts = [count for count in (2, 3, 4) if 0.42 < width / height / count < 0.72]
    margins = (0, 0.03, 0.06, 0.1)
    trials = [
        _read(_segments(display, count, *layout))
        for count in counts
        for layout in product(margins, margins, (0.04, 0.1))
    ]
    trials = [trial for trial in trials if re.fullmatch(r" *-? *\d+", trial[1])]
    clearness, text = max(trials, default=(0, ""))
    disputed = any(other != text and clear > 0.75 * clearness for clear, other in trials)
    return None if clearness < _CLEAR or disputed else int(text.replace(" ", ""))


def _segments(display: Floats, count: int, side: float, top: float, spacing: float) -> Floats:
    """The brightness at each probe of each digit."""
    height, width = display.shape
    steps = np.linspace(0, 1, 5)
    xs, ys = (_PROBES[:, [at]] * (1 - steps) + _PROBES[:, [at + 2]] * steps for at in (0, 1))
    digit = (width - 2 * side * height) / count
    xs = side * height + digit * (
        np.arange(count)[:, None, None] + spacing + xs * (1 - 2 * spacing)
    )
    ys = np.broadcast_to(height * (top + ys * (1 - 2 * top)), xs.shape)
    return np.asarray(interpolated(display, ys - 0.5, xs - 0.5).mean(axis=2))


def _read(probes: Floats) -> tuple[float, str]:
    """The digits that part lit segments from unlit ones and holes best, and by how much."""
    segments, holes = probes[:, None, :7], probes[:, 7:].max()
    lit = np.where(_PATTERNS, segments, segments.max()).min(axis=2)
    unlit = np.maximum(np.where(_PATTERNS, 0, segments).max(axis=2), holes)
    # One level must do for all the digits, or an unlit 8 would pass for a lit one.
    level = (segments.max() + np.median(probes[:, 7:])) / 2
    trials = []
    for share in 0.9, 1.05, 1.2, 1.35:
        best = np.minimum(lit - level * share, level * share - unlit).argmax(axis=1)
        digits = np.arange(len(best))
        gap = (lit[digits, best].min() - unlit[digits, best].max()) / max(segments.max(), 1)
        trials.append((float(gap), "".join(_SYMBOLS[symbol] for symbol in best)))
    return max(trials)
