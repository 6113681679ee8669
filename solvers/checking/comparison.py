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


class Instance(NamedTuple):
    """A position, as it is known in a comparison."""

    source: str  # a level, or "files"
    name: str
    frontier_cells: int
    solutions_log10: int | None  # of the component with the most; None if that is not known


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
    trust_flags: bool = False
    trials: list[Trial] = field(default_factory=list)
    failures: list[Message] = field(default_factory=list)  # disagreements, and lacks of a layout

    def __post_init__(self) -> None:
        Deadline(self.timeout)  # which refuses a bad one
        self.startups = [_start(name, self.timeout) for name in self.backends]

    def add(self, source: str, name: str, position: Position) -> None:
        """Time every backend on a position, and check that their answers agree."""
        sizes = {task: self._size(position, task is not Task.UNREDUCED) for task in Task}
        cells = sizes[Task.UNREDUCED].variables
        instance = Instance(source, name, cells, self._solutions_log10(position))
        runs = []
        for task in Task:
            for backend in filter(partial(self._takes, task), self.backends):
                runs.append(self._run(task, backend, position))
                self.trials.append(_trial(instance, task, sizes[task], runs[-1]))
        reference = reference_run(runs)
        if found := next(disagreements(runs), None):
            self.failures.append(Message(f"{name}: the backends disagree about {found}"))
        elif reference and isinstance(reference.error, NoLayoutError):
            self.failures.append(reference.error.message.prefixed(f"{name}: "))

    def of(self, *tasks: Task) -> list[Trial]:
        return [trial for trial in self.trials if trial.task in tasks]

    def growth(self) -> dict[tuple[int | None, str], Sample]:
        """By a position's solutions, and backend. Without reduction, each has to be visited."""
        known = [t for t in self.of(Task.UNREDUCED) if t.instance.solutions_log10 is not None]
        known.sort(key=lambda trial: trial.instance.solutions_log10 or 0)
        return grouped(known, lambda trial: (trial.instance.solutions_log10, trial.backend))

    def _takes(self, task: Task, backend: str) -> bool:
        if task is Task.PROVING:
            return can_prove(backend)
        if backend == COMPILED:  # it always reduces
            return task is Task.REDUCED
        return task is Task.UNREDUCED or self.reduce

    def _run(self, task: Task, backend: str, position: Position) -> Run:
        if task is Task.PROVING:
            return run_proof(backend, position, self.timeout, self.trust_flags)
        return run_count(backend, position, self.timeout, self.trust_flags, task is Task.REDUCED)

    def _size(self, position: Position, reduce: bool) -> Size:
        with suppress(NoLayoutError):
            components = Model(position, self.trust_flags, reduce).reduction.components
            groups = [len(component.groups) for component in components]
            clues = sum(len(component.clues) for component in components)
            return Size(sum(groups), clues, max(groups, default=0))
        return Size()

    def _solutions_log10(self, position: Position) -> int | None:
        with suppress(NoLayoutError, LimitError):
            return int(log10(most_solutions(position, self.trust_flags, self.timeout)))
        return None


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
