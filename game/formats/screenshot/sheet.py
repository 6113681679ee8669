"""A lattice cut out of a picture, and what has been measured on it."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from PIL import Image

from mines.game.formats.screenshot.arrays import Floats, Mask, length
from mines.game.formats.screenshot.cells import Cells, measure
from mines.game.formats.screenshot.glyphs import BLANK, Glyphs, recognise
from mines.game.formats.screenshot.lattice import SIZE, Lattice, resample

SAME_FACE = 12


class Melted(NamedTuple):
    """The faces of the cells that have no lines between them, if there are such."""

    open: Floats | None = None
    hidden: Floats | None = None


def has_face(colours: Floats, face: Floats | None) -> Mask:
    if face is None:
        return np.zeros(colours.shape[:-1], bool)
    return length(colours - face) < SAME_FACE


class Sheet:
    """Each measurement is made on first use. The grids have the lattice's shape."""

    def __init__(self, picture: Image.Image, lattice: Lattice, melted: Melted) -> None:
        self.lattice = lattice
        self.melted = melted
        self.pixels = resample(picture, lattice)

    @cached_property
    def cells(self) -> Cells:
        return measure(self.pixels)

    @cached_property
    def glyphs(self) -> Glyphs:
        return recognise(self.cells)

    @cached_property
    def faces(self) -> Floats:
        return self.cells.face.reshape(*self.lattice.shape, 3)

    @cached_property
    def digits(self) -> Mask:
        """The cells that clearly show a digit."""
        chances: Floats = self.glyphs.chances[:, 1:BLANK].sum(axis=1)
        return chances.reshape(self.lattice.shape) > 0.8

    @cached_property
    def looks(self) -> Floats:
        """What tells a hidden cell from an open one: its face and its relief."""
        looks = np.column_stack([self.cells.face, self.cells.relief / 2])
        return looks.reshape(*self.lattice.shape, 4)

    @cached_property
    def tiled(self) -> Mask:
        """The cells that have the lines or the face of a cell, unlike a dialog on top of them."""
        is_open, is_hidden = (has_face(self.faces, face) for face in self.melted)
        return np.asarray(self.lined | is_open | is_hidden)

    def shows(self, glyph: int) -> Mask:
        return self.glyphs.chances[:, glyph].reshape(self.lattice.shape) > 0.5

    @cached_property
    def seams(self) -> tuple[Floats, Floats]:
        """The strength of the line between each cell and the next across, and the next down."""
        brightness = self.pixels[..., 0]
        return _whole_seams(brightness), _whole_seams(brightness.T).T

    @cached_property
    def least_seam(self) -> float:
        """What counts as a line here: more than noise, and not far less than the usual one."""
        strengths = np.concatenate([[0], *(seams.ravel() for seams in self.seams)])
        return max(2.5, 0.1 * float(np.quantile(strengths, 0.75)))

    @cached_property
    def lined(self) -> Mask:
        """The cells with a seam to the left or right, one above or below, and no line through."""
        across, down = self.seams
        across, down = np.pad(across, ((0, 0), (1, 1))), np.pad(down, ((1, 1), (0, 0)))
        weaker = np.minimum(
            np.maximum(across[:, 1:], across[:, :-1]), np.maximum(down[1:], down[:-1])
        )
        brightness = self.pixels[..., 0]
        through = np.maximum(_lines_through(brightness), _lines_through(brightness.T).T)
        lined: Mask = (weaker >= self.least_seam) & (through < 0.6 * weaker)
        return lined


def _lines_through(brightness: Floats) -> Floats:
    """For each cell, the strongest step that runs from its very top to its very bottom."""
    rows = len(brightness) // SIZE
    stretches = brightness.reshape(rows, SIZE // 3, 3, -1, SIZE).mean(axis=2)
    return _shared_step(stretches[..., 5:-5])


def _shared_step(stretches: Floats) -> Floats:
    steps = stretches[..., 3:] - stretches[..., :-3]
    shared: Floats = np.maximum(steps.min(axis=1), -steps.max(axis=1)).max(axis=2)
    return shared


def _whole_seams(brightness: Floats) -> Floats:
    rows, width = len(brightness) // SIZE, brightness.shape[1]
    thirds = brightness.reshape(rows, SIZE, width)[:, 3:-3].reshape(rows, 3, -1, width).mean(axis=2)
    return seams_in(thirds)


def seams_in(stretches: Floats) -> Floats:
    """The step in brightness at each border that all the stretches of a row of cells share.

    `stretches` is indexed by row, stretch and pixel across.
    """
    rows, count, width = stretches.shape
    middles = stretches[..., SIZE // 2 : -SIZE // 2].reshape(rows, count, width // SIZE - 1, SIZE)
    return _shared_step(middles[..., SIZE // 2 - 4 : SIZE // 2 + 4])
