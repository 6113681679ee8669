"""`mines solve`: what is proven about a position, its probabilities, and the move to make."""

from dataclasses import asdict, replace
from typing import Annotated, Literal

import typer

from mines import solvers
from mines.cli import options, report
from mines.cli.inputs import Clipboard, OptionalFile, read_position
from mines.cli.output import print_error, print_json, print_warnings
from mines.cli.plots import check_plot_path, save_figure
from mines.cli.remedies import worded
from mines.cli.rules import solve_rules
from mines.cli.views import solution as view
from mines.game import InputError, LimitError, NoLayoutError
from mines.game.formats.base.reading import Reading
from mines.game.formats.text.rules import NoPositionError
from mines.game.grid import SQUARE, require_square
from mines.game.position import check_unopened
from mines.game.remedies import Message
from mines.solvers.backends import load_backend
from mines.solvers.efficiency import advise_clicks
from mines.solvers.exact.safest import Move
from mines.solvers.limits import Deadline
from mines.solvers.solving import Solution, solve_reading

Explain = Annotated[bool, typer.Option("--explain", help="Say why each proven cell is so.")]
Hint = Annotated[bool, typer.Option("--hint", help="Give only the easiest next step.")]
Tips = Annotated[
    int | None,
    typer.Option(
        "--tips",
        metavar="1..4",
        min=1,
        max=4,
        help="Tell only so much: whether a guess is needed, where to look, why, the move.",
    ),
]
Efficient = Annotated[
    bool, typer.Option("--efficient", help="Advise the flags and chords that save clicks.")
]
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
    tips: Tips = None,
    efficient: Efficient = False,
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
    if explain and hint:
        raise InputError("give --explain for every step or --hint for the next, not both")
    if cell and hint:
        raise InputError("give --cell to score a cell or --hint for the next step, not both")
    if tips and (explain or hint or cell or details or plot):
        raise InputError("--explain, --hint, --cell, --details and --plot would spoil --tips")
    if efficient and (hint or tips or cell):
        raise InputError("--efficient picks the move itself, so give no --hint, --tips or --cell")
    cells = [options.parse_cell(text, "--cell") for text in cell or []]
    check_plot_path(plot, force)
    try:
        reading = read_position(file, mine_count, dialect, crop, density, clipboard, grid, size)
    except NoPositionError as found:
        if explain or hint or tips or efficient or plot or crop or grid or cells:
            raise InputError(
                "rules have no board, so they take no --explain, --hint, --tips, --efficient, "
                "--plot, --crop, --grid or --cell"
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
    trust_flags = trust_flags or reading.trust_flags
    reading = replace(reading, trust_flags=trust_flags, density=density or reading.density)
    position = reading.position
    load_backend(backend)  # first, so that its import is not part of the timeout
    deadline = Deadline(timeout)

    try:
        step = (
            solvers.hint(position, trust_flags, deadline, avoid=reading.uncertain) if hint else None
        )
        if hint and not as_json:
            view.print_hint(reading, step)
            if step and not plot:  # a hint needs no count
                return
        solution = solve_reading(
            reading,
            backend,
            deadline,
            reduce=not no_reduce,
            effort=effort,
            cells=cells,
            counting_part=0.5 if explain or tips else 1,  # which leaves time to explain
        )
    except NoLayoutError as error:
        _report_no_layout(reading, error, as_json)
        raise typer.Exit(1) from None
    warnings = _warnings(solution, effort, has_cells=bool(cells))
    print_warnings(warnings)
    if tips:
        _report_tips(solution, deadline, tips, as_json, warnings)
        return
    clicks = advise_clicks(solution) if efficient else None
    if not as_json and not step:
        view.print_solution(solution, cells, details, move_only=hint, clicks=clicks)

    limit, steps = solution.analysis.limit, None
    if explain:  # last, since it may be slow
        try:
            steps = solvers.explain(position, trust_flags, deadline, analysis=solution.analysis)
        except LimitError as error:
            if limit:
                warnings.append(error.message)
                print_warnings([error.message])
            limit = limit or error
    if not as_json and not step:
        view.print_ending(solution, steps, details)
    if plot is not None:
        from mines.cli.plots.heatmap import draw_heatmap

        move = solution.move.cell if isinstance(solution.move, Move) else None
        save_figure(draw_heatmap(solution.analysis, move), plot, force)
    if as_json:  # after the plot, so that a failure there prints no second document
        fields = report.solution_fields(solution)
        if explain:
            fields["explanations"] = [each.to_json() for each in steps or []]
        if hint:
            fields |= step.to_json() if step else {"hint": None, "explanations": []}
        if clicks:
            fields |= {"clicks": clicks.rows(), "clicks_text": clicks.text}
        if limit:
            fields["error"] = worded(limit.message)
        if not solution.wants_count:
            warnings.insert(0, report.how_to_get_probabilities(position))
        print_json(fields, [*reading.warnings, *warnings])
    if limit:
        print_error(limit.message)
        raise typer.Exit(3)


def _report_tips(
    solution: Solution, deadline: Deadline, most: int, as_json: bool, warnings: list[str | Message]
) -> None:
    from mines.solvers.training.tips import graded_help

    reading, tips = solution.reading, graded_help(solution, deadline).tips[:most]
    if as_json:
        fields = report.reading_fields(reading) | {"tips": list(map(asdict, tips))}
        print_json(fields, [*reading.warnings, *warnings])
    else:
        view.print_tips(reading, tips)


def _warnings(solution: Solution, effort: str, has_cells: bool) -> list[str | Message]:
    """Why the guesses, or the user's own cells, were not compared in full."""
    if solution.warning:
        return [solution.warning]
    if solution.advice or not has_cells:
        return []
    if solution.reading.position.grid != SQUARE:
        reason = "on a grid that is not square"
    elif effort == "none":
        reason = "with --effort none"
    elif not solution.analysis.layouts:
        reason = "without a count of the layouts, which needs the mine total"
    else:
        reason = "where there is no move to make"
    return [f"--cell gets no chance of winning {reason}"]


def _report_no_layout(reading: Reading, error: NoLayoutError, as_json: bool) -> None:
    """The error comes with the grid that was read, since the reading may be what is wrong."""
    if as_json:
        fields = {"error": worded(error.message), "conflict": sorted(error.cells)}
        print_json(fields | report.reading_fields(reading), reading.warnings)
    else:
        view.print_conflict(reading, error.cells)
    print_error(error.message)
