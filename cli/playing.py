"""What the commands that play many games share: their boards, progress, and an orderly Ctrl-C."""

import sys
from collections.abc import Callable, Sequence
from contextlib import closing, redirect_stdout
from dataclasses import dataclass
from functools import partial

from mines.cli import options
from mines.cli.inputs import read_boards
from mines.cli.output import progress
from mines.cli.signals import interrupts_held
from mines.cli.strategies import with_first_click
from mines.game import InputError
from mines.game.dealing import check_number, stacked
from mines.game.errors import prefixing
from mines.game.levels import Rule
from mines.game.remedies import Action, Message
from mines.game.wording import counted
from mines.solvers.generation import Request
from mines.solvers.simulation.batch import Endings
from mines.solvers.simulation.games import DealtGames, Games, GivenGames, first_games
from mines.solvers.simulation.study import Batches, Study
from mines.solvers.strategies.player import IllegalMoveError

_USUAL_GAMES = 1000


@dataclass
class GameOptions:
    """Which games to play: dealt from a seed, or on the boards of a file."""

    grid: options.GridName = None
    games: options.Games = None
    no_guess: options.NoGuess = False
    boards: options.Boards = None
    dialect: options.Dialect = None
    size: options.Size = None
    rule: options.FirstClickRule = Rule.SAFE
    first_click: options.FirstClick = None
    seed: options.Seed = 0

    def on_levels(self, levels: Sequence[str]) -> list[Games]:
        """The games of each level, or else those of the file."""
        click = options.parse_first_click(self.first_click)
        if self.boards is None:
            numbers = first_games(_USUAL_GAMES if self.games is None else self.games)
            request = partial(Request, seed=self.seed, rule=self.rule, grid=self.grid)
            dealers = dict.fromkeys(request(name, click).dealer for name in levels or ["expert"])
            return [DealtGames(dealer, numbers, self.no_guess) for dealer in dealers]
        boards = read_boards(self.boards, self.grid, self.dialect, self.size)
        if levels or self.no_guess:
            raise InputError(f"give --boards or {'--level' if levels else '--no-guess'}, not both")
        if self.rule is not Rule.SAFE and click != "random":
            raise InputError("with --boards, --rule only says where --first-click random may land")
        numbers = first_games(len(boards) if self.games is None else self.games)
        if len(numbers) > len(boards):
            held = counted(len(boards), "board")
            raise InputError(f"--games is {self.games}, but the file holds {held}")
        seed, level, started = check_number("seed", self.seed), boards[0].level, []
        for number, board in zip(numbers, boards, strict=False):
            with prefixing(f"board {number}: "):
                if board.level != level:
                    raise InputError(f"it is {board.level}, but all must be {level}, like board 0")
                started.append(with_first_click(board, click, self.rule, seed))
        return [GivenGames(*stacked(started), level, seed, numbers)]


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
