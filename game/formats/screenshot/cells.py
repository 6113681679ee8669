"""What can be measured on a cell whatever the skin: its face, its bevel and its ink."""

from dataclasses import dataclass

import numpy as np

from mines.game.formats.screenshot.arrays import Floats, length
from mines.game.formats.screenshot.lattice import SIZE

RAISED = 22  # the least relief of a tile with a bevel
_RIM = 5  # the pixels at each side in which bevels and grid lines lie
_USUAL = 0.7  # the extra weight of the face that most cells have
_BATCH = 512  # cells at a time, to stay in the cache


@dataclass(frozen=True)
class Cells:
    """Measurements, with one entry for each cell in row order."""

    face: Floats  # the commonest colour
    bare: Floats  # the share of the cell that has that colour
    rim: Floats  # how much brighter than the face the top left is, and the bottom right
    glint: Floats  # the brightest line along both the top and the left
    ink: Floats  # for each pixel, how far it is from the face, lines and bevels aside
    tint: Floats  # the colour of the ink in the upper and in the lower half

    @property
    def slope(self) -> Floats:
        return self.rim[:, 0] - self.rim[:, 1]

    @property
    def relief(self) -> Floats:
        """Well above 0 on a raised tile. A grid line that is off centre has slope but no glint."""
        return np.clip(self.slope, 0, 3.5 * self.glint)

    @property
    def contrast(self) -> Floats:
        """The strongest ink away from the rim."""
        strongest: Floats = self.ink[:, _RIM:-_RIM, _RIM:-_RIM].max(axis=(1, 2))
        return strongest


def measure(pixels: Floats) -> Cells:
    """Measure each cell of a resampled lattice."""
    rows, cols = pixels.shape[0] // SIZE, pixels.shape[1] // SIZE
    patches = pixels.reshape(rows, SIZE, cols, SIZE, 3).transpose(0, 2, 4, 1, 3)
    patches = np.ascontiguousarray(patches).reshape(-1, 3, SIZE, SIZE)
    batches = [_measure(patches[at : at + _BATCH]) for at in range(0, len(patches), _BATCH)]
    return Cells(*map(np.concatenate, zip(*batches, strict=True)))


def _measure(patches: Floats) -> tuple[Floats, ...]:
    face, bare = _face(patches)
    offsets = patches - face[:, :, None, None]
    ink = np.sqrt(np.einsum("ncyx,ncyx->nyx", offsets, offsets))
    lines = np.maximum(_lines(ink)[:, :, None], _lines(ink.transpose(0, 2, 1))[:, None, :])
    ink = np.maximum(ink - lines, 0)
    return face, bare, *_rim(offsets[:, 0]), ink, _tint(patches, ink)


def _face(patches: Floats) -> tuple[Floats, Floats]:
    """The mode of the colours. A median would fail, since a bold digit can fill half a cell."""
    samples = patches[:, :, 2:-1:2, 2:-1:2].reshape(len(patches), 3, -1)
    guesses = samples[:, :, ::5].transpose(0, 2, 1)
    apart = (
        (length(guesses) ** 2)[:, :, None]
        + np.einsum("ncs,ncs->ns", samples, samples)[:, None, :]
        - 2 * guesses @ samples
    )
    votes = np.maximum(1 - apart / 28**2, 0)
    cells, support = np.arange(len(votes)), votes.sum(axis=2)
    usual = np.median(guesses[cells, support.argmax(axis=1)], axis=0)
    support *= 1 + _USUAL * (length(guesses - usual) < 20)
    weights = votes[cells, support.argmax(axis=1)] ** 2
    face: Floats = np.einsum("ncs,ns->nc", samples, weights) / weights.sum(axis=1, keepdims=True)
    return face, np.mean(weights > 0, axis=1, dtype=np.float32)


def _lines(ink: Floats) -> Floats:
    """For each row, the ink that runs right across it. A bevel has a gap where its sides meet."""
    ordered = np.sort(ink, axis=2)
    lines = ordered[:, :, 3].copy()
    lines[:, _RIM:-_RIM] = ordered[:, _RIM:-_RIM, 0]
    return lines


def _rim(brighter: Floats) -> tuple[Floats, Floats]:
    along = slice(_RIM, -_RIM)
    down, across = brighter[:, :, along].mean(axis=2), brighter[:, along].mean(axis=1)
    rim = [(down + across)[:, end].mean(axis=1) / 2 for end in (slice(3), slice(-3, None))]
    glint = np.minimum(down[:, :_RIM].max(axis=1), across[:, :_RIM].max(axis=1)).clip(0)
    return np.stack(rim, axis=1), glint


def _tint(patches: Floats, ink: Floats) -> Floats:
    inner = slice(_RIM - 1, 1 - _RIM)
    weights = (ink[:, inner, inner] ** 2 + 1e-3).reshape(len(ink), 2, -1)
    colours = patches[:, :, inner, inner].reshape(len(ink), 3, 2, -1)
    tint: Floats = np.einsum("nchp,nhp->nhc", colours, weights) / weights.sum(axis=2)[:, :, None]
    return tint
