"""The clues' veto, on a sheet whose glyphs we make doubtful."""

import numpy as np
import pytest
from support.screenshots import grid_picture, played
from support.skins import CLASSIC

from mines.game import FLAG, HIDDEN, InputError
from mines.game.formats.screenshot import networks
from mines.game.formats.screenshot.lattice import Axis, Lattice
from mines.game.formats.screenshot.naming import name_cells
from mines.game.formats.screenshot.sheet import cut_out
from mines.game.single_clues import settle


def naming_of(cells, digit, chances):
    rows, cols = (Axis(0, 24, count) for count in cells.shape)
    sheet = cut_out(np.asarray(grid_picture(cells, CLASSIC, 24)), Lattice(rows, cols))
    sheet.glyphs[cells == digit] = [chances.get(g, 0) for g in range(networks.GLYPHS + 1)]
    return name_cells(sheet, ())


def test_the_clues_overrule_the_likelier_digit():
    cells = played(12, 10, 24, seed=3)[1].cells
    naming = naming_of(cells, 3, {8: 0.6, 3: 0.4})
    assert (naming.grid == cells).all()
    assert not naming.doubts.any()


def test_of_two_digits_that_both_fit_neither_becomes_a_clue():
    cells = np.full((5, 5), HIDDEN)
    cells[2, 2] = 5
    assert naming_of(cells, 5, {5: 1}).grid[2, 2] == 5
    naming = naming_of(cells, 5, {5: 0.9, 6: 0.1})
    assert naming.grid[2, 2] == HIDDEN
    assert np.argwhere(naming.doubts).tolist() == [[2, 2]]


def test_an_unsure_digit_does_not_join_two_sure_ones_that_differ():
    cells = np.full((13, 13), HIDDEN)
    cells[1::2, 1::2] = 3
    rows = cols = Axis(0, 24, 13)
    sheet = cut_out(np.asarray(grid_picture(cells, CLASSIC, 24)), Lattice(rows, cols))
    glyphs = np.eye(networks.GLYPHS + 1)
    sheet.glyphs[1, 1], sheet.glyphs[11, 11] = (glyphs[3] + glyphs[5]) / 2, glyphs[5]
    assert name_cells(sheet, ()).grid[11, 9:12].tolist() == [3, HIDDEN, 5]


def test_what_only_one_network_takes_for_a_flag_is_doubted_and_withholds_the_total():
    cells = np.full((5, 5), HIDDEN)
    cells[2, 2:4] = 1, FLAG
    assert naming_of(cells, FLAG, {networks.PENNANT: 1}).grid[2, 3] == FLAG
    naming = naming_of(cells, FLAG, {networks.PENNANT: 0.5, networks.JUNK: 0.5})
    assert (naming.grid[2, 3], naming.doubts[2, 3], naming.counts_flags) == (HIDDEN, True, False)


def test_a_clue_may_count_mines_beyond_a_cropped_side_only():
    grid = np.array([[1, 0], [1, 0]])
    assert settle(grid, ["right"]).conflicts.tolist() == [[True, False], [True, False]]
    assert not settle(grid, ["left"]).conflicts.any()


def test_a_network_of_another_version_is_refused(monkeypatch):
    monkeypatch.setattr(networks, "VERSION", 0)
    with pytest.raises(InputError, match="has version 2"):
        networks._weights.__wrapped__()
