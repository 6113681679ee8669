"""A played game as the clicks that opened something, each with what the player saw before it."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mines.game.board import Board
from mines.game.errors import LimitError
from mines.game.formats.replays.record import MoveKind, Record
from mines.game.game import Game
from mines.game.grid import Cell
from mines.game.position import HIDDEN, Position

MAX_CELLS_KEPT = 200_000_000  # a position is kept for each click, at a byte a cell


class Click(NamedTuple):
    """Any click of the mouse, or move of a record."""

    action: MoveKind
    cell: Cell | None  # None off the board
    seconds: float | None
    has_effect: bool  # it opened a cell, hit a mine, or put a flag on or took one off


class Turn(NamedTuple):
    """A click or a chord that opened a cell or hit a mine."""

    action: MoveKind
    cell: Cell
    position: Position  # before it
    seconds: float | None = None

    def targets(self) -> list[Cell]:
        """The cells that it clicks on."""
        if self.action == MoveKind.OPEN:
            return [self.cell]
        around = self.position.neighbours(self.cell)
        return [cell for cell in around if self.position.cells[cell] == HIDDEN]


@dataclass(frozen=True)
class Replay:
    """A game, finished or not, from whatever file it came."""

    board: Board
    turns: tuple[Turn, ...]
    final: Position
    warnings: tuple[str, ...] = ()
    seconds: float | None = None  # the game's time, as the recording program gives it
    clicks: tuple[Click, ...] = ()  # all, of which the turns are those that opened something

    @classmethod
    def from_record(cls, record: Record) -> "Replay":
        """A record's clock is read from the first cell opened to the last."""
        game, times = Game(record.board), record.times
        clicks: list[Click] = []
        opened: set[Cell] = set()
        turns: list[Turn] = []
        for index, move in enumerate(record.moves):
            if game.won or game.lost:
                break
            before = None if move.action == MoveKind.FLAG else game.position
            opened.update(fresh := move.play(game))
            has_effect = bool(fresh or game.lost) if before else move.cell not in opened
            clicks.append(Click(*move, times[index] if times else None, has_effect))
            if before and has_effect:
                turns.append(Turn(*move, before, clicks[-1].seconds))
                if len(turns) * before.cells.size > MAX_CELLS_KEPT:
                    raise LimitError(
                        f"the game is too long to review: on a board of this size, the limit is "
                        f"{MAX_CELLS_KEPT // before.cells.size} clicks"
                    )
        clock = [turn.seconds for turn in turns if turn.seconds is not None]
        seconds = round(clock[-1] - clock[0], 3) if clock else None
        return cls(record.board, tuple(turns), game.position, (), seconds, tuple(clicks))

    @property
    def click_counts(self) -> Counter[MoveKind]:
        return Counter(click.action for click in self.clicks)

    def hits_mine(self, turn: Turn) -> bool:
        return any(self.board.is_mine[cell] for cell in turn.targets())

    @property
    def lost(self) -> bool:
        return bool(self.turns) and self.hits_mine(self.turns[-1])

    @property
    def won(self) -> bool:
        return not self.lost and np.array_equal(self.final.cells < 0, self.board.is_mine)
