"""What the commands that play many games share: their boards, progress, and an orderly Ctrl-C."""

import sys
from collections.abc import Callable, Sequence
from contextlib import closing, redirect_stdout

from typer import Exit

from mines.cli.main import exit_code
from mines.cli.options import parse_first_click
from mines.cli.output import print_error, print_json, progress
from mines.cli.remedies import worded
from mines.cli.signals import INTERRUPTED, interrupts_held
from mines.cli.strategies import with_first_click
from mines.game import Board, InputError, LimitError
from mines.game.dealing import check_number, stacked
from mines.game.levels import Level, Rule
from mines.game.remedies import Action, Message
from mines.game.wording import counted
from mines.solvers.generation import Request
from mines.solvers.simulation.batch import Endings
from mines.solvers.simulation.games import DealtGames, Games, GivenGames, first_games
from mines.solvers.simulation.study import Batches, Study
from mines.solvers.strategies.player import IllegalMoveError

_USUAL_GAMES = 1000


def games_to_play(
    levels: Sequence[str],
    grid: str | None,
    boards: list[Board] | None,
    no_guess: bool,
    games: int | None,
    rule: Rule,
    first_click: str | None,
    seed: int,
) -> list[Games]:
    """The games that the options name, for each level; or those on the `boards` of a file."""
    click = parse_first_click(first_click)
    if boards is None:
        numbers = first_games(_USUAL_GAMES if games is None else games)
        names = levels or ["expert"]
        dealers = [Request(name, click, seed=seed, rule=rule, grid=grid).dealer for name in names]
        return [DealtGames(dealer, numbers, no_guess) for dealer in dict.fromkeys(dealers)]
    if levels or no_guess:
        raise InputError(f"give --boards or {'--level' if levels else '--no-guess'}, not both")
    if rule is not Rule.SAFE and click != "random":
        raise InputError("with --boards, --rule only says where --first-click random may land")
    numbers = first_games(len(boards) if games is None else games)
    if len(numbers) > len(boards):
        raise InputError(f"--games is {games}, but the file holds {counted(len(boards), 'board')}")
    seed, started = check_number("seed", seed), []
    sizes = [Level(board.width, board.height, board.mine_count, board.grid) for board in boards]
    for number in numbers:
        try:
            if sizes[number] != sizes[0]:
                raise InputError(f"it is {sizes[number]}, but all must be {sizes[0]}, like board 0")
            started.append(with_first_click(boards[number], click, rule, seed))
        except InputError as error:
            raise InputError(error.message.prefixed(f"board {number}: ")) from None
    return [GivenGames(*stacked(started), sizes[0], seed, numbers)]


def play_study(
    study: Study,
    batches: Batches,
    save: Callable[[int, Endings], None] | None = None,
    offers_to_lose: bool = True,
) -> bool:
    """Count and save each batch, under a progress bar. Returns false if Ctrl-C cut that short."""
    bar = progress("Playing", study.games_in_all)
    try:
        # What a user's strategy prints must not get among the results.
        with redirect_stdout(sys.stderr), bar as advance, closing(batches):
            for index, endings in batches:
                with interrupts_held():  # so that no batch is half counted
                    if save:
                        save(index, endings)
                    study.totals[index].add(endings)
                advance(endings.games)
    except KeyboardInterrupt:
        return False
    except IllegalMoveError as error:
        if offers_to_lose:
            error.args = (Message(error.message.cause, Action.LOSE_ON_ILLEGAL, *error.remedies),)
        raise
    return True


def conclude(
    fields: dict[str, object] | None,
    warnings: Sequence[str | Message],
    save_plot: Callable[[], None] | None,
    finished: bool,
) -> None:
    """End a run: save its plot, and print its JSON `fields`, even if the plot cannot be saved."""
    failure, code = {}, 0 if finished else INTERRUPTED
    try:
        if save_plot:
            save_plot()
    except (InputError, LimitError) as error:
        print_error(error.message)
        failure, code = {"error": worded(error.message)}, exit_code(error)
    if fields is not None:
        print_json({**fields, "interrupted": not finished, **failure}, warnings)
    if code:
        raise Exit(code)
