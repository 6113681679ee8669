"""Several backends on one position, compared with each other and with a raw model."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from mines.game import LimitError, Position
from mines.game.json_shape import JsonShape
from mines.solvers.backends import can_prove, is_installed
from mines.solvers.checking.agreement import Disagreement, disagreements, reference_run
from mines.solvers.checking.runs import (
    COMPILED,
    SMALL_POSITION,
    Run,
    chosen_counters,
    load_counter,
    run_count,
    run_proof,
)
from mines.solvers.exact.combine import checked_density
from mines.solvers.limits import DEFAULT_TIMEOUT, Deadline, cpu_seconds

RAW = "raw cpsat"  # the name of the confirmation, where it disagrees


@dataclass(frozen=True)
class Confirmation(JsonShape):
    """What CP-SAT made of the reference answer, on the raw constraints."""

    seconds: float
    cells: int = 0  # the safe cells and certain mines that it confirmed
    disagreement: Disagreement | None = None
    limit: str | None = None  # why it did not finish
    JSON_KEYS = "seconds cells limit"


@dataclass(frozen=True)
class CrossCheck(JsonShape):
    """Every backend's answer and time, and whether they agree."""

    runs: tuple[Run, ...]
    reference: Run | None  # the one that got furthest, with which the others are compared
    confirmation: Confirmation | None  # None if there was no answer to confirm
    disagreements: tuple[Disagreement, ...]  # for each backend, the first about a cell or a count
    JSON_KEYS = "agree complete backends=runs confirmation disagreements"

    @property
    def limits(self) -> list[str]:
        """The backends that reached a limit, and so checked no count."""
        names = [run.backend for run in self.runs if run.status == "limit"]
        return [*names, RAW] if self.confirmation and self.confirmation.limit else names

    @property
    def agree(self) -> bool:
        return not self.disagreements

    @property
    def complete(self) -> bool:
        return not self.limits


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
    names = chosen_counters(backends, [position])
    for name in names:  # so that a wrong name is refused before any work
        load_counter(name)
    runs = []
    for name in names:
        if name == COMPILED:
            run_count(name, SMALL_POSITION, timeout)  # its first call loads its code
        run = run_count(name, position, timeout, trust_flags, reduce, density)
        if run.status == "limit" and can_prove(name):
            proof = run_proof(name, position, timeout, trust_flags)
            error = proof.error if proof.status == "no-layout" else run.error
            run = replace(proof, seconds=run.seconds + proof.seconds, error=error)
        runs.append(run)

    reference, found, confirmation = reference_run(runs), list(disagreements(runs)), None
    if reference and is_installed("cpsat"):  # which it is not in a browser
        confirmation = _confirm(position, reference, trust_flags, Deadline(timeout))
        if confirmation.disagreement:
            found.append(confirmation.disagreement)
    return CrossCheck(tuple(runs), reference, confirmation, tuple(found))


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
        if has_layout == (run.status == "no-layout") and not run.is_partial:
            found = Disagreement(
                names, None, (run.layouts or "some", "some" if has_layout else "0")
            )
        elif cell := model.refute(safe, mines, deadline):
            values = ("safe", "it can be a mine") if cell in safe else ("a mine", "it can be safe")
            found = Disagreement(names, cell, values)
    except LimitError as error:
        return Confirmation(cpu_seconds() - start, limit=str(error))
    return Confirmation(cpu_seconds() - start, 0 if found else len(safe) + len(mines), found)
