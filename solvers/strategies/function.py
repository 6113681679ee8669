"""A strategy that is a function from a position to the cells to open, such as a user's own."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mines.game import InputError, MinesError, Position
from mines.game.grid import Cell, cell_name, check_cell
from mines.solvers.importing import describe_error, import_named
from mines.solvers.strategies.player import Click, IllegalMoveError, Mistake, Revealed

Function: TypeAlias = Callable[[Position], Iterable[Cell]]


class FunctionPlayer:
    """Asks a function at each turn. A cell that is not proven safe then counts as a guess."""

    def __init__(self, position: Position, function: Function, timeout: float) -> None:
        self._cells = position.cells.copy()
        self._mine_count, self._grid = position.mine_count, position.grid
        self._function = function
        self._timeout = timeout

    def next_clicks(self, revealed: Revealed) -> list[Click]:
        from mines.solvers.compiled.counting import probabilities

        for cell, clue in revealed:
            self._cells[cell] = clue
        position = Position(self._cells, self._mine_count, (), self._grid)
        cells = ask(self._function, position)
        risks = probabilities(position, timeout=self._timeout)
        return [_judged(cell, risks) for cell in cells]


def ask(function: Function, position: Position) -> list[Cell]:
    """The function's answer, which is checked to be one or more unopened cells."""
    try:
        answer = function(position)
        # A generator runs the user's code too, and might never end.
        entries = list(islice(answer, 9 * position.cells.size + 1)) if _is_series(answer) else None
    except MinesError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"the strategy raised {describe_error(error)}") from error
    if entries is None or any(isinstance(entry, int | np.integer) for entry in entries):
        raise IllegalMoveError(
            f"the strategy must return a list of cells, such as [(0, 0)], not {answer!r:.60}"
        )
    if not entries:
        raise IllegalMoveError("the strategy returned no cell, but the game is not over")
    return list(dict.fromkeys(_legal_cell(entry, position) for entry in entries))


def import_function(name: str) -> Function:
    """The function that `package.module:function` names. The current folder is searched first."""
    if not callable(found := import_named(name, "strategy")):
        module_name, _, path = name.partition(":")
        raise InputError(f"cannot load the strategy {name}: {module_name} has no function {path}")
    return found


def _judged(cell: Cell, risks: NDArray[np.float64]) -> Click:
    if risks[cell] == 0:
        return Click(cell, False)
    if risks[cell] == 1:
        return Click(cell, True, Mistake.PROVABLE_MINE)
    return Click(cell, True, Mistake.NEEDLESS_GUESS if (risks == 0).any() else None)


def _is_series(answer: object) -> bool:
    return isinstance(answer, Iterable) and not isinstance(answer, str | bytes)


def _legal_cell(entry: Cell, position: Position) -> Cell:
    try:
        cell = check_cell(entry, position.width, position.height)
    except InputError as error:
        raise IllegalMoveError(f"the strategy made an illegal move: {error}") from None
    if position.cells[cell] >= 0:
        raise IllegalMoveError(
            f"the strategy made an illegal move: {cell_name(cell)} is open already"
        )
    return cell
