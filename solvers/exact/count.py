"""From constraints to the tally of each of their components, by a chosen backend."""

from collections.abc import Sequence
from typing import NamedTuple

from mines.game import Constraint
from mines.game.grid import Cell, cell_name
from mines.solvers.backends import load_backend
from mines.solvers.backends.protocol import Clue, Component, Tally
from mines.solvers.exact.reduce import contradiction, reduce_constraints
from mines.solvers.limits import Deadline, OutOfTimeError, check_memory

_SMALL_COMPONENT = 30  # groups


class Counted(NamedTuple):
    """All that the clues say, before the mine total is brought in."""

    settled: dict[Cell, bool]  # whether the cell is a mine
    components: list[Component]
    tallies: list[Tally]  # one for each component; components of one shape share theirs


def count_constraints(
    constraints: Sequence[Constraint],
    backend: str = "sweep",
    deadline: Deadline | None = None,
    reduce: bool = True,
) -> Counted:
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
    return Counted(settled, components, [known[shape] for shape in shapes])


def _turn(component: Component) -> tuple[bool, int]:
    """Small components go first: a contradiction in one is an answer, whatever the others are.

    Then the largest, so that a limit is reached before time is spent on the rest.
    """
    groups = len(component.groups)
    return (False, groups) if groups <= _SMALL_COMPONENT else (True, -groups)


def _out_of_time(
    error: OutOfTimeError, backend: str, component: Component, origin: Cell
) -> OutOfTimeError:
    advice = "give a longer --timeout"
    if backend != "sweep":
        advice = f"use --backend sweep, which counts solutions without listing them, or {advice}"
    return OutOfTimeError(
        f"{error}: {backend} was still counting the {sum(component.sizes())} cells "
        f"around {cell_name(origin)}; {advice}"
    )
