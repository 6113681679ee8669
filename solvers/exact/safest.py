"""The move that an analysis alone gives: a safe cell, or else the one with the lowest risk."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from mines.game.grid import Cell, cells_where
from mines.solvers.exact.analysis import Analysis


class Move(NamedTuple):
    cell: Cell  # to open
    probability: float  # of a mine there, which is 0 only if the cell is proven safe


class NoMove(StrEnum):
    """Why there is no cell to name."""

    DOUBTED = "doubted"  # the cells to open were read with doubt, and may be open already
    NEEDS_PROBABILITIES = "needs-probabilities"  # no cell is safe, and no guess can be weighed
    BEYOND_CROP = "beyond-crop"  # only mines are left in the part of the board that is shown
    WON = "won"


def safest_move(analysis: Analysis, doubted: Collection[Cell] = ()) -> Move | NoMove:
    """A safe cell, unflagged if possible, or else the safest. Among equals, the first in row order.

    A `doubted` cell is never the move. If only such cells are safe, a guess is no answer either.
    """
    if safe := analysis.safe.difference(doubted):
        return Move(min(safe - analysis.wrong_flags or safe), 0.0)
    if analysis.safe:
        return NoMove.DOUBTED
    if analysis.has_probabilities and (cell := safest_cell(analysis, doubted)):
        return Move(cell, float(analysis.probabilities[cell]))
    if undecided := set(cells_where(analysis.position.cells < 0)) - analysis.certain_mines:
        return NoMove.DOUBTED if undecided.issubset(doubted) else NoMove.NEEDS_PROBABILITIES
    return NoMove.BEYOND_CROP if analysis.position.cropped else NoMove.WON


def safest_cell(analysis: Analysis, avoid: Collection[Cell] = ()) -> Cell | None:
    """The first cell in row order with the lowest risk. None if all are open, mines or avoided."""
    risks = np.nan_to_num(analysis.probabilities, nan=1.0)
    for avoided in avoid:
        risks[avoided] = 1
    cell = divmod(int(risks.argmin()), analysis.position.width)
    return cell if risks[cell] < 1 else None
