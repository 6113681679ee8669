"""Boards on request, plain or with the promise that logic alone clears them; and their rating."""

from collections.abc import Iterator
from numbers import Integral

from mines.game import Board, InputError
from mines.game.grid import Cell
from mines.game.levels import Level
from mines.solvers.generation.demands import ThreeBvRange
from mines.solvers.generation.generated import Generated
from mines.solvers.generation.rating import Difficulty, Rating, rate
from mines.solvers.generation.series import Series

__all__ = ["Difficulty", "Generated", "Rating", "generate", "generate_boards", "rate"]


def generate(
    level: str | Level = "expert",
    first_click: Cell | str | None = None,
    no_guess: bool = False,
    difficulty: str | None = None,
    seed: int = 0,
    *,
    rule: str = "opening",
    method: str | None = None,
    number: int = 0,
    grid: str | None = None,
    three_bv: ThreeBvRange | None = None,
    hard_steps: int = 0,
    no_mine_total: bool = False,
) -> Board:
    """Board `number` of a seed. The same arguments always give the same board.

    `first_click` is a cell, "random", or None for the rule's default. A `difficulty` (easy,
    medium or hard) implies `no_guess`, and so does a `method` (rejection or repair); without
    one, rejection sampling is tried first. `hard_steps` (the fewest several-clue steps) and
    `no_mine_total` imply it too. `three_bv` is (least, most), either of which may be None.

    Raises InputError if there is plainly no such board, and MinesError if none is found.
    """
    series = Series(
        level,
        first_click,
        no_guess,
        difficulty,
        seed,
        rule,
        method,
        grid,
        three_bv,
        hard_steps,
        no_mine_total,
    )
    return series.make(number).board


def generate_boards(
    level: str | Level = "expert",
    first_click: Cell | str | None = None,
    no_guess: bool = False,
    difficulty: str | None = None,
    seed: int = 0,
    *,
    rule: str = "opening",
    method: str | None = None,
    count: int = 1,
    grid: str | None = None,
    three_bv: ThreeBvRange | None = None,
    hard_steps: int = 0,
    no_mine_total: bool = False,
) -> Iterator[Generated]:
    """The first `count` boards that `generate` gives, each with how it was made and its rating."""
    series = Series(
        level,
        first_click,
        no_guess,
        difficulty,
        seed,
        rule,
        method,
        grid,
        three_bv,
        hard_steps,
        no_mine_total,
    )
    if not isinstance(count, Integral) or count < 1:
        raise InputError(f"the count must be a whole number of at least 1, not {count!r}")
    return map(series.make, range(count))
