"""Exact search of an endgame: the most layouts that one way of playing can win.

A node is the set of layouts that are still possible. A safe cell that tells them apart is opened
at once. Otherwise each guess is tried, safest first, and splits the set into *parts* by the clue
that it shows. As in alpha-beta search, a node matters only if it wins more than a *floor*, which is
what its parent needs to improve. A value at or below the floor is only an upper bound. Compiled
code cannot recurse, so the search keeps its own stack.
"""

from typing import Annotated

from mines.solvers.kernel.best.layouts import LEVELS, MAX_CELLS, Layouts
from mines.solvers.kernel.counting.counter import Counter
from mines.solvers.kernel.counting.field import UNKNOWN, Field
from mines.solvers.kernel.runtime.bits import (
    count_ones,
    lowest_bit,
    shift_down,
    word,
    wrapping_product,
    wrapping_sum,
)
from mines.solvers.kernel.runtime.splitmix import STEP
from mines.solvers.kernel.runtime.workspace import Words, Workspace

ANY_CELL = GAVE_UP = _UNDECIDED = -1
_MEMO_SLOTS = 2**21


class Endgame(Workspace):
    counter: Counter
    layouts: Layouts

    visits_left: int  # the budget, in layouts looked at
    best_bit: int  # the move found
    pair_count: int
    pairs: Annotated[Words, 2 * MAX_CELLS, 2]  # neighbours in a group, and cells that touch one
    search_count: int  # added to the memo's keys, so that old entries never match
    memo_mask: int
    # An entry has a set's hash, and then twice its value, plus 1 if the value is exact.
    memo: Annotated[Words, lambda room: min(32 * room.layouts + 256, _MEMO_SLOTS), 2]

    # The stack. At each level: a set, the moves to try there, and the parts of the one being tried.
    start: Annotated[Words, LEVELS]  # in `pool`
    size: Annotated[Words, LEVELS]
    key: Annotated[Words, LEVELS]
    opened: Annotated[Words, LEVELS]  # the cells opened on the way here
    floor: Annotated[Words, LEVELS]
    most_wins: Annotated[Words, LEVELS]
    move_count: Annotated[Words, LEVELS]
    tried: Annotated[Words, LEVELS]
    moves: Annotated[Words, LEVELS, MAX_CELLS]  # 64 times the layouts that it loses, plus its bit
    is_forced: Annotated[Words, LEVELS]
    part_start: Annotated[Words, LEVELS, 9]  # by the clue that the move shows
    part_size: Annotated[Words, LEVELS, 9]  # 0 once searched
    pool_end: Annotated[Words, LEVELS]
    unsearched: Annotated[Words, LEVELS]  # layouts in the parts to come; -1 between moves
    wins: Annotated[Words, LEVELS]  # in the parts so far


def prepare_endgame(field: Field, work: Endgame, budget: int) -> None:
    """Get ready to search the layouts just listed."""
    work.visits_left = budget
    work.search_count += 1
    work.memo_mask = 255
    while work.memo_mask < min(16 * work.layouts.layout_count, _MEMO_SLOTS - 1):
        work.memo_mask = 2 * work.memo_mask + 1
    work.pair_count = 0
    for bit in range(work.layouts.cell_count):
        cell = work.layouts.cells[bit]
        for other in (cell + 1, cell + field.stride):
            if field.state[cell] == UNKNOWN and field.group_of[other] == field.group_of[cell]:
                other_bit = work.layouts.bit_of[other]
                pair = 1 << bit | 1 << other_bit
                tell_apart = (work.layouts.around[bit] ^ work.layouts.around[other_bit]) & ~pair
                work.pairs[work.pair_count, 0], work.pairs[work.pair_count, 1] = pair, tell_apart
                work.pair_count += 1


def search_endgame(work: Endgame, first_bit: int) -> int:
    """The wins of the best play that begins with `first_bit` or `ANY_CELL`; or `GAVE_UP`."""
    work.start[0] = work.opened[0] = work.floor[0] = 0
    work.size[0] = work.layouts.layout_count
    _enter(work, 0, work.layouts.layout_count)
    if first_bit != ANY_CELL:
        _force(work, 0, first_bit)
        work.opened[0] = 0  # `_enter` may have picked a safe cell, which now stays unopened
    work.best_bit = work.moves[0, 0] & 63
    level = 0
    while work.visits_left > 0 and not work.counter.is_stopped:
        if _next_part(work, level):
            value = _enter(work, level + 1, work.pool_end[level])
            if value == _UNDECIDED:
                level += 1
                continue
        elif level == 0:
            return max(word(work.most_wins[0]), 1)
        else:
            value = _leave(work, level)
            level -= 1
        work.wins[level] += value
    return GAVE_UP


