"""A kernel for games of `best` that write down what the network should have said.

A game is a row of *steps*: a wave in which the safe cells are opened, or one cell, which is a guess
or the only safe one. A step's target mixes the values of the steps after it, as in TD(lambda). The
luck of one cell is taken out, as in `weighted_games`: the look-ahead knows what it was worth on
average, so only the later surprises are added.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from weighted_games import Dice, draw, show

from mines.solvers.kernel.best.features import PATTERN_SUMS, F, Features
from mines.solvers.kernel.best.lookahead import find_replies, worth_of
from mines.solvers.kernel.best.planner import Planner, Reason, best_guess, look_around
from mines.solvers.kernel.best.regions import MAX_REGIONS, add_surroundings, forget_near
from mines.solvers.kernel.counting.count import count, risk_of, settle_proven
from mines.solvers.kernel.counting.counter import Counter
from mines.solvers.kernel.counting.field import SAFE, Field, cell_at, propagate, reveal, undo
from mines.solvers.kernel.playing.play import HAS_MINE, Referee, start_game
from mines.solvers.kernel.runtime.bits import word
from mines.solvers.kernel.runtime.marks import entry
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.kernel.runtime.workspace import (
    Boards,
    CellList,
    Floats,
    Singles,
    Words,
    Workspace,
)

MAX_SAMPLES, MAX_ROWS, _MAX_STEPS = 1_000_000, 2_000_000, 10_000
MAX_PATTERNS = 100_000_000
_FEW_SAFE = 4  # with more safe cells than this, few positions are kept, and waves run on
_WAVE_WEIGHT, _CELL_WEIGHT, _BACKED_UP_WEIGHT = 1, 2, 4  # the less luck in a target, the more
_EXPLORED_WINDOW, _EXPLORED_PERCENT = 0.95, 25
_UNKNOWN_WORTH = -1.0


class Notebook(Workspace):
    dice: Dice
    side_lines: int  # guesses not made whose positions are noted too
    wave_lambda: float
    cell_lambda: float

    sample_count: int
    simple_value: Annotated[Singles, MAX_SAMPLES]
    target: Annotated[Singles, MAX_SAMPLES]
    weight: Annotated[Singles, MAX_SAMPLES]
    region_count: Annotated[NDArray[np.uint8], MAX_SAMPLES]
    row_count: int
    rows: Annotated[Singles, MAX_ROWS, PATTERN_SUMS]  # one for each region of each sample
    pattern_ends: Annotated[Words, MAX_ROWS + 1]
    pattern_count: int
    patterns: Annotated[NDArray[np.uint16], MAX_PATTERNS]  # their slots, row after row

    step_count: int
    step_sample: Annotated[Words, _MAX_STEPS]  # or -1
    step_value: Annotated[Floats, _MAX_STEPS]
    step_worth: Annotated[Floats, _MAX_STEPS]  # the mean over its cell's clues; not for a wave
    step_carry: Annotated[Floats, _MAX_STEPS]  # the share of later surprises that it takes on


def _keep_row(features: Features, notes: Notebook, region: int) -> None:
    for feature in range(PATTERN_SUMS):
        notes.rows[notes.row_count, feature] = features.rows[region, feature]
    for index in range(features.patterns.seen_count):
        notes.patterns[notes.pattern_count] = features.patterns.seen[index, 0]
        notes.pattern_count += features.patterns.seen[index, 1] == region
    notes.row_count += 1
    notes.pattern_ends[notes.row_count] = notes.pattern_count


def _keep_sample(field: Field, work: Planner, notes: Notebook) -> int:
    """Write down the position just evaluated, and return its number; or -1 to pass it over."""
    full = notes.sample_count == MAX_SAMPLES or notes.row_count + MAX_REGIONS > MAX_ROWS
    full |= notes.pattern_count + len(work.features.patterns.seen) >= MAX_PATTERNS
    if full or field.unknown_left == 0:
        return -1
    if field.unopened_safe > _FEW_SAFE and draw(notes.dice, 2):
        return -1
    sample, first_row = notes.sample_count, notes.row_count
    for region in range(work.regions.region_count):
        if work.features.rows[region, F.SIZE]:
            _keep_row(work.features, notes, region)
    notes.simple_value[sample], notes.weight[sample] = work.evaluation.simple_value, _WAVE_WEIGHT
    notes.region_count[sample] = notes.row_count - first_row
    notes.sample_count += 1
    return sample


def _wave(field: Field, counter: Counter, referee: Referee, work: Planner, since: int) -> None:
    """Open the safe cells on the trail from `since` on, and settle what that proves."""
    for _ in range(1 + field.unopened_safe // (_FEW_SAFE + 1) * 2):
        until = field.trail_size
        for slot in range(since, until):
            cell = field.trail[slot]
            if field.state[cell] == SAFE:
                reveal(field, cell, referee.truth[cell])
                add_surroundings(field, work.regions, cell)
        propagate(field)
        since = until
    if count(field, counter) == Status.DONE:
        settle_proven(field, counter)
    field.propagated = field.trail_size


def _play_side_lines(
    field: Field, counter: Counter, work: Planner, notes: Notebook, chosen: int
) -> None:
    """Note the positions after a few guesses that were not made, each valued one cell further."""
    trail_size, near_count = field.trail_size, work.regions.near_count
    for _ in range(min(work.candidates.candidate_count - 1, notes.side_lines)):
        cell = work.candidates.candidate[draw(notes.dice, work.candidates.candidate_count)]
        if cell == chosen or notes.dice.referee.truth[cell] >= HAS_MINE:
            continue
        show(field, counter, notes.dice, work, cell)
        # A position that needs a guess costs several times as much to value.
        if work.features.safe_choice[work.regions.region[cell]] or draw(notes.dice, 2):
            _note_backed_up(field, counter, work, notes, work.regions.region[cell])
        undo(field, trail_size)
        forget_near(work.regions, near_count)


def _note_backed_up(
    field: Field, counter: Counter, work: Planner, notes: Notebook, region: int
) -> None:
    level, log_layouts = 1, counter.log_layouts  # a look one cell ahead uses level 0 alone
    work.lookahead.option_count[level] = 0
    if not find_replies(field, counter, work.lookahead, level, region):
        return
    sample, target = _keep_sample(field, work, notes), 0.0
    if sample >= 0:
        for option in range(work.lookahead.option_count[level]):
            cell, safety = (
                work.lookahead.options[level, option],
                work.lookahead.option_safety[level, option],
            )
            target = max(
                target, worth_of(field, counter, work.lookahead, cell, safety, log_layouts, 1)
            )
        notes.target[sample], notes.weight[sample] = target, _BACKED_UP_WEIGHT


def _add_step(field: Field, work: Planner, notes: Notebook, value: float) -> int:
    step = notes.step_count
    notes.step_count += 1
    notes.step_sample[step] = _keep_sample(field, work, notes)
    notes.step_value[step], notes.step_worth[step] = value, _UNKNOWN_WORTH
    return step


def _only_safe_cell(field: Field, work: Planner) -> int:
    """The one safe cell, if there is just one and its clue is not known yet; or else 0."""
    if field.unopened_safe == 1:
        for region in range(work.regions.region_count):
            if work.features.safe_choice[region]:
                return word(work.features.safe_choice[region])
    return 0


def _explore(field: Field, counter: Counter, work: Planner, notes: Notebook, best: int) -> int:
    """The guess to go on with, after the look-ahead has ranked them."""
    other = draw(notes.dice, work.candidates.candidate_count)
    is_good = work.candidates.score[other] >= work.candidates.score[0] * _EXPLORED_WINDOW
    explores = is_good and draw(notes.dice, 100) < _EXPLORED_PERCENT
    cell = word(work.candidates.candidate[other]) if explores else best
    _play_side_lines(field, counter, work, notes, cell)
    return cell


def _pick_guess(
    field: Field, counter: Counter, work: Planner, notes: Notebook
) -> tuple[int, float, float]:
    """The guess to make, and the safety and worth of the best one. No cell in a solved endgame."""
    look_around(field, counter, work)
    log_layouts = counter.log_layouts
    cell = best_guess(field, counter, work)
    if work.reason == Reason.ENDGAME:
        return 0, 0.0, work.win_chance
    is_ranked = work.reason == Reason.LOOKAHEAD
    safety = work.candidates.safety[0] if is_ranked else 1 - risk_of(field, counter, cell)
    worth = work.candidates.score[0]
    if not is_ranked or worth <= 0:  # a dead cell's score is not its worth
        worth = worth_of(field, counter, work.lookahead, cell, safety, log_layouts, 1)
    return _explore(field, counter, work, notes, cell) if is_ranked else cell, safety, worth


def _play_steps(field: Field, counter: Counter, work: Planner, notes: Notebook, cell: int) -> None:
    """Play on from a first click, until the game's value is known."""
    notes.step_count = since = 0
    look_around(field, counter, work)
    value = show(field, counter, notes.dice, work, cell)
    while notes.step_count < _MAX_STEPS:
        step = _add_step(field, work, notes, value)
        cell, safety, worth = _only_safe_cell(field, work), 1.0, 1.0
        if field.unknown_left == 0:
            cell = 0
        elif cell:
            worth = worth_of(field, counter, work.lookahead, cell, safety, counter.log_layouts, 1)
        elif field.unopened_safe == 0:
            cell, safety, worth = _pick_guess(field, counter, work, notes)
        else:
            start, since = since, field.trail_size
            _wave(field, counter, notes.dice.referee, work, start)
            value, notes.step_carry[step] = look_around(field, counter, work), notes.wave_lambda
            continue
        notes.step_worth[step], notes.step_carry[step] = worth, safety * notes.cell_lambda
        if cell == 0:
            return
        value = show(field, counter, notes.dice, work, cell)


