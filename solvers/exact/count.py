"""From components to their tallies, by a chosen backend."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from mines.game import Constraint
from mines.game.remedies import Action, Message, Remedy
from mines.solvers.backends import SEARCHERS, BackendChoice, kind_of, load_backend
from mines.solvers.backends.protocol import Component, LoadedBackend, Tally, Weighable
from mines.solvers.exact.backbone import prove_first
from mines.solvers.exact.combine import fitting_totals
from mines.solvers.exact.reduce import Reduction, contradiction, reduce_constraints
from mines.solvers.limits import Deadline, OutOfTimeError, check_memory, cpu_seconds

_Counted = TypeVar("_Counted", bound=Weighable)
_MANY_COMPONENTS = 100


@dataclass(frozen=True)
class Statistics:
    """The size of what a backend was given, and its work. What it cannot tell is None."""

    components: int
    variables: int  # groups, or cells if nothing was reduced
    constraints: int
    decisions: int | None
    conflicts: int | None
    seconds: float  # of CPU time, in the backend alone
    confirming: float  # the seconds spent on checking a user's backend, which are not its own


def count_components(
    components: Sequence[Component], backend: LoadedBackend, deadline: Deadline
) -> tuple[list[Weighable], Statistics]:
    """A tally for each. Among very many, those of one shape are counted once and share a tally."""
    is_many = len(components) > _MANY_COMPONENTS
    keys = [component.shape() if is_many else index for index, component in enumerate(components)]
    given = dict(zip(keys, components, strict=True))
    tallies = {}
    memory, confirming, start = 0, 0.0, cpu_seconds()
    for key in sorted(given, key=lambda key: _counting_order(given[key])):
        tallies[key], spent = _count(backend.count_to_weigh, backend, given[key], deadline)
        memory, confirming = memory + tallies[key].memory, confirming + spent
        check_memory(memory, "the frontier is too long")
    work = [tally.work for tally in tallies.values() if tally.work]
    searches = kind_of(backend.name) in SEARCHERS
    return [tallies[key] for key in keys], Statistics(
        components=len(given),
        variables=sum([len(component.groups) for component in given.values()]),
        constraints=sum([len(component.clues) for component in given.values()]),
        decisions=sum([each.decisions for each in work]) if searches else None,
        conflicts=sum([each.conflicts for each in work]) if searches else None,
        seconds=cpu_seconds() - start - confirming,
        confirming=confirming,
    )


def tally_of_whole(
    constraints: Sequence[Constraint], backend: BackendChoice, deadline: Deadline, reduce: bool
) -> tuple[Component, Tally]:
    """For constraints that have a solution, are connected, and have no cell that one settles."""
    (component,) = reduce_constraints(constraints, reduce, deadline).components
    counter = load_backend(backend)
    return component, _count(counter.count, counter, component, deadline)[0]


def possible_totals(reduction: Reduction, free: int, deadline: Deadline) -> int:
    """The numbers of mines that it can hold with `free` more cells, as the set bits."""
    reduction = prove_first(reduction, "sweep", deadline)
    tallies, _ = count_components(reduction.components, load_backend("sweep"), deadline)
    return fitting_totals(reduction, tallies, free)


def _count(
    count: Callable[[Component, Deadline], _Counted],
    backend: LoadedBackend,
    component: Component,
    deadline: Deadline,
) -> tuple[_Counted, float]:
    """The tally, and the time spent on confirming it. Raises if it is empty, or at the deadline."""
    try:
        tally = count(component, deadline)
        seconds = backend.confirm(component, tally, deadline)
    except OutOfTimeError as error:
        cause = f"{error}: {backend.name} was still counting {component.place()}"
        quicker = [] if backend.name == "sweep" else [Remedy(Action.USE_BACKEND, ("sweep",))]
        raise OutOfTimeError(Message(cause, *quicker, Action.ALLOW_MORE_TIME)) from None
    if not tally.solutions:
        raise contradiction(component.groups[0][0])
    return tally, seconds


def _counting_order(component: Component) -> tuple[bool, int]:
    """Small components go first: a contradiction in one is an answer, whatever the others are.

    Then the largest, so that a limit is reached before time is spent on the rest.
    """
    groups = len(component.groups)
    return (True, -groups) if component.is_large() else (False, groups)
