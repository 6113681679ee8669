"""Boards on request, plain or with the promise that logic alone clears them; and their rating."""

from collections.abc import Iterator
from numbers import Integral

from mines.game import Board, InputError
from mines.game.grid import Cell
from mines.game.levels import Level
from mines.solvers.generation.rating import Difficulty, Rating, rate
from mines.solvers.generation.series import Generated, Series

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
) -> Board:
    """Board `number` of a seed. The same arguments always give the same board.

    `first_click` is a cell, "random", or None for the rule's default. A `difficulty` (easy,
    medium or hard) implies `no_guess`, and so does a `method` (rejection or repair); without
    one, rejection sampling is tried first. Raises MinesError if no such board is found.
    """
    series = Series(level, first_click, no_guess, difficulty, seed, rule, method, grid)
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
) -> Iterator[Generated]:
    """The first `count` boards that `generate` gives, each with how it was made and its rating."""
    series = Series(level, first_click, no_guess, difficulty, seed, rule, method, grid)
    if not isinstance(count, Integral) or count < 1:
        raise InputError(f"the count must be a whole number of at least 1, not {count!r}")
    return map(series.make, range(count))
