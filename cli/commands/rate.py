"""`mines rate`: a board's 3BV, and its difficulty or that it needs a guess."""

from typing import Annotated

from typer import Argument

from mines.cli import options
from mines.cli.inputs import read_boards
from mines.cli.options import PLAYING, option
from mines.cli.output import print_json, print_warnings
from mines.cli.views.board import print_board
from mines.cli.views.rating import rating_line
from mines.game.errors import prefixing
from mines.game.formats.base.documents import size_fields
from mines.game.levels import Rule
from mines.solvers import generation
from mines.solvers.generation import Rating

BoardFile = Annotated[
    str,
    Argument(metavar="BOARD", help="Boards, a replay or a game record, or - for standard input."),
]
FirstClick = Annotated[
    str | None,
    option(
        PLAYING,
        "--first-click",
        "Where to start, or random: a cell that --rule allows, drawn by --seed. By default the "
        "board's own first click, or else its best opening.",
        "ROW,COL",
    ),
]
Seed = Annotated[int, option(PLAYING, "--seed", "Picks the random first click.", "N")]


def rate(
    source: BoardFile,
    first_click: FirstClick = None,
    rule: options.FirstClickRule = Rule.SAFE,
    seed: Seed = 0,
    dialect: options.Dialect = None,
    size: options.Size = None,
    grid: options.GridName = None,
    timeout: options.Timeout = 60,
    as_json: options.Json = False,
) -> None:
    """Give a board's 3BV, and its difficulty or that it needs a guess."""
    start = options.parse_first_click(first_click)
    boards = read_boards(source, grid, dialect, size)
    warnings = []
    if start is None and any(board.first_click is None for board in boards):
        warnings.append(
            "the input has no first click, so the best opening found is taken; "
            "--first-click names another cell"
        )
    print_warnings(warnings)
    ratings = []
    for number, board in enumerate(boards):
        with prefixing(f"board {number}: " if len(boards) > 1 else ""):
            ratings.append(generation.rate(board, start, timeout, rule=rule, seed=seed))
    if as_json:
        print_json({"ratings": [_to_json(rating) for rating in ratings]}, warnings)
    elif len(ratings) > 1:
        for number, rating in enumerate(ratings):
            print(f"board {number}, {_line(rating)}")
    else:
        _print_rating(ratings[0])


def _to_json(rating: Rating) -> dict[str, object]:
    more = {"zini": rating.zini, "position": rating.position and rating.position.rows()}
    return size_fields(rating.board) | rating.to_json() | more


def _line(rating: Rating) -> str:
    return rating_line(rating) + (f"; greedy ZiNi {rating.zini}" if rating.zini else "")


def _print_rating(rating: Rating) -> None:
    print(_line(rating))
    if rating.position is not None and not rating.board.is_mine[rating.first_click]:
        print("\nLogic ends here:")
        print_board(rating.position, highlight=[rating.first_click])
