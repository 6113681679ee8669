import numpy as np
import pytest
from scipy import ndimage

from mines.game.regions import count_regions, regions, regions_at, with_neighbours


def assert_as_scipy(mask):
    labels, count = ndimage.label(mask, np.ones((3, 3)))
    assert np.array_equal(regions(mask), labels)
    assert np.array_equal(with_neighbours(mask), ndimage.binary_dilation(mask, np.ones((3, 3))))
    assert count_regions(mask) == count
    rows, cols = np.random.default_rng(0).integers(mask.shape, size=(3, 2)).T
    assert np.array_equal(regions_at(mask, rows, cols), mask & np.isin(labels, labels[rows, cols]))


@pytest.mark.parametrize("shape", [(1, 1), (1, 40), (40, 1), (2, 300), (16, 30), (150, 150)])
@pytest.mark.parametrize("share", [0, 0.2, 0.41, 0.6, 1])
def test_random_masks(shape, share):
    for seed in range(10):
        assert_as_scipy(np.random.default_rng(seed).random(shape) < share)


@pytest.mark.parametrize("turns", range(4))
def test_a_long_winding_path(turns):
    mask = np.zeros((9, 401), bool)
    mask[:, ::2] = mask[0, 1::4] = mask[-1, 3::4] = True
    assert_as_scipy(np.rot90(mask, turns))
