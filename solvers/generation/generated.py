"""A board that was made, with how it was made and its rating."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from mines.game import Board
from mines.game.formats.base.documents import grid_fields
from mines.game.grid import cells_where
from mines.game.three_bv import three_bv
from mines.solvers.generation.rating import Rating


class Method(StrEnum):
    """How a board was made."""

    DEALT = "dealt"
    REJECTION = "rejection"
    REPAIR = "repair"


@dataclass(frozen=True)
class Generated:
    board: Board
    method: Method
    rating: Rating | None  # None for a board that may need a guess

    @cached_property
    def three_bv(self) -> int:
        return self.rating.three_bv if self.rating else three_bv(self.board)

    def to_json(self) -> dict[str, object]:
        board = self.board
        return {
            "width": board.width,
            "height": board.height,
            **grid_fields(board.grid),
            "mine_cells": cells_where(board.is_mine),
            "first_click": board.first_click,
            "method": self.method,
            **(self.rating.to_json() if self.rating else {"three_bv": self.three_bv}),
        }
