"""Strategies compared on the same boards, level by level."""

import logging
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from hashlib import sha256
from itertools import combinations
from pathlib import Path

from mines.game.json_shape import JsonShape
from mines.solvers.release import RELEASE, plays_as_in
from mines.solvers.simulation.batch import Batch
from mines.solvers.simulation.checkpoint import open_checkpoint
from mines.solvers.simulation.games import Games
from mines.solvers.simulation.statistics import Estimate, Score, Totals, paired_difference
from mines.solvers.simulation.study import Batches, Study
from mines.solvers.strategies.player import CountSettings
from mines.solvers.strategies.table import Strategy


@dataclass(frozen=True)
class Difference(JsonShape):
    """How much more often `strategy` won than `baseline`."""

    boards: Games
    strategy: Strategy
    baseline: Strategy
    only_strategy_won: int
    only_baseline_won: int
    difference: Estimate
    JSON_KEYS = """
        level=boards.level.name strategy=strategy.name backend=strategy.backend
        baseline=baseline.name baseline_backend=baseline.backend only_strategy_won only_baseline_won
        difference=difference.value interval=difference.interval"""


class Bench(Study):
    """Every strategy plays the games of every level."""

    def __init__(self, levels: Sequence[Games], strategies: Sequence[Strategy]) -> None:
        super().__init__([Batch(games, tuple(strategies)) for games in levels])
        self.levels = levels
        self.board_settings = [games.settings() for games in levels]
        self.compares_backends = sum(bool(strategy.backend) for strategy in strategies) > 1
        self.early_warnings: list[str] = []  # each is also logged as it arises

    def resume(self, checkpoint: Path, jobs: int | None, scheduler: str | None = None) -> Batches:
        """As `play`, but games that the checkpoint has are read from it, and the others added."""
        finished, lengths = [0] * len(self.runs), [len(run) for run in self.runs]
        with open_checkpoint(checkpoint, self._settings()) as saved:
            self._warn_of_changed_moves(saved.begun_by)
            for index, endings in saved.batches(lengths):
                finished[index] += endings.games
                yield index, endings
            if finished == lengths:
                return
            with closing(self.play(jobs, scheduler, finished)) as batches:
                for index, endings in batches:
                    saved.add(index, endings)
                    yield index, endings

    def label(self, strategy: Strategy) -> str:
        """Its name, with its backend unless that goes without saying."""
        is_usual = strategy.backend == CountSettings().backend and not self.compares_backends
        if strategy.backend is None or is_usual:
            return strategy.name
        return f"{strategy.name} ({strategy.backend})"

    def results(self) -> list[tuple[Games, Strategy, Score]]:
        """One for each strategy on each level that has been begun."""
        return [
            (boards, strategy, totals.score(index, is_judged=not strategy.is_built_in))
            for boards, totals in self._begun()
            for index, strategy in enumerate(self.strategies)
        ]

    def differences(self) -> list[Difference]:
        """Each strategy against each that comes before it."""
        differences = []
        for boards, totals in self._begun():
            for earlier, later in combinations(range(len(self.strategies)), 2):
                rivals = self.strategies[later], self.strategies[earlier]
                alone = totals.wins_alone(later, earlier), totals.wins_alone(earlier, later)
                estimate = paired_difference(*alone, totals.games)
                differences.append(Difference(boards, *rivals, *alone, estimate))
        return differences

    def _warn_of_changed_moves(self, begun_by: str) -> None:
        if changed := {s.name: None for s in self.strategies if not plays_as_in(s.name, begun_by)}:
            self.early_warnings.append(
                f"the checkpoint was begun by Mines {begun_by}, in which {' and '.join(changed)} "
                "may have made other moves. Its games are kept as they were played; "
                f"for the results of Mines {RELEASE} alone, name a new file"
            )
            logging.getLogger(__name__).warning("warning: %s", self.early_warnings[-1])

    def _begun(self) -> list[tuple[Games, Totals]]:
        return [pair for pair in zip(self.levels, self.totals, strict=True) if pair[1].games]

    def _settings(self) -> dict[str, str]:
        """All that a game's end or its CPU time depends on, but for machine and release.

        What an illegal move does is left out, so that a run that one stopped can go on.
        """
        boards, strategies = self.board_settings, self.strategies
        settings = {
            **{key.replace("_", "-"): _listed(each[key] for each in boards) for key in boards[0]},
            "games": str(len(self.runs[0])),
            "strategy": _listed(strategy.name for strategy in strategies),
        }
        if counting := [strategy for strategy in strategies if strategy.backend]:
            settings["backend"] = _listed(strategy.backend for strategy in counting)
            settings["no-reduce"] = _listed("off" if s.counting.reduce else "on" for s in counting)
        for strategy in strategies:
            if file := strategy.source_file():  # so that games from before an edit are not mixed in
                checksum = sha256(file.read_bytes()).hexdigest()[:16]
                settings[f"the code of {strategy.name}"] = f"sha256:{checksum}"
        return settings


def _listed(values: Iterable[object]) -> str:
    words = [str(value) for value in values]
    return words[0] if len(set(words)) == 1 else " ".join(words)
