"""`mines play`: one game by a strategy, move by move."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context

from mines.cli import options
from mines.cli.inputs import read_boards
from mines.cli.options import OUTPUT, PLAYING, option
from mines.cli.output import print_json, print_warnings, printable
from mines.cli.playing import (
    DEFAULT_LEVEL,
    DEFAULT_STRATEGY,
    counting_warnings,
    load_strategies,
    noting_fallbacks,
)
from mines.cli.views.board import print_board
from mines.game import Board, InputError, MinesError
from mines.game.dealing import Dealer, check_number, random_first_click
from mines.game.grid import Cell, check_cell
from mines.game.levels import Level, Rule
from mines.game.storage import check_writable, write_file

if TYPE_CHECKING:
    from mines.solvers.simulation.commentary import Commentary
    from mines.solvers.strategies.player import Click
    from mines.solvers.strategies.table import Strategy

BoardFile = Annotated[
    str | None,
    Argument(
        metavar="BOARD",
        help="A board, replay or record, or - for standard input. Without it, one is dealt.",
    ),
]
GameNumber = Annotated[
    int | None,
    option(PLAYING, "--game", "Which game of the seed, or board of the file, counted from 0.", "N"),
]
Save = Annotated[
    Path | None,
    option(OUTPUT, "--save", "Save the game, for mines review.", "OUT"),
]


def play(
    context: Context,
    source: BoardFile = None,
    level: options.LevelName = DEFAULT_LEVEL,
    grid: options.GridName = None,
    strategy: options.Strategy = DEFAULT_STRATEGY,
    rule: options.FirstClickRule = Rule.SAFE,
    first_click: options.FirstClick = None,
    seed: options.Seed = 0,
    game: GameNumber = None,
    backend: options.Backend = "sweep",
    timeout: options.Timeout = 60,
    no_reduce: options.NoReduce = False,
    as_json: options.Json = False,
    save: Save = None,
    force: options.Force = False,
) -> None:
    """Watch a strategy play one game, with the risk of each guess."""
    from mines.cli.views.play import game_json, print_ending
    from mines.game.formats.replays.record import write_record
    from mines.solvers.simulation.commentary import Commentary
    from mines.solvers.strategies.table import default_strategy

    number = game or 0
    check_number("seed", seed)
    check_number("game number", number)
    if source is None:
        size = Level.parse(level, grid)
        board = Dealer(size, rule, options.parse_first_click(first_click, size, rule), seed).deal(
            number
        )
        title = f"{size.label}, {rule} rule, game {number} of seed {seed}"
    elif level == DEFAULT_LEVEL:
        board, title = (
            _read_board(source, game, grid),
            "standard input" if source == "-" else source,
        )
    else:
        raise InputError("give BOARD or --level, not both")
    start = _first_click(board, first_click if source else None, rule, seed)
    name = strategy if options.is_given(context, "strategy") else default_strategy(board.grid)
    (player,) = load_strategies([name], backend, timeout, no_reduce)
    player.check_grid(board.grid)
    if save:
        check_writable(save, force)
    warnings = counting_warnings([player])
    print_warnings(warnings)

    commentary = Commentary(board, start, timeout)
    if not as_json:
        print(printable(f"{title}, played by {player.name}"), end="\n\n")
    try:
        with noting_fallbacks(warnings):
            _play(player, commentary, seed, number, quiet=as_json)
    finally:
        if save:  # even an unfinished game, which shows how a strategy came to fail
            write_file(save, write_record(commentary.record()), force)
    if as_json:
        print_json({"strategy": player.name, **game_json(commentary)}, warnings)
    else:
        print_ending(commentary)


def _play(
    strategy: "Strategy", commentary: "Commentary", seed: int, number: int, quiet: bool
) -> None:
    from mines.cli.views.play import print_last_step
    from mines.solvers.simulation.referee import play_game

    game, results = commentary.game, sys.stdout

    def watch(click: "Click") -> None:
        with redirect_stdout(results):
            if click.is_guess and not quiet:
                print()
                print_board(game.position, highlight=[click.cell])
                print()
            commentary.follow(click)
            if not quiet:
                print_last_step(commentary)

    if not quiet:
        print_last_step(commentary)
    try:
        with redirect_stdout(sys.stderr):  # what a user's strategy prints is no result
            play_game(strategy, game.board, commentary.steps[0].cell, seed, number, watch)
    except MinesError as error:
        if not quiet:
            print()
            print_board(game.position)
        error.args = (
            error.message.prefixed(f"game {number}, after move {len(commentary.steps)}: "),
        )
        raise


def _read_board(source: str, number: int | None, grid: str | None) -> Board:
    boards = read_boards(source, grid)
    if number is None and len(boards) == 1:
        return boards[0]
    if number is None or number >= len(boards):
        if len(boards) == 1:
            raise InputError("the input holds one board, so leave out --game")
        raise InputError(
            f"the input holds {len(boards)} boards; pick one with --game 0 to {len(boards) - 1}"
        )
    return boards[number]


def _first_click(board: Board, text: str | None, rule: Rule, seed: int) -> Cell:
    """The board's own first click, unless `text` names another."""
    if text is None:
        if board.first_click is None:
            raise InputError("the board has no first click; give --first-click ROW,COL or random")
        return board.first_click
    if text.strip().lower() != "random":
        return check_cell(options.parse_cell(text), board.width, board.height)
    return random_first_click(board, rule, seed)
