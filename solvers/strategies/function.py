"""A strategy that is a function from a position to the cells to open: a user's own."""

from collections.abc import Callable, Iterable
from itertools import islice
from random import Random
from typing import TypeAlias

import numpy as np

from mines.game import InputError, MinesError, Position
from mines.game.grid import Cell, cell_name, check_cell
from mines.solvers.importing import describe_error, import_named
from mines.solvers.strategies.player import Click, CountSettings, IllegalMoveError, Mistake, Player

Function: TypeAlias = Callable[[Position], Iterable[Cell]]


class FunctionPlayer(Player):
    """Asks a function at each turn. A cell that is not proven safe then counts as a guess."""

    def __init__(
        self, position: Position, random: Random, counting: CountSettings, function: Function
    ) -> None:
        super().__init__(position, random, counting)
        self._function = function

    def next_clicks(self) -> list[Click]:
        return [self._judged(cell) for cell in self.choose()]

    def choose(self) -> list[Cell]:
        """The function's answer, which is checked to be one or more unopened cells."""
        position = self.position
        try:
            answer = self._function(position)
            # A generator runs the user's code too, and might never end.
            most = 9 * position.cells.size + 1
            is_series = isinstance(answer, Iterable) and not isinstance(answer, str | bytes)
            entries = list(islice(answer, most)) if is_series else None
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

    def _judged(self, cell: Cell) -> Click:
        if self.risks[cell] == 0:
            return Click(cell, False)
        if self.risks[cell] == 1:
            return Click(cell, True, Mistake.PROVABLE_MINE)
        return Click(cell, True, Mistake.NEEDLESS_GUESS if (self.risks == 0).any() else None)


def import_function(name: str) -> Function:
    """The function that `package.module:function` names. The current folder is searched first."""
    if not callable(found := import_named(name, "strategy")):
        module_name, _, path = name.partition(":")
        raise InputError(f"cannot load the strategy {name}: {module_name} has no function {path}")
    return found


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
