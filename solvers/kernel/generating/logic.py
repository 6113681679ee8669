"""Playing by logic alone, always by the easiest kind of proof that settles anything more.

A proof stays valid as more is opened, so the order of the moves does not matter: the hardest
kind that this play uses is one that no play of the board can do without.
"""

from enum import IntEnum
from typing import Annotated

from mines.solvers.explanation.proof import Kind
from mines.solvers.kernel.counting.count import count, count_changed, match_density, settle_proven
from mines.solvers.kernel.counting.field import (
    OPEN,
    SAFE,
    UNKNOWN,
    Field,
    apply_clue,
    cell_at,
    cell_limit,
    drop_spent_clues,
    settle,
)
from mines.solvers.kernel.counting.ledger import Ledger
from mines.solvers.kernel.generating.pairs import apply_pairs
from mines.solvers.kernel.playing.play import (
    Table,
    guess,
    is_over,
    open_safe_cell,
    play_single_clues,
    start_game,
)
from mines.solvers.kernel.runtime.bits import count_ones, lowest_bit, word
from mines.solvers.kernel.runtime.marks import entry
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.kernel.runtime.workspace import (
    Bytes,
    Mask,
    Words,
    Workspace,
    per_cell,
)

WORK_PER_CALL = 2_000_000  # then a kernel returns to Python, which can be interrupted


class Standing(IntEnum):
    GOING = 0
    CLEARED = 1
    STUCK = 2
    UNDECIDED = 3  # the counter reached a limit


class Logic(Workspace):
    hardest: int  # the hardest kind of proof in this game so far
    is_stepwise: bool  # easy proofs are taken one at a time, which counting them needs
    steps: Annotated[Words, Kind.TOTAL + 1]  # in this game so far, by kind
    work: int  # cells, clues and nodes visited in this call
    board: int  # the one of a batch that is being played
    paired: Annotated[Bytes, per_cell]  # a clue's unknown mask when it was last held against others


def begin(
    field: Field,
    ledger: Ledger,
    table: Table,
    logic: Logic,
    board: Mask,
    row: int,
    col: int,
) -> None:
    """Start a game with its first click."""
    start_game(field, ledger, table, board)
    for cell in range(cell_limit(field)):
        logic.paired[cell] = 0
    for kind in range(Kind.TOTAL + 1):
        logic.steps[kind] = 0
    logic.hardest = Kind.ONE_CLUE
    logic.work += cell_limit(field)
    guess(field, table, cell_at(field, row, col))


def deduce(
    field: Field, ledger: Ledger, table: Table, logic: Logic, allowed: int, most_clues: int
) -> Standing:
    """Play single clues out, then one round of the easiest kind, up to `allowed`, that helps.

    A frontier of more than `most_clues` clues is not counted.
    """
    if logic.is_stepwise:
        _step_by_single_clues(field, table, logic)
    else:
        play_single_clues(field, table)
    if is_over(field, table):
        return Standing.STUCK if table.lost else Standing.CLEARED
    drop_spent_clues(field)
    logic.work += 1 + field.clue_count
    unknown = field.unknown_left
    for kind in range(Kind.TWO_CLUES, allowed + 1):
        if kind == Kind.TWO_CLUES:
            _pair_changed_clues(field, table, logic)
        elif field.clue_count > most_clues:
            return Standing.UNDECIDED
        elif kind == Kind.SEVERAL_CLUES or not _total_is_far(field):
            match_density(field, ledger)
            status = count(field, ledger) if kind == Kind.TOTAL else count_changed(field, ledger)
            logic.work += ledger.node_count
            if status != Status.DONE:
                _mark_all_changed(field)
                return Standing.UNDECIDED
            settle_proven(field, ledger)
            logic.steps[kind] += field.unknown_left < unknown
        if field.unknown_left < unknown:
            logic.hardest = max(logic.hardest, kind)
            return Standing.GOING
    return Standing.STUCK


@entry
def take_step(field: Field, logic: Logic, safe: Mask, mines: Mask, kind: int) -> bool:
    """Settle what was proven by other means, where a count has failed. False if none is new."""
    unknown = field.unknown_left
    for row in range(field.height):
        for col in range(field.width):
            cell = cell_at(field, row, col)
            if field.state[cell] == UNKNOWN and (safe[row, col] or mines[row, col]):
                settle(field, cell, mines[row, col])
    if field.unknown_left == unknown:
        return False
    logic.steps[kind] += 1
    logic.hardest = max(logic.hardest, kind)
    return True


def _step_by_single_clues(field: Field, table: Table, logic: Logic) -> None:
    """As `play_single_clues`, but all that a step opens is open before the next is sought."""
    opened = _open_safe_cells(field, table, field.propagated)
    while field.propagated < field.trail_size and not is_over(field, table):
        cell = word(field.trail[field.propagated])
        field.propagated += 1
        mask = word(field.clue_mask[cell]) | (field.state[cell] == OPEN) << 8
        while mask and not is_over(field, table):
            k = lowest_bit(mask)
            mask &= mask - 1
            apply_clue(field, cell + field.steps[k] if k < 8 else cell)
            if opened < field.trail_size:
                logic.steps[Kind.ONE_CLUE] += 1
                opened = _open_safe_cells(field, table, opened)


def _open_safe_cells(field: Field, table: Table, slot: int) -> int:
    """Open those on the trail from `slot` on, and all around each 0. Returns the trail's size."""
    while slot < field.trail_size:
        cell = field.trail[slot]
        slot += 1
        if field.state[cell] == SAFE:
            open_safe_cell(field, table, cell)
            field.trail_size -= not table.lost  # a real move is never taken back
            if table.truth[cell] == 0:
                apply_clue(field, cell)
    return slot


def _pair_changed_clues(field: Field, table: Table, logic: Logic) -> None:
    for slot in range(field.clue_count):
        clue = field.clues[slot]
        if logic.paired[clue] != field.unknown_mask[clue]:
            unknown = field.unknown_left
            apply_pairs(field, clue)
            # After a success, the clue's other partners have yet to be tried.
            logic.paired[clue] = field.unknown_mask[clue] if field.unknown_left == unknown else 0
            if logic.is_stepwise and field.unknown_left < unknown:
                logic.steps[Kind.TWO_CLUES] += 1
                _step_by_single_clues(field, table, logic)
                if is_over(field, table):
                    return


def _mark_all_changed(field: Field) -> None:
    """Take back what a count that failed has marked as seen."""
    for slot in range(field.clue_count):
        field.changed[field.clues[slot]] = True


def _total_is_far(field: Field) -> bool:
    """Whether mines and safe cells are left off the frontier, however its clues are met."""
    mines = cells = 0
    for slot in range(field.clue_count):
        clue = field.clues[slot]
        mines += field.need[clue]
        cells += count_ones(field.unknown_mask[clue])
    return field.mines_left > mines and field.unknown_left - field.mines_left > cells - mines
