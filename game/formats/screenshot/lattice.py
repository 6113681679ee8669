"""Where the cells are: a lattice over the picture, fitted to its edges."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from mines.game.formats.screenshot.arrays import Floats

SIZE = 24  # every cell is resampled to this many pixels a side
WHOLE = 0.8  # a cell counts if the picture shows this much of its width and height
CHROMA = 0.4  # JPEG blurs colour more than brightness, so colour weighs less
_HARMONICS = np.arange(1, 7)


@dataclass(frozen=True)
class Axis:
    """A run of `count` cells of `pitch` pixels, the first of which begins at `start`."""

    start: float
    pitch: float
    count: int

    @property
    def end(self) -> float:
        return self.start + self.pitch * self.count

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    def part(self, first: int, stop: int) -> "Axis":
        """The cells from `first` up to `stop`, which may lie outside this run."""
        return Axis(self.start + first * self.pitch, self.pitch, stop - first)

    def widened(self, margin: int, limit: int) -> "Axis":
        """With up to `margin` more cells at each end, and only those that lie in 0..`limit`."""
        first = math.ceil(-self.start / self.pitch - (1 - WHOLE))
        stop = math.floor((limit - self.start) / self.pitch + (1 - WHOLE))
        return self.part(max(first, -margin), min(stop, self.count + margin))

    def within(self, other: "Axis") -> slice:
        """The place of these cells among those of `other`."""
        first = round((self.start - other.start) / other.pitch)
        return slice(max(first, 0), max(first + self.count, 0))


@dataclass(frozen=True)
class Lattice:
    """A rectangle of cells in a picture."""

    rows: Axis
    cols: Axis

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows.count, self.cols.count

    @property
    def size(self) -> int:
        return self.rows.count * self.cols.count

    @property
    def pitch(self) -> float:
        return (self.rows.pitch + self.cols.pitch) / 2

    def part(self, rows: slice, cols: slice) -> "Lattice":
        return Lattice(self.rows.part(rows.start, rows.stop), self.cols.part(cols.start, cols.stop))

    def holds_middle_of(self, other: "Lattice") -> bool:
        return (
            self.rows.start <= other.rows.middle <= self.rows.end
            and self.cols.start <= other.cols.middle <= self.cols.end
        )


def resample(picture: Image.Image, lattice: Lattice) -> Floats:
    """The lattice's part of the picture at `SIZE` pixels a cell, as brightness and two chromas.

    Beyond the edge of the picture its last pixels are repeated.
    """
    top, bottom, above, below = _visible(lattice.rows, picture.height)
    left, right, before, after = _visible(lattice.cols, picture.width)
    size = lattice.cols.count * SIZE - before - after, lattice.rows.count * SIZE - above - below
    part = picture.resize(size, Image.Resampling.BICUBIC, (left, top, right, bottom), 2.0)
    padded = np.pad(part.convert("YCbCr"), ((above, below), (before, after), (0, 0)), "edge")
    pixels = padded.astype(np.float32)
    pixels[..., 1] *= CHROMA
    pixels[..., 2] *= CHROMA
    return pixels


def _visible(axis: Axis, limit: int) -> tuple[float, float, int, int]:
    """The span that the picture has of `axis`, and the resampled pixels missing at each end."""
    step = axis.pitch / SIZE
    before = max(0, math.ceil(-axis.start / step))
    after = max(0, math.ceil((axis.end - limit) / step))
    return max(0, axis.start + before * step), min(limit, axis.end - after * step), before, after


def fit(picture: Image.Image, rough: Lattice) -> Lattice:
    """`rough` with its pitch and offset moved on to the edges that the picture has there."""
    brightness = np.ascontiguousarray(resample(picture, rough)[..., 0])
    return Lattice(
        _fit_axis(brightness.T, rough.rows).widened(0, picture.height),
        _fit_axis(brightness, rough.cols).widened(0, picture.width),
    )


def _fit_axis(brightness: Floats, axis: Axis) -> Axis:
    """Any edge tells the pitch. Only those longer than a digit tell where a cell begins."""
    bands = brightness.reshape(-1, 3, brightness.shape[1]).mean(axis=1)
    change = np.maximum(np.abs(bands[:, 2:] - bands[:, :-2]) - 1.5, 0)
    edges = change / (change + 12)
    long_edges = sliding_window_view(edges, 7, axis=0).min(axis=2).mean(axis=0)
    period = _period(edges.mean(axis=0) + long_edges)
    places = np.arange(len(long_edges)) + 1.5 - axis.count // 2 * SIZE
    turn = np.angle(np.sum(long_edges * np.exp(2j * np.pi * places / period))) / (2 * np.pi)
    pitch = axis.pitch * period / SIZE
    border = axis.start + axis.count // 2 * axis.pitch + float(turn) * pitch
    return replace(axis, start=border - axis.count // 2 * pitch, pitch=pitch)


def _period(profile: Floats) -> float:
    """The period near `SIZE` whose harmonics hold the most of `profile`."""
    padded = 1 << (len(profile) * 32).bit_length()
    power = np.abs(np.fft.rfft(profile - profile.mean(), padded)) ** 2
    periods = SIZE * np.linspace(0.96, 1.04, 801)
    harmonics = np.interp(np.outer(padded / periods, _HARMONICS), np.arange(len(power)), power)
    return float(periods[harmonics.sum(axis=1).argmax()])
