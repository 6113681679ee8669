"""The connected parts of a mask, such as a board's openings or the shapes in a picture.

A *run* is a row of true cells with no gap. There are far fewer runs than cells, so it is the
runs that are joined.
"""

import numpy as np
from numpy.typing import NDArray


def regions(mask: NDArray[np.bool_]) -> NDArray[np.int32]:
    """A number from 1 up for each connected part of `mask`, corners included, and 0 elsewhere.

    The parts are numbered in the order of their first cells.
    """
    starts, stops, leaders = _joined_runs(mask)
    numbers = (leaders == np.arange(len(leaders))).cumsum(dtype=np.int32)
    labels = np.zeros(mask.shape, np.int32)
    labels[mask] = numbers[leaders].repeat(stops - starts)
    return labels


def count_regions(mask: NDArray[np.bool_]) -> int:
    """How many connected parts `mask` has."""
    leaders = _joined_runs(mask)[2]
    return int(np.count_nonzero(leaders == np.arange(len(leaders))))


def regions_at(
    mask: NDArray[np.bool_], rows: NDArray[np.intp], cols: NDArray[np.intp]
) -> NDArray[np.bool_]:
    """The connected parts of `mask` that hold any of these cells."""
    starts, stops, leaders = _joined_runs(mask)
    places = (rows * (mask.shape[1] + 1) + cols)[mask[rows, cols]]
    is_wanted = np.zeros(len(leaders), np.bool_)
    is_wanted[leaders[stops.searchsorted(places)]] = True
    parts = np.zeros_like(mask)
    parts[mask] = is_wanted[leaders].repeat(stops - starts)
    return parts


def with_neighbours(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The cells of `mask`, and all that touch them."""
    height, width = mask.shape
    stride = width + 1  # the rows lie in one line, with a false cell after each
    line = np.zeros((height + 2) * stride + 2, np.bool_)
    line[1 + stride : -1 - stride].reshape(height, stride)[:, :width] = mask
    threes = line[:-2] | line[1:-1] | line[2:]
    nines = threes[: -2 * stride] | threes[stride:-stride] | threes[2 * stride :]
    return nines.reshape(height, stride)[:, :width]


def _joined_runs(mask: NDArray[np.bool_]) -> tuple[NDArray[np.intp], ...]:
    """Where each run starts and stops, and its *leader*: the first run of its part."""
    height, width = mask.shape
    stride = width + 1  # a false cell after each row ends its last run
    line = np.zeros(height * stride + 1, np.bool_)
    line[1:].reshape(height, stride)[:, :width] = mask
    changes = (line[1:] != line[:-1]).nonzero()[0]
    starts, stops = changes[::2], changes[1::2]
    # A run touches those of the row above from `first` up to, but not including, `last`.
    first = stops.searchsorted(starts - stride)
    last = starts.searchsorted(stops - stride, "right")
    leaders = np.where(first < last, first, np.arange(len(starts)))
    # Each run now follows the first that it touches above. One that touches several also
    # joins each of them to the next.
    bridges = (last - first > 1).nonzero()[0]
    spans = np.zeros(len(starts), np.intp)
    spans[first[bridges]] = 1
    spans[last[bridges] - 1] -= 1
    joined = spans.cumsum().nonzero()[0]
    depth = height  # no run is more steps than this from its leader
    while True:
        for _ in range(depth.bit_length()):  # each round halves the way to the leader
            leaders = leaders[leaders]
        joined = joined[leaders[joined] != leaders[joined + 1]]
        if not len(joined):
            return starts, stops, leaders
        left, right = leaders[joined], leaders[joined + 1]
        np.minimum.at(leaders, np.maximum(left, right), np.minimum(left, right))
        depth = len(joined)
