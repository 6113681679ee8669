"""Open every proven safe cell; else the cell least likely to be a mine, by exact probabilities.

Ties go to the cell most likely to be a 0, and then to the first in row order. This player is for
any grid. On the square one its twin in the kernel makes the same moves, far faster.
"""

import numpy as np

from mines.game import NoLayoutError, Position
from mines.game.grid import Cell, cells_where, count_around
from mines.solvers.exact.analysis import Analysis, analyze
from mines.solvers.limits import Deadline
from mines.solvers.strategies.classic import ClassicPlayer

_TIE = 1e-9  # chances closer than this share of each other differ by rounding alone
_TIE_BUDGET = 200_000  # cells of the positions that are counted to settle one tie


class Player(ClassicPlayer):
    _analysis: Analysis  # of the position in which `deduce` last found no safe cell

    def deduce(self) -> None:
        notes = self.notes
        notes.apply_one_clue_rule()
        if not notes.safe:
            self._analysis = analyze(self.position, timeout=self.counting.timeout)
            notes.mark_proven(self._analysis.safe, self._analysis.certain_mines)

    def guess(self) -> int:
        self.mines_left_for_guess()
        return self.notes.index(_safest_guess(self._analysis, Deadline(self.counting.timeout)))


def _safest_guess(analysis: Analysis, deadline: Deadline) -> Cell:
    """Of the cells with the lowest risk, the first that is likeliest to be a 0."""
    position, risks = analysis.position, analysis.probabilities
    ties = cells_where(risks <= np.nanmin(risks) * (1 + _TIE))
    by_clue = count_around(position.cells >= 0, position.grid) > 0
    leader, highest = ties[0], 0.0
    seen: set[tuple[frozenset[Cell], int]] = set()
    for cell in ties if ties[1:] else ():
        block = [near for near in (cell, *position.neighbours(cell)) if position.cells[near] < 0]
        kind = frozenset(near for near in block if by_clue[near]), len(block)
        if kind in seen or 1 - max(risks[near] for near in block) <= highest:
            continue
        seen.add(kind)  # cells that touch no clue are all alike
        if (chance := _zero_chance(analysis, cell, deadline)) > highest * (1 + _TIE):
            leader, highest = cell, chance
        if len(seen) * position.cells.size > _TIE_BUDGET:
            break
    return leader


def _zero_chance(analysis: Analysis, cell: Cell, deadline: Deadline) -> float:
    position, cells = analysis.position, analysis.position.cells.copy()
    cells[cell] = 0
    try:
        with_zero = analyze(
            Position(cells, position.mine_count, (), position.grid), timeout=deadline
        )
    except NoLayoutError:
        return 0
    return (with_zero.layouts or 0) / (analysis.layouts or 1)
