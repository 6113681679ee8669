"""What `mines check` prints for one position."""

from mines.cli.output import console, printable
from mines.cli.remedies import worded
from mines.game import LimitError
from mines.game.wording import listed
from mines.solvers.checking.crosscheck import RAW, TOLERANCE, Confirmation, CrossCheck, Run
from mines.solvers.exact.analysis import Analysis
from mines.solvers.integers import decimal_string

_LONGEST_COUNT = 30  # digits


def print_crosscheck(source: str, found: CrossCheck) -> None:
    out = console()
    out.print(printable(source), style="bold")
    rows = [(run.backend, run.seconds, _describe_run(run, found)) for run in found.runs]
    if found.confirmation:
        rows.append((RAW, found.confirmation.seconds, _describe_confirmation(found.confirmation)))
    for name, seconds, text in rows:
        out.print(f"  {name:10}{seconds * 1e3:10.2f} ms  {text}")
    for disagreement in found.disagreements:
        out.print(f"  DISAGREEMENT about {disagreement}", style="bold red")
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
    if isinstance(run.answer, LimitError):
        cause = worded(run.answer.message)
        if not (run.proven and run.has_answer):
            return f"gave up: {cause}"
        cells = f"{len(run.proven.safe)} safe, {len(run.proven.certain_mines)} certain mines"
        return f"{cells}{'' if run.proven.complete else ' so far'}, but no count: {cause}"
    if run.status == "no-layout":
        return "no layout"
    if not isinstance(run.answer, Analysis):
        if run is found.reference:
            return "probabilities, with no exact backend to compare them with"
        differs = any(run.backend in each.backends for each in found.disagreements)
        return "other probabilities" if differs else f"the same probabilities, to {TOLERANCE:.0e}"
    text = f"{len(run.answer.safe)} safe, {len(run.answer.certain_mines)} certain mines"
    if run.answer.layouts is None:
        return text
    digits = decimal_string(run.answer.layouts)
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
    return f"confirms every proven cell ({confirmation.cells})"
