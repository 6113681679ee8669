"""Listing every layout of a few cells, each as a word with a bit for each cell."""

from typing import Annotated

from mines.solvers.kernel.counting.field import SAFE, UNKNOWN, Field, cell_limit
from mines.solvers.kernel.runtime.bits import count_ones, lowest_bit, word
from mines.solvers.kernel.runtime.workspace import Bytes, Words, Workspace, per_cell

MAX_CELLS = 62
LEVELS = MAX_CELLS + 2  # of a stack with a level for each cell
_LARGEST_POOL = 4_800_000
_STEPS_PER_LAYOUT = 200  # give up if dead ends take more steps than this for each layout


class Layouts(Workspace):
    cell_count: int
    cells: Annotated[Words, MAX_CELLS]  # whole regions in row order, then any safe cells
    bit_of: Annotated[Bytes, per_cell]
    around: Annotated[Words, MAX_CELLS]  # each cell's neighbours among `cells`
    clue_cells: Annotated[Words, MAX_CELLS, 8]  # the cells of each clue that it touches
    clue_need: Annotated[Words, MAX_CELLS, 8]
    partial: Annotated[Words, LEVELS, 2]  # a stack: cells decided, and their mines
    layout_count: int
    # The layouts. After them, the endgame search puts a subset for each of its levels.
    pool: Annotated[Words, lambda room: min((LEVELS + 2) * room.layouts, _LARGEST_POOL)]


def _bits_around(field: Field, work: Layouts, cell: int) -> int:
    bits, around = 0, word(field.unknown_mask[cell])
    while around:
        bits |= 1 << work.bit_of[cell + field.steps[lowest_bit(around)]]
        around &= around - 1
    return bits


def list_layouts(field: Field, work: Layouts, mine_count: int, limit: int) -> bool:
    """List the layouts of `cells` that have so many mines. False if there are over `limit`."""
    for bit in range(work.cell_count):
        work.bit_of[work.cells[bit]] = bit
    for bit in range(work.cell_count):
        cell = work.cells[bit]
        work.around[bit] = _bits_around(field, work, cell)
        clues = word(field.clue_mask[cell])
        for slot in range(count_ones(clues)):
            clue = cell + field.steps[lowest_bit(clues)]
            clues &= clues - 1
            work.clue_cells[bit, slot] = _bits_around(field, work, clue)
            work.clue_need[bit, slot] = field.need[clue]

    work.layout_count = work.partial[0, 0] = work.partial[0, 1] = 0
    stacked = 1
    for _ in range(_STEPS_PER_LAYOUT * limit):
        if stacked == 0:
            return work.layout_count > 0
        stacked -= 1
        bit, layout = work.partial[stacked, 0], work.partial[stacked, 1]
        if bit == work.cell_count:
            if work.layout_count == limit:
                return False
            work.pool[work.layout_count] = layout
            work.layout_count += 1
            continue
        spare = mine_count - count_ones(layout)
        may_be_mine, may_be_safe = spare > 0, spare < work.cell_count - bit
        for slot in range(count_ones(field.clue_mask[work.cells[bit]])):
            cells = work.clue_cells[bit, slot]
            need = work.clue_need[bit, slot] - count_ones(layout & cells)
            may_be_mine &= need > 0
            may_be_safe &= need < count_ones(cells >> bit)
        work.partial[stacked, 0], work.partial[stacked, 1] = bit + 1, layout
        stacked += may_be_safe
        work.partial[stacked, 0], work.partial[stacked, 1] = bit + 1, layout | 1 << bit
        stacked += may_be_mine
    return False


def add_safe_cells(field: Field, work: Layouts) -> bool:
    """Give a bit to each unopened safe cell whose clue may matter. False if there are too many."""
    for cell in range(cell_limit(field)):
        if field.state[cell] == SAFE and field.unknown_mask[cell]:
            bit = work.cell_count
            if bit == MAX_CELLS:
                return False
            work.cells[bit], work.around[bit] = cell, _bits_around(field, work, cell)
            work.cell_count += 1
            for k in range(8):
                if field.state[cell + field.steps[k]] == UNKNOWN:
                    work.around[work.bit_of[cell + field.steps[k]]] |= 1 << bit
    return True
