"""Games of `best` that write down what the network should have said, for fitting it.

A game is a row of *steps*: a guess, or a wave in which the safe cells are opened. A step's target
mixes the values of the steps after it, as in TD(lambda). The luck of a guess is taken out: the
look-ahead knows what the guess was worth on average, so only the later surprises are added.
With a lambda of 1, a game's first target is an unbiased estimate of the win rate, with a fraction
of the variance of a win or a loss.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from mines.solvers.kernel.best import Ground, Planner, best_guess, look_around
from mines.solvers.kernel.bits import word
from mines.solvers.kernel.count import count, risk_of, settle_proven
from mines.solvers.kernel.counter import Counter
from mines.solvers.kernel.deal import draw_below
from mines.solvers.kernel.evaluation import evaluate
from mines.solvers.kernel.features import INPUTS, F, Singles
from mines.solvers.kernel.field import SAFE, Field, cell_at, propagate, reveal, undo
from mines.solvers.kernel.jit import entry, kernel
from mines.solvers.kernel.lookahead import find_replies, suppose, worth_of
from mines.solvers.kernel.play import BURIED, Table, start_game
from mines.solvers.kernel.record import Floats, Record, Words
from mines.solvers.kernel.status import Status
from mines.solvers.kernel.survey import MAX_REGIONS, add_surroundings, forget_near

MAX_SAMPLES, MAX_ROWS, _MAX_STEPS = 500_000, 1_000_000, 10_000
_FEW_SAFE = 4  # with more safe cells than this, few positions are kept, and waves run on
_BACKED_UP_WEIGHT = 2  # of a sample whose target has next to no luck in it
_EXPLORED_WINDOW = 0.95


class Notebook(Record):
    exploration: int  # the percentage of guesses that are drawn from the good ones
    side_lines: int  # guesses not made whose positions are noted too
    wave_lambda: float
    guess_lambda: float
    keeps_samples: bool
    random_state: int

    sample_count: int
    simple_value: Annotated[Singles, MAX_SAMPLES]
    target: Annotated[Singles, MAX_SAMPLES]
    weight: Annotated[Singles, MAX_SAMPLES]
    region_count: Annotated[NDArray[np.uint8], MAX_SAMPLES]
    row_count: int
    rows: Annotated[Singles, MAX_ROWS, INPUTS]  # one for each region of each sample

    step_count: int
    step_sample: Annotated[Words, _MAX_STEPS]  # or -1
    step_value: Annotated[Floats, _MAX_STEPS]
    step_worth: Annotated[Floats, _MAX_STEPS]  # of its guess; -1 for a wave


@kernel
def _draw(notes: Notebook, size: int) -> int:
    notes.random_state, number = draw_below(notes.random_state, size)
    return number


@kernel
def _keep_sample(field: Field, work: Planner, notes: Notebook) -> int:
    """Write down the position just evaluated, and return its number; or -1 to pass it over."""
    full = notes.sample_count == MAX_SAMPLES or notes.row_count + MAX_REGIONS > MAX_ROWS
    if full or not notes.keeps_samples or field.unknown_left == 0:
        return -1
    if field.unopened_safe > _FEW_SAFE and _draw(notes, 2):
        return -1
    sample, first_row = notes.sample_count, notes.row_count
    for region in range(work.region_count):
        if work.features[region, F.SIZE.value]:
            for feature in range(INPUTS):
                notes.rows[notes.row_count, feature] = work.features[region, feature]
            notes.row_count += 1
    notes.simple_value[sample], notes.weight[sample] = work.simple_value, 1
    notes.region_count[sample] = notes.row_count - first_row
    notes.sample_count += 1
    return sample


@kernel
def _show(field: Field, counter: Counter, table: Table, work: Planner, cell: int) -> float:
    """Open a guessed cell, and evaluate the position just as the look-ahead did."""
    add_surroundings(field, work, cell)
    suppose(field, counter, cell, table.truth[cell] + field.need[cell])
    return evaluate(field, counter, work)


@kernel
def _wave(field: Field, counter: Counter, table: Table, work: Planner, since: int) -> None:
    """Open the safe cells on the trail from `since` on, and settle what that proves."""
    for _ in range(1 + field.unopened_safe // (_FEW_SAFE + 1) * 2):
        until = field.trail_size
        for slot in range(since, until):
            cell = field.trail[slot]
            if field.state[cell] == SAFE:
                reveal(field, cell, table.truth[cell])
                add_surroundings(field, work, cell)
        propagate(field)
        since = until
    if count(field, counter) == Status.DONE:
        settle_proven(field, counter)
    field.propagated = field.trail_size


@kernel
def _play_side_lines(
    field: Field, counter: Counter, table: Table, work: Planner, notes: Notebook, chosen: int
) -> None:
    """Note the positions after a few guesses that were not made, each valued one cell further."""
    trail_size, near_count = field.trail_size, work.near_count
    for _ in range(min(work.candidate_count - 1, notes.side_lines)):
        cell = work.candidate[_draw(notes, work.candidate_count)]
        if cell == chosen or table.truth[cell] >= BURIED:
            continue
        _show(field, counter, table, work, cell)
        # A position that needs a guess costs several times as much to value.
        if work.safe_choice[work.region[cell]] or _draw(notes, 2):
            _note_backed_up(field, counter, work, notes, work.region[cell])
        undo(field, trail_size)
        forget_near(work, near_count)


@kernel
def _note_backed_up(
    field: Field, counter: Counter, work: Planner, notes: Notebook, region: int
) -> None:
    level, log_layouts = 1, counter.log_layouts  # a look one cell ahead uses level 0 alone
    work.option_count[level] = 0
    if not find_replies(field, counter, work, level, region):
        return
    sample, target = _keep_sample(field, work, notes), 0.0
    if sample >= 0:
        for option in range(work.option_count[level]):
            cell, safety = work.options[level, option], work.option_safety[level, option]
            target = max(target, worth_of(field, counter, work, cell, safety, log_layouts, 1))
        notes.target[sample], notes.weight[sample] = target, _BACKED_UP_WEIGHT


@kernel
def _pick_guess(
    field: Field, counter: Counter, table: Table, work: Planner, notes: Notebook
) -> tuple[int, float]:
    """The guess to make and what the position is worth; or no cell, and the endgame's value."""
    log_layouts = counter.log_layouts
    cell = best_guess(field, counter, work)
    if work.ground == Ground.ENDGAME.value:
        return 0, work.win_chance
    looked_ahead = work.ground == Ground.LOOKAHEAD.value
    safety = work.safety[0] if looked_ahead else 1 - risk_of(field, counter, cell)
    worth = worth_of(field, counter, work, cell, safety, log_layouts, 1)
    if looked_ahead and notes.keeps_samples:
        other = _draw(notes, work.candidate_count)
        is_good = work.score[other] >= work.score[0] * _EXPLORED_WINDOW
        if is_good and _draw(notes, 100) < notes.exploration:
            cell = word(work.candidate[other])
        _play_side_lines(field, counter, table, work, notes, cell)
    return cell, worth


