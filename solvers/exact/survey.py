"""A position's frontier, counted, with what lies off it."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

import numpy as np

from mines.game import FLAG, HIDDEN, NoLayoutError, Position, frontier
from mines.game.grid import count_around
from mines.solvers.exact.combine import fitting_totals
from mines.solvers.exact.count import Counted, count_constraints
from mines.solvers.limits import Deadline

_LARGE_BOARD = 100_000  # cells


class Survey(NamedTuple):
    counted: Counted
    free: int  # the unopened cells that touch no clue
    known_mines: int  # the settled mines and the trusted flags


class WrongTotalError(NoLayoutError):
    """The clues can be met, but not with the position's mine total."""

    def __init__(self, totals: int) -> None:
        super().__init__("no layout has this mine total")
        self.totals = totals  # those that would fit, as the set bits


def survey(
    position: Position, backend: str, deadline: Deadline, trust_flags: bool, reduce: bool = True
) -> Survey:
    """Count the frontier of a position. Raises NoLayoutError, undiagnosed, if it has no layout."""
    cells = position.cells
    # Another backend's library may need the collector.
    is_large = cells.size > _LARGE_BOARD and backend == "sweep"
    with _collector_paused() if is_large else nullcontext():
        counted = count_constraints(frontier(position, trust_flags), backend, deadline, reduce)
    unknown = cells == HIDDEN if trust_flags else cells < 0
    free = int(np.count_nonzero(unknown & (count_around(cells >= 0) == 0)))
    known_mines = sum(counted.settled.values())
    if trust_flags:
        known_mines += int(np.count_nonzero(cells == FLAG))
    if position.mine_count is not None:
        totals = fitting_totals(counted.tallies, free) << known_mines
        if not totals >> position.mine_count & 1:
            raise WrongTotalError(totals)
    return Survey(counted, free, known_mines)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A large frontier is millions of tuples. Searching them for cycles takes half the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
