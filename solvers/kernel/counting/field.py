"""What is known of a board, with the rules that single clues give and a way to take moves back.

Here a *cell* is an index into a flat grid with a frame two cells thick. Bit k of a *mask* stands
for the neighbour `steps[k]` away, in row order. In that neighbour's masks, the cell is bit 7 - k.
To *settle* a cell is to record it as safe or a mine. The *trail* lists the cells as they are
settled, and serves both as the queue of the single-clue rules and as the log for `undo`.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from mines.game import FLAG
from mines.game.grid import STEPS
from mines.solvers.kernel.runtime.bits import count_ones, lowest_bit, word
from mines.solvers.kernel.runtime.marks import inlined
from mines.solvers.kernel.runtime.workspace import Bytes, Grid, Indices, Words, Workspace, per_cell

# A cell's state. SAFE is proven safe but not open yet.
UNKNOWN, SAFE, OPEN, MINE, FRAME = range(5)
# Every cell is in a group, so that its risk is one look-up. Besides the frontier's groups, there
# are the unknown cells that touch no clue, the safe and open cells, and the mines with the frame.
OUTSIDE, CLEAR, BLOCKED, FIRST_GROUP = range(4)

DOWN, RIGHT = np.array(STEPS).T.copy()


class Field(Workspace):
    width: int
    height: int
    stride: int  # from a cell to the one below it
    steps: Annotated[Words, 8]
    mines_left: int  # among the unknown cells
    unknown_left: int
    unopened_safe: int  # cells in the state SAFE
    state: Annotated[Bytes, per_cell]
    shown: Annotated[Bytes, per_cell]  # the clue on an open cell
    need: Annotated[NDArray[np.int8], per_cell]  # the clue (0 if none) minus known mines around
    unknown_mask: Annotated[Bytes, per_cell]  # the unknown neighbours
    clue_mask: Annotated[Bytes, per_cell]  # the open neighbours
    changed: Annotated[Bytes, per_cell]  # whether a clue lost a cell since its last count
    group_of: Annotated[Indices, per_cell]  # for frontier cells, valid only after a count
    clue_count: int
    clues: Annotated[Indices, per_cell]  # every clue with an unknown neighbour, and some without
    trail_size: int
    trail: Annotated[Indices, lambda room: 2 * room.cells]  # a cell is added again when opened
    propagated: int  # how much of the trail the single-clue rules have seen


def cell_at(field: Field, row: int, col: int) -> int:
    return (row + 2) * field.stride + col + 2


def row_and_col(field: Field, cell: int) -> tuple[int, int]:
    row, col = divmod(cell - 2, field.stride)
    return row - 2, col


def framed_size(height: int, width: int) -> int:
    return (height + 4) * (width + 2) + 2


def cell_limit(field: Field) -> int:
    """One past the last cell of the frame."""
    return framed_size(field.height, field.width)


def _resize(field: Field, height: int, width: int) -> None:
    """Make every cell a part of the frame."""
    field.height, field.width, field.stride = height, width, width + 2
    for k in range(8):
        field.steps[k] = DOWN[k] * field.stride + RIGHT[k]
    field.clue_count = field.trail_size = field.propagated = field.unopened_safe = 0
    for cell in range(cell_limit(field)):
        field.state[cell] = FRAME
        field.group_of[cell] = BLOCKED
        field.need[cell] = 0


@inlined
def _around(values: Bytes, cell: int, stride: int, wanted: int, as_mask: bool) -> int:
    """The neighbours whose value is `wanted`, as a mask or else as their number.

    Its callers are plain loops over bytes, so that the compiler can handle 32 cells at once.
    """
    found = np.uint8(0)
    for k in range(8):
        is_wanted = values[cell + DOWN[k] * stride + RIGHT[k]] == wanted
        found = np.uint8(found + (is_wanted << k * as_mask))
    return word(found)


def _find_masks(field: Field) -> None:
    first, last, stride = cell_at(field, 0, 0), cell_at(field, field.height, 0), field.stride
    for cell in range(cell_limit(field)):
        field.unknown_mask[cell] = field.clue_mask[cell] = 0
    for cell in range(first, last):
        field.unknown_mask[cell] = _around(field.state, cell, stride, UNKNOWN, True)
    for cell in range(first, last):
        field.clue_mask[cell] = _around(field.state, cell, stride, OPEN, True)


def _mark_plain_mines(field: Field, mine_count: int) -> None:
    """Mark the mines around each *full* clue, which needs all its cells, and count the rest.

    Those are most of the mines in a position. Calling `settle` for each is several times slower.
    """
    first, last, stride = cell_at(field, 0, 0), cell_at(field, field.height, 0), field.stride
    is_full, full_around = field.clue_mask, field.unknown_mask  # borrowed until they are needed
    for cell in range(cell_limit(field)):
        is_full[cell] = False
    for cell in range(first, last):
        hidden = np.int8(_around(field.state, cell, stride, UNKNOWN, False))
        is_full[cell] = (field.state[cell] == OPEN) & (field.need[cell] == hidden)
    for cell in range(first, last):
        full_around[cell] = _around(is_full, cell, stride, 1, False)
    for cell in range(first, last):
        is_mine = (field.state[cell] == UNKNOWN) & (full_around[cell] != 0)
        field.state[cell] += is_mine * (MINE - UNKNOWN)
    for cell in range(first, last):
        field.need[cell] -= _around(field.state, cell, stride, MINE, False)
    unknown = mines = np.uint32(0)
    for cell in range(first, last):
        state = field.state[cell]
        field.group_of[cell] = BLOCKED if state >= MINE else CLEAR if state == OPEN else OUTSIDE
        unknown, mines = np.uint32(unknown + (state == UNKNOWN)), np.uint32(mines + (state == MINE))
    field.unknown_left, field.mines_left = word(unknown), mine_count - word(mines)


def clear(field: Field, height: int, width: int, mine_count: int) -> None:
    """Start a game: every cell is unknown."""
    _resize(field, height, width)
    field.mines_left, field.unknown_left = mine_count, height * width
    for row in range(height):
        first = cell_at(field, row, 0)
        for col in range(width):
            field.state[first + col] = UNKNOWN
            field.group_of[first + col] = OUTSIDE
    _find_masks(field)


def load(field: Field, cells: Grid, mine_count: int, trust_flags: bool) -> bool:
    """Take in a position and settle what single clues settle. False if one cannot be met."""
    height, width = cells.shape
    _resize(field, height, width)
    for row in range(height):
        start = cell_at(field, row, 0)
        for col in range(width):
            field.need[start + col] = cells[row, col]
            field.state[start + col] = OPEN
    first, last = cell_at(field, 0, 0), cell_at(field, height, 0)
    for cell in range(first, last):
        value = field.need[cell]
        field.state[cell] -= (value < 0) * (OPEN - UNKNOWN)
        field.need[cell] = field.shown[cell] = max(value, 0)
    _mark_plain_mines(field, mine_count)
    _find_masks(field)
    if trust_flags:
        for row in range(height):
            for col in range(width):
                if cells[row, col] == FLAG and field.state[cell_at(field, row, col)] == UNKNOWN:
                    settle(field, cell_at(field, row, col), True)
    return _list_clues(field) and propagate(field)


def _list_clues(field: Field) -> bool:
    """List and apply the clues that still say something. False if one cannot be met."""
    last = cell_at(field, field.height, 0)
    for clue in range(last):
        is_unfinished = field.unknown_mask[clue] | np.uint8(field.need[clue]) != 0
        field.changed[clue] = (field.state[clue] == OPEN) & is_unfinished
    # Such clues are few, so eight cells are tested at once, as the bytes of one word.
    for start in range(last % 8, last, 8):
        marks = 0
        for byte in range(8):
            marks |= word(field.changed[start + byte]) << 8 * byte
        while marks:
            clue = start + lowest_bit(marks) // 8
            marks &= marks - 1
            field.clues[field.clue_count] = clue
            field.clue_count += 1
            if not apply_clue(field, clue):
                return False
    return True


def settle(field: Field, cell: int, is_mine: bool) -> None:
    """Record that an unknown cell is a mine, or is safe."""
    field.state[cell] = MINE if is_mine else SAFE
    field.group_of[cell] = BLOCKED if is_mine else CLEAR
    field.unknown_left -= 1
    field.mines_left -= is_mine
    field.unopened_safe += not is_mine
    stride = field.stride
    for k in range(8):
        near = cell + DOWN[k] * stride + RIGHT[k]
        field.unknown_mask[near] &= ~(128 >> k)
        field.need[near] -= is_mine
    field.trail[field.trail_size] = cell
    field.trail_size += 1


def reveal(field: Field, cell: int, clue: int) -> None:
    """Open a cell that was settled as safe."""
    field.state[cell] = OPEN
    field.shown[cell] = clue
    field.need[cell] += clue
    field.unopened_safe -= 1
    stride = field.stride
    for k in range(8):
        field.clue_mask[cell + DOWN[k] * stride + RIGHT[k]] |= 128 >> k
    if field.unknown_mask[cell]:
        field.clues[field.clue_count] = cell
        field.clue_count += 1
    field.trail[field.trail_size] = cell
    field.trail_size += 1


def undo(field: Field, trail_size: int) -> None:
    """Go back to when the trail had this size. `drop_finished_clues` must not have run since."""
    stride = field.stride
    while field.trail_size > trail_size:
        field.trail_size -= 1
        cell = field.trail[field.trail_size]
        if field.state[cell] == OPEN:
            _conceal(field, cell)
            continue
        was_mine = field.state[cell] == MINE
        field.state[cell] = UNKNOWN
        field.group_of[cell] = OUTSIDE
        field.unknown_left += 1
        field.mines_left += was_mine
        field.unopened_safe -= not was_mine
        for k in range(8):
            near = cell + DOWN[k] * stride + RIGHT[k]
            field.unknown_mask[near] |= 128 >> k
            field.need[near] += was_mine
    field.propagated = min(field.propagated, trail_size)


def _conceal(field: Field, cell: int) -> None:
    field.state[cell] = SAFE
    field.need[cell] -= field.shown[cell]
    field.unopened_safe += 1
    field.clue_count -= field.unknown_mask[cell] != 0
    for k in range(8):
        near = cell + field.steps[k]
        field.clue_mask[near] &= ~(128 >> k)
        if field.state[near] == UNKNOWN:
            field.group_of[near] = OUTSIDE


def apply_clue(field: Field, clue: int) -> bool:
    """Settle a clue's cells if they are all safe or all mines. False if it cannot be met."""
    need, mask = field.need[clue], word(field.unknown_mask[clue])
    free = count_ones(mask)
    if 0 < need < free:
        field.changed[clue] = True
        return True
    if need < 0 or need > free:
        return False
    while mask:
        settle(field, clue + field.steps[lowest_bit(mask)], need > 0)
        mask &= mask - 1
    return True


def apply_clues_around(field: Field, cell: int) -> bool:
    mask = word(field.clue_mask[cell])
    while mask:
        if not apply_clue(field, cell + field.steps[lowest_bit(mask)]):
            return False
        mask &= mask - 1
    return True


def propagate(field: Field) -> bool:
    """Apply the clues that the trail has touched, until none settles more. False on a conflict."""
    while field.propagated < field.trail_size:
        cell = field.trail[field.propagated]
        field.propagated += 1
        if field.state[cell] == OPEN and not apply_clue(field, cell):
            return False
        if not apply_clues_around(field, cell):
            return False
    return True


def drop_finished_clues(field: Field) -> None:
    """Shorten the list of clues to those with an unknown neighbour."""
    kept = 0
    for slot in range(field.clue_count):
        clue = field.clues[slot]
        field.clues[kept] = clue
        kept += field.unknown_mask[clue] != 0
    field.clue_count = kept
