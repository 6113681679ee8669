"""Playing a board by logic alone, which is how it is rated and how no-guess boards are found."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Protocol

import numpy as np

from mines.game import Board, InputError
from mines.game.board import check_board
from mines.game.dealing import Boards, Clicks, Dealer, random_first_click
from mines.game.grid import SQUARE, Cell, cell_name, check_cell
from mines.game.levels import Rule
from mines.game.three_bv import openings
from mines.solvers.compiled.fallback import kernel_serves
from mines.solvers.generation.rating import KindRange, Rating
from mines.solvers.generation.request import check_random
from mines.solvers.limits import DEFAULT_TIMEOUT, Deadline

_MOST_CELLS_SEARCHED = 5_000_000  # for a start: the size of the board times the starts tried


class Logic(Protocol):
    """What square.py does in the kernel, and plain.py in Python on any grid."""

    def deal_boards(self, dealer: Dealer, start: int, stop: int) -> tuple[Boards, Clicks]: ...

    def rated(self, board: Board, first_click: Cell, timeout: float) -> Rating: ...

    def cleared(
        self, boards: Boards, first_clicks: Clicks, grid: str, kinds: KindRange
    ) -> Iterator[Rating]:
        """The ratings of the boards that logic clears with a hardest proof within `kinds`."""

    def by_repair(self, dealer: Dealer, kinds: KindRange) -> Rating | None:
        """Such a board, made by changing the dealer's; or None if the budget runs out."""


def logic_for(grid: str, repairing: bool = False) -> Logic:
    """The two repair differently, so there Python cannot stand in for a kernel that cannot run."""
    in_kernel = grid == SQUARE if repairing else kernel_serves(grid)
    return _load("square" if in_kernel else "plain")


@cache
def _load(name: str) -> Logic:
    logic: Logic = import_module(f"{__package__}.{name}")
    return logic


def rate(
    board: Board,
    first_click: Cell | str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    *,
    rule: str = "safe",
    seed: int = 0,
) -> Rating:
    """Play `board` by logic alone, from `first_click` or else from its own.

    A board with neither is played from its openings, largest first, until one clears it; the
    rating is of the one that got furthest. `timeout` bounds each exact count that takes over
    where the compiled counter reaches a limit. A `first_click` of "random" is drawn by `seed`,
    among the cells that `rule` allows.
    """
    check_board(board)
    Deadline(timeout)  # refuses a bad one now, not only once it is needed
    if isinstance(first_click, str):
        check_random(first_click)
        first_click = random_first_click(board, Rule.parse(rule), seed)
    elif first_click is not None:
        first_click = check_cell(first_click, board.width, board.height)
        if board.is_mine[first_click]:
            raise InputError(f"the first click, {cell_name(first_click)}, is a mine")
    if start := first_click or board.first_click:
        return logic_for(board.grid).rated(board, start, timeout)
    return _rate_from_best_start(board, timeout)


def _rate_from_best_start(board: Board, timeout: float) -> Rating:
    logic = logic_for(board.grid)
    starts = openings(board) or [divmod(int(np.argmin(board.is_mine)), board.width)]
    best = logic.rated(board, starts[0], timeout)
    tries = _MOST_CELLS_SEARCHED // board.is_mine.size
    for start in starts[1:]:
        if best.position is None or tries == 0:
            break
        if best.position.cells[start] < 0:  # a cell that logic has opened can lead no further
            tries -= 1
            best = min(best, logic.rated(board, start, timeout), key=lambda r: r.cells_left)
    return best
