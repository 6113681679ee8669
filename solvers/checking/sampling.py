"""Seeded positions to compare backends on: from played games, or with scattered clues."""

from collections.abc import Iterator
from itertools import islice
from random import Random

import numpy as np

from mines.game import HIDDEN, Board, Game, InputError, Position, frontier
from mines.game.dealing import Dealer
from mines.game.levels import Level, Rule
from mines.solvers.compiled.fallback import exact_move
from mines.solvers.exact.reduce import reduce_constraints
from mines.solvers.limits import DEFAULT_TIMEOUT

_GAMES_A_POSITION = 100  # a level that needs more has next to no such positions
_OPEN_PART = 0.4  # of the safe cells; with more or fewer, the clues join up less

# Each family's levels, from easy to hard: larger boards with 20% mines, or more mines on one board.
FAMILIES = {
    "size": [Level(side, side, round(side * side / 5)) for side in range(6, 17, 2)],
    "density": [Level(12, 12, round(144 * percent / 100)) for percent in range(5, 31, 5)],
}
DEFAULT_LEVEL = Level(10, 10, 20)


def scattered_positions(level: Level, count: int, seed: int) -> list[Position]:
    """Boards whose safe cells are opened at random, which gives far harder frontiers than play."""
    _check_count(count)
    dealer = Dealer(level, Rule.HARD, (0, 0), seed)
    positions = []
    for number in range(count):
        board, random = dealer.deal(number), Random(f"{seed} {number}")
        draws = np.reshape([random.random() for _ in range(level.size)], board.is_mine.shape)
        cells = np.where(~board.is_mine & (draws < _OPEN_PART), board.clues(), HIDDEN)
        positions.append(Position(cells, level.mine_count, grid=level.grid))
    return positions


def played_positions(level: Level, count: int, seed: int) -> list[Position]:
    """The first `count` positions in which single clues prove no cell safe.

    The games start in the corner, and open the safest cell whenever nothing is safe.
    """
    _check_count(count)
    dealer = Dealer(level, Rule.SAFE, (0, 0), seed)
    games = range(count * _GAMES_A_POSITION)
    positions = list(islice((p for game in games for p in _play(dealer.deal(game))), count))
    if len(positions) < count:
        raise InputError(f"single clues clear nearly every {level.name} game; use more mines")
    return positions


def _check_count(count: int) -> None:
    if count < 1:
        raise InputError(f"the number of positions must be at least 1, not {count}")


def _play(board: Board) -> Iterator[Position]:
    game = Game(board)
    game.open((0, 0))
    while not (game.won or game.lost):
        position = game.position
        settled = reduce_constraints(frontier(position)).settled
        cells = [cell for cell, is_mine in settled.items() if not is_mine]
        if not cells:
            yield position
            cells, _ = exact_move(position, DEFAULT_TIMEOUT)
        for cell in cells:
            game.open(cell)
