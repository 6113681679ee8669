"""Which of the cells without a glyph are open, and which are hidden.

No colour means either. An open one looks like what the digits stand on, and touches no hidden
cell; a hidden one is raised, or looks like what the flags stand on, or is needed by a clue.
"""

from collections.abc import Collection

import numpy as np

from mines.game.formats.screenshot.arrays import Floats, Integers, Mask, alike, length, regions
from mines.game.formats.screenshot.cells import RAISED
from mines.game.formats.screenshot.clues import room_around, settle
from mines.game.formats.screenshot.glyphs import BLANK, JUNK, PENNANT
from mines.game.formats.screenshot.sheet import Sheet
from mines.game.grid import count_around
from mines.game.position import HIDDEN

_SAME_LOOK = 9
_NEAR_LOOK = 16
_RARE = 4
_TOUCHING = 0.2  # of a group's cells
_MAX_GROUPS = 100


def find_zeros(sheet: Sheet, glyphs: Integers, cropped: Collection[str]) -> tuple[Mask, Mask]:
    """The blank cells that are open, and those that are in doubt."""
    blanks = _Blanks(sheet.looks, glyphs, cropped)
    groups = _groups(sheet.looks, blanks.all)
    # A skin that writes its zeros has no open blank.
    if blanks.digits.any() and (glyphs == 0).sum() <= 2:
        undecided = [group for group in groups if not blanks.sort_by_look(group)]
        blanks.hide_needed_fields()
        blanks.sort_by_neighbours([group for group in undecided if (group & ~blanks.hidden).any()])
        blanks.doubt_aloof(groups)
        blanks.doubt_open_looks(groups)
    zeros, doubts = blanks.zeros & ~blanks.hidden, blanks.doubts | blanks.zeros & blanks.hidden
    by_junk = count_around(glyphs == JUNK) > 0
    for group in groups:
        if sheet.tiled[group].mean() < 0.4 and not zeros[group].any():
            doubts |= group
        elif group.sum() < _RARE:
            doubts |= group & by_junk
    # An opening never stops at an empty cell, so something covers these or is misread.
    stranded = zeros & (count_around(blanks.all & ~zeros) > 0)
    doubts |= stranded | blanks.all & ~zeros & (count_around(stranded) > 0)
    return zeros & ~stranded, doubts


