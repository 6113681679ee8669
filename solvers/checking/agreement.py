"""Where the answers of several runs on one position differ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from mines.game.grid import Cell, cell_name, cells_where
from mines.game.json_shape import JsonShape
from mines.solvers.backends.outside import FaultyBackendError
from mines.solvers.checking.runs import COMPILED, Run
from mines.solvers.exact.analysis import Analysis
from mines.solvers.integers import decimal_string

TOLERANCE = 1e-9  # for the compiled counter, which works in floats
_VERDICTS = {False: "safe", True: "a mine", None: "unproven"}


@dataclass(frozen=True)
class Disagreement(JsonShape):
    backends: tuple[str, str]
    cell: Cell | None  # None if it is about the layouts
    values: tuple[str, str]
    fault: str | None = None  # what PySAT found wrong with a user's backend
    JSON_KEYS = "backends cell values text"

    def __str__(self) -> str:
        return self.text

    @property
    def text(self) -> str:
        if self.fault:
            return f"the solutions: {self.fault}"
        subject = "the layouts" if self.cell is None else f"cell {cell_name(self.cell)}"
        claims = [f"{name} says {v}" for name, v in zip(self.backends, self.values, strict=True)]
        return f"{subject}: {', but '.join(claims)}"


def reference_run(runs: Sequence[Run]) -> Run | None:
    """The first of those that got furthest, with which the others are compared."""
    return min(
        [run for run in runs if run.has_answer],
        key=lambda run: (run.is_partial, run.proof is not None, run.backend == COMPILED),
        default=None,
    )


def disagreements(runs: Sequence[Run]) -> Iterator[Disagreement]:
    """For each run, the first cell or count on which it differs from the reference."""
    reference = reference_run(runs)
    for run in runs:
        if isinstance(run.error, FaultyBackendError):  # PySAT has refuted it already
            yield Disagreement((run.backend, "pysat"), None, ("right", "wrong"), str(run.error))
        elif reference and run is not reference and run.has_answer:
            for cell, ours, theirs in _differences(reference, run):
                yield Disagreement((reference.backend, run.backend), cell, (ours, theirs))


def _differences(reference: Run, run: Run) -> Iterator[tuple[Cell | None, str, str]]:
    ours, theirs = reference.found, run.found
    layouts = None, reference.layouts or "some", run.layouts or "some"
    if (reference.status == "no-layout") != (run.status == "no-layout"):
        if not run.is_partial:  # a proof that was cut short may not have come to the total
            yield layouts
    elif run.proof:
        yield from _proven_differences(reference, run)[:1]
    elif isinstance(ours, Analysis) and isinstance(theirs, Analysis):
        if ours.layouts != theirs.layouts:
            yield layouts
        if cell := ours.first_difference(theirs):
            yield cell, _cell_text(reference, cell), _cell_text(run, cell)
    elif isinstance(ours, Analysis) and isinstance(theirs, np.ndarray):
        exact = ours.probabilities
        differs = ~np.isclose(theirs, exact, rtol=0, atol=TOLERANCE, equal_nan=True)
        differs |= (theirs == 0) != (exact == 0)  # close to safe is not safe
        for cell in cells_where(differs)[:1]:
            yield cell, str(exact[cell]), str(theirs[cell])


def _proven_differences(reference: Run, run: Run) -> list[tuple[Cell, str, str]]:
    """A cell that one of them lacks counts only if that one was not cut short."""
    ours, theirs = reference.cells(), run.cells()
    return [
        (cell, _VERDICTS[ours.get(cell)], _VERDICTS[theirs.get(cell)])
        for cell in sorted(ours.keys() | theirs.keys())
        if ours.get(cell) != theirs.get(cell)
        and (cell in ours or not reference.is_partial)
        and (cell in theirs or not run.is_partial)
    ]


def _cell_text(run: Run, cell: Cell) -> str:
    if not (isinstance(run.found, Analysis) and run.found.has_probabilities):
        return _VERDICTS[run.cells().get(cell)]
    part, whole = run.found.probability(cell).as_integer_ratio()
    return decimal_string(part) + (f"/{decimal_string(whole)}" if whole > 1 else "")
