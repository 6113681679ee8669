"""What `best` costs on expert at the default effort: a mean game, and the slowest move."""

import time

from peer import peer_call_seconds

from mines.game import Game
from mines.game.dealing import Dealer
from mines.game.levels import LEVELS, Rule
from mines.solvers import choose
from mines.solvers.compiled.planning import BEST
from mines.solvers.compiled.playing import deal_boards

DEALER = Dealer(LEVELS["expert"], Rule.SAFE, (0, 0), seed=2)
ROUNDS, GAMES_A_ROUND, GAMES_BY_MOVE = 10, 1000, 3000


def mean_game() -> None:
    BEST.play_boards(*deal_boards(DEALER, 0, 1))
    ours = peer = 0.0
    # In turns, so that a busy spell slows both alike.
    for start in range(0, ROUNDS * GAMES_A_ROUND, GAMES_A_ROUND):
        peer += peer_call_seconds(rounds=1) / ROUNDS
        before = time.process_time()
        BEST.play_boards(*deal_boards(DEALER, start, start + GAMES_A_ROUND))
        ours += (time.process_time() - before) / (ROUNDS * GAMES_A_ROUND)
    print(f"{ours * 1e3:.2f} ms a game, {peer * 1e3:.2f} ms a peer call: {ours / peer:.2f} calls")


def slowest_move() -> None:
    seconds = []
    for number in range(GAMES_BY_MOVE):
        game = Game(DEALER.deal(number))
        game.open((0, 0))
        while not (game.won or game.lost):
            position, before = game.position, time.process_time()
            cells = choose(position, "best")
            seconds.append(time.process_time() - before)
            for cell in cells:
                game.open(cell)
    # The first call loads the compiled code.
    print(f"the slowest of {len(seconds) - 1:,} moves took {max(seconds[1:]) * 1e3:.0f} ms")


if __name__ == "__main__":
    mean_game()
    slowest_move()