def _set_targets(notes: Notebook) -> None:
    """Work back through the game's steps."""
    last = notes.step_count - 1
    target = notes.step_worth[last]
    for step in range(last, -1, -1):
        if step < last:
            next_value, next_worth = notes.step_value[step + 1], notes.step_worth[step + 1]
            if notes.step_worth[step] != _UNKNOWN_WORTH:
                target = notes.step_worth[step] + notes.step_carry[step] * (target - next_value)
            else:
                known = next_value if next_worth == _UNKNOWN_WORTH else next_worth
                target = known + notes.step_carry[step] * (target - known)
        if notes.step_sample[step] >= 0:
            notes.target[notes.step_sample[step]] = target
            if notes.step_worth[step] != _UNKNOWN_WORTH:
                notes.weight[notes.step_sample[step]] = _CELL_WEIGHT


@entry
def play_and_note(
    field: Field,
    counter: Counter,
    work: Planner,
    notes: Notebook,
    boards: Boards,
    first_clicks: CellList,
) -> None:
    """Play boards whose first clicks are safe, with an effort that looks one cell ahead."""
    notes.sample_count = notes.row_count = notes.pattern_count = 0
    for game in range(len(boards)):
        start_game(field, counter, notes.dice.referee, boards[game])
        cell = cell_at(field, first_clicks[game, 0], first_clicks[game, 1])
        _play_steps(field, counter, work, notes, cell)
        _set_targets(notes)
