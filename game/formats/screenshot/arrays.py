"""The array types of this package, and the grouping of things that look alike."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mines.game.regions import regions

Floats: TypeAlias = NDArray[np.floating[Any]]
Integers: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Box: TypeAlias = tuple[slice, slice]  # rows and columns

MAX_GROUPS = 200


def length(vectors: Floats) -> Floats:
    """The length of each vector along the last axis."""
    lengths: Floats = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return lengths


def alike(vectors: Floats, reach: float) -> list[Integers]:
    """The indices of `vectors` in groups, each within `reach` of its first member.

    Past `MAX_GROUPS` the rest stand alone, so that noise takes no quadratic time.
    """
    groups: list[Integers] = []
    left = np.arange(len(vectors))
    while len(left) and len(groups) < MAX_GROUPS:
        near = length(vectors[left] - vectors[left[0]]) <= reach
        groups.append(left[near])
        left = left[~near]
    return sorted(groups, key=len, reverse=True) + list(left[:, None])


def largest_region(mask: Mask) -> Mask:
    """The largest connected part of `mask`."""
    labels = regions(mask)
    largest: Mask = labels == np.bincount(labels[mask], minlength=1).argmax()
    return largest & mask
