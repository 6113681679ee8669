"""From the options of a command that plays games, to its boards and its strategies."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

from mines.cli.options import Counting
from mines.game import Board, InputError
from mines.game.dealing import random_first_click
from mines.game.grid import Cell
from mines.game.levels import Rule
from mines.solvers.backends import load_backend
from mines.solvers.strategies.player import CountSettings
from mines.solvers.strategies.table import Strategy


def with_first_click(board: Board, click: Cell | str | None, rule: Rule, seed: int) -> Board:
    """A board from a file, which keeps its own first click unless `click` names another."""
    cell = random_first_click(board, rule, seed) if isinstance(click, str) else click
    if not (cell := cell or board.first_click):
        raise InputError("the board has no first click; give --first-click ROW,COL or random")
    return Board(board.is_mine, cell, board.grid)


def load_strategy(name: str, counting: Counting, illegal: str = "stop") -> Strategy:
    """For a command that takes one backend, where the usual one is as good as none."""
    backends = [] if counting.backend == "sweep" else [counting.backend]
    return load_strategies([name], backends, counting.timeout, counting.no_reduce, illegal)[0]


def load_strategies(
    names: Sequence[str], backends: Sequence[str], timeout: float, no_reduce: bool, illegal: str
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
