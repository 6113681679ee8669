"""What the ink in a cell shows, by a small network that tools/fit_glyphs.py fits."""

from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np

from mines.game.errors import InputError
from mines.game.formats.screenshot.arrays import Floats
from mines.game.formats.screenshot.cells import Cells
from mines.game.formats.screenshot.lattice import SIZE

# The glyphs after the digits 0 to 8. A mark is a question mark or a hint on a hidden cell.
BLANK, PENNANT, MINE, MARK, JUNK = range(9, 14)
GLYPHS = 14
VERSION = 1  # of glyphs.npz; it changes with the network's inputs

_SHAPE = 16  # pixels a side of a centred and scaled glyph
_FAINT = 10  # ink weaker than this is noise
_PLACES = np.arange(SIZE, dtype=np.float32)
_TAPER = np.clip((np.minimum(_PLACES, _PLACES[::-1]) - 1) / 3, 0, 1)


class Glyphs(NamedTuple):
    """One entry for each cell."""

    chances: Floats  # of each glyph
    shape: Floats  # the ink, centred and scaled
    height: Floats  # the ink's standard deviation down the cell, in pixels


def recognise(cells: Cells) -> Glyphs:
    """Judge each cell on its own."""
    inked = cells.contrast > _FAINT
    count = len(inked)
    glyphs = Glyphs(
        np.zeros((count, GLYPHS), np.float32),
        np.zeros((count, _SHAPE**2), np.float32),
        np.zeros(count, np.float32),
    )
    glyphs.chances[~inked, BLANK] = 1
    if inked.any():
        inputs = features(Cells(*(values[inked] for values in vars(cells).values())))
        glyphs.chances[inked] = softmax(activations(_layers(), inputs)[-1])
        glyphs.shape[inked] = inputs[:, : _SHAPE**2]
        glyphs.height[inked] = np.exp(inputs[:, -1]) * 4
    return glyphs


def features(cells: Cells) -> Floats:
    """The network's inputs: the scaled glyph, a coarse view of the cell, and a few numbers.

    No colour is among them, since every skin has its own; only whether the ink has two.
    """
    count = len(cells.ink)
    contrast = np.maximum(cells.contrast, _FAINT)
    ink = np.minimum(cells.ink / contrast[:, None, None], 1) * np.outer(_TAPER, _TAPER)
    solid = np.maximum(ink - 0.3, 0) + 1e-5
    (y, height), (x, width) = _moments(solid.sum(axis=2)), _moments(solid.sum(axis=1))
    # A narrow glyph is widened only in part, so that a 1 stays narrow.
    shape = _sampler(y, height) @ ink @ _sampler(x, np.sqrt(width * height)).transpose(0, 2, 1)
    pool = np.repeat(np.eye(SIZE // 3, dtype=np.float32), 3, axis=1) / 3
    coarse = pool @ ink @ pool.T
    two_colours = np.abs(cells.tint[:, 0] - cells.tint[:, 1]) / contrast[:, None]
    numbers = [
        np.log(contrast / 60),
        np.clip(cells.slope / 60, -1, 1),
        np.minimum(2 * two_colours[:, 0], 1),
        np.minimum(4 * np.hypot(two_colours[:, 1], two_colours[:, 2]), 2),
        (x - _PLACES.mean()) / 3,
        (y - _PLACES.mean()) / 3,
        np.log(width / 4),
        np.log(height / 4),
    ]
    parts = [shape.reshape(count, -1), coarse.reshape(count, -1), np.stack(numbers, axis=1)]
    return np.concatenate(parts, axis=1, dtype=np.float32)


def _moments(profile: Floats) -> tuple[Floats, Floats]:
    weights = profile / profile.sum(axis=1, keepdims=True)
    middle = weights @ _PLACES
    return middle, np.sqrt(np.maximum(weights @ _PLACES**2 - middle**2, 0) + 0.3)


def _sampler(middle: Floats, spread: Floats) -> Floats:
    """For each cell, the matrix that interpolates `_SHAPE` points around its ink."""
    points = middle[:, None] + spread[:, None] * np.linspace(-2, 2, _SHAPE, dtype=np.float32)
    weights: Floats = np.maximum(1 - np.abs(points[:, :, None] - _PLACES), 0)
    return weights


def activations(layers: list[Floats], inputs: Floats) -> list[Floats]:
    """The inputs, then the output of each layer. A layer's last row is its bias."""
    values = [inputs]
    for layer in layers:
        total = values[-1] @ layer[:-1] + layer[-1]
        values.append(total if layer is layers[-1] else np.maximum(total, 0))
    return values


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=1, keepdims=True)
    return chances


@cache
def _layers() -> list[Floats]:
    source = resources.files(__package__) / "glyphs.npz"
    with source.open("rb") as file, np.load(file) as stored:
        if stored["version"] != VERSION:
            raise InputError(
                f"glyphs.npz has version {stored['version']}, but this Mines reads version "
                f"{VERSION}; install Mines again"
            )
        return [stored[name].astype(np.float32) for name in stored.files if name != "version"]
