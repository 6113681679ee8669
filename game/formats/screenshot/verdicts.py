"""The glyph of each cell, judged with all the others in view. A skin draws like things alike."""

from typing import NamedTuple

import numpy as np

from mines.game.formats.screenshot.arrays import Floats, Integers, Mask, alike, length
from mines.game.formats.screenshot.cells import RAISED
from mines.game.formats.screenshot.glyphs import BLANK, GLYPHS, JUNK, MARK, MINE, PENNANT
from mines.game.formats.screenshot.sheet import Sheet
from mines.game.grid import count_around

SURE = 0.9
_PLAIN = 0.97
_FAINT = 0.3  # of the digits' contrast
_SAME_GLYPH = 2.0
_OTHER_GLYPH = 5.0
_SAME_GROUND = 16
_OUT_OF_PLACE = 0.02  # the odds of a flag on an open cell's face, or a digit on a hidden one's
_COMMON = 3  # cells; clutter does not repeat itself


class Verdicts(NamedTuple):
    """One entry for each cell in row order, but for `groups`."""

    glyphs: Integers
    chances: Floats
    unsure: Mask  # another glyph is possible
    odd: Mask  # something seems to lie on the cell
    groups: list[Integers]  # of the inked cells that look alike, largest first


def judge_glyphs(sheet: Sheet) -> Verdicts:
    chances = _by_ground(sheet, _without_noise(sheet))
    colours = np.column_stack([sheet.cells.face, sheet.cells.tint.reshape(-1, 6)])
    portraits = np.column_stack([sheet.glyphs.shape, colours / 45])
    groups = _pool(chances, portraits)
    glyphs = chances.argmax(axis=1)
    glyphs[_misfits(sheet, glyphs)] = JUNK
    own = chances[np.arange(len(glyphs)), glyphs]
    means_hidden = chances[:, BLANK] + chances[:, MARK]
    unsure = np.where((glyphs == BLANK) | (glyphs == MARK), means_hidden, own) < SURE
    return Verdicts(glyphs, chances, unsure, _odd(sheet, glyphs, groups, portraits), groups)


def _without_noise(sheet: Sheet) -> Floats:
    """Ink far fainter than the digits' is dithering or JPEG ringing, unless it is a plain glyph."""
    chances, contrast = sheet.glyphs.chances.copy(), sheet.cells.contrast
    digits = sheet.digits.ravel()
    usual = np.median(contrast[digits]) if digits.any() else 100
    noise = (contrast < _FAINT * usual) & (chances[:, :MARK].max(axis=1) < _PLAIN)
    chances[noise] = np.arange(GLYPHS) == BLANK
    return chances


def _by_ground(sheet: Sheet, chances: Floats) -> Floats:
    """Tell a flag from a 1, which it resembles when small, by what it stands on."""
    looks = sheet.looks.reshape(-1, 4)
    others = chances[:, 2:BLANK].sum(axis=1) > SURE
    digits = others if others.sum() >= 2 else chances[:, 1:BLANK].sum(axis=1) > SURE
    under_digits, under_flags, like_blanks = (
        _share_alike(looks, looks[kind])
        for kind in (digits, chances[:, PENNANT] > _PLAIN, chances[:, BLANK] > SURE)
    )
    on_hidden = (under_digits == 0) & (like_blanks + under_flags > 0.3) & digits.any()
    # A face that no hidden cell has; but some skins do put their flags on the open face.
    on_open = ~on_hidden & (under_flags < 0.3)
    flags_stand_apart = (on_hidden & (chances[:, PENNANT] > _PLAIN)).sum() >= _COMMON
    weighed = chances.copy()
    weighed[on_open, PENNANT] *= _OUT_OF_PLACE
    weighed[(under_digits > 0.5) & flags_stand_apart, PENNANT] *= _OUT_OF_PLACE
    weighed[on_hidden, 1] *= _OUT_OF_PLACE
    return np.asarray(weighed / weighed.sum(axis=1, keepdims=True))


def _share_alike(looks: Floats, samples: Floats) -> Floats:
    """For each look, the share of `samples` that have it too."""
    samples = samples[:: 1 + len(samples) // 100]
    near = length(looks[:, None] - samples) < _SAME_GROUND
    return np.asarray(near.sum(axis=1) / max(len(samples), 1))


def _pool(chances: Floats, portraits: Floats) -> list[Integers]:
    """Average `chances` over the cells that look alike, and return those groups."""
    inked = np.flatnonzero(chances[:, BLANK] < SURE)
    inked = inked[np.argsort(-chances[inked].max(axis=1), kind="stable")]
    groups = []
    for members in alike(portraits[inked], _SAME_GLYPH):
        group = inked[members]
        pooled = chances[group].mean(axis=0)
        dissents = chances[group].max(axis=1) - chances[group, pooled.argmax()] > SURE
        chances[group] = np.where(dissents[:, None], (pooled + chances[group]) / 2, pooled)
        groups += [group[~dissents]] if not dissents.all() else []
        groups += list(group[dissents, None])
    return groups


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


def _odd(sheet: Sheet, glyphs: Integers, groups: list[Integers], portraits: Floats) -> Mask:
    """Clutter; and rare glyphs that lie beside it, or are unlike the others of their name."""
    odd = glyphs == JUNK
    by_junk = count_around(odd.reshape(sheet.lattice.shape)).ravel() > 0
    common: dict[int, list[Floats]] = {}
    for group in sorted(groups, key=len, reverse=True):
        glyph, portrait = int(glyphs[group[0]]), portraits[group].mean(axis=0)
        if len(group) >= _COMMON:
            common.setdefault(glyph, []).append(portrait)
        elif glyph in common and glyph not in (BLANK, MINE, MARK):
            unlike = length(np.array(common[glyph]) - portrait).min()
            odd[group] |= (unlike > _OTHER_GLYPH) | by_junk[group] & (unlike > _SAME_GLYPH)
        else:
            odd[group] |= by_junk[group]
    return np.asarray(odd)
