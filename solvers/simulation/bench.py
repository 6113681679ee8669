"""Strategies compared on the same dealt boards, level by level."""

import logging
from collections.abc import Generator, Iterable, Sequence
from contextlib import ExitStack
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

from mines.game import InputError
from mines.game.dealing import Dealer
from mines.game.grid import format_version
from mines.solvers.backends.outside import backend_name
from mines.solvers.release import RELEASE, plays_as_in
from mines.solvers.simulation.batch import Batch, Endings
from mines.solvers.simulation.checkpoint import open_checkpoint
from mines.solvers.simulation.cluster import cluster_workers
from mines.solvers.simulation.games import DealtGames, check_game_count, click_text
from mines.solvers.simulation.schedule import play_runs
from mines.solvers.simulation.statistics import Estimate, Totals, paired_difference, win_rate
from mines.solvers.simulation.workers import local_workers
from mines.solvers.strategies.table import Strategy


class Score(NamedTuple):
    dealer: Dealer
    strategy: str
    games: int
    wins: int
    win_rate: Estimate
    guesses_per_game: float
    cpu_ms_per_game: float
    fallbacks: int  # games that passed the kernel's limits
    judged: int  # games whose mistakes were counted: none of a built-in strategy
    mistakes: list[int]  # in those games, how many of each `Mistake`


class Difference(NamedTuple):
    """How much more often `strategy` won than `baseline`."""

    dealer: Dealer
    strategy: str
    baseline: str
    only_strategy_won: int
    only_baseline_won: int
    difference: Estimate


class Bench:
    """The first `games` games of each dealer, for each strategy, and their totals so far."""

    def __init__(
        self, dealers: Sequence[Dealer], strategies: Sequence[Strategy], games: int
    ) -> None:
        check_game_count(games)
        self._grids = [dealer.level.grid for dealer in dealers]
        for strategy, grid in product(strategies, self._grids):
            strategy.check_grid(grid)
        self.dealers = dealers
        self.strategies = tuple(strategies)
        self.games = games
        self.totals = [Totals(len(strategies)) for _ in dealers]
        self.warnings: list[str] = []  # each is also logged as it arises

    def play(
        self, jobs: int | None = None, scheduler: str | None = None, checkpoint: Path | None = None
    ) -> Generator[tuple[int, Endings], None, None]:
        """The endings of every game, in order, with its dealer's index: for adding to `totals`.

        Games that the checkpoint has are read from it, and the others are added to it.
        """
        finished = [0] * len(self.dealers)
        with ExitStack() as stack:
            saved = checkpoint and stack.enter_context(
                open_checkpoint(checkpoint, self._settings(), max(map(format_version, self._grids)))
            )
            if saved:
                self._warn_of_changed_moves(saved.begun_by)
            for index, endings in saved.batches() if saved else ():
                if index >= len(finished) or finished[index] + endings.games > self.games:
                    raise InputError(f"the checkpoint {checkpoint} has more games than its run")
                finished[index] += endings.games
                yield index, endings
            runs = [
                Batch(DealtGames(dealer, range(start, self.games)), self.strategies)
                for dealer, start in zip(self.dealers, finished, strict=True)
            ]
            if not any(runs):
                return
            workers = (
                local_workers(self.strategies, jobs, grids=self._grids)
                if scheduler is None
                else cluster_workers(scheduler)
            )
            for index, endings in play_runs(runs, stack.enter_context(workers)):
                if saved:
                    saved.add(index, endings)
                yield index, endings

    def results(self) -> list[Score]:
        """One for each strategy on each level that has been begun."""
        return [
            Score(
                dealer,
                strategy.name,
                totals.games,
                totals.wins(index),
                win_rate(totals.wins(index), totals.games),
                int(totals.guesses[index]) / totals.games,
                1000 * float(totals.cpu_seconds[index]) / totals.games,
                int(totals.fallbacks[index]),
                0 if strategy.is_built_in else totals.judged,
                totals.mistakes[index].tolist(),
            )
            for dealer, totals in self._begun()
            for index, strategy in enumerate(self.strategies)
        ]

    def differences(self) -> list[Difference]:
        """Each strategy against each that comes before it."""
        differences = []
        for dealer, totals in self._begun():
            for baseline, later in combinations(range(len(self.strategies)), 2):
                names = self.strategies[later].name, self.strategies[baseline].name
                alone = totals.wins_alone(later, baseline), totals.wins_alone(baseline, later)
                estimate = paired_difference(*alone, totals.games)
                differences.append(Difference(dealer, *names, *alone, estimate))
        return differences

    def _warn_of_changed_moves(self, begun_by: str) -> None:
        if changed := [s.name for s in self.strategies if not plays_as_in(s.name, begun_by)]:
            self.warnings.append(
                f"the checkpoint was begun by Mines {begun_by}, in which {' and '.join(changed)} "
                "may have made other moves. Its games are kept as they were played; "
                f"for the results of Mines {RELEASE} alone, name a new file"
            )
            logging.getLogger(__name__).warning("warning: %s", self.warnings[-1])

    def _begun(self) -> list[tuple[Dealer, Totals]]:
        return [pair for pair in zip(self.dealers, self.totals, strict=True) if pair[1].games]

    def _settings(self) -> dict[str, str]:
        """All that a game's end or its CPU time depends on, but for machine and release.

        What an illegal move does is left out, so that a run that one stopped can go on.
        """
        dealers, strategies = self.dealers, self.strategies
        return {
            "level": _listed(dealer.level.name for dealer in dealers),
            "rule": _listed(dealer.rule for dealer in dealers),
            "first-click": _listed(click_text(dealer.first_click) for dealer in dealers),
            "seed": _listed(dealer.seed for dealer in dealers),
            "games": str(self.games),
            "strategy": _listed(strategy.name for strategy in strategies),
            "backend": _listed(backend_name(strategy.counting.backend) for strategy in strategies),
            "no-reduce": _listed("off" if s.counting.reduce else "on" for s in strategies),
        }


def _listed(values: Iterable[object]) -> str:
    words = [str(value) for value in values]
    return words[0] if len(set(words)) == 1 else " ".join(words)
