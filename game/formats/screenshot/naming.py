"""From the chances of a sheet to a grid of clues, with the cells that are in doubt.

Only what is sure becomes a clue. The rest is hidden, which can never make a mine look safe.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from mines.game.formats.screenshot.arrays import MAX_GROUPS, Floats, Integers, Mask, alike, length
from mines.game.formats.screenshot.networks import (
    BLANK,
    CLUE,
    EMPTY,
    FLAGGED,
    JUNK,
    MINED,
    PENNANT,
    SLAB,
    STUMP,
    TILE,
)
from mines.game.formats.screenshot.sheet import Sheet
from mines.game.grid import count_around
from mines.game.position import FLAG, HIDDEN
from mines.game.regions import regions
from mines.game.single_clues import settle

_PLAIN = 0.99
_SURE = 0.95
_LIKELY = 0.8  # enough for a cell that gives no clue
_POSSIBLE = 0.02
_BARE = 0.25  # of the strongest ink, in the middle of a cell
_SAME_LOOK = 12
OTHER_COLOUR = 28
_FLAT = 10  # a relief below this is no bevel or gloss
_SAME_GLYPH = 0.9
_COMMON = 3  # cells; clutter does not repeat itself
_MAX_TRIED = 12  # groups of unsure digits


class Naming(NamedTuple):
    grid: Integers
    doubts: Mask
    covered: Mask  # something lies on the cell
    odd: Mask  # a plain cell, in a colour that may or may not mean hidden
    conflicts: Mask
    mines: Mask  # that a lost game shows
    counts_flags: bool  # whether no cell leaves it open if it has a flag


def name_cells(sheet: Sheet, cropped: Collection[str]) -> Naming:
    roles = sheet.roles[..., :STUMP] / (sheet.on_board[..., None] + 1e-9)
    roles[..., TILE] += roles[..., SLAB]
    glyphs, cover = sheet.glyphs.copy(), sheet.roles[..., -1].copy()
    groups = _pool(sheet, roles, glyphs, cover)
    has_twin = np.zeros(cover.shape, bool)
    for group in groups:
        has_twin[group] = group.sum() > 1
    # A bold digit may pass for a scribble, but no scribble is alike in two cells and in no others.
    is_plain = has_twin & (glyphs[..., :BLANK].max(axis=2) > _PLAIN)
    cover[is_plain & (count_around((cover > 0.5) & ~is_plain) == 0)] = 0
    covered = (cover > 0.5) | (sheet.on_board < 0.5)
    written = glyphs[..., :BLANK].sum(axis=2)
    middles = sheet.portraits.reshape(*cover.shape, 8, 8, 3)[:, :, 2:6, 2:6]
    is_bare = (np.abs(middles).max(axis=(2, 3, 4)) < _BARE) & ~covered & (written < 0.5)
    is_bare &= glyphs[..., PENNANT] < _PLAIN  # a small flag may leave the middle bare
    roles[is_bare, TILE] += roles[is_bare, FLAGGED]
    roles[is_bare, FLAGGED] = 0
    _spread_openings(sheet, roles, is_bare)
    # What lies on one cell may reach into the next, unnoticed.
    clear = ~covered & ((cover < 0.1) | (count_around(covered) == 0) & (cover < 0.25))
    digits = glyphs[..., :BLANK] / (written + glyphs[..., JUNK] + 1e-9)[..., None]
    is_clue = (roles[..., CLUE] > _SURE) & clear
    # The end of a line, or a digit in a ring, may pass for a flag with one network.
    is_flag = np.minimum(roles[..., FLAGGED], glyphs[..., PENNANT]) > np.where(
        clear, _LIKELY, _SURE
    )
    is_flag |= (roles[..., FLAGGED] > 0.6) & has_twin & ~covered
    is_hidden = roles[..., TILE] + roles[..., MINED] > _LIKELY
    is_blank = (glyphs[..., BLANK] > _LIKELY) & ~covered
    is_flat = sheet.relief < _FLAT
    is_flat &= 2 * is_flat[is_hidden].sum() > is_hidden.sum()  # a glossy skin has no flat tiles
    odd = _odd_colours(sheet, is_hidden & is_blank & is_flat, is_flag | ~is_flat)
    # An opening never stops at an empty cell, so one that touches a hidden cell is held down.
    is_empty = (
        (roles[..., EMPTY] > _SURE) & ~covered & (count_around(is_hidden & ~covered | is_flag) == 0)
    )
    # Among blank cells that may be open or hidden, a lone empty one is no surer than they are.
    is_unsure_blank = is_blank & (roles[..., EMPTY] <= _SURE)
    is_empty &= (count_around(is_empty) > 0) | (count_around(is_unsure_blank) == 0)
    sure = is_clue & (digits[..., :9].max(axis=2) > _SURE)
    grid = np.select([sure, is_empty, is_flag], [digits.argmax(axis=2), 0, FLAG], HIDDEN)
    for group in [group for group in groups if (is_clue & ~sure)[group].all()][:_MAX_TRIED]:
        grid[group] = _only_digit(grid, group, digits[group][0], cropped)
    conflicts = settle(grid, cropped).conflicts
    doubts = (grid == HIDDEN) & (~is_hidden | covered | (written > 0.5) | odd) | conflicts
    counts_flags = (np.abs(roles[..., FLAGGED] - is_flag) < np.where(doubts, _POSSIBLE, 0.1)).all()
    mines = roles[..., MINED] > _LIKELY
    return Naming(
        grid, doubts, covered, odd, conflicts, mines, bool(counts_flags and not odd.any())
    )


def _pool(sheet: Sheet, *chances: Floats) -> list[Mask]:
    """Average `chances` over the inked cells that look alike, and return those groups."""
    inked = np.flatnonzero(sheet.glyphs[..., BLANK] < 0.5)
    looks = np.concatenate([sheet.portraits, sheet.faces / 40, sheet.rims / 100], axis=2)
    looks = np.concatenate([looks, sheet.glyphs], axis=2)  # small digits look much alike
    groups = []
    for members in alike(looks.reshape(sheet.lattice.size, -1)[inked], _SAME_GLYPH):
        # An unsure cell is like two glyphs, and the commoner must not outvote the other.
        own = sheet.glyphs.reshape(sheet.lattice.size, -1)[inked[members], :-1]
        agrees = own[:, own.sum(axis=0).argmax()] > _POSSIBLE
        group = np.zeros(sheet.lattice.shape, bool)
        group.flat[inked[members[agrees]]] = True
        for values in chances:
            values[group] = values[group].mean(axis=0)
        groups.append(group)
    return groups


def _spread_openings(sheet: Sheet, roles: Floats, is_bare: Mask) -> None:
    """A field of like cells is all empty if it is so beside the clues, where that shows best."""
    fields, by_clues = regions(is_bare), count_around(roles[..., CLUE] > _SURE) > 0
    looks = np.concatenate([sheet.faces, sheet.rims / 3], axis=2)
    for label in np.unique(fields[is_bare & by_clues & (roles[..., EMPTY] > _SURE)]):
        shore = (fields == label) & by_clues
        if shore.sum() >= _COMMON and np.median(roles[shore, EMPTY]) > _SURE:
            is_like = length(looks - np.median(looks[shore], axis=0)) < _SAME_LOOK
            roles[(fields == label) & is_like & ~by_clues] = np.arange(STUMP) == EMPTY


def _odd_colours(sheet: Sheet, is_plain: Mask, is_tile: Mask) -> Mask:
    """Where flat cells that seem hidden come in several colours, those that may be something else.

    Only the commonest colour is taken for hidden, and not even that if it could be an opening.
    """
    kinds, faces = np.zeros(is_plain.shape, int), sheet.faces[is_plain]
    shades = alike(faces, _SAME_LOOK)
    colours = faces[[members[0] for members in shades[:MAX_GROUPS]]]
    # Shades that lead to each other in small steps are one colour, in a gradient or a chequer.
    linked = length(colours[:, None] - colours) < OTHER_COLOUR
    for _ in range(len(colours).bit_length()):
        linked = linked @ linked
    for members, links in zip(shades, linked, strict=False):
        kinds.flat[np.flatnonzero(is_plain)[members]] = 1 + links.argmax()
    commonest = is_plain & (kinds == np.bincount(kinds[is_plain], minlength=1).argmax())
    others = is_plain & ~commonest
    could_be_opening = others.any() and not count_around(others | is_tile)[commonest].any()
    return is_plain if could_be_opening else others


def _only_digit(grid: Integers, group: Mask, chances: Floats, cropped: Collection[str]) -> int:
    """The digit that `group` shows, if the clues veto all the others that it may show."""
    possible = np.flatnonzero(chances > _POSSIBLE / 4).tolist()
    left = [d for d in possible if not settle(np.where(group, d, grid), cropped).conflicts.any()]
    is_genuine = group.sum() >= _COMMON or chances.sum() > _SURE
    return int(left[0]) if len(left) == 1 and is_genuine and chances[left[0]] > 0.2 else HIDDEN
