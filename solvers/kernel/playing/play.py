"""Playing a game as far as logic goes: single clues first, counting only when they stall."""

from typing import Annotated

from mines.solvers.kernel.counting.count import count, count_changed, match_density, settle_proven
from mines.solvers.kernel.counting.counter import Counter
from mines.solvers.kernel.counting.field import (
    SAFE,
    UNKNOWN,
    Field,
    apply_clue,
    apply_clues_around,
    cell_at,
    cell_limit,
    clear,
    drop_finished_clues,
    reveal,
    settle,
)
from mines.solvers.kernel.runtime.marks import entry
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.kernel.runtime.workspace import Bytes, CellList, Mask, Workspace, per_cell

HAS_MINE = 16  # added to `Referee.truth` where the cell itself is a mine


class Referee(Workspace):
    """Knows where the mines are. It is never passed to code that chooses a move."""

    truth: Annotated[Bytes, per_cell]  # the mines around each cell
    lost: bool
    lost_on_safe: bool  # the mine was on a cell that had been called safe


def start_game(field: Field, counter: Counter, referee: Referee, board: Mask) -> None:
    height, width = board.shape
    clear(field, height, width, 0)
    for cell in range(cell_limit(field)):
        referee.truth[cell] = 0
    for row in range(height):
        for col in range(width):
            if board[row, col]:
                field.mines_left += 1
                mine = cell_at(field, row, col)
                referee.truth[mine] += HAS_MINE
                for k in range(8):
                    referee.truth[mine + field.steps[k]] += 1
    referee.lost = referee.lost_on_safe = False
    match_density(field, counter)


def is_over(field: Field, referee: Referee) -> bool:
    return referee.lost or (field.unknown_left == field.mines_left and field.unopened_safe == 0)


def guess(field: Field, referee: Referee, cell: int) -> None:
    """Click an unknown cell. If it is safe, `play_safe_cells` opens it."""
    if referee.truth[cell] >= HAS_MINE:
        referee.lost = True
    else:
        settle(field, cell, False)


@entry
def take_moves(field: Field, referee: Referee, cells: CellList, are_proven: bool) -> None:
    """Click the cells that were chosen by other means, where a count has failed."""
    for slot in range(len(cells)):
        cell = cell_at(field, cells[slot, 0], cells[slot, 1])
        if field.state[cell] == UNKNOWN:
            guess(field, referee, cell)
    referee.lost_on_safe = referee.lost and are_proven


def open_safe_cell(field: Field, referee: Referee, cell: int) -> None:
    if referee.truth[cell] >= HAS_MINE:
        referee.lost = referee.lost_on_safe = True
    else:
        reveal(field, cell, referee.truth[cell])


def play_single_clues(field: Field, referee: Referee) -> None:
    """Open every safe cell, and go on with what single clues then settle."""
    while field.propagated < field.trail_size and not referee.lost:
        cell = field.trail[field.propagated]
        field.propagated += 1
        if field.state[cell] == SAFE:
            size = field.trail_size
            open_safe_cell(field, referee, cell)
            field.trail_size = size  # a real move is never taken back
            apply_clue(field, cell)
        apply_clues_around(field, cell)


def play_safe_cells(field: Field, counter: Counter, referee: Referee) -> Status:
    """Play until the game is over or no cell is safe. Then `counter` has every cell's risk."""
    while True:
        play_single_clues(field, referee)
        if is_over(field, referee):
            return Status.DONE
        drop_finished_clues(field)
        status = count_changed(field, counter)
        if status != Status.DONE:
            return status
        settle_proven(field, counter)
        if field.unopened_safe:
            continue
        match_density(field, counter)
        status = count(field, counter)
        if status != Status.DONE:
            return status
        settle_proven(field, counter)
        if field.unopened_safe == 0:
            return Status.DONE
