"""Mine probabilities by the compiled counter."""

import numpy as np
from numpy.typing import NDArray

from mines.game import InputError, Position
from mines.game.position import check_position
from mines.solvers.kernel.count import find_probabilities
from mines.solvers.kernel.counter import Counter
from mines.solvers.kernel.field import Field
from mines.solvers.kernel.record import workspace


def probabilities(
    position: Position, trust_flags: bool = False, timeout: float = 60
) -> NDArray[np.float64]:
    """Each cell's chance of being a mine, within 1e-9, and NaN on open cells.

    A cell is exactly 0 or 1 only where that is proven. The first call after installing compiles
    the counter. A position beyond its limits is counted by `analyze` within `timeout` seconds, and
    raises as that does.
    """
    total, cells = total_of(position), position.cells
    result = np.empty(cells.shape)
    if find_probabilities(
        workspace(Field), workspace(Counter), cells, total, bool(trust_flags), result
    ):
        from mines.solvers.exact.analysis import analyze

        return analyze(position, timeout=timeout, trust_flags=trust_flags).probabilities
    return result


def total_of(position: Position) -> int:
    """The mine total, which compiled code cannot do without."""
    check_position(position)
    if position.mine_count is None:
        raise InputError("probabilities need the mine total, and this position has none")
    return position.mine_count
