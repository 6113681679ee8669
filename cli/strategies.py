"""From the options of a command that plays games, to its boards and its strategies."""

import sys
from collections.abc import Iterable
from contextlib import redirect_stdout

from mines.cli.options import parse_first_click
from mines.cli.output import print_warning
from mines.game import Board, InputError
from mines.game.dealing import Dealer, random_first_click
from mines.game.levels import Level, Rule
from mines.solvers.strategies.player import CountSettings
from mines.solvers.strategies.table import Strategy


def dealer_for(level: Level, rule: Rule, first_click: str | None, seed: int) -> Dealer:
    return Dealer(level, rule, parse_first_click(first_click, level, rule), seed)


def with_first_click(board: Board, text: str | None, rule: Rule, seed: int) -> Board:
    """A board from a file, which keeps its own first click unless `text` names another."""
    if text is None and board.first_click is None:
        raise InputError("the board has no first click; give --first-click ROW,COL or random")
    if text is None:
        return board
    level = Level(board.width, board.height, board.mine_count, board.grid)
    click = parse_first_click(text, level, rule) or random_first_click(board, rule, seed)
    return Board(board.is_mine, click, board.grid)


def load_strategies(
    names: Iterable[str], backend: str, timeout: float, no_reduce: bool, illegal: str = "stop"
) -> list[Strategy]:
    """The strategies that the options name, each once."""
    counting = CountSettings(backend, timeout, not no_reduce)
    if (backend != "sweep" or no_reduce) and "csp" not in names:
        print_warning(
            "--backend and --no-reduce have no effect here: only the csp strategy uses them"
        )
    with redirect_stdout(sys.stderr):  # a user's module may print as it loads
        return [Strategy(name, counting, illegal == "lose") for name in dict.fromkeys(names)]
