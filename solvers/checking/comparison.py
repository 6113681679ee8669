"""How long the backends take on the same positions. All times are CPU seconds."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from math import ceil, inf, log10
from typing import NamedTuple, TypeVar

from mines.game import LimitError, NoLayoutError, Position
from mines.game.remedies import Message
from mines.solvers.backends import can_prove
from mines.solvers.checking.agreement import disagreements, reference_run
from mines.solvers.checking.runs import (
    COMPILED,
    SMALL_POSITION,
    Run,
    load_counter,
    run_count,
    run_proof,
)
from mines.solvers.checking.sampling import most_solutions
from mines.solvers.exact.analysis import Analysis
from mines.solvers.limits import Deadline, cpu_seconds
from mines.solvers.modelling import Model

_Key = TypeVar("_Key", bound=Hashable)
_START_SECONDS = 3  # a first call may load code, and so take longer than a short timeout


class Task(Enum):
    REDUCED = "Counting"
    UNREDUCED = "Counting without reduction"
    PROVING = "Finding the proven cells, without counting"


class Size(NamedTuple):
    """Of the model that a backend is given."""

    variables: int = 0
    constraints: int = 0
    largest_component: int = 0  # in variables


@dataclass(frozen=True)
class Instance:
    """A position, as it is known in a comparison."""

    source: str  # a level, or "files"
    name: str
    position: Position
    trust_flags: bool = False

    def size(self, reduce: bool) -> Size:
        with suppress(NoLayoutError):
            components = Model(self.position, self.trust_flags, reduce).reduction.components
            groups = [len(component.groups) for component in components]
            clues = sum(len(component.clues) for component in components)
            return Size(sum(groups), clues, max(groups, default=0))
        return Size()


class Trial(NamedTuple):
    """One backend's run on one position. It keeps no answer, since there may be very many."""

    instance: Instance
    backend: str
    task: Task
    size: Size
    status: str
    seconds: float
    decisions: int | None
    conflicts: int | None
    layouts: str | None


class Startup(NamedTuple):
    backend: str
    importing: float
    first_call: float  # for the compiled counter, that loads its code


class Sample(list[Trial]):
    """Trials that are summed up together."""

    @property
    def timeouts(self) -> int:
        return sum(trial.status == "limit" for trial in self)

    def seconds(self, percentile: int) -> float:
        """By nearest rank, so that it is a time that was measured. A time-out took for ever."""
        return self.rank(percentile, lambda trial: trial.seconds)

    def rank(self, percentile: int, measure: Callable[[Trial], float]) -> float:
        values = sorted(inf if trial.status == "limit" else measure(trial) for trial in self)
        return values[ceil(len(values) * percentile / 100) - 1]


@dataclass
class Comparison:
    """Grows by a position at a time, so that an interrupted run keeps what it has."""

    backends: list[str]
    timeout: float
    reduce: bool = True  # whether to count with the reduction, as well as without
    trials: list[Trial] = field(default_factory=list)
    failures: list[Message] = field(default_factory=list)  # disagreements, and lacks of a layout

    def __post_init__(self) -> None:
        Deadline(self.timeout)  # which refuses a bad one
        self._decades: dict[Instance, int] = {}  # of the solutions of its hardest component
        self.startups = [_start(name, self.timeout) for name in self.backends]

    def add(self, instance: Instance) -> None:
        """Time every backend on a position, and check that their answers agree."""
        with suppress(NoLayoutError, LimitError):
            solutions = most_solutions(instance.position, instance.trust_flags, self.timeout)
            self._decades[instance] = int(log10(solutions))
        runs = []
        for task in Task:
            size = instance.size(reduce=task is not Task.UNREDUCED)
            for backend in filter(partial(self._takes, task), self.backends):
                runs.append(self._run(task, backend, instance))
                self.trials.append(_trial(instance, task, size, runs[-1]))
        reference = reference_run(runs)
        if found := next(disagreements(runs), None):
            self.failures.append(Message(f"{instance.name}: the backends disagree about {found}"))
        elif reference and isinstance(reference.error, NoLayoutError):
            self.failures.append(reference.error.message.prefixed(f"{instance.name}: "))

    def of(self, *tasks: Task) -> list[Trial]:
        return [trial for trial in self.trials if trial.task in tasks]

    def growth(self) -> dict[tuple[int, str], Sample]:
        """By a position's solutions, and backend. Without reduction, each has to be visited."""
        known = [t for t in self.of(Task.UNREDUCED) if t.instance in self._decades]
        known.sort(key=lambda trial: self._decades[trial.instance])
        return grouped(known, lambda trial: (self._decades[trial.instance], trial.backend))

    def _takes(self, task: Task, backend: str) -> bool:
        if task is Task.PROVING:
            return can_prove(backend)
        if backend == COMPILED:  # it always reduces
            return task is Task.REDUCED
        return task is Task.UNREDUCED or self.reduce

    def _run(self, task: Task, backend: str, instance: Instance) -> Run:
        given = backend, instance.position, self.timeout, instance.trust_flags
        return (
            run_proof(*given) if task is Task.PROVING else run_count(*given, task is Task.REDUCED)
        )


def grouped(trials: Iterable[Trial], key: Callable[[Trial], _Key]) -> dict[_Key, Sample]:
    samples: dict[_Key, Sample] = defaultdict(Sample)
    for trial in trials:
        samples[key(trial)].append(trial)
    return dict(samples)


def _start(name: str, timeout: float) -> Startup:
    """Import a counter and run it once, so that later times hold neither."""
    start = cpu_seconds()
    load_counter(name)
    importing, allowed = cpu_seconds() - start, max(timeout, _START_SECONDS)
    return Startup(name, importing, run_count(name, SMALL_POSITION, allowed).seconds)


def _trial(instance: Instance, task: Task, size: Size, run: Run) -> Trial:
    work = run.found.statistics if isinstance(run.found, Analysis) else None
    effort = (work.decisions, work.conflicts) if work else (None, None)
    seconds = run.seconds - work.confirming if work else run.seconds
    return Trial(instance, run.backend, task, size, run.status, seconds, *effort, run.layouts)
