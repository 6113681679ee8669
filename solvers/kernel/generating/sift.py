"""Finding, among boards, the first that logic clears. Rating one board is a case of that."""

from mines.solvers.kernel.counting.field import Field, cell_limit
from mines.solvers.kernel.counting.ledger import Ledger
from mines.solvers.kernel.generating.logic import WORK_PER_CALL, Logic, Standing, begin, deduce
from mines.solvers.kernel.playing.play import Table
from mines.solvers.kernel.runtime.marks import entry
from mines.solvers.kernel.runtime.workspace import (
    Boards,
    CellList,
    Mask,
)


@entry
def sift(
    field: Field,
    ledger: Ledger,
    table: Table,
    logic: Logic,
    boards: Boards,
    first_clicks: CellList,
    resume: bool,
    easiest: int,
    allowed: int,
) -> Standing:
    """Play from `logic.board` on, until one is cleared by a kind from `easiest` to `allowed`.

    After GOING or UNDECIDED, call again with `resume`. With an `easiest` of 0 even a hopeless
    board is played, and step by step: the field shows where logic ends, and `logic` has the steps.
    """
    logic.work, logic.is_stepwise, first = 0, easiest == 0, logic.board
    for game in range(first, len(boards)):
        logic.board = game
        if game > first or not resume:
            row, col = first_clicks[game, 0], first_clicks[game, 1]
            if easiest and _has_twins(boards[game], row, col):
                continue
            begin(field, ledger, table, logic, boards[game], row, col)
        standing = Standing.GOING
        while standing == Standing.GOING and logic.work < WORK_PER_CALL:
            standing = deduce(field, ledger, table, logic, allowed, cell_limit(field))
        too_easy = standing == Standing.CLEARED and logic.hardest < easiest
        if standing != Standing.STUCK and not too_easy:
            return standing
    return Standing.STUCK


def _has_twins(board: Mask, click_row: int, click_col: int) -> bool:
    """Whether a mine and a safe cell, one on the edge and one next inward, are a sure 50/50.

    They are if the line of cells beyond them is all mines: every clue then sees both or neither.
    """
    height, width = board.shape
    if min(height, width) < 3:
        return False
    for side in range(4):
        upright = side & 1 == 1
        length, depth = (height, width) if upright else (width, height)
        edge, inward = (0, 1) if side < 2 else (depth - 1, -1)
        click_along, click_across = (click_row, click_col) if upright else (click_col, click_row)
        run = 1  # mines in a row on the third line; beyond its ends there is no clue either
        for along in range(length + 1):
            if along < length and not _at(board, upright, along, edge + 2 * inward):
                run = 0
                continue
            run += 1
            middle = along - 1
            if run < 3 or (middle == click_along and abs(click_across - edge) < 2):
                continue
            if _at(board, upright, middle, edge) != _at(board, upright, middle, edge + inward):
                return True
    return False


def _at(board: Mask, upright: bool, along: int, across: int) -> bool:
    is_mine: bool = board[along, across] if upright else board[across, along]
    return is_mine
