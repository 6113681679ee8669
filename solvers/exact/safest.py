"""The safest guess, by exact probabilities."""

from collections.abc import Collection

import numpy as np

from mines.game.grid import Cell
from mines.solvers.exact.analysis import Analysis


def safest_cell(analysis: Analysis, avoid: Collection[Cell] = ()) -> Cell | None:
    """The first cell in row order with the lowest risk. None if all are open, mines or avoided."""
    risks = np.nan_to_num(analysis.probabilities, nan=1.0)
    for avoided in avoid:
        risks[avoided] = 1
    cell = divmod(int(risks.argmin()), analysis.position.width)
    return cell if risks[cell] < 1 else None
