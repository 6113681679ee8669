"""From constraints to the tally of each of their components, by a chosen backend."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mines.game import FLAG, HIDDEN, Constraint, NoLayoutError, Position, frontier
from mines.game.grid import Cell, cell_name, count_around
from mines.game.remedies import Action, Message, Remedy
from mines.solvers.backends import PROVERS, BackendChoice, load_backend, load_prover, prover_for
from mines.solvers.backends.outside import backend_name
from mines.solvers.backends.protocol import Component, Shape, Tally
from mines.solvers.backends.sweep_order import is_wide
from mines.solvers.exact.backbone import Backbones
from mines.solvers.exact.combine import Solutions, fitting_totals
from mines.solvers.exact.reduce import contradiction, reduce_constraints, without_cells
from mines.solvers.limits import Deadline, OutOfTimeError, check_memory

if TYPE_CHECKING:
    from mines.solvers.backends.tree import Tree

_SMALL_COMPONENT = 30  # groups
_LARGE_BOARD = 100_000  # cells


class Census(NamedTuple):
    """All that the clues say, before the mine total is brought in."""

    settled: dict[Cell, bool]  # whether the cell is a mine
    components: list[Component]
    tallies: "list[Tally | Tree]"  # one for each component; components of one shape share theirs
    free: int = 0  # the unopened cells that touch no clue, or that needed no count
    trusted: int = 0  # the flags that are taken as mines

    def known_mines(self) -> int:
        return sum(self.settled.values()) + self.trusted

    def solutions(self) -> list[Solutions]:
        """For each component, its solutions by mine count."""
        return [
            {k: count.solutions for k, count in tally.items()}
            if isinstance(tally, dict)
            else tally.solutions
            for tally in self.tallies
        ]

    def totals(self) -> int:
        """The mine totals that have a layout, as the set bits of an integer."""
        counts = [tally if isinstance(tally, dict) else tally.solutions for tally in self.tallies]
        return fitting_totals(counts, self.free) << self.known_mines()


class WrongTotalError(NoLayoutError):
    """The clues can be met, but not with the position's mine total."""

    def __init__(self, totals: int) -> None:
        super().__init__("no layout has this mine total")
        self.totals = totals  # those that would fit, as the set bits


def count_position(
    position: Position,
    backend: BackendChoice,
    deadline: Deadline,
    trust_flags: bool,
    reduce: bool = True,
    needs_counts: bool = True,
) -> Census:
    """Count the frontier of a position. Raises NoLayoutError, undiagnosed, if it has no layout."""
    cells = position.cells
    with collector_paused(position, backend):
        constraints = frontier(position, trust_flags)
        census = count_constraints(constraints, backend, deadline, reduce, needs_counts)
    unknown = cells == HIDDEN if trust_flags else cells < 0
    is_free = unknown & (count_around(cells >= 0, position.grid) == 0)
    census = census._replace(
        free=census.free + int(np.count_nonzero(is_free)),
        trusted=int(np.count_nonzero(cells == FLAG)) if trust_flags else 0,
    )
    if position.mine_count is not None and not census.totals() >> position.mine_count & 1:
        raise WrongTotalError(census.totals())
    return census


def count_constraints(
    constraints: Sequence[Constraint],
    backend: BackendChoice = "sweep",
    deadline: Deadline | None = None,
    reduce: bool = True,
    needs_counts: bool = True,
) -> Census:
    """Reduce and count. Raises NoLayoutError, naming only the place, if there is no solution.

    A wide component first loses its proven cells, which often cuts it into narrow ones. Unless
    the caller `needs_counts`, that is all, and a backend that can prove counts nothing.
    """
    deadline = deadline or Deadline()
    settled, components, origins = reduce_constraints(constraints, reduce, deadline)
    proves_all = backend in PROVERS and not needs_counts
    parts, to_prove, uncounted = [], [], 0
    for component, origin in zip(components, origins, strict=True):
        wide = is_wide(component, deadline)
        if proves_all or (wide and (reduce or not needs_counts)):
            to_prove.append(component)
        else:
            parts.append(_Part(component, origin, wide))
    tallies = _Tallies(backend, deadline)
    if to_prove:
        tallies.add([part for part in parts if len(part.component.groups) <= _SMALL_COMPONENT])
        proven = _proven_cells(to_prove, backend, deadline, needs_counts)
        settled.update(proven)
        if needs_counts:
            for whole in to_prove:
                _, pieces, places = without_cells(whole, proven)
                parts += map(_Part, pieces, places, [is_wide(p, deadline) for p in pieces])
        else:
            uncounted = sum([sum(whole.sizes()) for whole in to_prove]) - len(proven)
    return Census(settled, [part.component for part in parts], tallies.add(parts), uncounted)


