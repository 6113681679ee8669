"""From constraints to the tally of each of their components, by a chosen backend."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

import numpy as np

from mines.game import FLAG, HIDDEN, Constraint, NoLayoutError, Position, frontier
from mines.game.grid import Cell, cell_name, count_around
from mines.game.remedies import Action, Message, Remedy
from mines.solvers.backends import load_backend
from mines.solvers.backends.protocol import Clue, Component, Tally
from mines.solvers.exact.combine import fitting_totals
from mines.solvers.exact.reduce import contradiction, reduce_constraints
from mines.solvers.limits import Deadline, OutOfTimeError, check_memory

_SMALL_COMPONENT = 30  # groups
_LARGE_BOARD = 100_000  # cells


class Census(NamedTuple):
    """All that the clues say, before the mine total is brought in."""

    settled: dict[Cell, bool]  # whether the cell is a mine
    components: list[Component]
    tallies: list[Tally]  # one for each component; components of one shape share theirs
    free: int = 0  # the unopened cells that touch no clue
    trusted: int = 0  # the flags that are taken as mines

    def known_mines(self) -> int:
        return sum(self.settled.values()) + self.trusted

    def totals(self) -> int:
        """The mine totals that have a layout, as the set bits of an integer."""
        return fitting_totals(self.tallies, self.free) << self.known_mines()


class WrongTotalError(NoLayoutError):
    """The clues can be met, but not with the position's mine total."""

    def __init__(self, totals: int) -> None:
        super().__init__("no layout has this mine total")
        self.totals = totals  # those that would fit, as the set bits


def count_position(
    position: Position, backend: str, deadline: Deadline, trust_flags: bool, reduce: bool = True
) -> Census:
    """Count the frontier of a position. Raises NoLayoutError, undiagnosed, if it has no layout."""
    cells = position.cells
    # Another backend's library may need the collector.
    is_large = cells.size > _LARGE_BOARD and backend == "sweep"
    with _collector_paused() if is_large else nullcontext():
        census = count_constraints(frontier(position, trust_flags), backend, deadline, reduce)
    unknown = cells == HIDDEN if trust_flags else cells < 0
    census = census._replace(
        free=int(np.count_nonzero(unknown & (count_around(cells >= 0) == 0))),
        trusted=int(np.count_nonzero(cells == FLAG)) if trust_flags else 0,
    )
    if position.mine_count is not None and not census.totals() >> position.mine_count & 1:
        raise WrongTotalError(census.totals())
    return census


def count_constraints(
    constraints: Sequence[Constraint],
    backend: str = "sweep",
    deadline: Deadline | None = None,
    reduce: bool = True,
) -> Census:
    """Reduce and count. Raises NoLayoutError, naming only the place, if there is no solution."""
    engine = load_backend(backend)
    deadline = deadline or Deadline()
    settled, components, origins = reduce_constraints(constraints, reduce, deadline)
    shapes = [(component.sizes(), component.clues) for component in components]
    known: dict[tuple[tuple[int, ...], tuple[Clue, ...]], Tally] = {}
    size = 0
    for index in sorted(range(len(shapes)), key=lambda index: _turn(components[index])):
        if shapes[index] in known:
            continue
        try:
            tally = known[shapes[index]] = engine.count(components[index], deadline)
        except OutOfTimeError as error:
            raise _out_of_time(error, backend, components[index], origins[index]) from None
        if not tally:
            raise contradiction(origins[index])
        size += sum([len(c.mines) * (40 + c.solutions.bit_length() // 7) for c in tally.values()])
        check_memory(size, "the frontier is too long")
    return Census(settled, components, [known[shape] for shape in shapes])


def _turn(component: Component) -> tuple[bool, int]:
    """Small components go first: a contradiction in one is an answer, whatever the others are.

    Then the largest, so that a limit is reached before time is spent on the rest.
    """
    groups = len(component.groups)
    return (False, groups) if groups <= _SMALL_COMPONENT else (True, -groups)


def _out_of_time(
    error: OutOfTimeError, backend: str, component: Component, origin: Cell
) -> OutOfTimeError:
    other = [] if backend == "sweep" else [Remedy(Action.USE_BACKEND, ("sweep",))]
    cause = f"{backend} was still counting the {sum(component.sizes())} cells"
    return OutOfTimeError(
        Message(f"{error}: {cause} around {cell_name(origin)}", *other, Action.ALLOW_MORE_TIME)
    )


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
