"""The clues' veto, on a sheet whose glyphs we make doubtful."""

import numpy as np
import pytest
from support.screenshots import grid_picture, played
from support.skins import CLASSIC

from mines.game import InputError
from mines.game.formats.screenshot import glyphs
from mines.game.formats.screenshot.clues import settle
from mines.game.formats.screenshot.lattice import Axis, Lattice
from mines.game.formats.screenshot.naming import name_cells
from mines.game.formats.screenshot.sheet import Melted, Sheet


def namings(cells, digit, chances):
    rows, cols = (Axis(0, 24, count) for count in cells.shape)
    sheet = Sheet(grid_picture(cells, CLASSIC, 24), Lattice(rows, cols), Melted())
    sheet.glyphs.chances[cells.ravel() == digit] = [chances.get(g, 0) for g in range(glyphs.GLYPHS)]
    return name_cells(sheet, ())


def test_the_clues_overrule_the_likelier_digit():
    cells = played(12, 10, 24, seed=3)[1].cells
    (naming,) = namings(cells, 3, {8: 0.6, 3: 0.4})
    assert (naming.grid == cells).all()
    assert not naming.doubts.any()


def test_two_digits_that_both_fit_give_two_namings():
    cells = np.full((5, 5), -1)
    cells[2, 2] = 5
    first, second = namings(cells, 5, {5: 0.7, 6: 0.3})
    assert (first.grid[2, 2], second.grid[2, 2]) == (5, 6)
    assert np.argwhere(first.doubts).tolist() == [[2, 2]]


def test_a_clue_may_count_mines_beyond_a_cropped_side_only():
    grid = np.array([[1, 0], [1, 0]])
    assert settle(grid, ["right"]).conflicts.tolist() == [[True, False], [True, False]]
    assert not settle(grid, ["left"]).conflicts.any()


def test_a_network_of_another_version_is_refused(monkeypatch):
    monkeypatch.setattr(glyphs, "VERSION", 0)
    with pytest.raises(InputError, match="has version 1"):
        glyphs._layers.__wrapped__()
