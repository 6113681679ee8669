"""Playing a game as far as logic goes: single clues first, counting only when they stall."""

from typing import Annotated

from mines.solvers.kernel.counting.count import count, count_changed, match_density, settle_proven
from mines.solvers.kernel.counting.field import (
    SAFE,
    UNKNOWN,
    Field,
    apply_clue,
    apply_clues_around,
    cell_at,
    cell_limit,
    clear,
    drop_spent_clues,
    reveal,
    settle,
)
from mines.solvers.kernel.counting.ledger import Ledger
from mines.solvers.kernel.runtime.marks import entry
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.kernel.runtime.workspace import (
    Bytes,
    CellList,
    Mask,
    Workspace,
    per_cell,
)

BURIED = 16  # added to a mine's own cell in `Table.truth`


class Table(Workspace):
    """The hidden side of a game. Nothing that chooses a move is ever handed it."""

    truth: Annotated[Bytes, per_cell]  # the mines around each cell
    lost: bool
    lost_on_safe: bool  # the mine was on a cell that had been called safe


def start_game(field: Field, ledger: Ledger, table: Table, board: Mask) -> None:
    height, width = board.shape
    clear(field, height, width, 0)
    for cell in range(cell_limit(field)):
        table.truth[cell] = 0
    for row in range(height):
        for col in range(width):
            if board[row, col]:
                field.mines_left += 1
                mine = cell_at(field, row, col)
                table.truth[mine] += BURIED
                for k in range(8):
                    table.truth[mine + field.steps[k]] += 1
    table.lost = table.lost_on_safe = False
    match_density(field, ledger)


def is_over(field: Field, table: Table) -> bool:
    return table.lost or (field.unknown_left == field.mines_left and field.unopened_safe == 0)


def guess(field: Field, table: Table, cell: int) -> None:
    """Click an unknown cell. If it is safe, `play_safe_cells` opens it."""
    if table.truth[cell] >= BURIED:
        table.lost = True
    else:
        settle(field, cell, False)


@entry
def take_moves(field: Field, table: Table, cells: CellList, are_proven: bool) -> None:
    """Click the cells that were chosen by other means, where a count has failed."""
    for slot in range(len(cells)):
        cell = cell_at(field, cells[slot, 0], cells[slot, 1])
        if field.state[cell] == UNKNOWN:
            guess(field, table, cell)
    table.lost_on_safe = table.lost and are_proven


def open_safe_cell(field: Field, table: Table, cell: int) -> None:
    if table.truth[cell] >= BURIED:
        table.lost = table.lost_on_safe = True
    else:
        reveal(field, cell, table.truth[cell])


def play_single_clues(field: Field, table: Table) -> None:
    """Open every safe cell, and go on with what single clues then settle."""
    while field.propagated < field.trail_size and not table.lost:
        cell = field.trail[field.propagated]
        field.propagated += 1
        if field.state[cell] == SAFE:
            size = field.trail_size
            open_safe_cell(field, table, cell)
            field.trail_size = size  # a real move is never taken back
            apply_clue(field, cell)
        apply_clues_around(field, cell)


def play_safe_cells(field: Field, ledger: Ledger, table: Table) -> Status:
    """Play until the game is over or no cell is safe. Then `ledger` has every cell's risk."""
    while True:
        play_single_clues(field, table)
        if is_over(field, table):
            return Status.DONE
        drop_spent_clues(field)
        status = count_changed(field, ledger)
        if status != Status.DONE:
            return status
        settle_proven(field, ledger)
        if field.unopened_safe:
            continue
        match_density(field, ledger)
        status = count(field, ledger)
        if status != Status.DONE:
            return status
        settle_proven(field, ledger)
        if field.unopened_safe == 0:
            return Status.DONE