class _Blanks:
    """The blank cells of a grid, as they are sorted into `zeros` and `hidden`."""

    def __init__(self, looks: Floats, glyphs: Integers, cropped: Collection[str]) -> None:
        self.looks, self.glyphs, self.cropped = looks, glyphs, cropped
        self.all, self.digits = glyphs == BLANK, glyphs < BLANK
        self.zeros, self.hidden, self.doubts = np.zeros((3, *glyphs.shape), bool)
        self.under_digits = _typical(looks[self.digits])
        self.under_flags = _typical(looks[glyphs == PENNANT])
        self.room = room_around(~self.digits, cropped)

    def starved_by(self, cells: Mask) -> Mask:
        """The clues that would have too few hidden neighbours if `cells` were open."""
        spare = self.room - self.glyphs
        return self.digits & (spare >= 0) & (count_around(cells) > spare)

    def conflicts_if_open(self, cells: Mask) -> bool:
        grid = np.where(self.digits, self.glyphs, np.where(cells, 0, HIDDEN))
        return bool(settle(grid, self.cropped).conflicts.any())

    def sort_by_look(self, group: Mask) -> bool:
        """Sort `group` if its look or a single clue tells what it is."""
        look = self.looks[group].mean(axis=0)
        to_digits, to_flags = _distance(look, self.under_digits), _distance(look, self.under_flags)
        starved, beside = self.starved_by(group), self.digits & (count_around(group) > 0)
        if self._raised(group) or to_flags < min(_SAME_LOOK, to_digits - _SAME_LOOK / 2):
            self.hidden |= group
        elif to_digits < _SAME_LOOK and starved.sum() <= 0.1 * beside.sum():
            self.zeros |= group
        elif starved.any():
            self.hidden |= group
        else:
            return False
        return True

    def hide_needed_fields(self) -> None:
        """Where light falls across the board, one field of hidden cells is many groups."""
        fields = regions(self.all & ~self.zeros)
        unsorted = np.setdiff1d(fields, np.r_[0, fields[self.hidden]])
        for field in (fields == label for label in unsorted[:_MAX_GROUPS]):
            if self.starved_by(field).any():
                self.hidden |= field

    def sort_by_neighbours(self, groups: list[Mask]) -> None:
        """Sort the rest by what they touch or resemble, those most like an open cell first."""
        groups = sorted(groups, key=lambda group: self._apart(group, self.under_digits))
        while groups:
            by_zeros, by_hidden = count_around(self.zeros) > 0, count_around(self.hidden) > 0
            by_either = by_zeros | by_hidden
            group = groups.pop(next((at for at, g in enumerate(groups) if by_either[g].any()), 0))
            to_open = self._apart(group, np.r_[self.under_digits, self.looks[self.zeros]])
            like_hidden = self._apart(group, self.looks[self.hidden]) < min(_NEAR_LOOK, to_open)
            if like_hidden or by_hidden[group].mean() > max(by_zeros[group].mean(), _TOUCHING):
                self.hidden |= group
            elif to_open < _NEAR_LOOK:
                self.zeros |= group
            else:
                self._sort_strange(group, groups)

    def doubt_aloof(self, groups: list[Mask]) -> None:
        """With few zeros found, a second kind of hidden cell that keeps to itself may be them."""
        least = max(_RARE, 2 * self.zeros.sum())
        for group in (group for group in groups if (group & self.hidden).sum() >= least):
            others = (self.hidden | (self.glyphs == PENNANT)) & ~group
            touching = (count_around(others)[group] > 0).mean()
            if others.any() and touching < _TOUCHING / 2 and not self._raised(group):
                self.doubts |= group & (self._apart(group, self.looks[others]) > _NEAR_LOOK)

    def doubt_open_looks(self, groups: list[Mask]) -> None:
        """Hidden cells should not look just like what most digits stand on."""
        usual = self.under_digits[:1]
        for group in (group for group in groups if self._apart(group, usual) < _SAME_LOOK / 2):
            self.doubts |= group & self.hidden

    def _sort_strange(self, group: Mask, rest: list[Mask]) -> None:
        """Some skins give each clue a face of its own, and so their zeros too."""
        if self.conflicts_if_open(self.zeros | group):
            self.hidden |= group
        elif self.zeros.any():
            self.hidden |= group
            self.doubts |= group
        else:
            self.zeros |= group
            if rest and not self.hidden.any() and not self.conflicts_if_open(np.any(rest, axis=0)):
                self.doubts |= group

    def _raised(self, group: Mask) -> bool:
        relief = self.looks[..., 3] * 2
        return bool(relief[group].mean() - np.median(relief[self.digits]) > RAISED)

    def _apart(self, group: Mask, others: Floats) -> float:
        return _distance(self.looks[group].mean(axis=0), others)


def _groups(looks: Floats, cells: Mask) -> list[Mask]:
    places = np.flatnonzero(cells)
    groups = []
    for members in alike(looks[cells], _SAME_LOOK)[:_MAX_GROUPS]:
        group = np.zeros_like(cells)
        group.flat[places[members]] = True
        groups.append(group)
    return groups


def _typical(looks: Floats) -> Floats:
    """One look for each group of like ones."""
    means = [looks[group].mean(axis=0) for group in alike(looks, _SAME_LOOK / 2)[:40]]
    return np.reshape(means, (-1, 4))


def _distance(look: Floats, others: Floats) -> float:
    return float(length(others - look).min(initial=np.inf))
