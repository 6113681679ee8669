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
from mines.solvers.kernel.best.terrain import add_surroundings
from mines.solvers.kernel.counting.count import count, load_and_count, risk_of, settle_proven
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
from mines.solvers.kernel.counting.ledger import Ledger
from mines.solvers.kernel.playing.play import (
    BURIED,
    Table,
    guess,
    is_over,
    play_safe_cells,
    start_game,
)
from mines.solvers.kernel.runtime.bits import word
from mines.solvers.kernel.runtime.marks import entry
from mines.solvers.kernel.runtime.splitmix import draw_below, mix
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.kernel.runtime.workspace import (
    ANY,
    Boards,
    CellList,
    Floats,
    Grid,
    Workspace,
)

_FINE = 2**30


class Dice(Workspace):
    table: Table
    state: int


def draw(dice: Dice, size: int) -> int:
    dice.state, number = draw_below(dice.state, size)
    return number


def _lay(field: Field, table: Table, cell: int, is_mine: bool) -> None:
    change = is_mine - (table.truth[cell] >= BURIED)
    table.truth[cell] += change * BURIED
    for k in range(8):
        table.truth[cell + field.steps[k]] += change


def _draw_mines(field: Field, ledger: Ledger, dice: Dice, trail_size: int) -> None:
    """Lay the mines anew, as the field allows; then take the field back to `trail_size`.

    Off the frontier as few are moved as can be, so that the rest of the board stays the same.
    """
    while propagate(field) and count(field, ledger) == Status.DONE and ledger.frontier_size:
        cell = word(ledger.frontier[0])
        settle(field, cell, draw(dice, _FINE) < risk_of(field, ledger, cell) * _FINE)
    missing = field.mines_left
    for cell in range(cell_limit(field)):
        if field.state[cell] == UNKNOWN:
            missing -= dice.table.truth[cell] >= BURIED
        elif field.state[cell] <= MINE:
            _lay(field, dice.table, cell, field.state[cell] == MINE)
    while missing:
        cell = draw(dice, cell_limit(field))
        if field.state[cell] == UNKNOWN and (dice.table.truth[cell] >= BURIED) == (missing < 0):
            _lay(field, dice.table, cell, missing > 0)
            missing += 1 if missing < 0 else -1
    undo(field, trail_size)


def show(field: Field, ledger: Ledger, dice: Dice, work: Planner, cell: int) -> float:
    """Open a guessed cell, made safe if need be, and evaluate just as the look-ahead did."""
    if dice.table.truth[cell] >= BURIED:
        trail_size = field.trail_size
        settle(field, cell, False)
        _draw_mines(field, ledger, dice, trail_size)
    add_surroundings(field, work.terrain, cell)
    suppose(field, ledger, cell, dice.table.truth[cell] + field.need[cell])
    return evaluate(field, ledger, work.evaluation)


def _guess(
    field: Field, ledger: Ledger, dice: Dice, work: Planner, cell: int
) -> tuple[float, float]:
    """Make a guess. Returns its safety, and the credit for the luck of its clue."""
    count(field, ledger)
    safety, trail_size = 1 - risk_of(field, ledger, cell), field.trail_size
    worth = worth_of(field, ledger, work.lookahead, cell, safety, ledger.log_layouts, 1)
    value = show(field, ledger, dice, work, cell)
    field.propagated = trail_size
    return safety, worth - safety * value


def _play_out(field: Field, ledger: Ledger, dice: Dice, work: Planner) -> float:
    """The game's result; NaN if it goes beyond the counter."""
    won, weight = 0.0, 1.0
    while play_safe_cells(field, ledger, dice.table) == Status.DONE:
        if is_over(field, dice.table):
            return won + weight
        look_around(field, ledger, work)
        cell = best_guess(field, ledger, work)
        if work.reason == Reason.ENDGAME:
            return won + weight * work.win_chance
        safety, credit = _guess(field, ledger, dice, work, cell)
        won, weight = won + weight * credit, weight * safety
    return math.nan


@entry
def play_weighted(
    field: Field,
    ledger: Ledger,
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
        start_game(field, ledger, dice.table, boards[game])
        guess(field, dice.table, cell_at(field, first_clicks[game, 0], first_clicks[game, 1]))
        results[game] = _play_out(field, ledger, dice, work)


@entry
def play_rivals(
    field: Field,
    ledger: Ledger,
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
            load_and_count(field, ledger, cells, mine_count, False)
            settle_proven(field, ledger)
            look_around(field, ledger, work)
            for cell in range(cell_limit(field)):
                dice.table.truth[cell] = 0
            dice.table.lost, dice.state = False, mix(seed + layout)
            _draw_mines(field, ledger, dice, field.trail_size)
            cell = cell_at(field, rivals[slot, 0], rivals[slot, 1])
            safety, credit = _guess(field, ledger, dice, work, cell)
            results[layout, slot] = credit + safety * _play_out(field, ledger, dice, work)
