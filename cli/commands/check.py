"""`mines check`: every backend on the same positions, compared exactly."""

from mines.cli import options
from mines.cli.ending import conclude
from mines.cli.inputs import Files, Reader
from mines.cli.output import print_warnings
from mines.cli.views.crosscheck import print_crosscheck
from mines.game import LimitError, MinesError, NoLayoutError
from mines.solvers.checking.crosscheck import CrossCheck, crosscheck


def check(
    sources: Files,
    reader: Reader,
    density: options.Density = None,
    backends: options.Backends = None,
    timeout: options.Timeout = 60,
    no_reduce: options.NoReduce = False,
    as_json: options.Json = False,
) -> None:
    """Run every backend on each position, and compare their answers."""
    readings, warnings = reader.read_all(sources, density)
    print_warnings(warnings)
    checks = {}
    for source, read in readings.items():
        checks[source] = crosscheck(
            read.position,
            backends,
            timeout,
            read.trust_flags,
            reduce=not no_reduce,
            density=read.density,
        )
        if not as_json:
            print_crosscheck(source, checks[source])
    results = [{"file": source, **found.to_json()} for source, found in checks.items()]
    conclude({"results": results} if as_json else None, warnings, _failure(checks))


def _failure(checks: dict[str, CrossCheck]) -> MinesError | None:
    """The worst thing found."""
    for source, found in checks.items():
        if found.disagreements:
            return MinesError(f"{source}: the backends disagree about {found.disagreements[0]}")
    for source, found in checks.items():
        if found.reference and isinstance(found.reference.error, NoLayoutError):
            return MinesError(found.reference.error.message.prefixed(f"{source}: "))
    for source, found in checks.items():
        if found.limits:
            names = ", ".join(found.limits)
            return LimitError(f"{source}: the check is incomplete, since {names} reached a limit")
    return None
