"""`mines generate`: boards, plain or no-guess."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated

from mines.cli import options
from mines.cli.options import OUTPUT, option
from mines.cli.output import print_json, print_note, print_warnings, printable, progress
from mines.cli.saving import Destination
from mines.cli.views.rating import generated_line
from mines.game import InputError
from mines.game.formats.base.documents import grid_fields
from mines.game.levels import Level, Rule
from mines.solvers.generation import Generated, generate_boards

MOST_BOARDS = 1_000_000
_PANEL = "Generating"


DifficultyName = Annotated[
    str | None,
    option(
        _PANEL,
        "--difficulty",
        "The hardest proof needed: one clue (easy), two (medium), or more or the mine total "
        "(hard). Implies --no-guess.",
        "NAME",
    ),
]
HardSteps = Annotated[
    int,
    option(
        _PANEL,
        "--hard-steps",
        "At least so many steps need more than two clues. Implies --no-guess.",
        "N",
    ),
]
NoMineTotal = Annotated[
    bool,
    option(_PANEL, "--no-mine-total", "No step needs the mine counter. Implies --no-guess."),
]
ThreeBv = Annotated[
    str | None,
    option(_PANEL, "--three-bv", "The range of 3BV, such as 120-150, 120- or 120.", "MIN-MAX"),
]
MethodName = Annotated[
    str | None,
    option(
        _PANEL,
        "--method",
        "Only rejection (uniform), or only repair (quick at any density). Implies --no-guess.",
        "NAME",
    ),
]
Count = Annotated[int, option(_PANEL, "--count", "How many boards to make.", "N")]
FormatName = Annotated[
    str | None,
    option(
        OUTPUT,
        "--format",
        "text, json, mbf, hex, tatham or discord. By default it follows the suffix of --output, "
        "or else is text.",
        "NAME",
    ),
]


def generate(
    level: options.LevelName = "expert",
    grid: options.GridName = None,
    no_guess: options.NoGuess = False,
    difficulty: DifficultyName = None,
    hard_steps: HardSteps = 0,
    no_mine_total: NoMineTotal = False,
    three_bv: ThreeBv = None,
    method: MethodName = None,
    count: Count = 1,
    rule: options.FirstClickRule = Rule.OPENING,
    first_click: options.FirstClick = None,
    seed: options.Seed = 0,
    format: FormatName = None,
    output: options.Output = None,
    as_json: options.Json = False,
    force: options.Force = False,
) -> None:
    """Make boards, with --no-guess ones that never force a guess. Each --seed gives others."""
    size = Level.parse(level, grid)
    if not 1 <= count <= MOST_BOARDS:
        raise InputError(f"--count takes 1 to {MOST_BOARDS:,}, not {count}")
    boards = generate_boards(
        size,
        options.parse_first_click(first_click),
        no_guess,
        difficulty,
        seed,
        rule=rule,
        method=method,
        count=count,
        three_bv=None if three_bv is None else _parse_range(three_bv),
        hard_steps=hard_steps,
        no_mine_total=no_mine_total,
    )
    if as_json and output is None:
        if format not in (None, "json"):
            raise InputError("give --json or --format, not both, unless --output names a file")
        format = "json"
    destination = Destination(format, output, size, count, force)
    print_warnings(destination.warnings)

    if as_json or (format == "json" and output is None):
        made = []
        with progress("Generating", count) as advance:
            for board in boards:
                made.append(board)
                advance(1)
        if output:
            destination.save(made)
        warnings = [*destination.warnings, *destination.board_warnings]
        print_json(
            {**grid_fields(size.grid), "boards": [board.to_json() for board in made]}, warnings
        )
    else:
        destination.save(_described(boards, count, beside_boards=output is None))
        if output:
            print(printable(f"Saved {destination.names()}."))
    print_warnings(destination.board_warnings)


def _parse_range(text: str) -> tuple[int | None, int | None]:
    ends = [end.strip() for end in re.split(r"[-\u2013]|\.\.", text)]
    if len(ends) > 2 or not any(ends) or not all(re.fullmatch("[0-9]{0,9}", end) for end in ends):
        raise InputError(f"--three-bv takes MIN-MAX, such as 120-150, not {text!r}")
    return int(ends[0]) if ends[0] else None, int(ends[-1]) if ends[-1] else None


def _described(boards: Iterable[Generated], count: int, beside_boards: bool) -> Iterator[Generated]:
    """Pass the boards on, with a line on each. Standard output stays a valid file of boards."""
    say = print_note if beside_boards else print
    for number, made in enumerate(boards):
        yield made
        say(f"board {number}, {generated_line(made)}" if count > 1 else generated_line(made))
