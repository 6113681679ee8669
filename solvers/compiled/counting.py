"""Mine probabilities by the compiled counter."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

import numpy as np
from numpy.typing import NDArray

from mines.game import InputError, NoLayoutError, Position
from mines.game.errors import prefixing
from mines.game.grid import SQUARE, require_square
from mines.game.position import check_position
from mines.solvers.compiled.calls import bind, call, thread_cache, with_room
from mines.solvers.compiled.fallback import KernelLimitError, check_status
from mines.solvers.kernel.counting.count import find_probabilities
from mines.solvers.kernel.runtime.status import Status

_POSITIONS_A_CALL = 256  # Ctrl-C takes effect only between calls


def probabilities(
    position: Position | Iterable[Position], trust_flags: bool = False, timeout: float = 60
) -> NDArray[np.float64]:
    """Each cell's chance of being a mine, within 1e-9, and NaN on open cells.

    A sequence of positions of one size gives an array of shape (positions, height, width).

    A cell is exactly 0 or 1 only where that is proven. A position beyond the limits of the compiled
    counter, or on a grid that is not square, is counted by `analyze` within `timeout` seconds, and
    raises as that does.
    """
    if not isinstance(position, Position):
        if isinstance(position, str | bytes | np.ndarray) or not isinstance(position, Iterable):
            check_position(position)
        return _probabilities_of_each(list(position), trust_flags, timeout)
    try:
        return kernel_probabilities(position, trust_flags)
    except (KernelLimitError, NoLayoutError):  # `analyze` can name the conflict
        pass
    except InputError:
        if position.grid == SQUARE:
            raise
    from mines.solvers.exact.analysis import analyze

    return analyze(position, timeout=timeout, trust_flags=trust_flags).probabilities


def _probabilities_of_each(
    positions: list[Position], trust_flags: bool, timeout: float
) -> NDArray[np.float64]:
    for position in positions:
        check_position(position)
    packed = [position.packed() for position in positions]
    shapes = {shape for _, shape in packed} or {(0, 0)}
    if len(shapes) > 1:
        sizes = " and ".join(f"{width}x{height}" for height, width in sorted(shapes)[:2])
        raise InputError(f"the positions must all have one size, but there are {sizes}")
    (shape,) = shapes
    found = np.empty((len(positions), *shape))
    statuses = np.full(len(positions), Status.STOPPED, np.int64)
    totals = [position.mine_count for position in positions if position.grid == SQUARE]
    if len(totals) == len(positions) and None not in totals:
        cells = np.frombuffer(b"".join(data for data, _ in packed), np.int8).reshape(found.shape)
        arrays = cells, np.array(totals, np.int64), found, statuses
        for start in range(0, len(positions), _POSITIONS_A_CALL):
            parts = [array[start : start + _POSITIONS_A_CALL] for array in arrays]
            with suppress(KernelLimitError):
                with_room(shape, partial(call, find_probabilities, *parts, bool(trust_flags)))
    # Alone, a position that is still unanswered gets its exact count or its own error.
    for index in np.flatnonzero(statuses):
        with prefixing(f"position {index}: "):
            found[index] = probabilities(positions[index], trust_flags, timeout)
    return found


def kernel_probabilities(position: Position, trust_flags: bool = False) -> NDArray[np.float64]:
    """`probabilities` by the kernel alone, which raises KernelLimitError where it gives up."""
    total, (cells, shape) = total_of(position), position.packed()
    prepared: _PreparedCall | None = thread_cache().get(_PreparedCall)
    if prepared is None or prepared.shape != shape:
        prepared = _PreparedCall(shape)
    prepared.cells[:], prepared.total[0] = cells, total
    if prepared.function(prepared.words[1 if trust_flags else 0]):
        # The count failed. An ordinary call enlarges the workspaces, if that was the cause.
        again = partial(call, find_probabilities, *prepared.arrays, bool(trust_flags))
        check_status(with_room(shape, again))
    return prepared.found.copy()


class _PreparedCall:
    """A call of `find_probabilities` for one position, on arrays that are used again and again.

    Checking and packing the arguments for each position would take longer than the count.
    """

    def __init__(self, shape: tuple[int, ...]) -> None:
        cells, total = np.empty((1, *shape), np.int8), np.empty(1, np.int64)
        self.shape, self.found = shape, np.empty(shape)
        self.arrays = cells, total, self.found[None], np.empty(1, np.int64)
        # A memoryview is quicker to write to than an array.
        self.cells, self.total = cells.data.cast("B"), total.data
        bound = with_room(shape, lambda: bind(find_probabilities))
        self.function = bound.function
        self.words = [bound.words((*self.arrays, trust_flags)) for trust_flags in (False, True)]
        thread_cache()[_PreparedCall] = self


def total_of(position: Position) -> int:
    """The mine total, which compiled code needs. It also needs a square grid."""
    if position.grid != SQUARE:
        require_square(position.grid, "the compiled counter")
    if (total := position.mine_count) is None:
        raise InputError("probabilities need the mine total, and this position has none")
    return total
