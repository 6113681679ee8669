"""Time the review of expert games, and check that `best` gives nothing away in its own.

    python benchmarks/review.py [GAMES]

It reviews the games of `best`, with a click for each cell, and those of a careless player.
"""

import sys
import time

import numpy as np
from peer import peer_call_seconds

from mines.game import Game
from mines.game.dealing import Dealer
from mines.game.formats.replays.record import Move, MoveKind, Record
from mines.game.grid import cells_where
from mines.game.levels import Level, Rule
from mines.solvers import choose, probabilities, review_game
from mines.solvers.review.habits import Habits

SEED = 77
CARELESSNESS = {"best": 0.0, "careless": 0.03}  # the share of turns with a guess among the safer


def play(number: int, carelessness: float) -> Record:
    board = Dealer(Level.parse("expert"), Rule.OPENING, (3, 3), SEED).deal(number)
    game, moves, cells, random = Game(board), [], [(3, 3)], np.random.default_rng(number)
    while True:
        for cell in cells:
            if game.open(cell) or game.lost:
                moves.append(Move(MoveKind.OPEN, cell))
        if game.won or game.lost:
            times = np.cumsum(random.exponential(0.4, len(moves))).round(3)
            return Record(board, tuple(moves), tuple(times.tolist()))
        cells = choose(game.position)
        if random.random() < carelessness:
            risks = probabilities(game.position)
            if guesses := cells_where((risks > 0) & (risks < 0.3)):
                cells = [guesses[random.integers(len(guesses))]]


def main(games: str = "60") -> None:
    peer = peer_call_seconds()
    review_game(play(0, 0))  # loads the solvers, which is not timed
    for name, carelessness in CARELESSNESS.items():
        records = [play(number, carelessness) for number in range(int(games))]
        start = time.process_time()
        reviews = [review_game(record) for record in records]
        habits = Habits.of_games([review.habits for review in reviews])
        each = (time.process_time() - start) / len(records)
        guesses = [click for review in reviews for click in review.clicks if click.is_guess]
        lost = sum(click.win_lost for click in guesses)
        print(
            f"{name}: {each * 1e3:.0f} ms a game ({each / peer:.0f} peer calls), {habits.clicks:,} "
            f"clicks, {len(guesses)} guesses, {100 * lost:.1f} points given away"
        )
        if lost and not carelessness:
            raise SystemExit("the review finds fault with the moves of best")


if __name__ == "__main__":
    main(*sys.argv[1:])
