"""`mines play`: one game by a strategy, move by move."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

from typer import Argument

from mines.cli import options
from mines.cli.inputs import read_boards
from mines.cli.options import OUTPUT, PLAYING, option
from mines.cli.output import print_json, print_warnings, printable
from mines.cli.strategies import load_strategy, with_first_click
from mines.cli.views.board import print_board
from mines.cli.views.play import game_json, print_clicks, print_ending, print_move
from mines.game import Board, InputError, MinesError
from mines.game.dealing import check_number
from mines.game.formats.replays.record import Move, MoveKind, Record, write_record
from mines.game.levels import Level, Rule
from mines.game.storage import write_file
from mines.solvers.compiled.fallback import games_notice
from mines.solvers.efficiency.player import EfficientPlayer
from mines.solvers.generation import generate
from mines.solvers.strategies.referee import Referee
from mines.solvers.strategies.table import default_strategy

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
Efficient = Annotated[
    bool, option(PLAYING, "--efficient", "Flag and chord, to win in as few clicks as it can.")
]
Save = Annotated[
    Path | None,
    option(OUTPUT, "--save", "Save the game, for mines review.", "OUT"),
]


def play(
    source: BoardFile = None,
    level: options.LevelName = "expert",
    grid: options.GridName = None,
    dialect: options.Dialect = None,
    size: options.Size = None,
    strategy: options.Strategy = None,
    efficient: Efficient = False,
    rule: options.FirstClickRule = Rule.SAFE,
    first_click: options.FirstClick = None,
    seed: options.Seed = 0,
    game: GameNumber = None,
    no_guess: options.NoGuess = False,
    *,
    counting: options.Counting,
    as_json: options.Json = False,
    save: Save = None,
    force: options.Force = False,
) -> None:
    """Watch a strategy play one game, with the risk of each guess."""
    seed, number = check_number("seed", seed), check_number("game number", game or 0)
    click = options.parse_first_click(first_click)
    if source is None:
        dealt = Level.parse(level, grid)
        board = generate(dealt, click, no_guess, seed=seed, rule=rule, number=number)
        title = f"{dealt.label}, {rule} rule, game {number} of seed {seed}"
    elif level == "expert" and not no_guess:
        board = _picked(read_boards(source, grid, dialect, size), game)
        board = with_first_click(board, click, rule, seed)
        title = "standard input" if source == "-" else source
    else:
        raise InputError(f"give BOARD or {'--no-guess' if no_guess else '--level'}, not both")
    if efficient and strategy:
        raise InputError("give --strategy or --efficient, not both")
    name = strategy or default_strategy(board.grid)
    player = load_strategy(name, counting)
    options.check_outputs(force, save=save)

    referee = Referee(player, board, seed, number, keeps_moves=True)
    if efficient:
        referee.player = EfficientPlayer(referee.player)
        title += ", with flags and chords"
    if not as_json:
        print(printable(f"{title}, played by {name}"), end="\n\n")
    try:
        _watch(referee, number, quiet=as_json)
    finally:
        if save:  # even an unfinished game, which shows how a strategy came to fail
            moves = tuple(Move(MoveKind(move.action), move.cell) for move in referee.moves)
            write_file(save, write_record(Record(board, moves)), force)
    warnings = [games_notice(name, 1)] if referee.player.fell_back else []
    print_warnings(warnings)
    if as_json:
        print_json(game_json(referee, efficient), warnings)
    else:
        print_ending(referee)
        if efficient:
            print_clicks(referee)


def _watch(referee: Referee, number: int, quiet: bool) -> None:
    """Play the game, and print the moves of each turn as soon as they are made."""
    turns, shown, is_playing = referee.turns(), 0, True
    try:
        while is_playing:
            while not quiet and shown < len(referee.moves):
                print_move(shown + 1, referee.moves[shown])
                shown += 1
            with redirect_stdout(sys.stderr):  # what a user's strategy prints is no result
                is_playing = next(turns, None) is not None
    except MinesError as error:
        if not quiet:
            print()
            print_board(referee.game.position)
        error.args = (error.message.prefixed(f"game {number}, after move {len(referee.moves)}: "),)
        raise


def _picked(boards: list[Board], number: int | None) -> Board:
    if len(boards) == 1 and number:
        raise InputError("the input holds one board, so leave out --game")
    if len(boards) > 1 and (number is None or number >= len(boards)):
        raise InputError(
            f"the input holds {len(boards)} boards; pick one with --game 0 to {len(boards) - 1}"
        )
    return boards[number or 0]
