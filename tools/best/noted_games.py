"""A kernel for games of `best` that write down what the network should have said.

A game is a row of *steps*: a guess, or a wave in which the safe cells are opened. A step's target
mixes the values of the steps after it, as in TD(lambda). The luck of a guess is taken out: the
look-ahead knows what the guess was worth on average, so only the later surprises are added.
With a lambda of 1, a game's first target is an unbiased estimate of the win rate, with a fraction
of the variance of a win or a loss.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from mines.solvers.kernel.best.evaluation import evaluate
from mines.solvers.kernel.best.features import INPUTS, F
from mines.solvers.kernel.best.lookahead import find_replies, suppose, worth_of
from mines.solvers.kernel.best.planner import Planner, Reason, best_guess, look_around
from mines.solvers.kernel.best.terrain import MAX_REGIONS, add_surroundings, forget_near
from mines.solvers.kernel.counting.count import count, risk_of, settle_proven
from mines.solvers.kernel.counting.field import SAFE, Field, cell_at, propagate, reveal, undo
from mines.solvers.kernel.counting.ledger import Ledger
from mines.solvers.kernel.playing.play import BURIED, Table, start_game
from mines.solvers.kernel.runtime.bits import word
from mines.solvers.kernel.runtime.marks import entry
from mines.solvers.kernel.runtime.splitmix import draw_below
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.kernel.runtime.workspace import (
    Boards,
    CellList,
    Floats,
    Singles,
    Words,
    Workspace,
)

MAX_SAMPLES, MAX_ROWS, _MAX_STEPS = 500_000, 1_000_000, 10_000
_FEW_SAFE = 4  # with more safe cells than this, few positions are kept, and waves run on
_BACKED_UP_WEIGHT = 2  # of a sample whose target has next to no luck in it
_EXPLORED_WINDOW = 0.95


class Notebook(Workspace):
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


def _draw(notes: Notebook, size: int) -> int:
    notes.random_state, number = draw_below(notes.random_state, size)
    return number


def _keep_sample(field: Field, work: Planner, notes: Notebook) -> int:
    """Write down the position just evaluated, and return its number; or -1 to pass it over."""
    full = notes.sample_count == MAX_SAMPLES or notes.row_count + MAX_REGIONS > MAX_ROWS
    if full or not notes.keeps_samples or field.unknown_left == 0:
        return -1
    if field.unopened_safe > _FEW_SAFE and _draw(notes, 2):
        return -1
    sample, first_row = notes.sample_count, notes.row_count
    for region in range(work.terrain.region_count):
        if work.features.rows[region, F.SIZE]:
            for feature in range(INPUTS):
                notes.rows[notes.row_count, feature] = work.features.rows[region, feature]
            notes.row_count += 1
    notes.simple_value[sample], notes.weight[sample] = work.evaluation.simple_value, 1
    notes.region_count[sample] = notes.row_count - first_row
    notes.sample_count += 1
    return sample


def _show(field: Field, ledger: Ledger, table: Table, work: Planner, cell: int) -> float:
    """Open a guessed cell, and evaluate the position just as the look-ahead did."""
    add_surroundings(field, work.terrain, cell)
    suppose(field, ledger, cell, table.truth[cell] + field.need[cell])
    return evaluate(field, ledger, work.evaluation)


def _wave(field: Field, ledger: Ledger, table: Table, work: Planner, since: int) -> None:
    """Open the safe cells on the trail from `since` on, and settle what that proves."""
    for _ in range(1 + field.unopened_safe // (_FEW_SAFE + 1) * 2):
        until = field.trail_size
        for slot in range(since, until):
            cell = field.trail[slot]
            if field.state[cell] == SAFE:
                reveal(field, cell, table.truth[cell])
                add_surroundings(field, work.terrain, cell)
        propagate(field)
        since = until
    if count(field, ledger) == Status.DONE:
        settle_proven(field, ledger)
    field.propagated = field.trail_size


def _play_side_lines(
    field: Field, ledger: Ledger, table: Table, work: Planner, notes: Notebook, chosen: int
) -> None:
    """Note the positions after a few guesses that were not made, each valued one cell further."""
    trail_size, near_count = field.trail_size, work.terrain.near_count
    for _ in range(min(work.candidates.candidate_count - 1, notes.side_lines)):
        cell = work.candidates.candidate[_draw(notes, work.candidates.candidate_count)]
        if cell == chosen or table.truth[cell] >= BURIED:
            continue
        _show(field, ledger, table, work, cell)
        # A position that needs a guess costs several times as much to value.
        if work.features.safe_choice[work.terrain.region[cell]] or _draw(notes, 2):
            _note_backed_up(field, ledger, work, notes, work.terrain.region[cell])
        undo(field, trail_size)
        forget_near(work.terrain, near_count)


def _note_backed_up(
    field: Field, ledger: Ledger, work: Planner, notes: Notebook, region: int
) -> None:
    level, log_layouts = 1, ledger.log_layouts  # a look one cell ahead uses level 0 alone
    work.lookahead.option_count[level] = 0
    if not find_replies(field, ledger, work.lookahead, level, region):
        return
    sample, target = _keep_sample(field, work, notes), 0.0
    if sample >= 0:
        for option in range(work.lookahead.option_count[level]):
            cell, safety = (
                work.lookahead.options[level, option],
                work.lookahead.option_safety[level, option],
            )
            target = max(
                target, worth_of(field, ledger, work.lookahead, cell, safety, log_layouts, 1)
            )
        notes.target[sample], notes.weight[sample] = target, _BACKED_UP_WEIGHT


def _pick_guess(
    field: Field, ledger: Ledger, table: Table, work: Planner, notes: Notebook
) -> tuple[int, float]:
    """The guess to make and what the position is worth; or no cell, and the endgame's value."""
    log_layouts = ledger.log_layouts
    cell = best_guess(field, ledger, work)
    if work.reason == Reason.ENDGAME:
        return 0, work.win_chance
    looked_ahead = work.reason == Reason.LOOKAHEAD
    safety = work.candidates.safety[0] if looked_ahead else 1 - risk_of(field, ledger, cell)
    worth = worth_of(field, ledger, work.lookahead, cell, safety, log_layouts, 1)
    if looked_ahead and notes.keeps_samples:
        other = _draw(notes, work.candidates.candidate_count)
        is_good = work.candidates.score[other] >= work.candidates.score[0] * _EXPLORED_WINDOW
        if is_good and _draw(notes, 100) < notes.exploration:
            cell = word(work.candidates.candidate[other])
        _play_side_lines(field, ledger, table, work, notes, cell)
    return cell, worth


