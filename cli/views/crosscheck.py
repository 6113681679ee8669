"""What `mines check` prints for one position."""

from mines.cli.output import console, printable
from mines.cli.remedies import worded
from mines.game.wording import listed
from mines.solvers.checking.agreement import TOLERANCE
from mines.solvers.checking.crosscheck import RAW, Confirmation, CrossCheck
from mines.solvers.checking.runs import Run
from mines.solvers.exact.analysis import Analysis

_LONGEST_COUNT = 30  # digits


def print_crosscheck(source: str, found: CrossCheck) -> None:
    out = console()
    out.print(printable(source), style="bold")
    rows = [(run.backend, run.seconds, _describe_run(run, found)) for run in found.runs]
    if found.confirmation:
        rows.append((RAW, found.confirmation.seconds, _describe_confirmation(found.confirmation)))
    width = max(len(name) for name, _, _ in rows)
    for name, seconds, text in rows:
        out.print(printable(f"  {name:{width}}{seconds * 1e3:10.2f} ms  {text}"))
    for disagreement in found.disagreements:
        out.print(printable(f"  DISAGREEMENT about {disagreement}"), style="bold red")
    if found.disagreements:
        return
    if not found.limits:
        out.print("  All agree.", style="green")
        return
    compared = [run.backend for run in found.runs if run.has_answer]
    if found.confirmation and not found.confirmation.limit:
        compared.append(RAW)
    verdict = "Nothing could be compared."
    if len(compared) > 1:
        verdict = f"{listed(compared)} agree on all that they found."
    out.print(f"  {verdict} Stopped at a limit: {listed(found.limits)}.", style="yellow")


def _describe_run(run: Run, found: CrossCheck) -> str:
    if run.error and run.status != "no-layout":
        cause = worded(run.error.message)
        if run.status == "faulty":
            return cause
        if not (run.proof and run.has_answer):
            return f"gave up: {cause}"
        cells = f"{len(run.proof.safe)} safe, {len(run.proof.certain_mines)} certain mines"
        return f"{cells}{'' if run.proof.complete else ' so far'}, but no count: {cause}"
    if run.status == "no-layout":
        return "no layout"
    if not isinstance(run.found, Analysis):
        if run is found.reference:
            return "probabilities, with no exact backend to compare them with"
        differs = any(run.backend in each.backends for each in found.disagreements)
        return (
            "other probabilities"
            if differs
            else f"the same probabilities in floats, to {TOLERANCE:.0e}"
        )
    text = f"{len(run.found.safe)} safe, {len(run.found.certain_mines)} certain mines"
    if (digits := run.layouts) is None:
        return text
    if len(digits) > _LONGEST_COUNT:
        digits = f"{digits[:8]}...{digits[-8:]} ({len(digits):,} digits)"
    return f"{text}, layouts: {digits}"


def _describe_confirmation(confirmation: Confirmation) -> str:
    if confirmation.limit:
        return f"gave up: {confirmation.limit}"
    if confirmation.disagreement:
        return "refutes the answer"
    if not confirmation.cells:
        return "confirms whether there is a layout; no cell is proven"
    return f"confirms every proven cell ({confirmation.cells}), from the clues as they stand"
