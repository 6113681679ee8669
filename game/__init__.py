"""The rules of Minesweeper. Nothing here knows a solver or prints.

A *cell* is `(row, col)`, counted from 0. A *board* is the hidden truth: where the mines are.
A *position* is what a player sees. A *layout* is one placement of mines on a position's
unopened cells that agrees with every clue and with the mine total.
"""

from typing import TYPE_CHECKING

from mines.game.board import Board
from mines.game.constraints import Constraint, frontier
from mines.game.errors import InputError, LimitError, MinesError, NoLayoutError
from mines.game.game import Game
from mines.game.position import FLAG, HIDDEN, Position

if TYPE_CHECKING:
    from mines.game.formats.replay_files import read_replay

__all__ = [
    "FLAG",
    "HIDDEN",
    "Board",
    "Constraint",
    "Game",
    "InputError",
    "LimitError",
    "MinesError",
    "NoLayoutError",
    "Position",
    "frontier",
    "read_replay",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """`read_replay` brings in every reader, which most callers need not wait for."""
        if name != "read_replay":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from mines.game.formats.replay_files import read_replay

        return read_replay
