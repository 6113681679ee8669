"""`mines solve`: what is proven about a position, its probabilities, and the move to make."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from mines import solvers
from mines.cli import options, report
from mines.cli.inputs import Clipboard, OptionalFile, read_position
from mines.cli.output import print_error, print_json, print_warnings
from mines.cli.plots import check_plot_path, save_figure
from mines.cli.remedies import worded
from mines.cli.rules import solve_rules
from mines.cli.views import solution as view
from mines.game import InputError, NoLayoutError
from mines.game.formats.base.reading import Reading
from mines.game.formats.text.rules import NoPositionError
from mines.game.grid import SQUARE, Cell, require_square
from mines.game.position import check_unopened
from mines.game.remedies import Message
from mines.solvers.backends import load_backend
from mines.solvers.efficiency import advise_clicks
from mines.solvers.exact.safest import Move
from mines.solvers.limits import Deadline
from mines.solvers.solving import Solution, explained, solve_reading

if TYPE_CHECKING:
    from mines.solvers.explanation import Hint

Explain = Annotated[bool, typer.Option("--explain", help="Say why each proven cell is so.")]
Hinting = Annotated[bool, typer.Option("--hint", help="Give only the easiest next step.")]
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


@dataclass
class _Wanted:
    """What the user asks to be shown. Making one checks that it goes together."""

    explain: bool
    hint: bool
    tips: int | None
    efficient: bool
    cells: list[Cell]
    details: bool
    as_json: bool
    plot: Path | None
    force: bool

    def __post_init__(self) -> None:
        if self.explain and self.hint:
            raise InputError("give --explain for every step or --hint for the next, not both")
        if self.cells and self.hint:
            raise InputError("give --cell to score a cell or --hint for the next step, not both")
        if self.tips and (self.explain or self.hint or self.cells or self.details or self.plot):
            raise InputError("--explain, --hint, --cell, --details and --plot would spoil --tips")
        if self.efficient and (self.hint or self.tips or self.cells):
            raise InputError("--efficient picks the move, so give no --hint, --tips or --cell")
        check_plot_path(self.plot, self.force)


def solve(
    context: typer.Context,
    file: OptionalFile = None,
    explain: Explain = False,
    hint: Hinting = False,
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
    cells = [options.parse_cell(text, "--cell") for text in cell or []]
    wanted = _Wanted(explain, hint, tips, efficient, cells, details, as_json, plot, force)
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
    trust_flags = trust_flags or reading.trust_flags
    reading = replace(reading, trust_flags=trust_flags, density=density or reading.density)
    position = reading.position
    if position.grid != SQUARE and not options.is_given(context, "effort"):
        effort = "none"
    if effort != "none":
        require_square(position.grid, "the search for the best guess", "leave out --effort")
    wanted.cells = check_unopened(position, cells)
    print_warnings(reading.warnings)

    load_backend(backend)  # first, so that its import is not part of the timeout
    deadline = Deadline(timeout)
    step = None
    try:
        if hint:
            step = solvers.hint(position, trust_flags, deadline, avoid=reading.uncertain)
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
            cells=wanted.cells,
            counting_part=0.5 if explain or tips else 1,  # which leaves time to explain
        )
    except NoLayoutError as error:
        _report_no_layout(reading, error, as_json)
        raise typer.Exit(1) from None
    if wanted.cells and not solution.advice and not solution.warnings:
        solution = replace(solution, warnings=(_why_cells_are_not_scored(solution, effort),))
    print_warnings(solution.warnings)
    if tips:
        _report_tips(solution, deadline, tips, as_json)
    else:
        _report(solution, step, wanted, deadline)


def _report(solution: Solution, hint: "Hint | None", wanted: _Wanted, deadline: Deadline) -> None:
    clicks = advise_clicks(solution) if wanted.efficient else None
    as_text = not wanted.as_json and not hint  # a hint has been printed, and is the whole answer
    if as_text:
        view.print_solution(solution, wanted.cells, wanted.details, wanted.hint, clicks)
    if wanted.explain:  # only now, so that the move does not wait for slow explanations
        solution, printed = explained(solution, deadline), len(solution.warnings)
        print_warnings(solution.warnings[printed:])
    if as_text:
        view.print_ending(solution, wanted.details)
    if wanted.plot:
        from mines.cli.plots.heatmap import draw_heatmap

        move = solution.move.cell if isinstance(solution.move, Move) else None
        save_figure(draw_heatmap(solution.analysis, move), wanted.plot, wanted.force)
    if wanted.as_json:  # after the plot, so that a failure there prints no second document
        fields = report.solution_fields(solution)
        if wanted.explain:
            fields["explanations"] = [each.to_json() for each in solution.explanations or []]
        if wanted.hint:
            fields |= hint.to_json() if hint else {"hint": None, "explanations": []}
        if clicks:
            fields |= {"clicks": clicks.rows(), "clicks_text": clicks.text}
        if solution.limit:
            fields["error"] = worded(solution.limit.message)
        reading = solution.reading
        lack = [] if solution.wants_count else [report.how_to_get_probabilities(reading.position)]
        print_json(fields, [*reading.warnings, *lack, *solution.warnings])
    if solution.limit:
        print_error(solution.limit.message)
        raise typer.Exit(3)


def _report_tips(solution: Solution, deadline: Deadline, most: int, as_json: bool) -> None:
    from mines.solvers.training.tips import graded_help

    reading, tips = solution.reading, graded_help(solution, deadline).tips[:most]
    if as_json:
        fields = report.reading_fields(reading) | {"tips": list(map(asdict, tips))}
        print_json(fields, [*reading.warnings, *solution.warnings])
    else:
        view.print_tips(reading, tips)


def _why_cells_are_not_scored(solution: Solution, effort: str) -> Message:
    if solution.reading.position.grid != SQUARE:
        reason = "on a grid that is not square"
    elif effort == "none":
        reason = "with --effort none"
    elif not solution.analysis.layouts:
        reason = "without a count of the layouts, which needs the mine total"
    else:
        reason = "where there is no move to make"
    return Message(f"--cell gets no chance of winning {reason}")


def _report_no_layout(reading: Reading, error: NoLayoutError, as_json: bool) -> None:
    """The error comes with the grid that was read, since the reading may be what is wrong."""
    if as_json:
        fields = {"error": worded(error.message), "conflict": sorted(error.cells)}
        print_json(fields | report.reading_fields(reading), reading.warnings)
    else:
        view.print_conflict(reading, error.cells)
    print_error(error.message)
