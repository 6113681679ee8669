"""Open every proven safe cell; else the cell least likely to be a mine, by exact probabilities.

Ties go to the cell most likely to be a 0, and then to the first in row order. The whole game
runs in compiled code.
"""

import numpy as np
from numpy.typing import NDArray

from mines.game import Position
from mines.game.grid import Cell
from mines.solvers.kernel.record import workspace
from mines.solvers.kernel.safest import Ties, choose_safest, play_safest
from mines.solvers.strategies.in_kernel import Outcomes, choose_in_kernel, play_in_kernel


def choose(position: Position) -> list[Cell]:
    return choose_in_kernel(choose_safest, position, workspace(Ties))


def play_boards(boards: NDArray[np.bool_], first_clicks: NDArray[np.int64]) -> Outcomes:
    return play_in_kernel(play_safest, workspace(Ties), boards, first_clicks)