def _play_steps(
    field: Field, ledger: Ledger, table: Table, work: Planner, notes: Notebook, cell: int
) -> None:
    """Play on from a first click that is safe, until the game is lost or its value is known."""
    notes.step_count = since = 0
    look_around(field, ledger, work)
    value = _show(field, ledger, table, work, cell)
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
            _wave(field, ledger, table, work, start)
            value = look_around(field, ledger, work)
            continue
        look_around(field, ledger, work)
        cell, notes.step_worth[step] = _pick_guess(field, ledger, table, work, notes)
        if cell == 0 or table.truth[cell] >= BURIED:
            return
        since = field.trail_size
        value = _show(field, ledger, table, work, cell)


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


@entry
def play_and_note(
    field: Field,
    ledger: Ledger,
    table: Table,
    work: Planner,
    notes: Notebook,
    boards: Boards,
    first_clicks: CellList,
    estimates: Floats,
) -> None:
    """Play boards whose first clicks are safe, and give each game's first target."""
    notes.sample_count = notes.row_count = 0
    for game in range(len(boards)):
        start_game(field, ledger, table, boards[game])
        cell = cell_at(field, first_clicks[game, 0], first_clicks[game, 1])
        _play_steps(field, ledger, table, work, notes, cell)
        estimates[game] = _set_targets(notes)
