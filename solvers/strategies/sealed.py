"""Guesses that no later clue can help with, so that it costs nothing to take them at once.

A region is *sealed* if no move outside it can tell anything about the way that its mines lie.
Flags count as hidden cells unless they are trusted.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mines.game import FLAG, HIDDEN, Position
from mines.game.grid import Cell, cells_where, neighbour_table
from mines.solvers.compiled.counting import probabilities
from mines.solvers.compiled.planning import Effort
from mines.solvers.compiled.studying import Findings, study
from mines.solvers.limits import Deadline

_ROUNDING = 1e-11  # a probability that moves by less than this has not moved


class Regions:
    """Finds the sealed regions of one position."""

    def __init__(self, position: Position, trust_flags: bool, deadline: Deadline) -> None:
        cells = position.cells
        self._cells = cells if trust_flags else np.where(cells == FLAG, HIDDEN, cells)
        self._position, self._deadline = position, deadline
        self._neighbours = neighbour_table(position.width, position.height, position.grid)
        self._risks = self._count(self._cells)
        self._is_undecided = (self._risks > 0) & (self._risks < 1)

    def around(self, cell: Cell) -> NDArray[np.bool_] | None:
        """The sealed region of an undecided cell, or None if a safe cell may yet help with it.

        The region takes in each cell that depends on a member, and each whose clue does.
        """
        is_safe = self._risks == 0
        by_safe = self._is_undecided & (self._sum_around(is_safe) > 0)
        region, tried = np.zeros(is_safe.shape, np.bool_), np.zeros(is_safe.shape, np.bool_)
        region[cell] = True
        while (by_safe & ~tried).any():
            waiting = region & ~tried
            if not waiting.any():
                return region
            member = (cells_where(waiting & by_safe) or cells_where(waiting))[0]
            shift, tellers = self._suppose_mine(member)
            if (tellers & is_safe).any():
                return None
            region |= (shift != 0) | tellers
            tried[member] = True
        return self._is_undecided  # no safe cell can tell anything at all

    def is_fifty_fifty(self, cell: Cell) -> bool:
        """Whether `cell` is in a sealed region whose mines lie in one of just two ways."""
        if abs(self._risks[cell] - 0.5) > _ROUNDING:
            return False
        shift, tellers = self._suppose_mine(cell)
        is_member = shift != 0
        is_settled = np.allclose(abs(shift[is_member]), 0.5, 0, _ROUNDING)
        return is_settled and not (tellers & ~is_member).any()

    def isolated(self, region: NDArray[np.bool_]) -> Position:
        """The game on a sealed region alone: all other unopened cells have become mines."""
        is_open = self._cells >= 0
        mines = np.where(region, self._risks, ~is_open)
        clues = np.rint(self._sum_around(mines)).astype(np.int8)
        cells = np.where(is_open, clues, np.where(region, HIDDEN, FLAG))
        return Position(cells, round(mines.sum()), grid=self._position.grid)

    def _suppose_mine(self, cell: Cell) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """How a mine on `cell` moves each risk, and the unopened cells that could show it."""
        cells = self._cells.copy()
        cells[cell] = FLAG
        shift = np.nan_to_num(self._count(cells) - self._risks)
        shift[abs(shift) < _ROUNDING] = 0
        return shift, (self._risks < 1) & (abs(self._sum_around(shift)) > _ROUNDING)

    def _count(self, cells: NDArray[np.int8]) -> NDArray[np.float64]:
        self._deadline.check()
        position = Position(cells, self._position.mine_count, grid=self._position.grid)
        return probabilities(position, True, self._deadline.seconds_left())

    def _sum_around(self, values: NDArray[np.float64 | np.bool_]) -> NDArray[np.float64]:
        sums: NDArray[np.float64] = np.append(values, 0.0)[self._neighbours].sum(axis=1)
        return sums.reshape(values.shape)


def weigh(
    position: Position,
    effort: Effort,
    trust_flags: bool,
    deadline: Deadline,
    cells: Sequence[Cell],
    is_brief: bool = False,
) -> Findings:
    """`study`, which also finds those of `cells` that lie in a sealed region while a cell is safe.

    The look-ahead would blame such a guess for its risk. But all that it can give away is what the
    best guess in its own region would win beyond it.
    """
    found = study(position, effort, trust_flags, deadline, cells, is_brief)
    if found.reason is not None or all(own.probability in (0, 1) for own in found.asked):
        return found
    regions, asked, sealed = Regions(position, trust_flags, deadline), [], {}
    for own in found.asked:
        if own.probability not in (0, 1) and (region := regions.around(own.cell)) is not None:
            inside = study(regions.isolated(region), effort, True, deadline, [own.cell], True)
            sealed[own.cell] = inside.rivals[0].cell
            best, kept = inside.win_estimate, inside.asked[0].win_estimate
            if own.win_chance is None and found.win_estimate and best and kept:
                own = replace(own, win_estimate=found.win_estimate * min(kept / best, 1))
        asked.append(own)
    return found._replace(asked=asked, sealed=sealed)
