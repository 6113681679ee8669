"""The one board in a picture, among tables, windows and whatever else repeats."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mines.game.errors import InputError, LimitError
from mines.game.formats.screenshot.arrays import Box, Floats
from mines.game.formats.screenshot.counter import find_counter
from mines.game.formats.screenshot.extent import MAX_CELLS, find_extent
from mines.game.formats.screenshot.lattice import Lattice
from mines.game.formats.screenshot.naming import Naming, name_cells
from mines.game.formats.screenshot.networks import BLANK, PENNANT, TILE
from mines.game.formats.screenshot.periods import seeds
from mines.game.formats.screenshot.pixels import Picture
from mines.game.formats.screenshot.sheet import Sheet
from mines.game.formats.screenshot.sides import Side, judge_sides
from mines.game.formats.screenshot.strays import without_stray_lines
from mines.game.position import SIDES

_RAISED = 22  # the relief of a tile with a bevel
_SEEDS = 30  # that are tried in search of a board
_SEEDS_FOR_ANOTHER = 7


@dataclass(frozen=True)
class Candidate:
    """A grid that may be the board."""

    sheet: Sheet
    sides: dict[str, Side]
    naming: Naming
    counter: Floats | None

    @property
    def lattice(self) -> Lattice:
        return self.sheet.lattice

    @cached_property
    def clues(self) -> int:
        """The digits that were read without doubt."""
        return int(((self.naming.grid > 0) & ~self.naming.doubts).sum())

    @property
    def raised(self) -> bool:
        return bool(np.median(self.sheet.relief) > _RAISED)

    @property
    def untouched(self) -> bool:
        """Whether this could be a game with no cell open."""
        inked = self.sheet.glyphs[..., [BLANK, PENNANT]].sum(axis=2) < 0.5
        return inked.sum() <= self.lattice.size / 50 and min(self.lattice.shape) >= 5

    @property
    def legible(self) -> bool:
        if not self.clues:
            return self.untouched and (self.raised or self.counter is not None)
        inked = self.sheet.glyphs[..., BLANK] < 0.5
        unread = self.naming.doubts & inked & (self.sheet.roles[..., TILE] < 0.9) | self.naming.odd
        is_clear = unread.sum() <= (inked | unread).sum() / 3
        return bool(is_clear and self.naming.conflicts.sum() <= 1 + self.clues / 5)

    @cached_property
    def evident(self) -> bool:
        """Whether this is surely a game, legible or not."""
        if self.counter is not None and self.lattice.size >= 36:
            return True
        has_odd_tiles = self.naming.odd.any() and not self.naming.conflicts.any()
        return bool(self.legible or has_odd_tiles) and self.clues >= 6


def find_board(picture: Picture) -> Candidate:
    """The grid that is the board. Raises if there is none, or more than one."""
    ranked = sorted(_candidates(picture), key=_merit, reverse=True)
    if not ranked or not ranked[0].legible:
        raise InputError(_why_not(ranked))
    place = ranked[0].lattice
    for other in ranked[1:]:
        if other.evident and not _overlap(place, other.lattice):
            raise InputError(
                f"the picture shows two boards, {_place(place)} and "
                f"{_place(other.lattice)}; crop it to the one that you mean"
            )
    return ranked[0]


def _candidates(picture: Picture) -> list[Candidate]:
    found: list[Candidate] = []

    def is_known(lattice: Lattice) -> bool:
        return any(
            lattice.lies_on(other.lattice, 0.01)
            or (other.evident and lattice.overlap(other.lattice) > 0.1)
            for other in found
        )

    for attempt, seed in enumerate(_untried(seeds(picture), is_known)):
        has_board = any(other.evident for other in found)
        cells = sum(other.lattice.size for other in found)
        if attempt >= (_SEEDS_FOR_ANOTHER if has_board else _SEEDS) or cells > MAX_CELLS:
            break
        try:
            extent = find_extent(picture, seed, is_known)
        except LimitError:
            if has_board:
                break  # a patterned wallpaper around it
            raise
        if extent:
            found.append(_candidate(picture, *extent))
    return found


def _untried(seeds: list[Lattice], is_known: Callable[[Lattice], bool]) -> Iterator[Lattice]:
    """Each pitch gets two tries before any gets a third, or one texture would use them all."""
    tried: list[Lattice] = []
    for patience in 2, len(seeds):
        for seed in seeds:
            same_pitch = [other for other in tried if abs(seed.pitch / other.pitch - 1) < 0.04]
            is_new = not any(seed.lies_on(other, 0.04) for other in same_pitch)
            if len(same_pitch) < patience and is_new and not is_known(seed):
                tried.append(seed)
                yield seed


def _candidate(picture: Picture, surroundings: Sheet, box: Box) -> Candidate:
    # No side is yet known to be a wall.
    naming = name_cells(surroundings.part(box), SIDES)
    if (inner := without_stray_lines(surroundings, box, naming)) != box:
        box, naming = inner, name_cells(surroundings.part(inner), SIDES)
    sheet, sides = surroundings.part(box), judge_sides(picture, surroundings, box)
    return Candidate(sheet, sides, naming, find_counter(picture, sheet.lattice))


def _merit(candidate: Candidate) -> tuple[bool, int, bool, bool, int]:
    has_counter = candidate.counter is not None
    return candidate.legible, candidate.clues, has_counter, candidate.raised, candidate.lattice.size


def _overlap(one: Lattice, other: Lattice) -> bool:
    return max(one.overlap(other), other.overlap(one)) > 0.3


def _place(lattice: Lattice) -> str:
    rows, cols = lattice.rows, lattice.cols
    return (
        f"{cols.count}x{rows.count} cells at x={max(cols.start, 0):.0f}, y={max(rows.start, 0):.0f}"
    )


def _why_not(ranked: list[Candidate]) -> str:
    if ranked and (ranked[0].evident or ranked[0].clues >= 6):
        return (
            f"the picture has a grid of {_place(ranked[0].lattice)}, but too much of it is "
            "covered, unclear or against the rules; take a plain screenshot, or type the grid"
        )
    if ranked and ranked[0].untouched:
        return (
            f"found no Minesweeper position: the grid of {_place(ranked[0].lattice)} shows no "
            "clue; if it is a new game, open a cell first"
        )
    return (
        "found no Minesweeper grid in the picture; it must be an upright screenshot "
        "with at least 3x3 cells, each 12 pixels wide or more"
    )
