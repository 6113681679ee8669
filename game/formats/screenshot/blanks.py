"""Which of the cells without a glyph are open, and which are hidden.

No colour means either. An open one looks like what the digits stand on, and touches no hidden
cell; a hidden one is raised, or looks like what the flags stand on, or is needed by a clue.
"""

from collections.abc import Collection

import numpy as np

from mines.game.formats.screenshot.arrays import Floats, Integers, Mask, alike, length
from mines.game.formats.screenshot.clues import room_around
from mines.game.formats.screenshot.glyphs import BLANK, PENNANT
from mines.game.formats.screenshot.sheet import Sheet
from mines.game.grid import count_around

RAISED = 22
_SAME_LOOK = 9
_NEAR_LOOK = 16


def find_zeros(sheet: Sheet, glyphs: Integers, cropped: Collection[str]) -> tuple[Mask, Mask]:
    """The blank cells that are open, and those that are in doubt."""
    blank, digits = glyphs == BLANK, glyphs < BLANK
    zeros, doubts = np.zeros_like(blank), np.zeros_like(blank)
    if not digits.any() or (glyphs == 0).sum() > 2:
        return zeros, doubts
    looks = np.column_stack([sheet.cells.face, sheet.cells.relief / 2]).reshape(*blank.shape, 4)
    grounds, under_flags = _typical(looks[digits]), _typical(looks[glyphs == PENNANT])
    flat = float(np.median(looks[digits][:, 3]))
    hidden, undecided = np.zeros_like(blank), []
    for group in _groups(looks, blank):
        look = looks[group].mean(axis=0)
        to_digits, to_flags = _distance(look, grounds), _distance(look, under_flags)
        needed = digits & (glyphs > room_around(~digits & ~group, cropped))
        if look[3] - flat > RAISED / 2 or to_flags < min(_SAME_LOOK, to_digits - _SAME_LOOK / 2):
            hidden |= group
        elif to_digits < _SAME_LOOK and needed.sum() <= 0.1 * _clues_beside(group, digits):
            zeros |= group
        elif needed.any():
            hidden |= group
            doubts |= group & (to_digits < _SAME_LOOK / 2)
        else:
            undecided.append((group, to_digits))
    _decide(undecided, looks, zeros, hidden, doubts)
    # An opening never stops at an empty cell, so something covers these or is misread.
    stranded = zeros & (count_around(blank & ~zeros) > 0)
    return zeros & ~stranded, doubts | stranded


def _decide(
    undecided: list[tuple[Mask, float]], looks: Floats, zeros: Mask, hidden: Mask, doubts: Mask
) -> None:
    """Add the other groups, largest first, to `zeros` or `hidden` by what they touch."""
    for group, to_digits in undecided:
        look = looks[group].mean(axis=0)
        to_zeros, to_hidden = (_distance(look, _typical(looks[kind])) for kind in (zeros, hidden))
        by_zeros, by_hidden = ((count_around(kind)[group] > 0).mean() for kind in (zeros, hidden))
        if by_hidden > by_zeros or to_hidden < min(_NEAR_LOOK, to_zeros, to_digits):
            hidden |= group
        elif min(to_zeros, to_digits) < _NEAR_LOOK:
            zeros |= group
        elif zeros.any():
            hidden |= group
            doubts |= group
        else:
            zeros |= group
            # Only some other kind of hidden cell shows that this kind is not one.
            doubts |= group & (not hidden.any() and len(undecided) > 1)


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
