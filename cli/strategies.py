"""From the options of a command that plays games, to its boards and its strategies."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

from mines.cli.options import parse_first_click
from mines.game import Board, InputError
from mines.game.dealing import random_first_click
from mines.game.levels import Level, Rule
from mines.solvers.backends import load_backend
from mines.solvers.strategies.player import CountSettings
from mines.solvers.strategies.table import Strategy


def level_of(board: Board) -> Level:
    return Level(board.width, board.height, board.mine_count, board.grid)


def named_backend(backend: str) -> list[str]:
    """For a command that takes one, where the usual one is as good as none."""
    return [] if backend == "sweep" else [backend]


def with_first_click(board: Board, text: str | None, rule: Rule, seed: int) -> Board:
    """A board from a file, which keeps its own first click unless `text` names another."""
    if text is None and board.first_click is None:
        raise InputError("the board has no first click; give --first-click ROW,COL or random")
    if text is None:
        return board
    click = parse_first_click(text, level_of(board), rule) or random_first_click(board, rule, seed)
    return Board(board.is_mine, click, board.grid)


def load_strategies(
    names: Sequence[str],
    backends: Sequence[str],
    timeout: float,
    no_reduce: bool,
    illegal: str = "stop",
) -> list[Strategy]:
    """The strategies that the options name, each once; but `csp` once for each backend."""
    with redirect_stdout(sys.stderr):  # a user's module may print as it loads
        for backend in backends:  # so that a misspelt one is reported as that
            load_backend(backend)
        if (backends or no_reduce) and "csp" not in names:
            option = "--backend" if backends else "--no-reduce"
            raise InputError(f"only csp uses {option}; give --strategy csp, or leave it out")
        each_once = dict.fromkeys(backends or ["sweep"])
        for_csp = [CountSettings(backend, timeout, not no_reduce) for backend in each_once]
        return [
            Strategy(name, counting, illegal == "lose")
            for name in dict.fromkeys(names)
            for counting in (for_csp if name == "csp" else [CountSettings(timeout=timeout)])
        ]
