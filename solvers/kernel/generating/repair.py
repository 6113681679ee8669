"""Changing a board where logic stalls, until logic clears it.

A *pass* plays the board from its first click. At each stall it flips unknown cells of the
frontier, mine to safe or back, and plays on. Adding and removing are kept in balance, since
moving mines ahead of the frontier would pile them up in the last corner. A flip cannot undo an
earlier proof from one or two clues, but other changes can, so passes go on until one changes
nothing.
"""

from mines.solvers.kernel.counting.counter import Counter
from mines.solvers.kernel.counting.field import (
    CLEAR,
    MINE,
    OPEN,
    SAFE,
    UNKNOWN,
    Field,
    apply_clues_around,
    cell_limit,
    row_and_col,
)
from mines.solvers.kernel.generating.logic import (
    WORK_PER_CALL,
    Logic,
    Progress,
    Proof,
    begin,
    deduce,
)
from mines.solvers.kernel.playing.play import HAS_MINE, Referee, play_single_clues
from mines.solvers.kernel.runtime.bits import count_ones, lowest_bit, word
from mines.solvers.kernel.runtime.marks import entry
from mines.solvers.kernel.runtime.splitmix import draw_below
from mines.solvers.kernel.runtime.workspace import Mask, Workspace

_MOST_CLUES_COUNTED = 1000  # on a longer frontier, flipping is far cheaper than counting
_CLUES_PER_FLIP = 64  # a stall costs more on a long frontier, so more cells are flipped there
_NO_CELL = 0  # a part of the frame


class Repair(Workspace):
    random: int  # the generator's state
    changed: bool  # whether this pass has changed the board
    surplus: int  # mines on the board beyond those asked for


@entry
def repair(
    field: Field,
    counter: Counter,
    referee: Referee,
    logic: Logic,
    job: Repair,
    board: Mask,
    row: int,
    col: int,
    allowed: int,
    seed: int,
    resume: bool,
) -> Progress:
    """Work on `board`, whose first click is a 0, until proofs up to `allowed` clear it.

    Returns CLEARED once they do. After GOING, call again with `resume`.
    """
    logic.work, logic.is_stepwise = 0, False
    if not resume:
        job.random, job.surplus, job.changed = seed, 0, False
        begin(field, counter, referee, logic, board, row, col)
    while logic.work < WORK_PER_CALL:
        # While the board has the wrong number of mines, a proof from the total would not last.
        kind = min(allowed, Proof.SEVERAL_CLUES) if job.surplus else allowed
        progress = deduce(field, counter, referee, logic, kind, _MOST_CLUES_COUNTED)
        if progress == Progress.CLEARED:
            if not job.changed:
                return Progress.CLEARED
            _restore_total(job, board, row, col)
            job.changed = False
            begin(field, counter, referee, logic, board, row, col)
        elif progress != Progress.GOING:
            job.changed = True
            _flip_some(field, referee, logic, job, board)
    return Progress.GOING


def _draw(job: Repair, size: int) -> int:
    job.random, number = draw_below(job.random, size)
    return number


def _flip_some(field: Field, referee: Referee, logic: Logic, job: Repair, board: Mask) -> None:
    for _ in range(1 + field.clue_count // _CLUES_PER_FLIP):
        if field.clue_count:
            cell = _frontier_cell(field, referee, job)
        else:
            cell = _pocket_cell(field, referee, logic, job)
        if cell != _NO_CELL:
            _flip(field, referee, logic, job, cell)
            board[row_and_col(field, cell)] = referee.truth[cell] >= HAS_MINE
            play_single_clues(field, referee)


def _frontier_cell(field: Field, referee: Referee, job: Repair) -> int:
    """A random cell of a random clue. One that takes the total further off is often refused."""
    clue = word(field.clues[_draw(job, field.clue_count)])
    mask = word(field.unknown_mask[clue])
    if mask == 0:
        return _NO_CELL
    for _ in range(_draw(job, count_ones(mask))):
        mask &= mask - 1
    cell = clue + field.steps[lowest_bit(mask)]
    imbalance = -job.surplus if referee.truth[cell] >= HAS_MINE else job.surplus
    return cell if imbalance <= 0 or _draw(job, 1 + imbalance) == 0 else _NO_CELL


def _pocket_cell(field: Field, referee: Referee, logic: Logic, job: Repair) -> int:
    """When known mines wall in every unknown cell: a safe one to fill, or a mine of the wall."""
    while True:
        logic.work += 1
        cell = _draw(job, cell_limit(field))
        if job.surplus < 0:
            if field.state[cell] == UNKNOWN and referee.truth[cell] < HAS_MINE:
                return cell
        elif field.state[cell] == MINE and field.unknown_mask[cell]:
            return cell


def _flip(field: Field, referee: Referee, logic: Logic, job: Repair, cell: int) -> None:
    """Add or remove a mine, and update the clues. A known mine becomes a known safe cell."""
    change = -1 if referee.truth[cell] >= HAS_MINE else 1
    was_known = field.state[cell] == MINE
    job.surplus += change
    referee.truth[cell] += change * HAS_MINE
    for k in range(8):
        near = cell + field.steps[k]
        referee.truth[near] += change
        field.need[near] += was_known
        if field.state[near] == OPEN:
            field.shown[near] += change
            field.need[near] += change
            logic.paired[near] = 0
    if was_known:
        field.state[cell], field.group_of[cell] = SAFE, CLEAR
        field.unopened_safe += 1
        field.trail[field.trail_size] = cell
        field.trail_size += 1
    else:
        field.mines_left += change
        apply_clues_around(field, cell)


def _restore_total(job: Repair, board: Mask, click_row: int, click_col: int) -> None:
    height, width = board.shape
    while job.surplus:
        row, col = divmod(_draw(job, height * width), width)
        too_many = job.surplus > 0
        if board[row, col] == too_many and max(abs(row - click_row), abs(col - click_col)) > 1:
            board[row, col] = not too_many
            job.surplus += -1 if too_many else 1
