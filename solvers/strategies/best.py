"""Open every proven safe cell; else the guess with the highest chance of winning the game.

docs/best.md describes the method. The whole game runs in compiled code.
"""

import numpy as np
from numpy.typing import NDArray

from mines.game import Position
from mines.game.grid import Cell
from mines.solvers.kernel.best import play_best
from mines.solvers.kernel.record import view, workspace
from mines.solvers.kernel.study import Study, study_position
from mines.solvers.planning import EFFORTS, planner
from mines.solvers.strategies.in_kernel import Outcomes, choose_in_kernel, play_in_kernel


def choose(position: Position) -> list[Cell]:
    study = view(workspace(Study))
    study.trusts_flags = study.wants_rivals = False
    return choose_in_kernel(study_position, position, planner(EFFORTS["normal"]), workspace(Study))


def play_boards(boards: NDArray[np.bool_], first_clicks: NDArray[np.int64]) -> Outcomes:
    return play_in_kernel(play_best, planner(EFFORTS["normal"]), boards, first_clicks)
