"""One game followed click by click, with the exact risk of each guess."""

from typing import Literal, NamedTuple

from mines.game import Board, Game, LimitError
from mines.game.formats.replays.record import Move, MoveKind, Record
from mines.game.grid import Cell
from mines.solvers.exact.analysis import analyze
from mines.solvers.strategies.player import Click


class Played(NamedTuple):
    cell: Cell
    kind: Literal["first", "safe", "guess"]
    risk: float | None  # None for the first click, and where it is too hard to count
    opened: int  # cells; none if it was a mine


class Commentary:
    """A game of its own, on which the clicks of a strategy are repeated."""

    def __init__(self, board: Board, first_click: Cell, timeout: float) -> None:
        self.game = Game(Board(board.is_mine, first_click, board.grid))
        self.steps = [Played(first_click, "first", None, len(self.game.open(first_click)))]
        self._timeout = timeout

    def follow(self, click: Click) -> None:
        risk = self._risk(click.cell) if click.is_guess else 0.0
        opened = len(self.game.open(click.cell))
        self.steps.append(Played(click.cell, "guess" if click.is_guess else "safe", risk, opened))

    @property
    def guesses(self) -> int:
        return sum(step.kind == "guess" for step in self.steps)

    def record(self) -> Record:
        return Record(self.game.board, tuple(Move(MoveKind.OPEN, step.cell) for step in self.steps))

    def _risk(self, cell: Cell) -> float | None:
        try:
            return float(analyze(self.game.position, timeout=self._timeout).probabilities[cell])
        except LimitError:
            return None
