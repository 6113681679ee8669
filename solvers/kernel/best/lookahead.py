"""Looking ahead: a cell's worth is the sum, over each clue that it could show, of the exact chance
of that clue times the value of the position then.

A deeper look goes on in the cell's region, by the safe cell that tells most or else by the best
of a few guesses. Compiled code cannot recurse, so the search keeps its own stack.
"""

import math
from typing import Annotated

from mines.solvers.kernel.best.evaluation import Evaluation, evaluate
from mines.solvers.kernel.best.features import SHORTLIST, F, Features
from mines.solvers.kernel.best.regions import Regions, add_surroundings, forget_near
from mines.solvers.kernel.counting.count import count, risk_of, settle_proven
from mines.solvers.kernel.counting.counter import Counter
from mines.solvers.kernel.counting.field import UNKNOWN, Field, propagate, reveal, settle, undo
from mines.solvers.kernel.runtime.bits import count_ones, word
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.kernel.runtime.workspace import Floats, Words, Workspace

MAX_DEPTH = 8
_TAIL = 0.004  # once the clues left are this unlikely, value them like the last one counted
_REPLY_WINDOW = 0.94  # a reply needs this share of the best one's promise
_MANY_SAFE = 0.65  # `F.LIVE` with four live safe cells; opening one more of those tells little


class Lookahead(Workspace):
    regions: Regions
    features: Features
    evaluation: Evaluation

    least_reach: float  # do not look deeper from a position less likely than this
    replies: int  # how many guesses a deeper look tries in each position
    is_dead: bool  # the cell last valued can show only one clue

    # The stack. At each level: a position, the cells to try there, and the one being tried.
    trail_mark: Annotated[Words, MAX_DEPTH]
    near_mark: Annotated[Words, MAX_DEPTH]
    log_layouts: Annotated[Floats, MAX_DEPTH]
    reach: Annotated[Floats, MAX_DEPTH]  # the chance of the position
    option_count: Annotated[Words, MAX_DEPTH]  # still to try, the last first
    options: Annotated[Words, MAX_DEPTH, SHORTLIST]
    option_safety: Annotated[Floats, MAX_DEPTH, SHORTLIST]
    best_worth: Annotated[Floats, MAX_DEPTH]
    next_mines: Annotated[Words, MAX_DEPTH]  # among the cell's unknown neighbours
    chance: Annotated[Floats, MAX_DEPTH]  # of the clue being valued
    counted: Annotated[Floats, MAX_DEPTH]  # the chance of the clues valued so far
    worth: Annotated[Floats, MAX_DEPTH]  # the sum of their chances times their values
    last_value: Annotated[Floats, MAX_DEPTH]


def suppose(field: Field, counter: Counter, cell: int, mines: int) -> Status:
    """Open `cell` as if it had so many mines among its unknown neighbours, and count.

    The caller undoes it, however that ends.
    """
    if field.state[cell] == UNKNOWN:
        settle(field, cell, False)
    reveal(field, cell, mines - field.need[cell])
    status = count(field, counter) if propagate(field) else Status.NO_LAYOUT
    if status == Status.DONE:
        settle_proven(field, counter)
        field.propagated = field.trail_size
    return status


def worth_of(
    field: Field,
    counter: Counter,
    work: Lookahead,
    start: int,
    safety: float,
    log_layouts: float,
    depth: int,
) -> float:
    """The estimated chance of winning by opening `start`, looking `depth` cells ahead."""
    _push(field, work, 0, log_layouts, 1.0)
    _add_option(work, 0, start, safety)
    work.is_dead = False
    level = 0
    while True:
        option = work.option_count[level] - 1
        cell, safety = work.options[level, option], work.option_safety[level, option]
        mines, uncounted = work.next_mines[level], safety - work.counted[level]
        if uncounted > _TAIL * safety and mines <= count_ones(field.unknown_mask[cell]):
            work.next_mines[level] += 1
            if mines == 0:
                add_surroundings(field, work.regions, cell)
            if suppose(field, counter, cell, mines) != Status.DONE:
                undo(field, work.trail_mark[level])
                continue
            chance = work.chance[level] = math.exp(counter.log_layouts - work.log_layouts[level])
            work.is_dead |= level == 0 and chance > safety * (1 - 1e-8)
            value = evaluate(field, counter, work.evaluation)
            reach = work.reach[level] * chance
            if level + 1 < depth and reach >= work.least_reach:
                _push(field, work, level + 1, counter.log_layouts, reach)
                if find_replies(field, counter, work, level + 1, work.regions.region[start]):
                    level += 1
                    continue
        else:
            worth = work.worth[level] + uncounted * work.last_value[level]
            value = work.best_worth[level] = max(work.best_worth[level], worth)
            forget_near(work.regions, work.near_mark[level])
            work.option_count[level] -= 1
            _start_option(work, level)
            if option:
                continue
            if level == 0:
                return float(value)
            level -= 1
        undo(field, work.trail_mark[level])
        work.worth[level] += work.chance[level] * value
        work.counted[level] += work.chance[level]
        work.last_value[level] = value


def _push(field: Field, work: Lookahead, level: int, log_layouts: float, reach: float) -> None:
    work.trail_mark[level], work.near_mark[level] = field.trail_size, work.regions.near_count
    work.log_layouts[level], work.reach[level] = log_layouts, reach
    work.option_count[level], work.best_worth[level] = 0, 0.0
    _start_option(work, level)


def _start_option(work: Lookahead, level: int) -> None:
    work.next_mines[level] = 0
    work.counted[level] = work.worth[level] = work.last_value[level] = 0.0


def _add_option(work: Lookahead, level: int, cell: int, safety: float) -> None:
    option = work.option_count[level]
    work.options[level, option], work.option_safety[level, option] = cell, safety
    work.option_count[level] += 1


def find_replies(field: Field, counter: Counter, work: Lookahead, level: int, region: int) -> bool:
    """List what to open next in the position just evaluated. False if its value should stand."""
    if work.features.safe_choice[region]:
        if work.features.rows[region, F.LIVE] < _MANY_SAFE:
            _add_option(work, level, work.features.safe_choice[region], 1.0)
    else:
        least = work.features.shortlist_score[region, 0] * _REPLY_WINDOW
        for rank in range(work.replies):
            cell = word(work.features.shortlist[region, rank])
            if cell and work.features.shortlist_score[region, rank] >= least:
                _add_option(work, level, cell, 1 - risk_of(field, counter, cell))
    return bool(work.option_count[level])
