"""`mines check`: every backend on the same positions, compared exactly."""

from typer import Exit

from mines.cli import options
from mines.cli.inputs import Files, read_positions
from mines.cli.output import print_error, print_json, print_warnings
from mines.cli.remedies import worded
from mines.cli.views.crosscheck import print_crosscheck
from mines.game import NoLayoutError
from mines.game.remedies import Message
from mines.solvers.checking.crosscheck import CrossCheck, crosscheck


def check(
    sources: Files,
    mine_count: options.MineCount = None,
    trust_flags: options.TrustFlags = False,
    dialect: options.Dialect = None,
    size: options.Size = None,
    crop: options.Crop = None,
    grid: options.GridName = None,
    density: options.Density = None,
    backends: options.Backends = None,
    timeout: options.Timeout = 60,
    no_reduce: options.NoReduce = False,
    as_json: options.Json = False,
) -> None:
    """Run every backend on each position, and compare their answers."""
    positions, warnings = read_positions(sources, mine_count, dialect, crop, density, grid, size)
    print_warnings(warnings)
    checks = {}
    for source, position in positions.items():
        checks[source] = crosscheck(
            position, backends, timeout, trust_flags, reduce=not no_reduce, density=density
        )
        if not as_json:
            print_crosscheck(source, checks[source])

    failure = _failure(checks)
    if as_json:
        results = [{"file": source, **found.to_json()} for source, found in checks.items()]
        print_json(
            {"results": results, **({"error": worded(failure[1])} if failure else {})}, warnings
        )
    if failure:
        print_error(failure[1])
        raise Exit(failure[0])


def _failure(checks: dict[str, CrossCheck]) -> tuple[int, str | Message] | None:
    """The exit code and message of the worst thing found."""
    for source, found in checks.items():
        if found.disagreements:
            return 1, f"{source}: the backends disagree about {found.disagreements[0]}"
    for source, found in checks.items():
        if found.reference and isinstance(found.reference.error, NoLayoutError):
            return 1, found.reference.error.message.prefixed(f"{source}: ")
    for source, found in checks.items():
        if found.limits:
            names = ", ".join(found.limits)
            return 3, f"{source}: the check is incomplete, since {names} reached a limit"
    return None
