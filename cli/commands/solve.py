"""`mines solve`: what is proven about a position, its probabilities, and the move to make."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from mines.cli import options
from mines.cli.output import print_error, print_json, print_warning, print_warnings
from mines.cli.plots import check_plot_path, save_figure
from mines.cli.reading import Clipboard, OptionalFile, read_position
from mines.game import InputError, LimitError, NoLayoutError
from mines.game.formats.base.reading import Reading

if TYPE_CHECKING:
    from mines.solvers.exact.analysis import Analysis
    from mines.solvers.strategies.advice import Advice

Explain = Annotated[bool, typer.Option("--explain", help="Say why each proven cell is so.")]
Hint = Annotated[bool, typer.Option("--hint", help="Give only the easiest next step.")]
Effort = Annotated[
    Literal["none", "low", "normal", "high"],
    typer.Option(
        "--effort", help="How hard to search for a guess. With none, it is the safest cell."
    ),
]


def solve(
    file: OptionalFile = None,
    explain: Explain = False,
    hint: Hint = False,
    effort: Effort = "normal",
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

    if explain and hint:
        raise InputError("give --explain for every step or --hint for the next, not both")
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
    warnings = [*reading.warnings, *report.analysis_warnings(analysis)]
    move = report.safest_move(analysis)
    searches = bool(move and move.probability and analysis.layouts) and effort != "none"

    # What is known is printed before the search for a guess, which may have to compile.
    if not as_json and not hint:
        solution.print_proven(reading, analysis, None if searches else move)
        solution.print_probabilities(analysis, move, list_safest=not searches)
    reasons, gave_step = {}, False
    if explain:
        reasons = _explain(analysis, trust_flags, timeout, as_json)
    elif hint:
        reasons, gave_step = _hint(reading, analysis, trust_flags, timeout, as_json)
    advice = None
    if searches and (as_json or plot or not gave_step):
        advice = _advise(analysis, effort, trust_flags, warnings)
    if advice:
        move = report.advised_move(analysis, advice)
    if not as_json and not gave_step:
        solution.print_move(reading, analysis, move, advice)

    if plot is not None:
        from mines.cli.plots.heatmap import draw_heatmap

        save_figure(draw_heatmap(analysis, move.cell if move else None), plot, force)
    if as_json:  # last, so that a failure prints no second document
        fields = report.reading_fields(reading) | report.analysis_fields(analysis, backend, move)
        print_json(fields | report.advice_fields(analysis, advice) | reasons, warnings)


def _advise(
    analysis: "Analysis", effort: str, trust_flags: bool, warnings: list[str]
) -> "Advice | None":
    from mines.solvers.strategies.advice import advise

    try:
        return advise(analysis.position, effort, trust_flags)
    except LimitError as error:
        warnings.append(f"{error}, so the move given is simply the safest")
        print_warning(warnings[-1])
        return None


def _explain(
    analysis: "Analysis", trust_flags: bool, timeout: float, as_json: bool
) -> dict[str, object]:
    from mines.cli.views.explanation import explanations_json, print_explanations
    from mines.solvers.explanation import explain

    found = explain(analysis.position, trust_flags, timeout, analysis=analysis)
    if as_json:
        return explanations_json(found)
    print_explanations(analysis.position, found)
    return {}


def _hint(
    reading: Reading, analysis: "Analysis", trust_flags: bool, timeout: float, as_json: bool
) -> tuple[dict[str, object], bool]:
    """The hint's JSON fields, and whether there was a step to give."""
    from mines.cli.views.explanation import hint_json, print_hint
    from mines.solvers.explanation import hint

    found = hint(analysis.position, trust_flags, timeout, analysis=analysis)
    if not as_json:
        print_hint(analysis.position, found, reading.uncertain)
    return hint_json(found), found is not None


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
