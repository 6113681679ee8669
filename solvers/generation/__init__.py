"""Boards on request, plain or with the promise that logic alone clears them; and their rating."""

from collections.abc import Iterator
from numbers import Integral
from typing import Any

from mines.game import Board, InputError
from mines.game.grid import Cell
from mines.game.levels import Level
from mines.solvers.generation.logic import rate
from mines.solvers.generation.rating import Rating
from mines.solvers.generation.request import Generated, Request
from mines.solvers.generation.search import find_board

__all__ = ["Generated", "Rating", "Request", "find_board", "generate", "generate_boards", "rate"]


def generate(
    level: str | Level = "expert",
    first_click: Cell | str | None = None,
    no_guess: bool = False,
    difficulty: str | None = None,
    seed: int = 0,
    *,
    number: int = 0,
    **options: Any,
) -> Board:
    """Board `number` of a seed. The same arguments always give the same board.

    The `options` are `rule`, `method`, `grid`, `three_bv`, `hard_steps` and `no_mine_total`; see
    `Request`. Raises InputError if there is plainly no such board, and MinesError if none is found.
    """
    request = Request(level, first_click, no_guess, difficulty, seed, **options)
    return find_board(request, number).board


def generate_boards(*arguments: Any, count: int = 1, **options: Any) -> Iterator[Generated]:
    """The first `count` boards that `generate` gives, each with how it was made and its rating."""
    request = Request(*arguments, **options)
    if not isinstance(count, Integral) or count < 1:
        raise InputError(f"the count must be a whole number of at least 1, not {count!r}")
    return (find_board(request, number) for number in range(count))
