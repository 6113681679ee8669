"""Our operations on pictures, against those of Pillow and SciPy."""

import io

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from mines.game.formats.screenshot import pixels
from mines.game.regions import regions

PICTURE = np.random.default_rng(0).integers(0, 256, (131, 203, 3), np.uint8)
IMAGE = Image.fromarray(PICTURE)
VALUES = PICTURE[..., 0].astype(np.float32)


def assert_within_rounding(ours, theirs):
    np.testing.assert_allclose(ours.astype(int), np.asarray(theirs), atol=1)


def test_colours():
    assert_within_rounding(pixels.grey(PICTURE), IMAGE.convert("L"))
    assert_within_rounding(pixels.ycbcr(PICTURE), IMAGE.convert("YCbCr"))
    corners = (255 * np.indices((2, 2, 2)).reshape(3, 2, 4).T).astype(np.uint8)
    assert_within_rounding(pixels.ycbcr(corners), Image.fromarray(corners).convert("YCbCr"))


@pytest.mark.parametrize(("down", "across"), [(1, 1), (2, 2), (64, 1), (1, 64), (20, 20), (300, 3)])
def test_shrunk(down, across):
    assert_within_rounding(pixels.shrunk(PICTURE, down, across), IMAGE.reduce((across, down)))


@pytest.mark.parametrize("box", [(0, 0, 203, 131), (10.3, 7.9, 150.5, 99.1), (200, 0, 203, 2)])
@pytest.mark.parametrize("size", [(1, 1), (17, 32), (203, 131), (500, 333)])
def test_resized(box, size):
    mild = 64 + PICTURE // 2  # Pillow clips what overshoots between its two passes
    ours = pixels.resized(mild, (box[1], box[3], size[1]), (box[0], box[2], size[0]))
    assert_within_rounding(ours, Image.fromarray(mild).resize(size, Image.BICUBIC, box))


def test_past_its_edge_a_picture_repeats_it():
    ours = pixels.resized(PICTURE, (-40, 135, 175), (-1, 250, 251))
    assert np.array_equal(ours, np.pad(PICTURE, ((40, 4), (1, 47), (0, 0)), "edge"))


def test_filtered():
    weights = np.array([1, 2, -7, 0.5, 3])
    np.testing.assert_allclose(
        pixels.filtered(VALUES, weights), ndimage.convolve1d(VALUES, weights)
    )


@pytest.mark.parametrize("side", [3, 5, 13])
def test_spread(side):
    assert np.array_equal(pixels.spread(VALUES, side), ndimage.maximum_filter(VALUES, side))
    least = pixels.spread(VALUES, side, np.minimum)
    assert np.array_equal(least, ndimage.minimum_filter(VALUES, side))


def test_interpolated():
    ys, xs = np.random.default_rng(1).uniform(-5, 210, (2, 500))
    theirs = ndimage.map_coordinates(VALUES, [ys, xs], order=1, mode="nearest")
    np.testing.assert_allclose(pixels.interpolated(VALUES, ys, xs), theirs, atol=1e-3)


@pytest.mark.parametrize("level", [0, 80])
def test_boxes(level):
    labels = regions(PICTURE[..., 0] < level)
    assert pixels.boxes(labels) == ndimage.find_objects(labels)


def test_as_png():
    assert np.array_equal(Image.open(io.BytesIO(pixels.as_png(PICTURE))), PICTURE)