def tally_of_whole(
    constraints: Sequence[Constraint], backend: BackendChoice, deadline: Deadline, reduce: bool
) -> tuple[Component, Tally]:
    """For constraints that have a solution, are connected, and have no cell that one settles."""
    _, (component,), (origin,) = reduce_constraints(constraints, reduce, deadline)
    try:
        return component, load_backend(backend).count(component, deadline)
    except OutOfTimeError as error:
        raise _out_of_time(error, backend, component, origin) from None


def _proven_cells(
    components: list[Component], backend: BackendChoice, deadline: Deadline, is_for_count: bool
) -> dict[Cell, bool]:
    name = prover_for(backend)
    try:
        backbones = Backbones(components, load_prover(name), deadline)
        backbones.prove()
    except OutOfTimeError as error:
        cause = f"{error}: {name} was still {'preparing the count' if is_for_count else 'proving'}"
        raise OutOfTimeError(Message(cause, Action.ALLOW_MORE_TIME)) from None
    return backbones.cells()


class _Part(NamedTuple):
    component: Component
    origin: Cell
    is_wide: bool


class _Tallies:
    """Counts each shape once."""

    def __init__(self, backend: BackendChoice, deadline: Deadline) -> None:
        self._backend, self._engine, self._deadline = backend, load_backend(backend), deadline
        self._known: dict[Shape, Tally | Tree] = {}
        self._size = 0

    def add(self, parts: list[_Part]) -> "list[Tally | Tree]":
        shapes = [part.component.shape() for part in parts]
        fresh = {s: part for s, part in zip(shapes, parts, strict=True) if s not in self._known}
        for shape in sorted(fresh, key=_turn):
            component, origin, _ = part = fresh[shape]
            try:
                self._known[shape] = self._count(part)
            except OutOfTimeError as error:
                raise _out_of_time(error, self._backend, component, origin) from None
            check_memory(self._size, "the frontier is too long")
        return [self._known[shape] for shape in shapes]

    def _count(self, part: _Part) -> "Tally | Tree":
        if part.is_wide and self._backend == "sweep":
            from mines.solvers.backends.tree import Tree

            tree = Tree(part.component, self._deadline)
            self._size += tree.size
            if tree.solutions:
                return tree
        elif tally := self._engine.count(part.component, self._deadline):
            counts = tally.values()
            self._size += sum([len(c.mines) * (40 + c.solutions.bit_length() // 7) for c in counts])
            return tally
        raise contradiction(part.origin)


def _turn(shape: Shape) -> tuple[bool, int]:
    """Small components go first: a contradiction in one is an answer, whatever the others are.

    Then the largest, so that a limit is reached before time is spent on the rest.
    """
    groups = len(shape[0])
    return (False, groups) if groups <= _SMALL_COMPONENT else (True, -groups)


def _out_of_time(
    error: OutOfTimeError, backend: BackendChoice, component: Component, origin: Cell
) -> OutOfTimeError:
    other = [] if backend == "sweep" else [Remedy(Action.USE_BACKEND, ("sweep",))]
    cause = f"{backend_name(backend)} was still counting the {sum(component.sizes())} cells"
    return OutOfTimeError(
        Message(f"{error}: {cause} around {cell_name(origin)}", *other, Action.ALLOW_MORE_TIME)
    )


@contextmanager
def collector_paused(position: Position, backend: BackendChoice) -> Iterator[None]:
    """A large frontier is millions of tuples. Searching them for cycles takes half the time."""
    was_enabled = gc.isenabled()
    if position.cells.size > _LARGE_BOARD and backend in ("sweep", "pysat"):  # others may need it
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
