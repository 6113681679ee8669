"""Win rates and their differences, with 95% intervals, in memory that does not grow."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from mines.solvers.simulation.batch import Endings
from mines.solvers.strategies.player import Mistake

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def interval(self) -> tuple[float, float]:
        return self.low, self.high


def win_rate(wins: int, games: int) -> Estimate:
    """With Wilson's interval."""
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    # Said outright at the ends, where rounding could leave the rate outside its interval.
    return Estimate(
        wins / games, middle - reach if wins else 0.0, middle + reach if wins < games else 1.0
    )


def paired_difference(only_first: int, only_second: int, games: int) -> Estimate:
    """One win rate less another on the same boards, from the games that only one of them won.

    The interval is Bonett and Price's: Wald's, after giving each side one more such game. Unlike
    Wald's own, it holds its level when the two seldom differ.
    """
    first, second = (only_first + 1) / (games + 2), (only_second + 1) / (games + 2)
    middle = first - second
    reach = _Z * sqrt((first + second - middle**2) / (games + 2))
    difference = (only_first - only_second) / games
    return Estimate(difference, max(middle - reach, -1.0), min(middle + reach, 1.0))


class Score(NamedTuple):
    """How one strategy did in one run. The names are those of the JSON."""

    games: int
    wins: int
    win_rate: Estimate
    guesses_per_game: float
    cpu_ms_per_game: float
    fallbacks: int  # games that passed the kernel's limits
    judged_games: int  # those whose mistakes were counted: none of a built-in strategy
    illegal_moves: int | None = None
    needless_guesses: int | None = None
    provable_mines: int | None = None


class Totals:
    """The sums over the games of one run. Strategies go by their place in the run."""

    def __init__(self, strategies: int) -> None:
        self.games = 0
        self.opened = 0
        self.guesses = np.zeros(strategies, np.int64)
        self.cpu_seconds = np.zeros(strategies)
        self.fallbacks = np.zeros(strategies, np.int64)
        self.mistakes = np.zeros((strategies, len(Mistake)), np.int64)
        self.judged = 0  # the games that `mistakes` covers
        self.first_illegal: dict[int, tuple[int, str]] = {}  # by strategy: the game, and the fault
        self._both_won = np.zeros((strategies, strategies), np.int64)

    def add(self, endings: Endings) -> None:
        won = endings.won.astype(np.int64)
        self._both_won += won @ won.T
        self.guesses += endings.guesses.sum(axis=1, dtype=np.int64)
        self.cpu_seconds += endings.cpu_seconds
        self.fallbacks += endings.fallbacks
        self.opened += endings.opened
        self.games += endings.games
        if endings.mistakes is not None:
            self.mistakes += endings.mistakes.sum(axis=1, dtype=np.int64)
            self.judged += endings.games
            for strategy, game in np.argwhere(endings.mistakes[..., Mistake.ILLEGAL_MOVE]).tolist():
                fault = "" if endings.first_illegal is None else endings.first_illegal[strategy]
                self.first_illegal.setdefault(strategy, (endings.start + game, str(fault)))

    def score(self, strategy: int, is_judged: bool) -> Score:
        wins, judged = self.wins(strategy), self.judged if is_judged else 0
        return Score(
            self.games,
            wins,
            win_rate(wins, self.games),
            int(self.guesses[strategy]) / self.games,
            1000 * float(self.cpu_seconds[strategy]) / self.games,
            int(self.fallbacks[strategy]),
            judged,
            *(self.mistakes[strategy].tolist() if judged else ()),
        )

    def wins(self, strategy: int) -> int:
        return int(self._both_won[strategy, strategy])

    def wins_alone(self, strategy: int, other: int) -> int:
        """The games that `strategy` won and `other` lost."""
        return self.wins(strategy) - int(self._both_won[strategy, other])
