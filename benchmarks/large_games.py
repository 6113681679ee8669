"""How the time that `safest` takes to clear a board grows with the board, at 15% mines.

Only won games are timed, since a game that is lost early is cheap.
"""

from statistics import mean

from mines.game.dealing import Dealer
from mines.game.levels import Level, Rule
from mines.solvers import simulate

GAMES = {50: 400, 100: 200, 160: 200}  # by the side of the board


def won_seconds(side: int, games: int) -> list[float]:
    dealer = Dealer(Level(side, side, round(0.15 * side**2)), Rule.SAFE, (0, 0), seed=1)
    results = [simulate("safest", [dealer.deal(number).is_mine]) for number in range(games)]
    return [result.cpu_seconds for result in results if result.won[0]]


def main() -> None:
    per_cell = {}
    for side, games in GAMES.items():
        seconds = won_seconds(side, games)
        per_cell[side] = mean(seconds) / side**2
        print(
            f"{side}x{side}: won {len(seconds)} of {games}; mean {1000 * mean(seconds):.2f} ms, "
            f"slowest {1000 * max(seconds):.2f} ms, {1e9 * per_cell[side]:.0f} ns a cell"
        )
    print(f"time a cell, 160x160 over 50x50: {per_cell[160] / per_cell[50]:.2f}; at most 3")


if __name__ == "__main__":
    main()
