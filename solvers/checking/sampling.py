"""Seeded positions to compare backends on: from played games, or with scattered clues."""

from collections.abc import Iterator
from itertools import count
from math import inf
from random import Random

import numpy as np

from mines.game import HIDDEN, Board, Game, InputError, Position, frontier
from mines.game.dealing import Dealer
from mines.game.grid import SQUARE
from mines.game.levels import Level, Rule
from mines.solvers.backends import load_backend
from mines.solvers.compiled.fallback import exact_move
from mines.solvers.exact.reduce import reduce_constraints
from mines.solvers.limits import DEFAULT_TIMEOUT, Deadline

_GAMES_A_POSITION = 1000  # a level that needs more has next to no such positions
_OPEN_PART = 0.4  # of the safe cells; with more or fewer, the clues join up less

# Each family's levels, from easy to hard: larger boards with 20% mines, or more mines on one board.
FAMILIES = {
    "size": [f"{side}x{side}x{round(side * side / 5)}" for side in range(6, 17, 2)],
    "density": [f"12x12x{round(144 * percent / 100)}" for percent in range(5, 31, 5)],
}
DEFAULT_LEVEL = "10x10x35"
# Enough to tell the backends apart, with or without the reduction, and too few for a time-out.
_FEWEST_GROUPS, _SOLUTIONS = 40, range(1_500, 6_000)


def scattered_positions(level: Level, seed: int) -> Iterator[Position]:
    """Boards whose safe cells are opened at random, which gives far harder frontiers than play."""
    dealer = Dealer(level, Rule.HARD, (0, 0), seed)
    for number in count():
        board, random = dealer.deal(number), Random(f"{seed} {number}")
        draws = np.reshape([random.random() for _ in range(level.size)], board.is_mine.shape)
        cells = np.where(~board.is_mine & (draws < _OPEN_PART), board.clues(), HIDDEN)
        yield Position(cells, level.mine_count, grid=level.grid)


def telling_positions(level: Level, seed: int) -> Iterator[Position]:
    """Those scattered positions that are hard for a search, but not hopeless.

    On grids other than the square one they may never come up, so there none is passed over.
    """
    if level.grid != SQUARE:
        yield from scattered_positions(level, seed)
    for position in scattered_positions(level, seed):
        groups = [len(part.groups) for part in reduce_constraints(frontier(position)).components]
        if max(groups, default=0) >= _FEWEST_GROUPS and most_solutions(position) in _SOLUTIONS:
            yield position


def played_positions(level: Level, seed: int) -> Iterator[Position]:
    """The positions of played games in which single clues prove no cell safe.

    The games start in the corner, and open the safest cell whenever nothing is safe.
    """
    dealer, found = Dealer(level, Rule.SAFE, (0, 0), seed), 0
    for game in count():
        if game > (found + 1) * _GAMES_A_POSITION:
            raise InputError(f"single clues clear nearly every {level.name} game; use more mines")
        for position in _play(dealer.deal(game)):
            found += 1
            yield position


def most_solutions(position: Position, trust_flags: bool = False, timeout: float = inf) -> int:
    """The solutions of the hardest component, when nothing is reduced."""
    sweep, deadline = load_backend("sweep"), Deadline(timeout)
    components = reduce_constraints(frontier(position, trust_flags), reduce=False).components
    tallies = [sweep.count(component, deadline) for component in components]
    return max([1, *(sum(each.solutions for each in tally.values()) for tally in tallies)])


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
