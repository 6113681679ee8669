"""The few operations on pictures that the reader needs, on NumPy alone.

A picture is an array of bytes by row, column and colour (red, green, blue).
"""

import struct
import zlib
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mines.game.formats.screenshot.arrays import Box, Floats, Integers

Picture: TypeAlias = NDArray[np.uint8]
Span: TypeAlias = tuple[float, float, int]  # from, to, and how many pixels to make of that

# Brightness, blueness and redness, as JPEG defines them.
_YCBCR = np.array(
    [[0.299, 0.587, 0.114], [-0.168736, -0.331264, 0.5], [0.5, -0.418688, -0.081312]], np.float32
)
_BLOCK = 16  # lines that one small product of matrices resamples
_BAND = 64  # rows that are worked on at a time, to stay in the cache


def grey(picture: Picture) -> NDArray[np.uint8]:
    """The brightness of each pixel."""
    bands = (picture[top : top + _BAND] for top in range(0, len(picture), _BAND))
    return np.vstack([(band.astype(np.float32) @ _YCBCR[0] + 0.5).astype("u1") for band in bands])


def ycbcr(picture: Picture) -> Picture:
    """Each pixel as its brightness and two chromas."""
    colours = np.empty((3, *picture.shape[:2]), np.uint8)
    middles = np.array([[0.01], [128.01], [128.01]], np.float32)
    for top in range(0, len(picture), _BAND):
        band = np.moveaxis(picture[top : top + _BAND], 2, 0).astype(np.float32, order="C")
        colours[:, top : top + _BAND] = (_YCBCR @ band.reshape(3, -1) + middles).reshape(band.shape)
    return np.moveaxis(colours, 0, 2)


def shrunk(values: NDArray[np.uint8], down: int, across: int) -> NDArray[np.uint8]:
    """The mean of each block of that many pixels. Blocks at the far edges may be smaller."""
    sums: NDArray[Any] = values
    for step in down, across:
        lines = sums
        if step > 1:
            sums = lines[::step].astype(np.uint16 if down * across < 256 else np.uint32)
        for offset in range(1, step):
            sums[: len(lines[offset::step])] += lines[offset::step]
        sums = sums.swapaxes(0, 1)
    heights, widths = (
        np.minimum(size - np.arange(0, size, step), step).astype(sums.dtype)
        for size, step in zip(values.shape, (down, across), strict=False)
    )
    areas = np.outer(heights, widths).reshape(sums.shape[:2] + (1,) * (values.ndim - 2))
    return np.asarray((sums + areas // 2) // areas, np.uint8)


def resized(picture: Picture, rows: Span, cols: Span) -> Picture:
    """A part of `picture` at another size, by bicubic weights. Past an edge, the edge repeats."""
    down, across = _bicubic(rows, picture.shape[0]), _bicubic(cols, picture.shape[1])
    left, right = across[0][0].start, across[-1][0].stop
    planes = np.moveaxis(picture[:, left:right], 2, 0)
    lines = np.empty((3, rows[2], right - left), np.float32)
    for source, target, weights in down:
        np.matmul(weights, planes[:, source].astype(np.float32, order="C"), out=lines[:, target])
    lines = lines.reshape(-1, right - left)
    result = np.empty((len(lines), cols[2]), np.float32)
    for source, target, weights in across:
        near = lines[:, source.start - left : source.stop - left]
        np.matmul(near, weights.T, out=result[:, target])
    result += 0.5
    return np.moveaxis(result.clip(0, 255, result).astype(np.uint8).reshape(3, rows[2], -1), 0, 2)


def _bicubic(span: Span, limit: int) -> list[tuple[slice, slice, Floats]]:
    """For each block of new lines: the old lines that it draws on, its place, and the weights."""
    start, end, count = span
    step = (end - start) / count
    blur, inset = max(step, 1), min(step, limit) / 2
    centres = start + step * (np.arange(count + -count % _BLOCK) + 0.5)
    centres = centres.clip(inset, limit - inset).reshape(-1, _BLOCK, 1) - 0.5
    reach = min(int(_BLOCK * step + 4 * blur) + 1, limit)
    firsts = np.ceil(centres[:, :1] - 2 * blur).clip(0, limit - reach)
    apart = np.abs((centres - firsts).astype(np.float32) - np.arange(reach, dtype=np.float32))
    apart = np.minimum(apart / blur, 2)
    weights = (apart - 1) * np.where(
        apart < 1, (1.5 * apart - 1) * apart - 1, -0.5 * (apart - 2) ** 2
    )
    weights /= weights.sum(axis=2, keepdims=True)
    places = zip(firsts.ravel().astype(int).tolist(), range(0, count, _BLOCK), weights, strict=True)
    return [
        (slice(first, first + reach), slice(at, at + _BLOCK), block[: count - at])
        for first, at, block in places
    ]


def filtered(lines: Floats, weights: Floats) -> Floats:
    """A weighted sum of each value and those beside it. A row is mirrored at its ends."""
    padded = np.pad(lines, ((0, 0), (len(weights) // 2,) * 2), "symmetric")
    sums = np.convolve(padded.ravel(), weights.astype(lines.dtype), "same").reshape(padded.shape)
    return sums[:, len(weights) // 2 :][:, : lines.shape[1]]


def spread(values: NDArray[Any], side: int, pick: np.ufunc = np.maximum) -> NDArray[Any]:
    """The largest value in the square around each pixel, or with `np.minimum` the smallest."""
    values = np.pad(values, side // 2, "edge")
    for _ in range(2):
        for _ in range(side - 1):
            values = pick(values[1:], values[:-1])
        values = values.T
    return values


def interpolated(values: Floats, ys: Floats, xs: Floats) -> Floats:
    """The values at places between pixels, by bilinear weights."""
    height, width = values.shape
    ys, xs = ys.clip(0, height - 1), xs.clip(0, width - 1)
    top, left = np.minimum(ys.astype(int), height - 2), np.minimum(xs.astype(int), width - 2)
    upper, lower = (
        values[row, left] + (xs - left) * (values[row, left + 1] - values[row, left])
        for row in (top, top + 1)
    )
    return np.asarray(upper + (ys - top) * (lower - upper))


def boxes(labels: Integers) -> list[Box]:
    """The smallest box around each of the regions that are numbered from 1 up."""
    places = np.nonzero(labels)
    owners, count = labels[places] - 1, int(labels.max(initial=0))
    sides = []
    for along in places:
        starts, lasts = np.full(count, labels.size), np.zeros(count, int)
        np.minimum.at(starts, owners, along)
        np.maximum.at(lasts, owners, along)
        sides.append(map(slice, starts.tolist(), (lasts + 1).tolist()))
    return list(zip(sides[0], sides[1], strict=True))


def as_png(picture: Picture) -> bytes:
    """The picture as a PNG file, in which each row is given by how it differs from the last."""
    height, width, _ = picture.shape
    changes = np.diff(picture.reshape(height, -1), axis=0, prepend=np.uint8(0))
    rows = np.pad(changes, ((0, 0), (1, 0)), constant_values=2)  # 2 names that way of giving a row
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)  # 8 bits for each of R, G and B
    chunks = b"IHDR" + header, b"IDAT" + zlib.compress(rows.tobytes(), 3), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
