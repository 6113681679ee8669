"""A lattice cut out of a picture, and what the networks make of it."""

from typing import Any, NamedTuple

import numpy as np

from mines.game.formats.screenshot.arrays import Box, Floats, Integers
from mines.game.formats.screenshot.cells import SIDE, measure
from mines.game.formats.screenshot.lattice import Lattice, resample
from mines.game.formats.screenshot.networks import STUMP, name_glyphs, name_roles
from mines.game.formats.screenshot.pixels import Picture


class Sheet(NamedTuple):
    """Each array is indexed by row and column first."""

    lattice: Lattice
    glyphs: Floats  # the chance of each, and last that of something lying on the cell
    roles: Floats  # likewise
    faces: Floats
    rims: Floats
    portraits: Floats  # a coarse view of the ink, which is the same in cells that are drawn alike
    pixels: Integers  # of each cell, by row, column and colour

    @property
    def on_board(self) -> Floats:
        """The chance that each cell is a whole cell of the board."""
        return np.asarray(self.roles[..., :STUMP].sum(axis=2))

    @property
    def relief(self) -> Floats:
        """How much brighter each cell's top left is than its bottom right, by bevel or gloss."""
        return np.asarray(self.rims @ [0.5, 0.5, -0.5, -0.5])

    def part(self, box: Box) -> "Sheet":
        arrays: tuple[Any, ...] = self[1:]
        return Sheet(self.lattice.part(*box), *(values[box] for values in arrays))


def cut_out(picture: Picture, lattice: Lattice) -> Sheet:
    pixels = resample(picture, lattice, SIDE)
    cells = measure(pixels)
    glyphs = name_glyphs(cells)
    roles = name_roles(cells, glyphs, lattice.missing(picture))
    portraits = np.zeros((lattice.size, 8, 8, 3), np.float32)
    for row, col in np.ndindex(2, 2):
        portraits[cells.inked] += cells.views[:, 3 + row : -3 : 2, 3 + col : -3 : 2, :3] / 4
    arrays = glyphs, roles, cells.face, cells.rim, portraits
    glyphs, roles, faces, rims, views = (one.reshape(*lattice.shape, -1) for one in arrays)
    by_cell = pixels.reshape(lattice.rows.count, SIDE, -1, SIDE, 3).swapaxes(1, 2)
    return Sheet(lattice, glyphs, roles, faces, rims, views, by_cell)
