"""`mines solve`: what is proven about a position, its probabilities, and the move to make."""

import typer

from mines.cli import options
from mines.cli.output import print_error, print_json, print_note
from mines.cli.plots import check_plot_path, save_figure
from mines.cli.reading import Clipboard, OptionalFile, print_warnings, read_position
from mines.game import NoLayoutError
from mines.game.formats.reading import Reading


def solve(
    file: OptionalFile = None,
    clipboard: Clipboard = False,
    mine_count: options.MineCount = None,
    trust_flags: options.TrustFlags = False,
    dialect: options.Dialect = None,
    crop: options.Crop = None,
    density: options.Density = None,
    backend: options.Backend = "sweep",
    timeout: options.Timeout = 60,
    no_reduce: options.NoReduce = False,
    as_json: options.Json = False,
    plot: options.Plot = None,
    force: options.Force = False,
) -> None:
    """Find the safe cells, certain mines, probabilities and the move to make."""
    from mines.cli import report
    from mines.cli.views import solution
    from mines.solvers import analyze

    check_plot_path(plot, force)
    reading = read_position(file, mine_count, dialect, crop, density, clipboard)
    print_warnings(reading.warnings)
    try:
        analysis = analyze(
            reading.position, backend, timeout, trust_flags, reduce=not no_reduce, density=density
        )
    except NoLayoutError as error:
        _report_no_layout(reading, error, as_json)
        raise typer.Exit(1) from None
    move = report.safest_move(analysis)

    if not as_json:
        solution.print_proven(reading, analysis, move)
        solution.print_probabilities(analysis, move)
        solution.print_move(reading, analysis, move)
    if plot is not None:
        from mines.cli.plots.heatmap import draw_heatmap

        save_figure(draw_heatmap(analysis, move.cell if move else None), plot, force)
        print_note(f"saved {plot}")
    if as_json:  # last, so that a failure prints no second document
        fields = report.reading_fields(reading) | report.analysis_fields(analysis, backend, move)
        print_json(fields, [*reading.warnings, *report.analysis_warnings(analysis)])


def _report_no_layout(reading: Reading, error: NoLayoutError, as_json: bool) -> None:
    """The error comes with the grid that was read, since the reading may be what is wrong."""
    from mines.cli import report
    from mines.cli.views import solution

    if as_json:
        fields = {"error": str(error), "conflict": report.listed(error.cells)}
        print_json(fields | report.reading_fields(reading), reading.warnings)
    else:
        solution.print_conflict(reading, error.cells)
    print_error(str(error))
