"""A kernel for games of `best` without the luck of their guesses.

No guess loses: where it would, the hidden mines are drawn anew, and the game goes on with its
weight multiplied by the cell's safety. Nor does the clue that it shows matter much: the game is
credited with the look-ahead's mean over all clues, less its value of the one shown. The result's
mean is still the win rate, and two ways of playing one board give nearly the same result.
"""

import math
from typing import Annotated

from mines.solvers.kernel.best.evaluation import evaluate
from mines.solvers.kernel.best.lookahead import suppose, worth_of
from mines.solvers.kernel.best.planner import Planner, Reason, best_guess, look_around
from mines.solvers.kernel.best.regions import add_surroundings
from mines.solvers.kernel.counting.count import count, load_and_count, risk_of, settle_proven
from mines.solvers.kernel.counting.counter import Counter
from mines.solvers.kernel.counting.field import (
    MINE,
    UNKNOWN,
    Field,
    cell_at,
    cell_limit,
    propagate,
    settle,
    undo,
)
from mines.solvers.kernel.playing.play import (
    HAS_MINE,
    Referee,
    guess,
    is_over,
    play_safe_cells,
    start_game,
)
from mines.solvers.kernel.runtime.bits import word
from mines.solvers.kernel.runtime.marks import entry
from mines.solvers.kernel.runtime.splitmix import draw_below, mix
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.kernel.runtime.workspace import ANY, Boards, CellList, Floats, Grid, Workspace

_FINE = 2**30


class Dice(Workspace):
    referee: Referee
    state: int


def draw(dice: Dice, size: int) -> int:
    dice.state, number = draw_below(dice.state, size)
    return number


def _lay(field: Field, referee: Referee, cell: int, is_mine: bool) -> None:
    change = is_mine - (referee.truth[cell] >= HAS_MINE)
    referee.truth[cell] += change * HAS_MINE
    for k in range(8):
        referee.truth[cell + field.steps[k]] += change


def _draw_mines(field: Field, counter: Counter, dice: Dice, trail_size: int) -> None:
    """Lay the mines anew, as the field allows; then take the field back to `trail_size`.

    Off the frontier as few are moved as can be, so that the rest of the board stays the same.
    """
    while propagate(field) and count(field, counter) == Status.DONE and counter.frontier_size:
        cell = word(counter.frontier[0])
        settle(field, cell, draw(dice, _FINE) < risk_of(field, counter, cell) * _FINE)
    missing = field.mines_left
    for cell in range(cell_limit(field)):
        if field.state[cell] == UNKNOWN:
            missing -= dice.referee.truth[cell] >= HAS_MINE
        elif field.state[cell] <= MINE:
            _lay(field, dice.referee, cell, field.state[cell] == MINE)
    while missing:
        cell = draw(dice, cell_limit(field))
        if field.state[cell] == UNKNOWN and (dice.referee.truth[cell] >= HAS_MINE) == (missing < 0):
            _lay(field, dice.referee, cell, missing > 0)
            missing += 1 if missing < 0 else -1
    undo(field, trail_size)


def show(field: Field, counter: Counter, dice: Dice, work: Planner, cell: int) -> float:
    """Open a guessed cell, made safe if need be, and evaluate just as the look-ahead did."""
    if dice.referee.truth[cell] >= HAS_MINE:
        trail_size = field.trail_size
        settle(field, cell, False)
        _draw_mines(field, counter, dice, trail_size)
    add_surroundings(field, work.regions, cell)
    suppose(field, counter, cell, dice.referee.truth[cell] + field.need[cell])
    return evaluate(field, counter, work.evaluation)


def _guess(
    field: Field, counter: Counter, dice: Dice, work: Planner, cell: int
) -> tuple[float, float]:
    """Make a guess. Returns its safety, and the credit for the luck of its clue."""
    count(field, counter)
    safety, trail_size = 1 - risk_of(field, counter, cell), field.trail_size
    worth = worth_of(field, counter, work.lookahead, cell, safety, counter.log_layouts, 1)
    value = show(field, counter, dice, work, cell)
    field.propagated = trail_size
    return safety, worth - safety * value


def _play_out(field: Field, counter: Counter, dice: Dice, work: Planner) -> float:
    """The game's result; NaN if it goes beyond the counter."""
    won, weight = 0.0, 1.0
    while play_safe_cells(field, counter, dice.referee) == Status.DONE:
        if is_over(field, dice.referee):
            return won + weight
        look_around(field, counter, work)
        cell = best_guess(field, counter, work)
        if work.reason == Reason.ENDGAME:
            return won + weight * work.win_chance
        safety, credit = _guess(field, counter, dice, work, cell)
        won, weight = won + weight * credit, weight * safety
    return math.nan


@entry
def play_weighted(
    field: Field,
    counter: Counter,
    dice: Dice,
    work: Planner,
    boards: Boards,
    first_clicks: CellList,
    seed: int,
    results: Floats,
) -> None:
    """Play boards whose first clicks are safe."""
    for game in range(len(boards)):
        dice.state = mix(seed + game)
        start_game(field, counter, dice.referee, boards[game])
        guess(field, dice.referee, cell_at(field, first_clicks[game, 0], first_clicks[game, 1]))
        results[game] = _play_out(field, counter, dice, work)


@entry
def play_rivals(
    field: Field,
    counter: Counter,
    dice: Dice,
    work: Planner,
    cells: Grid,
    mine_count: int,
    rivals: CellList,
    seed: int,
    results: Annotated[Floats, ANY, ANY],
) -> None:
    """Play each rival out on the same layouts, one for each row of `results`."""
    for layout in range(len(results)):
        for slot in range(len(rivals)):
            load_and_count(field, counter, cells, mine_count, False)
            settle_proven(field, counter)
            look_around(field, counter, work)
            for cell in range(cell_limit(field)):
                dice.referee.truth[cell] = 0
            dice.referee.lost, dice.state = False, mix(seed + layout)
            _draw_mines(field, counter, dice, field.trail_size)
            cell = cell_at(field, rivals[slot, 0], rivals[slot, 1])
            safety, credit = _guess(field, counter, dice, work, cell)
            results[layout, slot] = credit + safety * _play_out(field, counter, dice, work)
