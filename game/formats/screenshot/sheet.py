"""A lattice cut out of a picture, and what the networks make of it."""

from typing import NamedTuple

import numpy as np

from mines.game.formats.screenshot.arrays import Box, Floats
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

    @property
    def on_board(self) -> Floats:
        """The chance that each cell is a whole cell of the board."""
        return np.asarray(self.roles[..., :STUMP].sum(axis=2))

    def part(self, box: Box) -> "Sheet":
        return Sheet(self.lattice.part(*box), *(values[box] for values in self[1:]))


def cut_out(picture: Picture, lattice: Lattice) -> Sheet:
    cells = measure(resample(picture, lattice, SIDE))
    glyphs = name_glyphs(cells)
    roles = name_roles(cells, glyphs, lattice.missing(picture))
    portraits = np.zeros((lattice.size, 8, 8, 3), np.float32)
    for row, col in np.ndindex(2, 2):
        portraits[cells.inked] += cells.views[:, 3 + row : -3 : 2, 3 + col : -3 : 2, :3] / 4
    arrays = glyphs, roles, cells.face, cells.rim, portraits
    return Sheet(lattice, *(values.reshape(*lattice.shape, -1) for values in arrays))
