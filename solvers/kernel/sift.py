"""Finding, among boards, the first that logic clears. Rating one board is a case of that."""

import numpy as np
from numpy.typing import NDArray

from mines.solvers.kernel.counter import Counter
from mines.solvers.kernel.field import CELLS, UNKNOWN, Field, cell_at
from mines.solvers.kernel.jit import entry, kernel
from mines.solvers.kernel.logic import WORK_PER_CALL, Logic, Outcome, begin, deduce
from mines.solvers.kernel.play import Table, guess
from mines.solvers.kernel.record import Words


@entry("the rating of boards")
def sift(
    fields: list[Field],
    counters: list[Counter],
    tables: list[Table],
    logics: list[Logic],
    boards: NDArray[np.bool_],
    first_clicks: Words,
    index: int,
    resume: bool,
    proven_safe: Words,
    easiest: int,
    allowed: int,
) -> tuple[int, int, int]:
    """Play from board `index` on, until one is cleared by a kind from `easiest` to `allowed`.

    Returns an `Outcome`, the board that it is of, and the hardest kind used there. After GOING
    or UNDECIDED, call again with `resume`, and any cells that were proven safe by other means.
    With an `easiest` of 0 even a hopeless board is played, so the field shows where logic ends.
    """
    field, counter, table, logic = fields[0], counters[0], tables[0], logics[0]
    logic.work = 0
    for slot in range(len(proven_safe)):
        cell = cell_at(field, proven_safe[slot, 0], proven_safe[slot, 1])
        if field.state[cell] == UNKNOWN:
            guess(field, table, cell)
    for game in range(index, len(boards)):
        if game > index or not resume:
            row, col = first_clicks[game, 0], first_clicks[game, 1]
            if easiest and _has_twins(boards[game], row, col):
                continue
            begin(field, counter, table, logic, boards[game], row, col)
        outcome = Outcome.GOING
        while outcome == Outcome.GOING and logic.work < WORK_PER_CALL:
            outcome = deduce(field, counter, table, logic, allowed, CELLS)
        too_easy = outcome == Outcome.CLEARED and logic.hardest < easiest
        if outcome != Outcome.STUCK and not too_easy:
            return outcome.value, game, logic.hardest
    return Outcome.STUCK.value, len(boards), logic.hardest


@kernel
def _has_twins(board: NDArray[np.bool_], click_row: int, click_col: int) -> bool:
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


@kernel
def _at(board: NDArray[np.bool_], upright: bool, along: int, across: int) -> bool:
    is_mine: bool = board[along, across] if upright else board[across, along]
    return is_mine
