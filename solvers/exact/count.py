"""From components to their tallies, by a chosen backend."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from mines.game import Constraint
from mines.game.grid import Cell, cell_name
from mines.game.remedies import Action, Message, Remedy
from mines.solvers.backends import BackendChoice, can_prove, load_backend, load_prover, prover_for
from mines.solvers.backends.protocol import Component, LoadedBackend, Shape, Tally, Weighable
from mines.solvers.backends.sweep_order import is_wide
from mines.solvers.exact.backbone import Backbones
from mines.solvers.exact.combine import fitting_totals
from mines.solvers.exact.reduce import Reduction, contradiction, reduce_constraints, without_cells
from mines.solvers.limits import Deadline, OutOfTimeError, check_memory

_Counted = TypeVar("_Counted", bound=Weighable)
_SMALL_COMPONENT = 30  # groups


def count_components(
    components: Sequence[Component], backend: LoadedBackend, deadline: Deadline
) -> list[Weighable]:
    """A tally for each. Components of one shape are counted once, and get the very same tally."""
    shapes = [component.shape() for component in components]
    examples = dict(zip(shapes, components, strict=True))
    tallies: dict[Shape, Weighable] = {}
    memory = 0
    for shape in sorted(examples, key=_counting_order):
        tallies[shape] = _count(backend.count_to_weigh, backend, examples[shape], deadline)
        memory += tallies[shape].memory
        check_memory(memory, "the frontier is too long")
    return [tallies[shape] for shape in shapes]


def tally_of_whole(
    constraints: Sequence[Constraint], backend: BackendChoice, deadline: Deadline, reduce: bool
) -> tuple[Component, Tally]:
    """For constraints that have a solution, are connected, and have no cell that one settles."""
    (component,) = reduce_constraints(constraints, reduce, deadline).components
    counter = load_backend(backend)
    return component, _count(counter.count, counter, component, deadline)


def possible_totals(reduction: Reduction, free: int, deadline: Deadline) -> int:
    """The numbers of mines that it can hold with `free` more cells, as the set bits."""
    sweep = load_backend("sweep")
    reduction = prove_first(reduction, sweep, deadline)
    return fitting_totals(reduction, count_components(reduction.components, sweep, deadline), free)


def prove_first(
    reduction: Reduction,
    backend: LoadedBackend,
    deadline: Deadline,
    reduce: bool = True,
    needs_counts: bool = True,
) -> Reduction:
    """Take the proven cells out of each wide component, which often cuts it into narrow ones.

    If no counts are needed, the proof is the whole answer, and its component is left out. A backend
    that can prove then does so for every component.
    """
    if needs_counts and not reduce:
        return reduction
    proves_all = not needs_counts and can_prove(backend.name)
    to_prove: list[Component] = []
    to_count: list[Component] = []
    for component in reduction.components:
        (to_prove if proves_all or is_wide(component, deadline) else to_count).append(component)
    if not to_prove:
        return reduction
    proven = _proven_cells(to_prove, prover_for(backend.name), deadline, needs_counts)
    if needs_counts:
        to_count += [piece for whole in to_prove for piece in without_cells(whole, proven)]
    return Reduction(reduction.settled | proven, to_count)


def _proven_cells(
    components: list[Component], prover: str, deadline: Deadline, is_for_count: bool
) -> dict[Cell, bool]:
    try:
        backbones = Backbones(components, load_prover(prover), deadline)
        backbones.prove()
    except OutOfTimeError as error:
        task = "preparing the count" if is_for_count else "proving"
        cause = f"{error}: {prover} was still {task}"
        raise OutOfTimeError(Message(cause, Action.ALLOW_MORE_TIME)) from None
    return backbones.cells()


def _count(
    count: Callable[[Component, Deadline], _Counted],
    backend: LoadedBackend,
    component: Component,
    deadline: Deadline,
) -> _Counted:
    """Raises, naming the place, if the component has no solution or the time runs out."""
    place = component.groups[0][0]
    try:
        tally = count(component, deadline)
    except OutOfTimeError as error:
        cause = f"{backend.name} was still counting the {sum(component.sizes())} cells"
        quicker = [] if backend.name == "sweep" else [Remedy(Action.USE_BACKEND, ("sweep",))]
        raise OutOfTimeError(
            Message(f"{error}: {cause} around {cell_name(place)}", *quicker, Action.ALLOW_MORE_TIME)
        ) from None
    if not tally.solutions:
        raise contradiction(place)
    return tally


def _counting_order(shape: Shape) -> tuple[bool, int]:
    """Small components go first: a contradiction in one is an answer, whatever the others are.

    Then the largest, so that a limit is reached before time is spent on the rest.
    """
    groups = len(shape[0])
    return (False, groups) if groups <= _SMALL_COMPONENT else (True, -groups)
