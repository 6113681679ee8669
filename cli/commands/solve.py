"""`mines solve`: what is proven about a position, its probabilities, and the move to make."""

from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from mines import solvers
from mines.cli import options, report
from mines.cli.ending import conclude
from mines.cli.inputs import Clipboard, OptionalFile, Reader
from mines.cli.output import print_json, print_warnings
from mines.cli.plots import save_plot
from mines.cli.rules import solve_rules
from mines.cli.views import solution as view
from mines.game import InputError, NoLayoutError
from mines.game.formats.base.reading import Reading
from mines.game.formats.text.rules import NoPositionError
from mines.game.grid import SQUARE, require_square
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

    explain: Explain = False
    hint: Hinting = False
    tips: Tips = None
    efficient: Efficient = False
    cell: Cells = None
    details: Details = False
    effort: Effort = "normal"
    as_json: options.Json = False
    plot: options.Plot = None
    force: options.Force = False

    def __post_init__(self) -> None:
        self.cells = [options.parse_cell(text, "--cell") for text in self.cell or []]
        if self.explain and self.hint:
            raise InputError("give --explain for every step or --hint for the next, not both")
        if self.cells and self.hint:
            raise InputError("give --cell to score a cell or --hint for the next step, not both")
        if self.tips and (self.explain or self.hint or self.cells or self.details or self.plot):
            raise InputError("--explain, --hint, --cell, --details and --plot would spoil --tips")
        if self.efficient and (self.hint or self.tips or self.cells):
            raise InputError("--efficient picks the move, so give no --hint, --tips or --cell")
        options.check_outputs(self.force, plot=self.plot)

    @property
    def needs_board(self) -> bool:
        return any([self.explain, self.hint, self.tips, self.efficient, self.plot, self.cells])


def solve(
    context: typer.Context,
    file: OptionalFile = None,
    clipboard: Clipboard = False,
    *,
    reader: Reader,
    density: options.Density = None,
    counting: options.Counting,
    wanted: _Wanted,
) -> None:
    """Find the safe cells, certain mines, probabilities and the move to make."""
    try:
        reading = reader.read(file, density, clipboard)
    except NoPositionError as found:
        if wanted.needs_board or reader.crop or reader.grid:
            raise InputError(
                "rules have no board, so they take no --explain, --hint, --tips, --efficient, "
                "--plot, --crop, --grid or --cell"
            ) from None
        rules = found.rules
        if density or reader.mine_count is not None:
            rules = rules._replace(mine_count=reader.mine_count, density=density)
        solve_rules(rules, counting.backend, counting.timeout, wanted.as_json)
        return
    position, effort = reading.position, wanted.effort
    if position.grid != SQUARE and not options.is_given(context, "effort"):
        effort = "none"
    if effort != "none":
        require_square(position.grid, "the search for the best guess", "leave out --effort")
    wanted.cells = check_unopened(position, wanted.cells)
    print_warnings(reading.warnings)

    load_backend(counting.backend)  # first, so that its import is not part of the timeout
    deadline = Deadline(counting.timeout)
    step = None
    try:
        if wanted.hint:
            step = solvers.hint(position, reading.trust_flags, deadline, avoid=reading.uncertain)
        if wanted.hint and not wanted.as_json:
            view.print_hint(reading, step)
            if step and not wanted.plot:  # a hint needs no count
                return
        solution = solve_reading(
            reading,
            counting.backend,
            deadline,
            reduce=not counting.no_reduce,
            effort=effort,
            cells=wanted.cells,
            counting_part=0.5 if wanted.explain or wanted.tips else 1,  # leaves time to explain
        )
    except NoLayoutError as error:
        _report_no_layout(reading, error, wanted.as_json)
        return
    if wanted.cells and not solution.advice and not solution.warnings:
        solution = replace(solution, warnings=(_why_cells_are_not_scored(solution, effort),))
    print_warnings(solution.warnings)
    if wanted.tips:
        _report_tips(solution, deadline, wanted.tips, wanted.as_json)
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
    move = solution.move.cell if isinstance(solution.move, Move) else None
    save_plot("heatmap", wanted.plot, wanted.force, solution.analysis, move)
    fields = None
    if wanted.as_json:  # after the plot, so that a failure there prints no second document
        fields = report.solution_fields(solution)
        if wanted.explain:
            fields["explanations"] = [each.to_json() for each in solution.explanations or []]
        if wanted.hint:
            fields |= hint.to_json() if hint else {"hint": None, "explanations": []}
        if clicks:
            fields |= {"clicks": clicks.rows(), "clicks_text": clicks.text}
    reading = solution.reading
    lack = [] if solution.wants_count else [report.how_to_get_probabilities(reading.position)]
    conclude(fields, [*reading.warnings, *lack, *solution.warnings], solution.limit)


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
    if not as_json:
        view.print_conflict(reading, error.cells)
    fields = {"conflict": sorted(error.cells), **report.reading_fields(reading)}
    conclude(fields if as_json else None, reading.warnings, error)
