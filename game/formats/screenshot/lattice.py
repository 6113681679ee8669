"""Where the cells are: a lattice over the picture, fitted to its edges."""

import math
from dataclasses import dataclass

import numpy as np

from mines.game.formats.screenshot.arrays import Floats, Integers
from mines.game.formats.screenshot.pixels import Picture, resized, ycbcr

SIZE = 24  # pixels a side of a cell, as it is resampled for fitting
WHOLE = 0.8  # a cell counts if the picture shows this much of its width and height
_HARMONICS = np.arange(1, 7)
_ZOOMS = np.linspace(0.95, 1.05, 1001)


@dataclass(frozen=True)
class Axis:
    """A run of `count` cells of `pitch` pixels, the first of which begins at `start`."""

    start: float
    pitch: float
    count: int

    @property
    def end(self) -> float:
        return self.start + self.pitch * self.count

    def part(self, first: int, stop: int) -> "Axis":
        """The cells from `first` up to `stop`, which may lie outside this run."""
        return Axis(self.start + first * self.pitch, self.pitch, stop - first)

    def widened(self, margin: int, limit: int, least: float = WHOLE) -> "Axis":
        """With up to `margin` more cells at each end, of which `least` must lie in 0..`limit`."""
        first = math.ceil(-self.start / self.pitch - (1 - least))
        stop = math.floor((limit - self.start) / self.pitch + (1 - least))
        return self.part(max(first, -margin), min(stop, self.count + margin))

    def missing(self, limit: int) -> Floats:
        """For each cell, the shares of it that lie before 0 and after `limit`."""
        starts = self.start / self.pitch + np.arange(self.count)
        return np.stack([-starts, starts + 1 - limit / self.pitch], axis=1).clip(0, 1)

    def overlap(self, other: "Axis") -> float:
        """The share of this run that lies in `other`."""
        shared = min(self.end, other.end) - max(self.start, other.start)
        return max(shared, 0) / (self.end - self.start)

    def over(self, other: "Axis") -> "Axis":
        """This run, lengthened or shortened to reach as far as `other`."""
        first, stop = (round((end - self.start) / self.pitch) for end in (other.start, other.end))
        return self.part(first, stop)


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

    def missing(self, picture: Picture) -> Floats:
        """For each cell, the shares that a picture lacks of its top, bottom, left and right."""
        shares = self.rows.missing(picture.shape[0])[:, None], self.cols.missing(picture.shape[1])
        return np.concatenate(np.broadcast_arrays(*shares), axis=2)

    def over(self, other: "Lattice") -> "Lattice":
        return Lattice(self.rows.over(other.rows), self.cols.over(other.cols))

    def shift_from(self, other: "Lattice") -> float:
        """The furthest that a side lies from the same side of `other`, in cells."""
        pairs = (self.rows, other.rows), (self.cols, other.cols)
        return max(max(abs(a.start - b.start), abs(a.end - b.end)) for a, b in pairs) / self.pitch

    def lies_on(self, other: "Lattice", tolerance: float) -> bool:
        """Whether much of this lies in `other`, and the pitches differ by less than a share."""
        return self.overlap(other) > 0.4 and abs(self.pitch / other.pitch - 1) < tolerance

    def overlap(self, other: "Lattice") -> float:
        """The share of this rectangle that lies in `other`."""
        return self.rows.overlap(other.rows) * self.cols.overlap(other.cols)


def resample(picture: Picture, lattice: Lattice, side: int = SIZE) -> Integers:
    """The lattice's part of the picture at `side` pixels a cell, as brightness and two chromas.

    Beyond the edge of the picture its last pixels are repeated.
    """
    rows, cols = (
        (axis.start, axis.end, axis.count * side) for axis in (lattice.rows, lattice.cols)
    )
    return ycbcr(resized(picture, rows, cols))


def fit(picture: Picture, rough: Lattice, lined: bool) -> Lattice:
    """`rough` with its pitch and offset moved on to the edges that the picture has there.

    Unless the cells are `lined`, the few long edges lie off the borders, so digits set the pitch.
    """
    brightness = resample(picture, rough)[..., 0].astype(np.float32)
    (down, long_down), (across, long_across) = _edges(brightness.T), _edges(brightness)
    weight = 2 if lined else 0.1
    row_pitch, col_pitch = _pitches(down + weight * long_down, across + weight * long_across, rough)
    return Lattice(
        _aligned(rough.rows, row_pitch, long_down).widened(0, picture.shape[0]),
        _aligned(rough.cols, col_pitch, long_across).widened(0, picture.shape[1]),
    )


def _edges(brightness: Floats) -> tuple[Floats, Floats]:
    """How much upright edge each column of pixels has: in short pieces, and longer than a digit."""
    bands = brightness.reshape(-1, 3, brightness.shape[1]).mean(axis=1)
    change = np.maximum(np.abs(bands[:, 2:] - bands[:, :-2]) - 1.5, 0)
    edges = change / (change + 12)
    runs = np.minimum.reduce([edges[at : len(edges) - 6 + at] for at in range(7)])
    padded = np.pad(runs, ((6, 6), (0, 0)))
    long = np.maximum.reduce([padded[at : len(edges) + at] for at in range(7)])
    return (edges - long).mean(axis=0), runs.mean(axis=0)


def _pitches(down: Floats, across: Floats, rough: Lattice) -> tuple[float, float]:
    """The pitches of rows and columns. Cells are taken as square unless they clearly are not."""
    rows, cols = rough.rows.pitch, rough.cols.pitch
    if abs(rows / cols - 1) < 0.05:
        rows = cols = rough.pitch
    powers = [
        _power(down, _ZOOMS * SIZE * rows / rough.rows.pitch),
        _power(across, _ZOOMS * SIZE * cols / rough.cols.pitch),
    ]
    common = _ZOOMS[np.add(*powers).argmax()]
    liking = 1 - 0.3 * np.minimum(np.abs(_ZOOMS - common) / 0.02, 1) ** 2
    row_zoom, col_zoom = (float(_ZOOMS[(power * liking).argmax()]) for power in powers)
    return rows * row_zoom, cols * col_zoom


def _aligned(axis: Axis, pitch: float, long_edges: Floats) -> Axis:
    """`axis` at a new pitch, with the borders of its cells where the long edges gather."""
    half = axis.count // 2
    places = ((np.arange(len(long_edges)) + 1.5) / SIZE - half) * axis.pitch
    turn = np.angle(np.sum(long_edges * np.exp(2j * np.pi * places / pitch))) / (2 * np.pi)
    return Axis(axis.start + half * axis.pitch + (float(turn) - half) * pitch, pitch, axis.count)


def _power(profile: Floats, periods: Floats) -> Floats:
    """How much of `profile` the harmonics of each period hold."""
    padded = 1 << (len(profile) * 32).bit_length()
    power = np.abs(np.fft.rfft(profile - profile.mean(), padded)) ** 2
    harmonics = np.interp(np.outer(padded / periods, _HARMONICS), np.arange(len(power)), power)
    return np.asarray(harmonics.sum(axis=1))