def _enter(work: Endgame, level: int, pool_free: int) -> int:
    """Return a set's value if it is obvious or remembered. If not, list its moves."""
    start, size, floor = work.start[level], work.size[level], work.floor[level]
    if level and (size == 1 or size <= floor):
        return word(size)
    work.visits_left -= size + 8
    if pool_free + size > len(work.layouts.pool):
        work.visits_left = 0
    ever, always, key = 0, -1, 0
    for slot in range(start, start + size):
        layout = work.layouts.pool[slot]
        ever, always = ever | layout, always & layout
        scrambled = wrapping_product(layout, STEP)
        scrambled = wrapping_product(scrambled ^ shift_down(scrambled, 32), STEP)
        key = wrapping_sum(key, scrambled ^ shift_down(scrambled, 29))
    work.key[level] = key
    memo = work.memo[shift_down(key, 20) & work.memo_mask]
    salted = wrapping_sum(key, work.search_count)
    if level and memo[0] == salted and (memo[1] & 1 or memo[1] >> 1 <= floor):
        return word(memo[1] >> 1)
    work.most_wins[level], work.tried[level], work.unsearched[level] = floor, 0, -1
    work.pool_end[level] = pool_free

    safe = ~(ever | work.opened[level]) & (1 << work.layouts.cell_count) - 1
    while safe:
        bit = lowest_bit(safe)
        safe &= safe - 1
        work.opened[level] |= 1 << bit
        if _tells_apart(work, start, size, work.layouts.around[bit] & ever & ~always):
            if level and size == 2:
                return 2
            _force(work, level, bit)
            return _UNDECIDED
    if level and size == 2:
        return 1
    for pair in range(work.pair_count):
        cells = work.pairs[pair, 0]
        walled = work.pairs[pair, 1] & ~always == 0 and cells & ever & ~always == cells
        # No clue can ever tell these two apart, and at most one is a mine: guess now.
        if walled and not _ever_both(work, start, size, cells):
            _force(work, level, lowest_bit(cells))
            return _UNDECIDED
    _list_guesses(work, level, ever & ~always)
    return _UNDECIDED


def _tells_apart(work: Endgame, start: int, size: int, cells: int) -> bool:
    if cells == 0:
        return False
    first = count_ones(work.layouts.pool[start] & cells)
    for slot in range(start + 1, start + size):
        if count_ones(work.layouts.pool[slot] & cells) != first:
            return True
    return False


def _ever_both(work: Endgame, start: int, size: int, cells: int) -> bool:
    for slot in range(start, start + size):
        if work.layouts.pool[slot] & cells == cells:
            return True
    return False


def _force(work: Endgame, level: int, bit: int) -> None:
    work.moves[level, 0], work.move_count[level], work.is_forced[level] = bit, 1, True


def _list_guesses(work: Endgame, level: int, cells: int) -> None:
    start, size = work.start[level], work.size[level]
    count = 0
    while cells:
        bit = lowest_bit(cells)
        cells &= cells - 1
        mines = 0
        for slot in range(start, start + size):
            mines += shift_down(work.layouts.pool[slot], bit) & 1
        if size - mines > work.floor[level]:
            rank = count
            while rank and work.moves[level, rank - 1] > 64 * mines + bit:
                work.moves[level, rank] = work.moves[level, rank - 1]
                rank -= 1
            work.moves[level, rank] = 64 * mines + bit
            count += 1
    work.move_count[level], work.is_forced[level] = count, False


def _next_part(work: Endgame, level: int) -> bool:
    """Put the next set to search on the level above. False if this level is finished."""
    while work.unsearched[level] <= 0 or (
        work.wins[level] + work.unsearched[level] <= work.most_wins[level]
    ):
        tried = work.tried[level]
        if work.unsearched[level] == 0 and work.wins[level] > work.most_wins[level]:
            work.most_wins[level] = work.wins[level]
            if level == 0:
                work.best_bit = work.moves[0, tried - 1] & 63
        if tried == work.move_count[level]:
            return False
        move = work.moves[level, tried]
        if work.size[level] - (move >> 6) <= work.most_wins[level]:
            return False
        work.tried[level] += 1
        _split(work, level, move & 63)

    # Small parts first: they are cheap, and what they lose raises the floor of the large ones.
    part, size = 0, len(work.layouts.pool)
    for clue in range(9):
        if 0 < work.part_size[level, clue] < size:
            part, size = clue, work.part_size[level, clue]
    work.part_size[level, part] = 0
    work.unsearched[level] -= size
    work.start[level + 1], work.size[level + 1] = work.part_start[level, part], size
    work.opened[level + 1] = work.opened[level] | 1 << (
        work.moves[level, work.tried[level] - 1] & 63
    )
    needed = work.most_wins[level] - work.wins[level] - work.unsearched[level]
    work.floor[level + 1] = max(needed, 0)
    return True


def _split(work: Endgame, level: int, bit: int) -> None:
    """Sort the layouts in which a cell is safe by the clue that it shows. Skip a dead cell."""
    start, size, around = work.start[level], work.size[level], work.layouts.around[bit]
    sizes, starts = work.part_size[level], work.part_start[level]
    work.visits_left -= size
    for clue in range(9):
        sizes[clue] = 0
    for slot in range(start, start + size):
        layout = work.layouts.pool[slot]
        sizes[count_ones(layout & around)] += ~layout >> bit & 1
    first = end = work.pool_end[level - 1] if level else size
    parts = 0
    for clue in range(9):
        end += sizes[clue]
        starts[clue] = end
        parts += sizes[clue] > 0
    if parts == 1 and not work.is_forced[level]:
        work.unsearched[level] = -1
        return
    for slot in range(start, start + size):
        layout = work.layouts.pool[slot]
        if not layout >> bit & 1:
            clue = count_ones(layout & around)
            starts[clue] -= 1
            work.layouts.pool[starts[clue]] = layout
    work.pool_end[level], work.unsearched[level], work.wins[level] = end, end - first, 0


def _leave(work: Endgame, level: int) -> int:
    """Remember a finished set, and return its value. With only dead cells left, one layout wins."""
    value, key = max(word(work.most_wins[level]), 1), work.key[level]
    memo = work.memo[shift_down(key, 20) & work.memo_mask]
    memo[0], memo[1] = wrapping_sum(key, work.search_count), 2 * value + (value > work.floor[level])
    return value
