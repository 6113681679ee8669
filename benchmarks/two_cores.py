"""Expert games a second on two cores against one. Wall time, so the machine must be idle.

`safest` runs on threads. `csp` runs in processes, whose start is included; it is the slowest
classic strategy, so its time for 10,000 games bounds the others'.
"""

import time

from mines.game.dealing import Dealer
from mines.game.levels import LEVELS, Rule
from mines.solvers.simulation.batch import warm_up
from mines.solvers.simulation.bench import Bench
from mines.solvers.strategies.table import Strategy

GAMES = {"safest": (20_000, 40_000), "csp": (1_500, 10_000)}  # on one core, and on two


def wall_seconds(strategy: Strategy, games: int, jobs: int) -> float:
    bench = Bench([Dealer(LEVELS["expert"], Rule.SAFE, (0, 0), seed=1)], [strategy], games)
    started = time.perf_counter()
    assert sum(outcome.games for _, outcome in bench.play(jobs)) == games
    return time.perf_counter() - started


def main() -> None:
    for name, (few, many) in GAMES.items():
        strategy = Strategy(name)
        warm_up(strategy)
        one, two = wall_seconds(strategy, few, jobs=1), wall_seconds(strategy, many, jobs=2)
        print(
            f"{name}: {few:,} games in {one:.1f} s on one core, {many:,} in {two:.1f} s on two: "
            f"{many / two / (few / one):.2f} times the games; wanted 1.7"
        )


if __name__ == "__main__":
    main()
