"""How hard a board is: the hardest kind of proof that clearing it needs."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

import numpy as np

from mines.game import Board, InputError, Position
from mines.game.board import check_board
from mines.game.dealing import random_first_click
from mines.game.grid import Cell, cell_name, check_cell
from mines.game.levels import Rule
from mines.game.three_bv import openings, three_bv
from mines.solvers.compiled.fallback import kernel_serves
from mines.solvers.explanation.proof import Kind
from mines.solvers.limits import DEFAULT_TIMEOUT, Deadline

_MOST_CELLS_SEARCHED = 5_000_000  # for a start: the size of the board times the starts tried


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"

    @classmethod
    def parse(cls, text: str) -> "Difficulty":
        try:
            return cls(text)
        except ValueError:
            raise InputError(f"unknown difficulty {text!r}; choose from {', '.join(cls)}") from None


# The easiest and the hardest kind of proof that a board of each difficulty may top out at.
KINDS = {
    Difficulty.EASY: (Kind.ONE_CLUE, Kind.ONE_CLUE),
    Difficulty.MEDIUM: (Kind.TWO_CLUES, Kind.TWO_CLUES),
    Difficulty.HARD: (Kind.SEVERAL_CLUES, Kind.TOTAL),
    None: (Kind.ONE_CLUE, Kind.TOTAL),
}
PROOF_NAMES: dict[Kind, str] = {
    kind: kind.label.replace(" ", "-") for kind in Kind if kind != Kind.FLAG
}


@dataclass(frozen=True)
class Rating:
    """What logic makes of a board from one first click."""

    board: Board
    first_click: Cell
    hardest_proof: Kind | None  # None if the board needs a guess
    position: Position | None = None  # where logic ends, if it does
    # By kind. Counting them slows a search, which leaves that until they are asked for.
    _steps: list[int] | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(
        cls, board: Board, first_click: Cell, steps: list[int], position: Position | None
    ) -> "Rating":
        """From the number of steps of each kind, and the position where logic ends if it does."""
        hardest = max((kind for kind in PROOF_NAMES if steps[kind]), default=Kind.ONE_CLUE)
        return cls(board, first_click, hardest if position is None else None, position, steps)

    @cached_property
    def steps(self) -> dict[str, int]:
        """How many of each kind of proof, by its name, when the easiest is always taken."""
        if self._steps is None:
            return _rate_from(self.board, self.first_click, DEFAULT_TIMEOUT).steps
        return {name: self._steps[kind] for kind, name in PROOF_NAMES.items()}

    @property
    def no_guess(self) -> bool:
        return self.hardest_proof is not None

    @property
    def difficulty(self) -> Difficulty | None:
        if self.hardest_proof is None:
            return None
        return next(level for level in Difficulty if self.hardest_proof <= KINDS[level][1])

    @property
    def cells_left(self) -> int:
        """The safe cells that logic does not reach."""
        if self.position is None:
            return 0
        return int(np.count_nonzero(self.position.cells < 0)) - self.board.mine_count

    @cached_property
    def three_bv(self) -> int:
        return three_bv(self.board)

    def to_json(self) -> dict[str, object]:
        return {
            "first_click": self.first_click,
            "three_bv": self.three_bv,
            "no_guess": self.no_guess,
            "difficulty": self.difficulty,
            "hardest_proof": self.hardest_proof and PROOF_NAMES[self.hardest_proof],
            "steps": self.steps,
            "cells_left": self.cells_left,
        }


def rate(
    board: Board,
    first_click: Cell | str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    *,
    rule: str = "safe",
    seed: int = 0,
) -> Rating:
    """Play `board` by logic alone, from `first_click` or else from its own.

    A board with neither is played from its openings, largest first, until one clears it; the
    rating is of the one that got furthest. `timeout` bounds each exact count that takes over
    where the compiled counter reaches a limit. A `first_click` of "random" is drawn by `seed`,
    among the cells that `rule` allows.
    """
    check_board(board)
    Deadline(timeout)  # refuses a bad one now, not only once it is needed
    if isinstance(first_click, str):
        check_random(first_click)
        first_click = random_first_click(board, Rule.parse(rule), seed)
    elif first_click is not None:
        first_click = check_cell(first_click, board.width, board.height)
        if board.is_mine[first_click]:
            raise InputError(f"the first click, {cell_name(first_click)}, is a mine")
    if start := first_click or board.first_click:
        return _rate_from(board, start, timeout)
    return _rate_from_best_start(board, timeout)


def check_random(first_click: str) -> None:
    if first_click != "random":
        raise InputError(f'the first click is a cell, (row, col), or "random", not {first_click!r}')


def _rate_from(board: Board, first_click: Cell, timeout: float) -> Rating:
    if not kernel_serves(board.grid):
        from mines.solvers.generation import plain

        return Rating.of(board, first_click, *plain.play_by_logic(board, first_click, timeout))
    from mines.solvers.compiled.generating import play_by_logic

    return Rating.of(board, first_click, *play_by_logic(board.is_mine, first_click, timeout))


def _rate_from_best_start(board: Board, timeout: float) -> Rating:
    starts = openings(board) or [divmod(int(np.argmin(board.is_mine)), board.width)]
    best = _rate_from(board, starts[0], timeout)
    tries = _MOST_CELLS_SEARCHED // board.is_mine.size
    for start in starts[1:]:
        if best.position is None or tries == 0:
            break
        if best.position.cells[start] < 0:  # a cell that logic has opened can lead no further
            tries -= 1
            best = min(best, _rate_from(board, start, timeout), key=lambda r: r.cells_left)
    return best
