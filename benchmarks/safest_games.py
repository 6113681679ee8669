"""The win rate of `safest` on expert, and what a whole game costs, dealing included."""

from peer import peer_call_seconds

from mines.game.dealing import Dealer
from mines.game.levels import LEVELS, Rule
from mines.solvers.simulation.bench import Bench
from mines.solvers.strategies.table import Strategy

GAMES = 100_000


def main() -> None:
    bench = Bench([Dealer(LEVELS["expert"], Rule.SAFE, (0, 0), 1)], [Strategy("safest")], GAMES)
    peer_before = peer_call_seconds()
    for index, outcome in bench.play(jobs=1):  # raises if a game is lost on a cell called safe
        bench.totals[index].add(outcome)
    peer_ms = 1000 * (peer_before + peer_call_seconds()) / 2
    (result,) = bench.results()
    rate, low, high = result.win_rate
    print(f"won {rate:.2%} of {result.games:,} games ({low:.2%} to {high:.2%}); wanted 37.1%")
    print(f"{result.cpu_ms_per_game:.3f} ms a game, {peer_ms:.3f} ms a peer call")
    print(f"{result.cpu_ms_per_game / peer_ms:.3f} peer calls a game; at most 0.3, goal 0.15")


if __name__ == "__main__":
    main()
