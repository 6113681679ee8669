"""`mines solve`: what is proven about a position, its probabilities, and the move to make."""

from typing import Annotated, Literal

import typer

from mines.cli import options
from mines.cli.inputs import Clipboard, OptionalFile, read_position
from mines.cli.output import print_error, print_json, print_warnings
from mines.cli.plots import check_plot_path, save_figure
from mines.cli.remedies import worded
from mines.game import InputError, NoLayoutError
from mines.game.formats.base.reading import Reading
from mines.game.formats.text.rules import NoPositionError
from mines.game.grid import SQUARE, require_square
from mines.game.position import check_unopened

Explain = Annotated[bool, typer.Option("--explain", help="Say why each proven cell is so.")]
Hint = Annotated[bool, typer.Option("--hint", help="Give only the easiest next step.")]
Cells = Annotated[
    list[str] | None,
    typer.Option("--cell", metavar="ROW,COL", help="Score a cell of your own. May be repeated."),
]
Details = Annotated[
    bool, typer.Option("--details", help="Add every cell's risk, and what a guess may show.")
]
Effort = Annotated[
    Literal["none", "low", "normal", "high"],
    typer.Option(
        "--effort",
        help="How hard to search for a guess. With none, and on a grid that "
        "is not square, it is the safest cell.",
    ),
]


def solve(
    context: typer.Context,
    file: OptionalFile = None,
    explain: Explain = False,
    hint: Hint = False,
    cell: Cells = None,
    details: Details = False,
    effort: Effort = "normal",
    clipboard: Clipboard = False,
    mine_count: options.MineCount = None,
    trust_flags: options.TrustFlags = False,
    dialect: options.Dialect = None,
    size: options.Size = None,
    crop: options.Crop = None,
    grid: options.GridName = None,
    density: options.Density = None,
    backend: options.Backend = "sweep",
    timeout: options.Timeout = 60,
    no_reduce: options.NoReduce = False,
    as_json: options.Json = False,
    plot: options.Plot = None,
    force: options.Force = False,
) -> None:
    """Find the safe cells, certain mines, probabilities and the move to make."""
    from mines.cli.solution import Solution
    from mines.cli.views.solution import print_solution
    from mines.solvers.backends import load_backend
    from mines.solvers.limits import Deadline

    if explain and hint:
        raise InputError("give --explain for every step or --hint for the next, not both")
    if cell and hint:
        raise InputError("give --cell to score a cell or --hint for the next step, not both")
    cells = [options.parse_cell(text, "--cell") for text in cell or []]
    check_plot_path(plot, force)
    try:
        reading = read_position(file, mine_count, dialect, crop, density, clipboard, grid, size)
    except NoPositionError as found:
        from mines.cli.rules import solve_rules

        if explain or hint or plot or crop or grid or cells:
            raise InputError(
                "rules have no board, so they take no --explain, --hint, --plot, --crop, --grid "
                "or --cell"
            ) from None
        rules = found.rules
        if density or mine_count is not None:
            rules = rules._replace(mine_count=mine_count, density=density)
        solve_rules(rules, backend, timeout, as_json)
        return
    if reading.position.grid != SQUARE and not options.is_given(context, "effort"):
        effort = "none"
    if effort != "none":
        require_square(reading.position.grid, "the search for the best guess", "leave out --effort")
    cells = check_unopened(reading.position, cells)
    print_warnings(reading.warnings)
    trust_flags, density = trust_flags or reading.trust_flags, density or reading.density
    load_backend(backend)  # an import is not part of the timeout
    deadline = Deadline(timeout)
    reasons: Literal["explain", "hint", None] = "explain" if explain else "hint" if hint else None
    solution = Solution(
        reading, backend, trust_flags, not no_reduce, density, deadline, effort, reasons, cells
    )
    try:
        if not as_json:
            print_solution(solution, details)
        fields = solution.to_json() if as_json else None
    except NoLayoutError as error:
        _report_no_layout(reading, error, as_json)
        raise typer.Exit(1) from None
    if plot is not None:
        from mines.cli.plots.heatmap import draw_heatmap

        move = solution.move
        save_figure(draw_heatmap(solution.analysis, getattr(move, "cell", None)), plot, force)
    if fields:  # last, so that a failure prints no second document
        print_json(fields, solution.warnings)
    if solution.limit:
        print_error(solution.limit.message)
        raise typer.Exit(3)


def _report_no_layout(reading: Reading, error: NoLayoutError, as_json: bool) -> None:
    """The error comes with the grid that was read, since the reading may be what is wrong."""
    from mines.cli import report
    from mines.cli.views import solution

    if as_json:
        fields = {"error": worded(error.message), "conflict": report.cell_list(error.cells)}
        print_json(fields | report.reading_fields(reading), reading.warnings)
    else:
        solution.print_conflict(reading, error.cells)
    print_error(error.message)