@kernel
def _play_steps(
    field: Field, counter: Counter, table: Table, work: Planner, notes: Notebook, cell: int
) -> None:
    """Play on from a first click that is safe, until the game is lost or its value is known."""
    notes.step_count = since = 0
    look_around(field, counter, work)
    value = _show(field, counter, table, work, cell)
    while notes.step_count < _MAX_STEPS:
        step = notes.step_count
        notes.step_count += 1
        notes.step_sample[step] = _keep_sample(field, work, notes)
        notes.step_value[step], notes.step_worth[step] = value, -1.0
        if field.unknown_left == 0:
            notes.step_worth[step] = 1.0
            return
        if field.unopened_safe:
            start, since = since, field.trail_size
            _wave(field, counter, table, work, start)
            value = look_around(field, counter, work)
            continue
        look_around(field, counter, work)
        cell, notes.step_worth[step] = _pick_guess(field, counter, table, work, notes)
        if cell == 0 or table.truth[cell] >= BURIED:
            return
        since = field.trail_size
        value = _show(field, counter, table, work, cell)


@kernel
def _set_targets(notes: Notebook) -> float:
    """Work back through the game's steps. Returns the target of the first."""
    last = notes.step_count - 1
    target = notes.step_worth[last]
    for step in range(last, -1, -1):
        if step < last:
            next_value, next_worth = notes.step_value[step + 1], notes.step_worth[step + 1]
            if notes.step_worth[step] >= 0:
                target = notes.step_worth[step] + notes.guess_lambda * (target - next_value)
            else:
                known = next_worth if next_worth >= 0 else next_value
                target = known + notes.wave_lambda * (target - known)
        if notes.step_sample[step] >= 0:
            notes.target[notes.step_sample[step]] = target
            if notes.step_worth[step] >= 0:
                notes.weight[notes.step_sample[step]] = _BACKED_UP_WEIGHT
    return float(target)


@entry("self-play")
def play_and_note(
    fields: list[Field],
    counters: list[Counter],
    tables: list[Table],
    planners: list[Planner],
    notebooks: list[Notebook],
    boards: NDArray[np.bool_],
    first_clicks: Words,
    estimates: Floats,
) -> None:
    """Play boards whose first clicks are safe, and give each game's first target."""
    field, counter, table, work, notes = (
        fields[0],
        counters[0],
        tables[0],
        planners[0],
        notebooks[0],
    )
    notes.sample_count = notes.row_count = 0
    for game in range(len(boards)):
        start_game(field, counter, table, boards[game])
        cell = cell_at(field, first_clicks[game, 0], first_clicks[game, 1])
        _play_steps(field, counter, table, work, notes, cell)
        estimates[game] = _set_targets(notes)
