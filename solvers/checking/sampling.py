"""Positions that really come up, taken from seeded games."""

from collections.abc import Iterator
from itertools import islice

from mines.game import Board, Game, InputError, Position, frontier
from mines.game.dealing import Dealer
from mines.game.levels import Level, Rule
from mines.solvers.compiled.fallback import exact_move
from mines.solvers.exact.reduce import reduce_constraints
from mines.solvers.limits import DEFAULT_TIMEOUT

_GAMES_A_POSITION = 100  # a level that needs more has next to no such positions


def played_positions(level: Level, count: int, seed: int) -> list[Position]:
    """The first `count` positions in which single clues prove no cell safe.

    The games start in the corner, and open the safest cell whenever nothing is safe.
    """
    if count < 1:
        raise InputError(f"the number of positions must be at least 1, not {count}")
    dealer = Dealer(level, Rule.SAFE, (0, 0), seed)
    games = range(count * _GAMES_A_POSITION)
    positions = list(islice((p for game in games for p in _play(dealer.deal(game))), count))
    if len(positions) < count:
        raise InputError(f"single clues clear nearly every {level.name} game; use more mines")
    return positions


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
