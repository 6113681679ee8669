"""Playing and repairing boards by logic in the kernel, which knows the square grid only."""

from collections.abc import Iterator

import numpy as np

from mines.game import Board
from mines.game.dealing import Boards, Clicks, Dealer
from mines.game.grid import Cell
from mines.solvers.compiled.generating import first_cleared, play_by_logic, repaired
from mines.solvers.compiled.playing import deal_boards as deal_boards
from mines.solvers.generation.rating import KindRange, Rating

_REPAIR_STARTS, _REPAIR_START_CELLS = 5_000, 20_000_000  # whichever runs out first
_REPAIR_WORK, _REPAIR_WORK_PER_CELL = 20_000_000, 1_500  # added up


def rated(board: Board, first_click: Cell, timeout: float) -> Rating:
    return Rating.of(board, first_click, *play_by_logic(board.is_mine, first_click, timeout))


def cleared(boards: Boards, first_clicks: Clicks, grid: str, kinds: KindRange) -> Iterator[Rating]:
    while found := first_cleared(boards, first_clicks, kinds):
        row, col = first_clicks[found.number].tolist()
        yield Rating(Board(boards[found.number], (row, col)), (row, col), found.hardest_proof)
        boards, first_clicks = boards[found.number + 1 :], first_clicks[found.number + 1 :]


def by_repair(dealer: Dealer, kinds: KindRange) -> Rating | None:
    """One of the dealer's boards, changed until logic clears it; the next if it ends too easy."""
    level = dealer.level
    work_left = _REPAIR_WORK + _REPAIR_WORK_PER_CELL * level.size
    for start in range(min(_REPAIR_STARTS, _REPAIR_START_CELLS // level.size)):
        boards, first_clicks = deal_boards(dealer, start, start + 1)
        row, col = first_clicks[0].tolist()
        board, work_left = repaired(boards[0], (row, col), kinds[1], dealer.seed ^ start, work_left)
        if board is None:
            return None
        # Proven once more from the start, by code that cannot change the board.
        if rating := next(cleared(board[np.newaxis], first_clicks, level.grid, kinds), None):
            return rating
    return None
