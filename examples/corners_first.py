"""A strategy of your own: play what is safe, and else prefer a corner to the safest cell.

mines bench --strategy examples.corners_first:choose --strategy safest
"""

import numpy as np

from mines.game import Position
from mines.solvers import probabilities

CORNER_BONUS = 0.03  # a corner is the likeliest cell to be a 0, which is worth some risk


def choose(position: Position) -> list[tuple[int, int]]:
    """The cells to open now. Mines calls this again and again until the game ends."""
    risks = probabilities(position)  # NaN on open cells
    if safe := [(row, col) for row, col in np.argwhere(risks == 0)]:
        return safe
    corners = np.zeros(risks.shape, bool)
    corners[[0, 0, -1, -1], [0, -1, 0, -1]] = True
    row, col = np.unravel_index(np.nanargmin(risks - CORNER_BONUS * corners), risks.shape)
    return [(int(row), int(col))]
