"""Finding the first of many boards that logic clears. A single board is rated in the same way."""

from mines.solvers.kernel.counting.counter import Counter
from mines.solvers.kernel.counting.field import Field, cell_limit
from mines.solvers.kernel.generating.logic import WORK_PER_CALL, Logic, Progress, begin, deduce
from mines.solvers.kernel.playing.play import Referee
from mines.solvers.kernel.runtime.marks import entry
from mines.solvers.kernel.runtime.workspace import Boards, CellList, Mask


@entry
def find_cleared(
    field: Field,
    counter: Counter,
    referee: Referee,
    logic: Logic,
    boards: Boards,
    first_clicks: CellList,
    resume: bool,
    easiest: int,
    allowed: int,
) -> Progress:
    """Play from `logic.board` on, until one is cleared by a kind from `easiest` to `allowed`.

    After GOING or UNDECIDED, call again with `resume`. To rate a board, give an `easiest` of 0:
    it is then played step by step, `logic` counts the steps, and the field shows where they end.
    """
    logic.work, logic.is_stepwise, first = 0, easiest == 0, logic.board
    for game in range(first, len(boards)):
        logic.board = game
        if game > first or not resume:
            row, col = first_clicks[game, 0], first_clicks[game, 1]
            if easiest and _has_edge_fifty_fifty(boards[game], row, col):
                continue
            begin(field, counter, referee, logic, boards[game], row, col)
        progress = Progress.GOING
        while progress == Progress.GOING and logic.work < WORK_PER_CALL:
            progress = deduce(field, counter, referee, logic, allowed, cell_limit(field))
        too_easy = progress == Progress.CLEARED and logic.hardest < easiest
        if progress != Progress.STUCK and not too_easy:
            return progress
    return Progress.STUCK


def _has_edge_fifty_fifty(board: Mask, click_row: int, click_col: int) -> bool:
    """A quick test for the commonest forced 50/50, which saves playing the board.

    Take a cell on the edge and the next one inward, just one of which is a mine. If the three cells
    beyond them are mines, every clue touches both or neither, and so cannot tell them apart.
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
