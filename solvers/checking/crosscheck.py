"""Several backends on one position, compared with each other and with a raw model."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from mines.game import InputError, LimitError, NoLayoutError, Position
from mines.game.grid import SQUARE, Cell, cell_name, cells_where, require_square
from mines.solvers.backends import can_prove, is_installed
from mines.solvers.checking.engines import (
    COMPILED,
    SMALL_POSITION,
    chosen_engines,
    import_engine,
)
from mines.solvers.exact.analysis import Analysis, analyze
from mines.solvers.exact.combine import checked_density
from mines.solvers.exact.proving import Proven, prove
from mines.solvers.integers import decimal_string
from mines.solvers.limits import DEFAULT_TIMEOUT, Deadline, cpu_seconds

TOLERANCE = 1e-9  # for the compiled counter, which works in floats
RAW = "raw cpsat"
_VALUES = {False: "safe", True: "a mine", None: "unproven"}


@dataclass(frozen=True, eq=False)
class Run:
    """What one backend made of the position."""

    backend: str
    seconds: float  # CPU time, imports and loading aside
    answer: Analysis | NDArray[np.float64] | NoLayoutError | LimitError
    proven: Proven | None = None  # by an engine that could not count

    @property
    def status(self) -> str:
        """`answered`, `no-layout` or `limit`."""
        if isinstance(self.answer, LimitError):
            return "limit"
        return "no-layout" if isinstance(self.answer, NoLayoutError) else "answered"

    @property
    def has_answer(self) -> bool:
        """Whether it found anything that another backend could contradict."""
        if self.proven:
            return self.proven.complete or bool(self.proven.safe or self.proven.certain_mines)
        return self.status != "limit"

    def cells(self) -> dict[Cell, bool]:
        """Whether each cell that it proved is a mine."""
        if isinstance(self.answer, np.ndarray):
            return {c: bool(mine) for mine in (0, 1) for c in cells_where(self.answer == mine)}
        found = self.answer if isinstance(self.answer, Analysis) else self.proven
        if found is None:
            return {}
        return dict.fromkeys(found.safe, False) | dict.fromkeys(found.certain_mines, True)


@dataclass(frozen=True)
class Disagreement:
    backends: tuple[str, str]
    cell: Cell | None  # None if it is about the layouts
    values: tuple[str, str]

    def __str__(self) -> str:
        subject = "the layouts" if self.cell is None else f"cell {cell_name(self.cell)}"
        claims = [f"{name} says {v}" for name, v in zip(self.backends, self.values, strict=True)]
        return f"{subject}: {', but '.join(claims)}"


@dataclass(frozen=True)
class Confirmation:
    """What CP-SAT made of the reference answer, on the raw constraints."""

    seconds: float
    cells: int = 0  # the safe cells and certain mines that it confirmed
    disagreement: Disagreement | None = None
    limit: str | None = None  # why it did not finish


@dataclass(frozen=True)
class CrossCheck:
    runs: tuple[Run, ...]
    reference: Run | None  # the one that got furthest, with which the others are compared
    confirmation: Confirmation | None  # None if there was no answer to confirm
    disagreements: tuple[Disagreement, ...]  # for each backend, the first about a cell or a count

    @property
    def limits(self) -> list[str]:
        """The backends that reached a limit, and so checked no count."""
        names = [run.backend for run in self.runs if run.status == "limit"]
        return [*names, RAW] if self.confirmation and self.confirmation.limit else names

    def to_json(self) -> dict[str, object]:
        confirmation = self.confirmation
        return {
            "agree": not self.disagreements,
            "complete": not self.limits,
            "backends": [_run_json(run) for run in self.runs],
            "confirmation": confirmation
            and {
                "seconds": confirmation.seconds,
                "cells": confirmation.cells,
                "limit": confirmation.limit,
            },
            "disagreements": [
                {"backends": d.backends, "cell": d.cell, "values": d.values, "text": str(d)}
                for d in self.disagreements
            ],
        }


def crosscheck(
    position: Position,
    backends: Iterable[str] | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    trust_flags: bool = False,
    *,
    reduce: bool = True,
    density: float | Fraction | None = None,
) -> CrossCheck:
    """Run `backends` (by default all that apply), each with its own `timeout`, and compare them.

    An engine that cannot count gets the time again, to prove. A limit or a position without
    a layout is a result here, not an error.
    """
    Deadline(timeout)
    checked_density(density, position.mine_count)
    names = chosen_engines(backends)
    if (position.mine_count is None or position.grid != SQUARE) and COMPILED in names:
        if backends:
            require_square(position.grid, "the compiled counter")
            raise InputError("the compiled counter needs the mine total of a whole board")
        names.remove(COMPILED)
    for name in names:
        import_engine(name)
    runs = tuple(_run(name, position, timeout, trust_flags, reduce, density) for name in names)

    finished = sorted([run for run in runs if run.has_answer], key=_shortfall)
    if not finished:
        return CrossCheck(runs, None, None, ())
    reference = finished[0]
    disagreements = [found for run in finished[1:] for found in _compare(reference, run)]
    if not is_installed("cpsat"):  # as in a browser
        return CrossCheck(runs, reference, None, tuple(disagreements))
    confirmation = _confirm(position, reference, trust_flags, Deadline(timeout))
    if confirmation.disagreement:
        disagreements.append(confirmation.disagreement)
    return CrossCheck(runs, reference, confirmation, tuple(disagreements))


def _shortfall(run: Run) -> tuple[bool, bool, bool]:
    return _is_partial(run), run.proven is not None, run.backend == COMPILED


def _is_partial(run: Run) -> bool:
    return run.proven is not None and not run.proven.complete


def _run(
    name: str,
    position: Position,
    timeout: float,
    trust_flags: bool,
    reduce: bool,
    density: float | Fraction | None,
) -> Run:
    start = cpu_seconds()
    answer: Analysis | NDArray[np.float64] | NoLayoutError | LimitError
    try:
        if name == COMPILED:
            from mines.solvers.compiled.counting import kernel_probabilities

            kernel_probabilities(SMALL_POSITION)  # loads its code
            start = cpu_seconds()
            answer = kernel_probabilities(position, trust_flags)
        else:
            answer = analyze(position, name, timeout, trust_flags, reduce=reduce, density=density)
    except (NoLayoutError, LimitError) as error:
        answer = error.with_traceback(None)  # or it would keep the abandoned work in memory
        answer.__context__ = None
    proven = None
    if can_prove(name) and isinstance(answer, LimitError):
        try:
            proven = prove(position, name, timeout, trust_flags)
        except NoLayoutError as error:
            answer = error
    return Run(name, cpu_seconds() - start, answer, proven)


def _compare(reference: Run, run: Run) -> Iterator[Disagreement]:
    names = reference.backend, run.backend
    ours, theirs = reference.answer, run.answer
    if (reference.status == "no-layout") != (run.status == "no-layout"):
        # A proof that was cut short may not have come to the total.
        if not _is_partial(run):
            yield Disagreement(names, None, (_layouts_text(reference), _layouts_text(run)))
    elif run.proven:
        yield from _compare_cells(reference, run)
    elif isinstance(ours, Analysis) and isinstance(theirs, Analysis):
        if ours.layouts != theirs.layouts:
            yield Disagreement(names, None, (_layouts_text(reference), _layouts_text(run)))
        if cell := ours.first_difference(theirs):
            yield Disagreement(names, cell, (_cell_text(ours, cell), _cell_text(theirs, cell)))
    elif isinstance(ours, Analysis) and isinstance(theirs, np.ndarray):
        exact = ours.probabilities
        differs = ~np.isclose(theirs, exact, rtol=0, atol=TOLERANCE, equal_nan=True)
        differs |= (theirs == 0) != (exact == 0)  # close to safe is not safe
        for cell in cells_where(differs)[:1]:
            yield Disagreement(names, cell, (str(exact[cell]), str(theirs[cell])))


def _compare_cells(reference: Run, run: Run) -> Iterator[Disagreement]:
    """A cell that one of them lacks counts only if that one was not cut short."""
    ours, theirs = reference.cells(), run.cells()
    for cell in sorted(ours.keys() | theirs.keys()):
        values = ours.get(cell), theirs.get(cell)
        lacking = reference if cell not in ours else run if cell not in theirs else None
        if values[0] != values[1] and not (lacking and _is_partial(lacking)):
            yield Disagreement(
                (reference.backend, run.backend), cell, (_VALUES[values[0]], _VALUES[values[1]])
            )
            return


def _confirm(position: Position, run: Run, trust_flags: bool, deadline: Deadline) -> Confirmation:
    from mines.solvers.checking.raw_model import RawModel

    cells = run.cells()
    safe, mines = ({cell for cell in cells if cells[cell] == mine} for mine in (False, True))
    names = run.backend, RAW
    start = cpu_seconds()
    found = None
    try:
        model = RawModel(position, trust_flags)
        has_layout = model.has_layout(deadline)
        if has_layout == (run.status == "no-layout") and not _is_partial(run):
            found = Disagreement(names, None, (_layouts_text(run), "some" if has_layout else "0"))
        elif cell := model.refute(safe, mines, deadline):
            values = ("safe", "it can be a mine") if cell in safe else ("a mine", "it can be safe")
            found = Disagreement(names, cell, values)
    except LimitError as error:
        return Confirmation(cpu_seconds() - start, limit=str(error))
    return Confirmation(cpu_seconds() - start, 0 if found else len(safe) + len(mines), found)


def _layouts(run: Run) -> str | None:
    if isinstance(run.answer, Analysis) and run.answer.layouts is not None:
        return decimal_string(run.answer.layouts)
    return "0" if run.status == "no-layout" else None


def _layouts_text(run: Run) -> str:
    return _layouts(run) or "some"


def _cell_text(analysis: Analysis, cell: Cell) -> str:
    if not analysis.has_probabilities:
        proven = "safe" if cell in analysis.safe else "a mine"
        return proven if cell in analysis.safe | analysis.certain_mines else "unproven"
    part, whole = analysis.probability(cell).as_integer_ratio()
    return decimal_string(part) + (f"/{decimal_string(whole)}" if whole > 1 else "")


def _run_json(run: Run) -> dict[str, object]:
    return {
        "backend": run.backend,
        "status": run.status,
        "seconds": run.seconds,
        "layouts": _layouts(run),
        "proven": run.proven
        and {
            "safe": len(run.proven.safe),
            "certain_mines": len(run.proven.certain_mines),
            "complete": run.proven.complete,
        },
        "message": str(run.answer) if isinstance(run.answer, Exception) else None,
    }
