"""Playing by logic alone, always by the easiest kind of proof that settles anything more.

A proof stays valid as more is opened, so the order of the moves does not matter: the hardest
kind that this play uses is one that no play of the board can do without.
"""

from enum import IntEnum
from typing import Annotated

from mines.solvers.kernel.counting.count import count, count_changed, match_density, settle_proven
from mines.solvers.kernel.counting.counter import Counter
from mines.solvers.kernel.counting.field import (
    OPEN,
    SAFE,
    UNKNOWN,
    Field,
    apply_clue,
    cell_at,
    cell_limit,
    drop_finished_clues,
    settle,
)
from mines.solvers.kernel.generating.pairs import apply_pairs
from mines.solvers.kernel.playing.play import (
    Referee,
    guess,
    is_over,
    open_safe_cell,
    play_single_clues,
    start_game,
)
from mines.solvers.kernel.runtime.bits import count_ones, lowest_bit, word
from mines.solvers.kernel.runtime.marks import entry
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.kernel.runtime.workspace import Bytes, Mask, Words, Workspace, per_cell

WORK_PER_CALL = 2_000_000  # then a kernel returns to Python, which can be interrupted


class Proof(IntEnum):
    """The kinds of proof, easiest first. They have the same names as those of explanations."""

    ONE_CLUE = 1
    TWO_CLUES = 2
    SEVERAL_CLUES = 3
    TOTAL = 4


class Progress(IntEnum):
    """How far logic has got with a board."""

    GOING = 0
    CLEARED = 1
    STUCK = 2
    UNDECIDED = 3  # the counter reached a limit


class Logic(Workspace):
    hardest: int  # the hardest kind of proof in this game so far
    is_stepwise: bool  # take easy proofs one at a time, so that they can be counted
    steps: Annotated[Words, Proof.TOTAL + 1]  # in this game so far, by kind
    work: int  # cells, clues and nodes visited in this call
    board: int  # the one of a batch that is being played
    paired: Annotated[Bytes, per_cell]  # a clue's unknown mask when its pairs were last tried


def begin(
    field: Field,
    counter: Counter,
    referee: Referee,
    logic: Logic,
    board: Mask,
    row: int,
    col: int,
) -> None:
    """Start a game with its first click."""
    start_game(field, counter, referee, board)
    for cell in range(cell_limit(field)):
        logic.paired[cell] = 0
    for kind in range(Proof.TOTAL + 1):
        logic.steps[kind] = 0
    logic.hardest = Proof.ONE_CLUE
    logic.work += cell_limit(field)
    guess(field, referee, cell_at(field, row, col))


def deduce(
    field: Field, counter: Counter, referee: Referee, logic: Logic, allowed: int, most_clues: int
) -> Progress:
    """Use single clues until they stall, and then the easiest proof up to `allowed` that helps.

    A frontier of more than `most_clues` clues is not counted.
    """
    if logic.is_stepwise:
        _step_by_single_clues(field, referee, logic)
    else:
        play_single_clues(field, referee)
    if is_over(field, referee):
        return Progress.STUCK if referee.lost else Progress.CLEARED
    drop_finished_clues(field)
    logic.work += 1 + field.clue_count
    unknown = field.unknown_left
    for kind in range(Proof.TWO_CLUES, allowed + 1):
        if kind == Proof.TWO_CLUES:
            _pair_changed_clues(field, referee, logic)
        elif field.clue_count > most_clues:
            return Progress.UNDECIDED
        elif kind == Proof.SEVERAL_CLUES or not _total_is_no_help(field):
            match_density(field, counter)
            status = count(field, counter) if kind == Proof.TOTAL else count_changed(field, counter)
            logic.work += counter.node_count
            if status != Status.DONE:
                _mark_all_changed(field)
                return Progress.UNDECIDED
            settle_proven(field, counter)
            logic.steps[kind] += field.unknown_left < unknown
        if field.unknown_left < unknown:
            logic.hardest = max(logic.hardest, kind)
            return Progress.GOING
    return Progress.STUCK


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


def _step_by_single_clues(field: Field, referee: Referee, logic: Logic) -> None:
    """Like `play_single_clues`, but it finishes and counts each step before seeking the next."""
    opened = _open_safe_cells(field, referee, field.propagated)
    while field.propagated < field.trail_size and not is_over(field, referee):
        cell = word(field.trail[field.propagated])
        field.propagated += 1
        # The clues around the cell, and as bit 8 the cell's own.
        mask = word(field.clue_mask[cell]) | (field.state[cell] == OPEN) << 8
        while mask and not is_over(field, referee):
            k = lowest_bit(mask)
            mask &= mask - 1
            apply_clue(field, cell + field.steps[k] if k < 8 else cell)
            if opened < field.trail_size:
                logic.steps[Proof.ONE_CLUE] += 1
                opened = _open_safe_cells(field, referee, opened)


def _open_safe_cells(field: Field, referee: Referee, slot: int) -> int:
    """Open those on the trail from `slot` on, and all around each 0. Returns the trail's size."""
    while slot < field.trail_size:
        cell = field.trail[slot]
        slot += 1
        if field.state[cell] == SAFE:
            open_safe_cell(field, referee, cell)
            field.trail_size -= not referee.lost  # a real move is never taken back
            if referee.truth[cell] == 0:
                apply_clue(field, cell)
    return slot


def _pair_changed_clues(field: Field, referee: Referee, logic: Logic) -> None:
    for slot in range(field.clue_count):
        clue = field.clues[slot]
        if logic.paired[clue] != field.unknown_mask[clue]:
            unknown = field.unknown_left
            apply_pairs(field, clue)
            # After a success, the clue's other partners have yet to be tried.
            logic.paired[clue] = field.unknown_mask[clue] if field.unknown_left == unknown else 0
            if logic.is_stepwise and field.unknown_left < unknown:
                logic.steps[Proof.TWO_CLUES] += 1
                _step_by_single_clues(field, referee, logic)
                if is_over(field, referee):
                    return


def _mark_all_changed(field: Field) -> None:
    """A count that failed has marked some clues as counted, so have them all counted again."""
    for slot in range(field.clue_count):
        field.changed[field.clues[slot]] = True


def _total_is_no_help(field: Field) -> bool:
    """True if any solution leaves both mines and safe cells off the frontier.

    The mine total then proves nothing that the clues do not.
    """
    mines = cells = 0
    for slot in range(field.clue_count):
        clue = field.clues[slot]
        mines += field.need[clue]
        cells += count_ones(field.unknown_mask[clue])
    return field.mines_left > mines and field.unknown_left - field.mines_left > cells - mines
