"""Two small networks, which tools/screenshots/fit_networks.py fits to our own drawings.

One names the glyph in a cell. The other sees the cell with its surroundings, and names its role.
It has no say in which digit a clue is, so that the clues remain an independent check.
"""

from functools import cache
from importlib import resources

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mines.game.errors import InputError
from mines.game.formats.screenshot.arrays import Floats, length
from mines.game.formats.screenshot.cells import Cells, squashed

# The glyphs after the digits 0 to 9. A mark is a question mark or a hint on a hidden cell.
BLANK, PENNANT, MINE, MARK, SLASH, JUNK, GLYPHS = range(10, 17)
# The roles. A slab is hidden cells with no lines between them; a stump is a cell that is cut short.
CLUE, EMPTY, TILE, SLAB, FLAGGED, MINED, STUMP, PAGE, ROLES = range(9)
VERSION = 2  # of networks.npz; it changes with the networks' inputs
CONVOLUTIONS = (4, 2), (3, 1), (4, 2)  # size and stride
BLOCKS = 4

_BATCH = 64
_TEXTURE = 30, 50  # weaker ink is a tile's gloss or grain, unless it is clearly a glyph
_MOST_COMPARED = 400  # cells, with each of the others


def name_glyphs(cells: Cells) -> Floats:
    """For each cell the chance of each glyph, and last the chance that something lies on it."""
    chances = np.zeros((len(cells.face), GLYPHS + 1), np.float32)
    places = np.flatnonzero(cells.inked)
    for at in range(0, len(places), _BATCH):
        values = cells.views[at : at + _BATCH]
        for number, (size, stride) in enumerate(CONVOLUTIONS):
            values = _layer(f"convolution{number}", _windows(values, size, stride)).clip(0)
        values = _layer("shape", values.reshape(len(values), -1)).clip(0)
        chances[places[at : at + _BATCH]] = _chances(_layer("glyph", values))
    is_clear = chances[:, :-1].max(axis=1) >= 0.97
    # Where the digits are strong, so may the gloss be.
    digits = cells.contrast[is_clear & (chances.argmax(axis=1) < BLANK)]
    texture = np.clip(0.35 * np.median(digits) if len(digits) else 0, *_TEXTURE)
    chances[(cells.contrast < texture) & ~is_clear] = np.arange(GLYPHS + 1) == BLANK
    return chances


def name_roles(cells: Cells, glyphs: Floats, missing: Floats) -> Floats:
    """For each cell the chance of each role, and last the chance that something lies on it."""
    looks = looks_of(cells.face, cells.rim)
    inputs = np.c_[cells.ground, glyphs, relations(looks, glyphs, missing)]
    state = _layer("state", _layer("ground", inputs).clip(0)).reshape(*missing.shape[:2], -1)
    compared = slice(None, None, 1 + len(looks) // _MOST_COMPARED)
    likeness = np.exp(-np.minimum(_apart(looks, looks[compared]), 30))
    likeness /= likeness.sum(axis=1, keepdims=True) + 1
    for block in range(BLOCKS):
        said = _layer(f"say{block}", _normal(state))
        around = _windows(np.pad(said, ((1, 1), (1, 1), (0, 0)))[None], 3, 1)[0]
        alike = (likeness @ said.reshape(len(looks), -1)[compared]).reshape(said.shape)
        means = [said.mean(axis=axes, keepdims=True) for axes in (0, 1, (0, 1))]
        heard = np.concatenate([around, *np.broadcast_arrays(alike, *means)], axis=2)
        state = state + _layer(f"learn{block}", _layer(f"hear{block}", heard).clip(0))
    return _chances(_layer("role", _normal(state)))


def looks_of(face: Floats, rim: Floats) -> Floats:
    """Cells that are within about 1 of each other here stand on the same ground."""
    return np.asarray(np.c_[(face - face.mean(axis=0)) / 9, rim / 45])


def relations(looks: Floats, glyphs: Floats, missing: Floats) -> Floats:
    """How each cell compares with its neighbours, and with what digits and flags stand on.

    `missing` has the share of each cell that the picture lacks, at each of its sides.
    """
    faces = 9 * looks[:, :3].reshape(*missing.shape[:2], 3)
    ringed = np.pad(faces, ((1, 1), (1, 1), (0, 0)), "edge")
    others = ringed[:-2, 1:-1], ringed[2:, 1:-1], ringed[1:-1, :-2], ringed[1:-1, 2:]
    parts = [length(faces - other).ravel() for other in others]
    for shown in glyphs[:, 1:9].sum(axis=1), glyphs[:, PENNANT]:
        known = looks[shown > 0.8][:: 1 + int((shown > 0.8).sum()) // _MOST_COMPARED]
        if not len(known):
            parts += [np.full(len(looks), -30)] * 4
            continue
        nearest = np.sort(_apart(looks, known), axis=1)[:, [len(known) // 20, len(known) // 3]]
        usual = looks - np.median(known, axis=0)
        parts += [*(9 * np.sqrt(nearest.T)), 9 * usual[:, 0], 9 * length(usual[:, 1:3])]
    return np.hstack([squashed(np.stack(parts, axis=1)), missing.reshape(-1, 4)], dtype=np.float32)


def _apart(looks: Floats, others: Floats) -> Floats:
    """The square of the distance from each look to each other one."""
    squares = length(looks)[:, None] ** 2 + length(others) ** 2 - 2 * looks @ others.T
    return np.asarray(squares.clip(0))


def _windows(maps: Floats, size: int, stride: int) -> Floats:
    windows = sliding_window_view(maps, (size, size), axis=(1, 2))[:, ::stride, ::stride]
    return windows.transpose(0, 1, 2, 4, 5, 3).reshape(*windows.shape[:3], -1)


def _normal(values: Floats) -> Floats:
    return np.asarray(values / np.sqrt(np.mean(values**2, axis=-1, keepdims=True) + 1e-3))


def _chances(scores: Floats) -> Floats:
    odds = np.exp(scores.clip(-40, 40))
    odds[..., :-1] /= odds[..., :-1].sum(axis=-1, keepdims=True)
    odds[..., -1] /= 1 + odds[..., -1]
    return np.asarray(odds)


def _layer(name: str, inputs: Floats) -> Floats:
    weights = _weights()[name]  # the last row is the bias
    outputs = inputs.reshape(-1, inputs.shape[-1]) @ weights[:-1] + weights[-1]
    return np.asarray(outputs).reshape(*inputs.shape[:-1], -1)


@cache
def _weights() -> dict[str, Floats]:
    source = resources.files(__package__) / "networks.npz"
    with source.open("rb") as file, np.load(file) as stored:
        if stored["version"] != VERSION:
            raise InputError(
                f"networks.npz has version {stored['version']}, but this Mines reads version "
                f"{VERSION}; install Mines again"
            )
        return {name: stored[name].astype(np.float32) for name in stored.files}
