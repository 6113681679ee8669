"""From the glyphs of a sheet to grids of clues, with the cells that are in doubt."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from mines.game.formats.screenshot.arrays import Floats, Integers, Mask, alike, length
from mines.game.formats.screenshot.blanks import find_zeros
from mines.game.formats.screenshot.cells import RAISED
from mines.game.formats.screenshot.clues import settle
from mines.game.formats.screenshot.glyphs import BLANK, GLYPHS, JUNK, MARK, PENNANT
from mines.game.formats.screenshot.sheet import Sheet
from mines.game.position import FLAG, HIDDEN

_SURE = 0.9
_POSSIBLE = 0.04
_MAX_OPEN_GROUPS = 8  # for which other names are tried
_SAME_GLYPH = 2.0
_FAINT = 0.3
_OUT_OF_PLACE = 0.03  # the odds of a flag on a flat cell, where hidden ones are raised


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
    shape = sheet.lattice.shape
    chances, groups = _pooled(sheet)
    glyphs = chances.argmax(axis=1)
    glyphs[_misfits(sheet, glyphs)] = JUNK
    unsure = _certainty(chances, glyphs) < _SURE
    open_groups = [group for group in groups if unsure[group[0]]][:_MAX_OPEN_GROUPS]

    best = _naming(sheet, glyphs.reshape(shape), cropped)
    for group in open_groups:
        if best.faults:
            best = min([best, *_rivals(sheet, best, group, chances, cropped)], key=_faults)
    others: list[Naming] = []
    for group in open_groups:
        rivals = [one for one in _rivals(sheet, best, group, chances, cropped) if not one.faults]
        others += rivals
        # Clutter does not repeat itself, so a glyph that does, and fits, is what it seems.
        genuine = len(group) > 2 or chances[group[0], JUNK] < 1 - _SURE
        if genuine and not rivals and not best.faults:
            unsure[group] = False
    return [_with_doubts(naming, unsure.reshape(shape)) for naming in (best, *others)]


def _faults(naming: Naming) -> int:
    return naming.faults


def _with_doubts(naming: Naming, unsure: Mask) -> Naming:
    doubts = naming.doubts | unsure | naming.conflicts | (naming.glyphs == JUNK)
    return replace(naming, doubts=doubts)


def _in_context(sheet: Sheet) -> Floats:
    """The chances of each glyph, given what the other cells show of the skin."""
    chances, cells = sheet.glyphs.chances.copy(), sheet.cells
    digits = sheet.digits.ravel()
    # Ink far fainter than the digits' is dithering or JPEG ringing, unless it is a plain glyph.
    usual = np.median(cells.contrast[digits]) if digits.any() else 100
    noise = (cells.contrast < _FAINT * usual) & (chances[:, :MARK].max(axis=1) < 0.97)
    chances[noise] = np.arange(GLYPHS) == BLANK
    if digits.any():
        raised = cells.relief - np.median(cells.relief[digits]) > RAISED
        if (raised & ~digits).sum() > 2:
            chances[~raised, PENNANT] *= _OUT_OF_PLACE
            chances[raised, :BLANK] *= _OUT_OF_PLACE**0.5
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))


def _pooled(sheet: Sheet) -> tuple[Floats, list[Integers]]:
    """The chances of each glyph, averaged over the cells that look alike; and those groups."""
    chances = _in_context(sheet)
    inked = np.flatnonzero(chances[:, BLANK] < _SURE)
    inked = inked[np.argsort(-chances[inked].max(axis=1), kind="stable")]
    colours = np.column_stack([sheet.cells.face, sheet.cells.tint.reshape(-1, 6)])
    looks = np.column_stack([sheet.glyphs.shape, colours / 45])
    groups = [inked[members] for members in alike(looks[inked], _SAME_GLYPH)]
    for group in groups:
        pooled = chances[group].mean(axis=0)
        dissents = chances[group].max(axis=1) - chances[group, pooled.argmax()] > _SURE
        chances[group] = np.where(dissents[:, None], (pooled + chances[group]) / 2, pooled)
    return chances, [group[(chances[group] == chances[group[0]]).all(axis=1)] for group in groups]


def _certainty(chances: Floats, glyphs: Integers) -> Floats:
    """The chance of each cell's glyph. A mark and a blank mean the same."""
    own = chances[np.arange(len(glyphs)), glyphs]
    either = chances[:, BLANK] + chances[:, MARK]
    return np.where((glyphs == BLANK) | (glyphs == MARK), either, own)


def _misfits(sheet: Sheet, glyphs: Integers) -> Mask:
    """Digits that are no clues, such as a helper's percentages: smaller, or on a raised tile."""
    digits = glyphs < BLANK
    if not digits.any():
        return digits
    height, relief = sheet.glyphs.height, sheet.cells.relief
    size = height / np.median(height[digits])
    raised = relief - np.median(relief[digits]) > 2 * RAISED
    misfits: Mask = digits & ((size < 0.68) | (size > 1.45) | raised)
    return misfits


def _naming(sheet: Sheet, glyphs: Integers, cropped: Collection[str]) -> Naming:
    zeros, doubts = find_zeros(sheet, glyphs, cropped)
    grid = np.select([glyphs < BLANK, glyphs == PENNANT, zeros], [glyphs, FLAG, 0], HIDDEN)
    return Naming(glyphs, grid, doubts, settle(grid, cropped).conflicts)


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
