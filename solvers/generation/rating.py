"""How hard a board is: the hardest kind of proof that clearing it needs."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

import numpy as np

from mines.game import Board, Position
from mines.game.grid import Cell
from mines.game.json_shape import JsonShape
from mines.game.three_bv import three_bv
from mines.game.zini import zini
from mines.solvers.explanation.proof import Kind
from mines.solvers.limits import DEFAULT_TIMEOUT

KindRange = tuple[Kind, Kind]  # the easiest and the hardest, both included


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


# The easiest and the hardest kind of proof that a board of each difficulty may top out at.
KINDS = {
    Difficulty.EASY: (Kind.ONE_CLUE, Kind.ONE_CLUE),
    Difficulty.MEDIUM: (Kind.TWO_CLUES, Kind.TWO_CLUES),
    Difficulty.HARD: (Kind.SEVERAL_CLUES, Kind.TOTAL),
    None: (Kind.ONE_CLUE, Kind.TOTAL),
}
# A rating calls the last kind "mine-total", where a step of a proof calls it "total".
PROOF_NAMES: dict[Kind, str] = {
    kind: kind.label.replace(" ", "-") for kind in Kind if kind != Kind.FLAG
}


@dataclass(frozen=True)
class Rating(JsonShape):
    """What logic makes of a board from one first click."""

    board: Board
    first_click: Cell
    hardest_kind: Kind | None  # None if the board needs a guess
    position: Position | None = None  # where logic ends, if it does
    # By kind. Counting them would slow the kernel's search, so it leaves that until asked.
    _steps: Counter[Kind] | None = field(default=None, compare=False, repr=False)
    JSON_KEYS = "first_click three_bv no_guess difficulty hardest_proof steps cells_left"

    @classmethod
    def of(
        cls, board: Board, first_click: Cell, steps: Counter[Kind], position: Position | None
    ) -> "Rating":
        """From the number of steps of each kind, and the position where logic ends if it does."""
        hardest = max((kind for kind in PROOF_NAMES if steps[kind]), default=Kind.ONE_CLUE)
        return cls(board, first_click, hardest if position is None else None, position, steps)

    @cached_property
    def steps(self) -> dict[str, int]:
        """How many of each kind of proof, by its name, when the easiest is always taken."""
        if (steps := self._steps) is None:
            from mines.solvers.compiled.generating import play_by_logic

            steps, _ = play_by_logic(self.board.is_mine, self.first_click, DEFAULT_TIMEOUT)
        return {name: steps[kind] for kind, name in PROOF_NAMES.items()}

    @property
    def hardest_proof(self) -> str | None:
        return self.hardest_kind and PROOF_NAMES[self.hardest_kind]

    @property
    def no_guess(self) -> bool:
        return self.hardest_kind is not None

    @property
    def difficulty(self) -> Difficulty | None:
        if self.hardest_kind is None:
            return None
        return next(level for level in Difficulty if self.hardest_kind <= KINDS[level][1])

    @property
    def cells_left(self) -> int:
        """The safe cells that logic does not reach."""
        if self.position is None:
            return 0
        return int(np.count_nonzero(self.position.cells < 0)) - self.board.mine_count

    @cached_property
    def three_bv(self) -> int:
        return three_bv(self.board)

    @cached_property
    def zini(self) -> int | None:
        """Not in `to_json`, since it takes far longer than making and rating a board."""
        return zini(self.board)
