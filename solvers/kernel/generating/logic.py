"""Playing by logic alone, always by the easiest kind of proof that settles anything more.

A proof stays valid as more is opened, so the order of the moves does not matter: the hardest
kind that this play uses is one that no play of the board can do without.
"""

from enum import IntEnum
from typing import Annotated

from mines.solvers.explanation.proof import Kind
from mines.solvers.kernel.counting.count import count, count_changed, match_density, settle_proven
from mines.solvers.kernel.counting.field import Field, cell_at, cell_limit, drop_spent_clues
from mines.solvers.kernel.counting.ledger import Ledger
from mines.solvers.kernel.generating.pairs import apply_pairs
from mines.solvers.kernel.playing.play import Table, guess, is_over, play_single_clues, start_game
from mines.solvers.kernel.runtime.bits import count_ones
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.kernel.runtime.workspace import (
    Bytes,
    Mask,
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
    logic.hardest = Kind.ONE_CLUE
    logic.work += cell_limit(field)
    guess(field, table, cell_at(field, row, col))


def deduce(
    field: Field, ledger: Ledger, table: Table, logic: Logic, allowed: int, most_clues: int
) -> Standing:
    """Play single clues out, then one round of the easiest kind, up to `allowed`, that helps.

    A frontier of more than `most_clues` clues is not counted.
    """
    play_single_clues(field, table)
    if is_over(field, table):
        return Standing.STUCK if table.lost else Standing.CLEARED
    drop_spent_clues(field)
    logic.work += 1 + field.clue_count
    unknown = field.unknown_left
    for kind in range(Kind.TWO_CLUES, allowed + 1):
        if kind == Kind.TWO_CLUES:
            _pair_changed_clues(field, logic)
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
        if field.unknown_left < unknown:
            logic.hardest = max(logic.hardest, kind)
            return Standing.GOING
    return Standing.STUCK


def _pair_changed_clues(field: Field, logic: Logic) -> None:
    for slot in range(field.clue_count):
        clue = field.clues[slot]
        if logic.paired[clue] != field.unknown_mask[clue]:
            unknown = field.unknown_left
            apply_pairs(field, clue)
            # After a success, the clue's other partners have yet to be tried.
            logic.paired[clue] = field.unknown_mask[clue] if field.unknown_left == unknown else 0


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
