"""Playing by logic alone, always by the easiest kind of proof that settles anything more.

A proof stays valid as more is opened, so the order of the moves does not matter: the hardest
kind that this play uses is one that no play of the board can do without.
"""

from enum import IntEnum
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from mines.solvers.kernel.bits import count_ones
from mines.solvers.kernel.count import count, count_changed, match_density, settle_proven
from mines.solvers.kernel.counter import Counter
from mines.solvers.kernel.field import CELLS, Field, cell_at, cell_limit, drop_spent_clues
from mines.solvers.kernel.jit import kernel
from mines.solvers.kernel.pairs import apply_pairs
from mines.solvers.kernel.play import Table, guess, is_over, play_single_clues, start_game
from mines.solvers.kernel.record import Bytes, Record
from mines.solvers.kernel.status import Status

ONE_CLUE, TWO_CLUES, SEVERAL_CLUES, TOTAL = range(1, 5)  # the kinds of proof
WORK_PER_CALL = 2_000_000  # then a kernel returns to Python, which can be interrupted


class Outcome(IntEnum):
    GOING = 0
    CLEARED = 1
    STUCK = 2
    UNDECIDED = 3  # the counter reached a limit


class Logic(Record):
    hardest: int  # the hardest kind of proof in this game so far
    work: int  # cells, clues and nodes visited in this call
    paired: Annotated[Bytes, CELLS]  # a clue's unknown mask when it was last held against others


@kernel
def begin(
    field: Field,
    counter: Counter,
    table: Table,
    logic: Logic,
    board: NDArray[np.bool_],
    row: int,
    col: int,
) -> None:
    """Start a game with its first click."""
    start_game(field, counter, table, board)
    for cell in range(cell_limit(field)):
        logic.paired[cell] = 0
    logic.hardest = ONE_CLUE
    logic.work += cell_limit(field)
    guess(field, table, cell_at(field, row, col))


@kernel
def deduce(
    field: Field, counter: Counter, table: Table, logic: Logic, allowed: int, most_clues: int
) -> Outcome:
    """Play single clues out, then one round of the easiest kind, up to `allowed`, that helps.

    A frontier of more than `most_clues` clues is not counted.
    """
    play_single_clues(field, table)
    if is_over(field, table):
        return Outcome.STUCK if table.lost else Outcome.CLEARED
    drop_spent_clues(field)
    logic.work += 1 + field.clue_count
    unknown = field.unknown_left
    # The counts are called from here, as each layer of calls above them costs seconds to compile.
    for kind in range(TWO_CLUES, allowed + 1):
        if kind == TWO_CLUES:
            _pair_changed_clues(field, logic)
        elif field.clue_count > most_clues:
            return Outcome.UNDECIDED
        elif kind == SEVERAL_CLUES or not _total_is_far(field):
            match_density(field, counter)
            status = count(field, counter) if kind == TOTAL else count_changed(field, counter)
            logic.work += counter.node_count
            if status != Status.DONE:
                _mark_all_changed(field)
                return Outcome.UNDECIDED
            settle_proven(field, counter)
        if field.unknown_left < unknown:
            logic.hardest = max(logic.hardest, kind)
            return Outcome.GOING
    return Outcome.STUCK


@kernel
def _pair_changed_clues(field: Field, logic: Logic) -> None:
    for slot in range(field.clue_count):
        clue = field.clues[slot]
        if logic.paired[clue] != field.unknown_mask[clue]:
            unknown = field.unknown_left
            apply_pairs(field, clue)
            # After a success, the clue's other partners have yet to be tried.
            logic.paired[clue] = field.unknown_mask[clue] if field.unknown_left == unknown else 0


@kernel
def _mark_all_changed(field: Field) -> None:
    """Take back what a count that failed has marked as seen."""
    for slot in range(field.clue_count):
        field.changed[field.clues[slot]] = True


@kernel
def _total_is_far(field: Field) -> bool:
    """Whether mines and safe cells are left off the frontier, however its clues are met."""
    mines = cells = 0
    for slot in range(field.clue_count):
        clue = field.clues[slot]
        mines += field.need[clue]
        cells += count_ones(field.unknown_mask[clue])
    return field.mines_left > mines and field.unknown_left - field.mines_left > cells - mines
