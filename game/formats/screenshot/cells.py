"""What the networks are shown of each cell. Colours are relative to its face, so no skin counts."""

from typing import NamedTuple

import numpy as np

from mines.game.formats.screenshot.arrays import Floats, Integers, Mask, length

SIDE = 32  # pixels a side of a cell, as it is resampled for reading
_WEIGHTS = np.array([1, 0.6, 0.6], np.float32)  # JPEG blurs colour more than brightness
_SAMPLED = np.array([4, 6, 9, 13, 18, 22, 25, 27])
_OUTER = np.pad(np.full((4, 4), 0.5, np.float32), 2, constant_values=1).ravel()
_FAINT = 10  # ink weaker than this is noise
_BATCH = 128  # cells at a time, to stay in the cache


def _pooling(edges: Floats) -> Floats:
    """The matrix that averages a line of pixels between each edge and the next."""
    before = np.clip(edges[:, None] - np.arange(SIDE), 0, 1)
    return np.asarray(np.diff(before, axis=0) / np.diff(edges)[:, None], np.float32)


# A small digit needs detail in the middle, and lines and bevels need it at the rim.
_MIDDLE = _pooling(16 + np.polyval([4.2, 0, 10.8, 0], np.linspace(-1, 1, 23)))
_RIM = _pooling(np.array([0.0, 1, 3, 5, 9, 16, 23, 27, 29, 31, 32]))
_RIM_STEPS = (_RIM[:, 1:] + _RIM[:, :-1]) / 2


class Cells(NamedTuple):
    """One entry for each cell in row order, but for `views`."""

    face: Floats  # the commonest colour
    rim: Floats  # how much brighter than the face the top left is, and the bottom right
    ground: Floats  # coarse maps of brightness, colour and edges
    contrast: Floats  # of the strongest ink
    inked: Mask  # whether anything shows on the face
    views: Floats  # of the inked cells alone: colour and its strength, at a standard contrast


def measure(pixels: Integers) -> Cells:
    """Measure each cell of a resampled lattice."""
    rows, cols = pixels.shape[0] // SIDE, pixels.shape[1] // SIDE
    patches = pixels.reshape(rows, SIDE, cols, SIDE, 3).transpose(0, 2, 4, 1, 3)
    patches = np.ascontiguousarray(patches).reshape(-1, 3, SIDE, SIDE)
    batches = [_measure(patches[at : at + _BATCH]) for at in range(0, len(patches), _BATCH)]
    return Cells(*map(np.concatenate, zip(*batches, strict=True)))


def squashed(differences: Floats) -> Floats:
    """Within about 1 of zero, on a scale where a faint line shows beside a black one."""
    return np.asarray(np.arcsinh(differences / 4) / 4)


def _measure(pixels: Integers) -> Cells:
    offsets = pixels * _WEIGHTS[:, None, None]
    face = _face(offsets)
    offsets -= face[:, :, None, None]
    coarse, brightness = _pooled(offsets, _RIM, _RIM), offsets[:, 0]
    maps = [
        coarse[:, 0],
        np.hypot(coarse[:, 1], coarse[:, 2]),
        _pooled(np.abs(np.diff(brightness, axis=1)), _RIM_STEPS, _RIM),
        _pooled(np.abs(np.diff(brightness, axis=2)), _RIM, _RIM_STEPS),
    ]
    profile = (maps[0][:, :, 3:7].mean(axis=2) + maps[0][:, 3:7].mean(axis=1)) / 2
    views = _pooled(offsets, _MIDDLE, _MIDDLE)
    ink = np.sqrt(np.einsum("ncyx,ncyx->nyx", views, views))
    contrast = ink[:, 3:-3, 3:-3].max(axis=(1, 2))
    inked = contrast > _FAINT
    views = np.concatenate([views[inked], ink[inked, None]], axis=1).transpose(0, 2, 3, 1)
    views = np.clip(views / (contrast[inked, None, None, None] + _FAINT), -1.25, 1.25)
    ground = squashed(np.stack(maps, axis=1).reshape(len(face), -1))
    return Cells(face, profile[:, [0, 1, -2, -1]], ground, contrast, inked, views)


def _pooled(pixels: Floats, down: Floats, across: Floats) -> Floats:
    narrow = pixels.reshape(-1, pixels.shape[-1]) @ across.T
    return down @ narrow.reshape(*pixels.shape[:-1], -1)


def _face(patches: Floats) -> Floats:
    """The mode of the colours. A median would fail, since a bold digit can fill half a cell."""
    samples = patches[:, :, _SAMPLED[:, None], _SAMPLED].reshape(len(patches), 3, -1)
    guesses = samples[:, :, ::5].transpose(0, 2, 1)
    apart = (
        (length(guesses) ** 2)[:, :, None]
        + np.einsum("ncs,ncs->ns", samples, samples)[:, None, :]
        - 2 * guesses @ samples
    )
    votes = np.maximum(1 - apart / 28**2, 0) * _OUTER
    weights = votes[np.arange(len(votes)), votes.sum(axis=2).argmax(axis=1)] ** 2
    face: Floats = np.einsum("ncs,ns->nc", samples, weights) / weights.sum(axis=1, keepdims=True)
    return face
