"""Which of the cells without a glyph are open, and which are hidden.

No colour means either. An open one looks like what the digits stand on, and touches no hidden
cell; a hidden one is raised, or looks like what the flags stand on, or is needed by a clue.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from mines.game.formats.screenshot.arrays import Floats, Integers, Mask, alike, length, regions
from mines.game.formats.screenshot.cells import RAISED
from mines.game.formats.screenshot.clues import room_around
from mines.game.formats.screenshot.glyphs import BLANK, PENNANT
from mines.game.formats.screenshot.sheet import Sheet
from mines.game.grid import count_around

_SAME_LOOK = 9
_NEAR_LOOK = 16


class _Kinds(NamedTuple):
    zeros: Mask
    hidden: Mask
    doubts: Mask


def find_zeros(sheet: Sheet, glyphs: Integers, cropped: Collection[str]) -> tuple[Mask, Mask]:
    """The blank cells that are open, and those that are in doubt."""
    blank, digits = glyphs == BLANK, glyphs < BLANK
    zeros, hidden, doubts = kinds = _Kinds(*np.zeros((3, *blank.shape), bool))
    if not digits.any() or (glyphs == 0).sum() > 2:
        return zeros, doubts
    looks = np.column_stack([sheet.cells.face, sheet.cells.relief / 2]).reshape(*blank.shape, 4)
    grounds, under_flags = _typical(looks[digits]), _typical(looks[glyphs == PENNANT])
    flat = float(np.median(looks[digits][:, 3]))

    def starved_by(group: Mask) -> Mask:
        """The clues that would have too few hidden neighbours if `group` were open."""
        return digits & (glyphs > room_around(~digits & ~group, cropped))

    beyond_help, undecided = starved_by(zeros), []
    for group in _groups(looks, blank):
        look = looks[group].mean(axis=0)
        to_digits, to_flags = _distance(look, grounds), _distance(look, under_flags)
        needed = starved_by(group) & ~beyond_help
        if look[3] - flat > RAISED / 2 or to_flags < min(_SAME_LOOK, to_digits - _SAME_LOOK / 2):
            hidden |= group
        elif to_digits < _SAME_LOOK and needed.sum() <= 0.1 * _clues_beside(group, digits):
            zeros |= group
        elif needed.any():
            hidden |= group
            doubts |= group & (to_digits < _SAME_LOOK / 2)
        else:
            undecided.append(group)
    # Where light falls across the board, one field of hidden cells is many groups.
    fields = regions(blank & ~zeros)
    for field in np.unique(fields[count_around(starved_by(fields > 0) & ~beyond_help) > 0])[1:50]:
        if not hidden[fields == field].any() and (starved_by(fields == field) & ~beyond_help).any():
            hidden |= fields == field
    _decide([group for group in undecided if (group & ~hidden).any()], looks, grounds, kinds)
    # An opening never stops at an empty cell, so something covers these or is misread.
    stranded = zeros & (hidden | (count_around(blank & ~zeros) > 0))
    return zeros & ~stranded, doubts | stranded


def _decide(undecided: list[Mask], looks: Floats, grounds: Floats, kinds: _Kinds) -> None:
    """Add each group to the zeros or the hidden cells by what it touches, or else resembles."""
    zeros, hidden, doubts = kinds
    several = len(undecided) > 1
    while undecided:
        by_zeros, by_hidden = count_around(zeros) > 0, count_around(hidden) > 0
        touching = (at for at, group in enumerate(undecided) if (by_zeros | by_hidden)[group].any())
        group = undecided.pop(next(touching, 0))
        look = looks[group].mean(axis=0)
        to_open = min(_distance(look, grounds), _distance(look, looks[zeros]))
        like_hidden = _distance(look, looks[hidden]) < min(_NEAR_LOOK, to_open)
        if like_hidden or by_hidden[group].sum() > by_zeros[group].sum():
            hidden |= group
        elif to_open < _NEAR_LOOK:
            zeros |= group
        elif zeros.any():
            hidden |= group
            doubts |= group
        else:
            zeros |= group
            # Only some other kind of hidden cell shows that this kind is not one.
            doubts |= group & (several and not hidden.any())


def _groups(looks: Floats, cells: Mask) -> list[Mask]:
    places = np.flatnonzero(cells)
    groups = []
    for members in alike(looks[cells], _SAME_LOOK)[:100]:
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


def _clues_beside(group: Mask, digits: Mask) -> int:
    return int((digits & (count_around(group) > 0)).sum())
