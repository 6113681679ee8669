"""Mine probabilities by the compiled counter."""

from ctypes import byref, c_char
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mines.game import InputError, NoLayoutError, Position
from mines.game.position import check_position
from mines.solvers.compiled.calls import call, shortcut, with_room
from mines.solvers.compiled.fallback import KernelLimitError, check_status
from mines.solvers.kernel.counting.count import find_probabilities

_first_byte: Any = c_char.from_buffer  # several times as quick as `array.ctypes`


def probabilities(
    position: Position, trust_flags: bool = False, timeout: float = 60
) -> NDArray[np.float64]:
    """Each cell's chance of being a mine, within 1e-9, and NaN on open cells.

    A cell is exactly 0 or 1 only where that is proven. A position beyond the limits of the compiled
    counter is counted by `analyze` within `timeout` seconds, and raises as that does.
    """
    try:
        return kernel_probabilities(position, trust_flags)
    except (KernelLimitError, NoLayoutError):  # `analyze` can name the conflict
        pass
    from mines.solvers.exact.analysis import analyze

    return analyze(position, timeout=timeout, trust_flags=trust_flags).probabilities


def kernel_probabilities(position: Position, trust_flags: bool = False) -> NDArray[np.float64]:
    """`probabilities` by the kernel alone, which raises KernelLimitError where it gives up."""
    total, cells, trusts = total_of(position), position.cells, bool(trust_flags)
    height, width = shape = cells.shape
    result = np.empty(shape)
    count = shortcut(find_probabilities, height, width)
    if count(cells.tobytes(), height, width, total, trusts, byref(_first_byte(result)), *shape):
        check_status(
            with_room(shape, lambda: call(find_probabilities, cells, total, trusts, result))
        )
    return result


def total_of(position: Position) -> int:
    """The mine total, which compiled code cannot do without."""
    check_position(position)
    if (total := position.mine_count) is None:
        raise InputError("probabilities need the mine total, and this position has none")
    return total
