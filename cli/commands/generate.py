"""`mines generate`: boards, plain or no-guess."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from mines.cli import options
from mines.cli.output import console, print_json, print_note, printable
from mines.cli.reading import print_warnings
from mines.cli.views.rating import generated_line
from mines.game import InputError
from mines.game.levels import Level, Rule

if TYPE_CHECKING:
    from mines.solvers.generation import Generated

MOST_BOARDS = 1_000_000


def _option(name: str, text: str, metavar: str | None = None, panel: str = "Generating") -> Any:
    return Option(name, help=text, metavar=metavar, rich_help_panel=panel)


NoGuess = Annotated[bool, _option("--no-guess", "Logic alone clears it from the first click.")]
DifficultyName = Annotated[
    str | None,
    _option(
        "--difficulty",
        "The hardest proof needed: one clue (easy), two (medium), or more or the mine total "
        "(hard). Implies --no-guess.",
        "NAME",
    ),
]
MethodName = Annotated[
    str | None,
    _option(
        "--method",
        "Only rejection (uniform), or only repair (quick at any density). Implies --no-guess.",
        "NAME",
    ),
]
Count = Annotated[int, _option("--count", "How many boards to make.", "N")]
FormatName = Annotated[
    str | None,
    _option(
        "--format",
        "text, json, mbf, hex, tatham or discord. By default it follows the suffix of --output, "
        "or else is text.",
        "NAME",
        "Output",
    ),
]
Output = Annotated[
    Path | None, _option("--output", "Save to a file, in place of printing.", "OUT", "Output")
]


def generate(
    level: options.LevelName = "expert",
    no_guess: NoGuess = False,
    difficulty: DifficultyName = None,
    method: MethodName = None,
    count: Count = 1,
    rule: options.FirstClickRule = Rule.OPENING,
    first_click: options.FirstClick = None,
    seed: options.Seed = 0,
    format: FormatName = None,
    output: Output = None,
    as_json: options.Json = False,
    force: options.Force = False,
) -> None:
    """Make boards, with --no-guess ones that never force a guess. Each --seed gives others."""
    from mines.cli.saving import Destination
    from mines.solvers.generation import generate_boards

    size = Level.parse(level)
    start = options.parse_first_click(first_click, size, rule) or "random"
    if not 1 <= count <= MOST_BOARDS:
        raise InputError(f"--count takes 1 to {MOST_BOARDS:,}, not {count}")
    boards = generate_boards(
        size, start, no_guess, difficulty, seed, rule=rule, method=method, count=count
    )
    if as_json and output is None and format not in (None, "json"):
        raise InputError("give --json or --format, not both, unless --output names a file")
    if as_json and output is None:
        format = "json"
    destination = Destination(format, output, size, count, force)
    print_warnings(destination.warnings)

    if as_json or (format == "json" and output is None):
        made = list(_with_progress(boards, count))
        if output:
            destination.save(made)
        print_json({"boards": [board.to_json() for board in made]}, destination.warnings)
    else:
        destination.save(_described(boards, count, beside_boards=output is None))
        if output:
            print(printable(f"Saved {destination.names()}."))


def _with_progress(boards: Iterable["Generated"], count: int) -> Iterable["Generated"]:
    if count == 1 or not sys.stderr.isatty():
        return boards
    from rich.progress import track

    return track(boards, "Generating", count, console=console(stderr=True), transient=True)


def _described(
    boards: Iterable["Generated"], count: int, beside_boards: bool
) -> Iterator["Generated"]:
    """Pass the boards on, with a line on each. Standard output stays a valid file of boards."""
    say = print_note if beside_boards else print
    for number, made in enumerate(boards):
        yield made
        say(f"board {number}, {generated_line(made)}" if count > 1 else generated_line(made))
