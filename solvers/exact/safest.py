"""The safest guess, by exact probabilities."""

import numpy as np

from mines.game.grid import Cell
from mines.solvers.exact.analysis import Analysis


def safest_cell(analysis: Analysis) -> Cell | None:
    """The first cell in row order with the lowest risk. None if all are open or certain mines."""
    risks = np.nan_to_num(analysis.probabilities, nan=1.0)
    cell = divmod(int(risks.argmin()), analysis.position.width)
    return cell if risks[cell] < 1 else None
