"""How long the backends take on the same positions. All times are CPU seconds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil, inf

from mines.game import LimitError, Position, frontier
from mines.solvers.backends import load_backend
from mines.solvers.backends.protocol import Component
from mines.solvers.checking.engines import COMPILED, SMALL_POSITION, import_engine
from mines.solvers.exact.analysis import analyze
from mines.solvers.exact.proving import prove
from mines.solvers.exact.reduce import reduce_constraints
from mines.solvers.integers import decimal_string
from mines.solvers.limits import Deadline, cpu_seconds

_COMPONENTS_A_DECADE = 5


@dataclass(frozen=True)
class Startup:
    backend: str
    importing: float
    first_call: float  # for the compiled counter: loading its code


@dataclass(frozen=True)
class Times:
    """One backend's times on some tasks. A task that reached a limit took for ever."""

    seconds: tuple[float, ...]

    @property
    def limits(self) -> int:
        return self.seconds.count(inf)

    def percentile(self, percent: int) -> float:
        """By nearest rank, so that it is a time that was measured."""
        return sorted(self.seconds)[ceil(len(self.seconds) * percent / 100) - 1]


@dataclass(frozen=True)
class Result:
    source: str  # a level, or "files"
    backend: str
    reduced: bool
    times: Times


@dataclass(frozen=True)
class Growth:
    """A backend's times on the plain components that have 10^decade solutions or more."""

    backend: str
    decade: int
    times: Times


@dataclass(frozen=True)
class Comparison:
    timeout: float
    startups: list[Startup]
    results: list[Result]
    growth: list[Growth]
    proving: list[Result]  # of the engines that can prove without counting


def start_engine(name: str) -> Startup:
    """Import an engine and run it once, so that later times hold neither."""
    importing = _timed(partial(import_engine, name))
    return Startup(name, importing, time_position(name, SMALL_POSITION, True, inf, False))


def time_position(
    name: str, position: Position, reduce: bool, timeout: float, trust_flags: bool
) -> float:
    """The time for a whole answer: infinite at a limit."""
    if name == COMPILED:
        from mines.solvers.compiled.counting import kernel_probabilities

        return _timed(partial(kernel_probabilities, position, trust_flags))
    return _timed(partial(analyze, position, name, timeout, trust_flags, reduce=reduce))


def time_proving(name: str, position: Position, timeout: float, trust_flags: bool) -> float:
    """The time to find every proven cell: infinite at a limit."""
    return _timed(lambda: prove(position, name, timeout, trust_flags).check_complete())


def sample_components(
    positions: Iterable[Position], timeout: float, trust_flags: bool
) -> dict[int, list[Component]]:
    """A few components of the plain model for each decade of solutions, the fewest first.

    Only in the plain model is each solution one that an enumerating backend has to visit.
    """
    sweep = load_backend("sweep")
    sample: dict[int, list[Component]] = defaultdict(list)
    for position in positions:
        for component in reduce_constraints(frontier(position, trust_flags), False).components:
            try:
                tally = sweep.count(component, Deadline(timeout))
            except LimitError:
                continue  # nobody knows which decade it is in
            decade = len(decimal_string(sum(count.solutions for count in tally.values()))) - 1
            if len(sample[decade]) < _COMPONENTS_A_DECADE and component not in sample[decade]:
                sample[decade].append(component)
    return dict(sorted(sample.items()))


def time_growth(name: str, sample: dict[int, list[Component]], timeout: float) -> list[Growth]:
    """A backend's times on each decade, up to the first in which it finishes nothing."""
    growth = []
    for decade, components in sample.items():
        times = _time_components(name, components, timeout)
        growth.append(Growth(name, decade, times))
        if times.limits == len(components):
            break
    return growth


def _time_components(name: str, components: Sequence[Component], timeout: float) -> Times:
    count = load_backend(name).count
    return Times(tuple(_timed(partial(count, c, Deadline(timeout))) for c in components))


def _timed(task: Callable[[], object]) -> float:
    start = cpu_seconds()
    try:
        task()
    except LimitError:
        return inf
    return cpu_seconds() - start
