"""One backend, or the compiled counter, run on one position and timed."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mines.game import HIDDEN, InputError, LimitError, MinesError, NoLayoutError, Position
from mines.game.errors import check_choice
from mines.game.grid import SQUARE, Cell, cells_where, require_square
from mines.game.json_shape import JsonShape
from mines.solvers.backends import BACKENDS, NAME_YOUR_OWN, is_installed, kind_of, load_backend
from mines.solvers.backends.outside import FaultyBackendError
from mines.solvers.exact.analysis import Analysis, analyze
from mines.solvers.exact.proving import Proven, prove
from mines.solvers.integers import decimal_string
from mines.solvers.limits import cpu_seconds

COMPILED = "compiled"  # the kernel's counter, which takes whole positions and works in floats
COUNTERS = (*BACKENDS, COMPILED)
SMALL_POSITION = Position([[1, HIDDEN], [HIDDEN, HIDDEN]], 1)  # to warm a counter up on


class ProvenCells(NamedTuple):
    safe: int
    certain_mines: int
    complete: bool


@dataclass(frozen=True, eq=False)
class Run(JsonShape):
    """What one counter made of a position. At a limit it may still have proven some cells."""

    backend: str
    seconds: float  # of CPU time
    found: Proven | NDArray[np.float64] | None  # the compiled counter gives only probabilities
    error: MinesError | None = None
    JSON_KEYS = "backend status seconds layouts proven message"

    @property
    def status(self) -> str:
        """`answered`, `no-layout`, `limit`, or `faulty` if a user's backend missed solutions."""
        if isinstance(self.error, LimitError):
            return "limit"
        if isinstance(self.error, NoLayoutError):
            return "no-layout"
        return "faulty" if self.error else "answered"

    @property
    def layouts(self) -> str | None:
        if isinstance(self.found, Analysis) and self.found.layouts is not None:
            return decimal_string(self.found.layouts)
        return "0" if self.status == "no-layout" else None

    @property
    def proof(self) -> Proven | None:
        """What it proved without counting."""
        return self.found if type(self.found) is Proven else None

    @property
    def is_partial(self) -> bool:
        return self.proof is not None and not self.proof.complete

    @property
    def has_answer(self) -> bool:
        """Whether it found anything that another counter could contradict."""
        if self.is_partial:
            return bool(self.cells())
        return self.found is not None or self.status == "no-layout"

    def cells(self) -> dict[Cell, bool]:
        """Whether each cell that it proved is a mine."""
        found = self.found
        if isinstance(found, Proven):
            return dict.fromkeys(found.safe, False) | dict.fromkeys(found.certain_mines, True)
        if found is None:
            return {}
        return {cell: bool(mine) for mine in (0, 1) for cell in cells_where(found == mine)}

    @property
    def proven(self) -> ProvenCells | None:
        if not (proof := self.proof):
            return None
        return ProvenCells(len(proof.safe), len(proof.certain_mines), proof.complete)

    @property
    def message(self) -> str | None:
        return str(self.error) if self.error else None


def chosen_counters(names: Iterable[str] | None, positions: Collection[Position]) -> list[str]:
    """The counters named, each once. By default, all that are installed and take the positions."""
    suits_compiled = all(p.mine_count is not None and p.grid == SQUARE for p in positions)
    if not names:
        return [name for name in BACKENDS if is_installed(name)] + (
            [COMPILED] if suits_compiled else []
        )
    chosen = list(dict.fromkeys([names] if isinstance(names, str) else names))
    for name in chosen:
        if name == COMPILED and not suits_compiled:
            for position in positions:
                require_square(position.grid, "the compiled counter")
            raise InputError("the compiled counter needs a whole board's mine total")
        if ":" not in name and kind_of(name) not in BACKENDS:
            check_choice("backend", name, COUNTERS, NAME_YOUR_OWN)
    return chosen


def load_counter(name: str) -> Callable[..., Analysis | NDArray[np.float64]]:
    """Import a counter, and give the function that answers a position with it."""
    if name == COMPILED:
        from mines.solvers.compiled.counting import kernel_probabilities

        return lambda position, trust_flags, **_: kernel_probabilities(position, trust_flags)
    load_backend(name)
    return partial(analyze, backend=name)


def run_count(
    name: str,
    position: Position,
    timeout: float,
    trust_flags: bool = False,
    reduce: bool = True,
    density: float | Fraction | None = None,
) -> Run:
    count = partial(load_counter(name), timeout=timeout, reduce=reduce, density=density)
    return _run(name, partial(count, position, trust_flags=trust_flags))


def run_proof(name: str, position: Position, timeout: float, trust_flags: bool) -> Run:
    return _run(name, partial(prove, position, name, timeout, trust_flags))


def _run(name: str, task: Callable[[], Proven | NDArray[np.float64]]) -> Run:
    start = cpu_seconds()
    try:
        found = task()
    except (NoLayoutError, LimitError, FaultyBackendError) as error:
        # Its traceback and its context would keep the abandoned work in memory.
        error.__context__ = None
        return Run(name, cpu_seconds() - start, None, error.with_traceback(None))
    limit = found.limit if isinstance(found, Proven) else None
    return Run(name, cpu_seconds() - start, found, limit)
