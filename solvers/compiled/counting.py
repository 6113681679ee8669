"""Mine probabilities by the compiled counter."""

from struct import Struct
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mines.game import InputError, NoLayoutError, Position
from mines.game.grid import SQUARE, require_square
from mines.game.position import check_position
from mines.solvers.compiled.calls import bind, call, kept, with_room
from mines.solvers.compiled.fallback import KernelLimitError, check_status
from mines.solvers.compiled.loader import Entry
from mines.solvers.kernel.counting.count import find_probabilities

_pack_two = Struct("2q").pack


def probabilities(
    position: Position, trust_flags: bool = False, timeout: float = 60
) -> NDArray[np.float64]:
    """Each cell's chance of being a mine, within 1e-9, and NaN on open cells.

    A cell is exactly 0 or 1 only where that is proven. A position beyond the limits of the compiled
    counter, or on a grid that is not square, is counted by `analyze` within `timeout` seconds, and
    raises as that does.
    """
    try:
        return kernel_probabilities(position, trust_flags)
    except (KernelLimitError, NoLayoutError):  # `analyze` can name the conflict
        pass
    except InputError:
        if getattr(position, "grid", SQUARE) == SQUARE:
            raise
    from mines.solvers.exact.analysis import analyze

    return analyze(position, timeout=timeout, trust_flags=trust_flags).probabilities


def kernel_probabilities(position: Position, trust_flags: bool = False) -> NDArray[np.float64]:
    """`probabilities` by the kernel alone, which raises KernelLimitError where it gives up."""
    total, cells, trusts = total_of(position), position.cells, bool(trust_flags)
    # A plain `call` would take as long as the count, so the usual case has all prepared for it.
    prepared: _Prepared | None = kept().get(_Prepared)
    if prepared is None or prepared.shape != cells.shape:
        prepared = _prepare(cells.shape)
    shape, given, found, count, words = prepared
    given[...] = cells
    if count(words + _pack_two(total, trusts)):
        check_status(
            with_room(shape, lambda: call(find_probabilities, given, found, total, trusts))
        )
    return found.copy()


class _Prepared(NamedTuple):
    """A call of `find_probabilities` on arrays of its own, all but the last two arguments."""

    shape: tuple[int, ...]
    given: NDArray[np.int8]
    found: NDArray[np.float64]
    function: Entry
    words: bytes


def _prepare(shape: tuple[int, ...]) -> _Prepared:
    given, found = np.empty(shape, np.int8), np.empty(shape)
    bound = with_room(shape, lambda: bind(find_probabilities))
    words = bound.words((given, found, 0, False)).removesuffix(_pack_two(0, False))
    prepared = kept()[_Prepared] = _Prepared(shape, given, found, bound.function, words)
    return prepared


def total_of(position: Position) -> int:
    """The mine total, which compiled code cannot do without. Nor can it do with another grid."""
    check_position(position)
    if position.grid != SQUARE:
        require_square(position.grid, "the compiled counter")
    if (total := position.mine_count) is None:
        raise InputError("probabilities need the mine total, and this position has none")
    return total
