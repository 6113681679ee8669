"""From the glyphs of a sheet to grids of clues, with the cells that are in doubt."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from mines.game.formats.screenshot.arrays import Floats, Integers, Mask, regions
from mines.game.formats.screenshot.blanks import find_zeros
from mines.game.formats.screenshot.clues import settle
from mines.game.formats.screenshot.glyphs import BLANK, JUNK, PENNANT
from mines.game.formats.screenshot.sheet import Sheet
from mines.game.formats.screenshot.verdicts import SURE, judge_glyphs
from mines.game.grid import count_around
from mines.game.position import FLAG, HIDDEN

_POSSIBLE = 0.04
_HOPELESS = 60  # conflicts
_MAX_OPEN_GROUPS = 8  # for which other names are tried


@dataclass(frozen=True)
class Naming:
    """One way to read the cells. Whatever is not understood is hidden, which misleads nobody."""

    glyphs: Integers
    grid: Integers
    doubts: Mask
    conflicts: Mask

    @property
    def faults(self) -> int:
        return int(self.conflicts.sum())


def name_cells(sheet: Sheet, cropped: Collection[str]) -> list[Naming]:
    """The likeliest naming, then one for each rival that the clues do not veto."""
    glyphs, chances, unsure, odd, groups = judge_glyphs(sheet)
    shape = sheet.lattice.shape
    best = _naming(sheet, glyphs.reshape(shape), cropped)
    open_groups = [group for group in groups if unsure[group[0]]]
    if odd.sum() > len(odd) / 4 or best.faults > _HOPELESS:
        open_groups = []
    for group in open_groups[:_MAX_OPEN_GROUPS]:
        if best.faults:
            rivals = _rivals(sheet, best, group, chances, cropped)
            best = min([best, *rivals], key=lambda naming: naming.faults)
    others: list[Naming] = []
    for group in open_groups[:_MAX_OPEN_GROUPS]:
        rivals = [one for one in _rivals(sheet, best, group, chances, cropped) if not one.faults]
        others += rivals
        # Clutter does not repeat itself, so a glyph that does, and fits, is what it seems.
        genuine = len(group) > 2 or chances[group[0], JUNK] < 1 - SURE
        if genuine and not rivals and not best.faults:
            unsure[group] = False
    doubts = (unsure | odd).reshape(shape)
    return [replace(naming, doubts=naming.doubts | doubts) for naming in (best, *others)]


def _naming(sheet: Sheet, glyphs: Integers, cropped: Collection[str]) -> Naming:
    zeros, doubts = find_zeros(sheet, glyphs, cropped)
    grid = np.select([glyphs < BLANK, glyphs == PENNANT, zeros], [glyphs, FLAG, 0], HIDDEN)
    conflicts = settle(grid, cropped).conflicts
    if conflicts.any() and not settle(np.where(zeros, HIDDEN, grid), cropped).conflicts.any():
        # The fault may be that a whole opening is hidden cells.
        openings = regions(zeros)
        doubts |= zeros & np.isin(openings, openings[count_around(conflicts) > 0])
    return Naming(glyphs, grid, doubts | conflicts, conflicts)


def _rivals(
    sheet: Sheet, naming: Naming, group: Integers, chances: Floats, cropped: Collection[str]
) -> list[Naming]:
    """`naming` with each other glyph that `group` may show."""
    rivals = []
    for glyph in np.argsort(-chances[group[0]])[:3]:
        possible = chances[group[0], glyph] > _POSSIBLE
        if possible and glyph not in (JUNK, naming.glyphs.flat[group[0]]):
            glyphs = naming.glyphs.copy()
            glyphs.flat[group] = glyph
            rivals.append(_naming(sheet, glyphs, cropped))
    return rivals
