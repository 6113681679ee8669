"""Places where the picture repeats both across and down, which may be part of a board."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mines.game.formats.screenshot.arrays import Floats
from mines.game.formats.screenshot.lattice import Axis, Lattice
from mines.game.formats.screenshot.pixels import Picture, filtered, grey, shrunk

# The picture is halved again and again, and each size is searched in tiles for these pitches.
_TILE = 128
_STRIDE = 64
_FINE = 4  # lags in a pixel
_LAGS = np.arange(4 * _FINE, 31 * _FINE) / _FINE
_LEAST_PITCH = 10
_LEAST_SCORE = 0.15
_MAX_STRETCH = 1.3
_MAX_TILES = 300  # for each size
# A faint line counts nearly as much as a black one, and JPEG noise not at all.
_EDGE = bytes(round(255 * max(step - 2, 0) / (step + 14)) for step in range(256))
# A slight blur, less the mean of the 21 pixels around.
_BLUR = np.exp(-0.5 * (np.arange(-10, 11) / 0.7) ** 2)
_DETAIL = _BLUR / _BLUR.sum() - 1 / len(_BLUR)


def seeds(picture: Picture) -> list[Lattice]:
    """Small rough lattices, the most regular first."""
    found: list[tuple[float, Lattice]] = []
    brightness, scale = grey(picture), 1
    while min(brightness.shape) >= 2 * _LEAST_PITCH:
        upright, level = _edges(brightness, 1), _edges(brightness, brightness.shape[1])
        upright[:, 0] = 0  # a row does not go on from the last one
        found += _seeds_at(upright, level, scale)
        # Without lines between the cells, only the digits repeat; they have edges both ways.
        curves = np.minimum(upright, level)
        found += ((0.8 * score, seed) for score, seed in _seeds_at(curves, curves, scale))
        brightness, scale = shrunk(brightness, 2, 2), scale * 2
    return [lattice for _, lattice in sorted(found, key=lambda seed: -seed[0])]


def _edges(brightness: Picture, back: int) -> Picture:
    """How much each pixel differs from the one that is `back` places before it, in row order."""
    line = brightness.ravel()
    steps = np.zeros_like(line)
    steps[back:] = np.maximum(line[back:], line[:-back]) - np.minimum(line[back:], line[:-back])
    # To translate bytes is several times as fast as to index an array.
    return np.frombuffer(bytearray(steps).translate(_EDGE), np.uint8).reshape(brightness.shape)


def _seeds_at(upright: Picture, level: Picture, scale: int) -> Iterator[tuple[float, Lattice]]:
    across = _repetition(shrunk(upright, _STRIDE, 1).astype(np.float32))
    down = _repetition(shrunk(level, 1, _STRIDE).astype(np.float32).T).transpose(1, 0, 2)
    square = np.sqrt(across * down)
    scores, lags = _best_lag(square)
    (x_scores, x_lags), (y_scores, y_lags) = _best_lag(across), _best_lag(down)
    stretch = np.maximum(x_lags / y_lags, y_lags / x_lags)
    stretched = 0.8 * np.minimum(x_scores, y_scores) * (stretch > 1.04) * (stretch < _MAX_STRETCH)
    for score, x_pitch, y_pitch in (scores, lags, lags), (stretched, x_lags, y_lags):
        for tile in np.argsort(-score, axis=None)[:_MAX_TILES]:
            row, col = divmod(int(tile), score.shape[1])
            if score[row, col] >= _LEAST_SCORE:
                rows = _tile_axis(row, float(y_pitch[row, col]), level.shape[0], scale)
                cols = _tile_axis(col, float(x_pitch[row, col]), level.shape[1], scale)
                yield float(score[row, col]), Lattice(rows, cols)


def _tile_axis(index: int, pitch: float, limit: int, scale: int) -> Axis:
    start = index * _STRIDE
    return Axis(start * scale, pitch * scale, int(min(_TILE, limit - start) / pitch))


def _repetition(bands: Floats) -> Floats:
    """For each tile and lag, how well the edges along `bands` match themselves, from 0 to 1."""
    width = bands.shape[1]
    bands = filtered(bands, _DETAIL)
    missing = max(-width % _STRIDE, _TILE - width)
    bands = np.pad(bands, ((0, int(len(bands) == 1)), (0, missing)))
    profiles = sliding_window_view(bands[1:] + bands[:-1], _TILE, axis=1)[:, ::_STRIDE]
    power = np.abs(np.fft.rfft(profiles, 160))[..., 1:] ** 2
    waves = np.cos(np.outer(np.arange(1, 81) * 2 * np.pi / 160, _LAGS)).astype(np.float32)
    noise = 3e4  # so that a faint ripple is no match
    match: Floats = power @ waves / (power.sum(axis=2, keepdims=True) + noise)
    return np.maximum(match / np.sqrt(1 - _LAGS / _TILE).astype(np.float32), 0)


def _best_lag(match: Floats) -> tuple[Floats, Floats]:
    """Each tile's best peak and its lag. A multiple of a shorter period counts for less."""
    peaks = np.zeros_like(match)
    inner = match[..., 1:-1]
    peaks[..., 1:-1] = inner * ((inner >= match[..., :-2]) & (inner > match[..., 2:]))
    shorter = np.zeros_like(match)
    for parts in 2, 3:
        index = np.rint((_LAGS / parts - _LAGS[0]) * _FINE).astype(int)
        shorter = np.maximum(shorter, match[..., index.clip(0)] * (index >= 0))
    scores = (peaks - 0.5 * shorter) * (_LAGS >= _LEAST_PITCH)
    return scores.max(axis=2), _LAGS[scores.argmax(axis=2)]
