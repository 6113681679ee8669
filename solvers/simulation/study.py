"""Long runs of games, cut into short batches that keep every worker busy.

Batches come back in the order of their games, whichever batch ends first. So the games finished
at any moment are the first so many: a fair sample, which one number is enough to resume from.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from mines.game.levels import Level
from mines.game.remedies import Message
from mines.solvers.compiled.fallback import games_notice
from mines.solvers.simulation.batch import Batch, Endings
from mines.solvers.simulation.cluster import cluster_workers
from mines.solvers.simulation.statistics import Totals
from mines.solvers.simulation.workers import local_workers

_MOST_CELLS = 2**21  # in the boards of one batch
_BATCHES_A_WORKER = 8  # under way at once, so that one slow game leaves nobody idle

Batches: TypeAlias = Generator[tuple[int, Endings], None, None]  # each with the index of its run


class Study:
    """Runs of games for the same strategies. Whoever plays them adds their endings to `totals`."""

    def __init__(self, runs: Sequence[Batch]) -> None:
        self.runs, self.strategies = runs, runs[0].strategies
        self.totals = [Totals(len(self.strategies)) for _ in runs]
        # This raises, before any game is played, for a strategy that cannot play on a grid.
        kernels = [s.kernel(run.games.level.grid) for run in runs for s in self.strategies]
        self._releases_gil = all(kernels) and not runs[0].records_turns

    @property
    def games_in_all(self) -> int:
        return sum(len(run) for run in self.runs)

    @property
    def games_played(self) -> int:
        return sum(totals.games for totals in self.totals)

    def play(
        self, jobs: int | None = None, scheduler: str | None = None, finished: Sequence[int] = ()
    ) -> Batches:
        """The endings of every game, in order, but for as many of each run as are `finished`."""
        under_way: deque[tuple[int, _Pace, Callable[[], Endings]]] = deque()
        paces: dict[Level, _Pace] = defaultdict(_Pace)

        def finish_oldest() -> tuple[int, Endings]:
            index, pace, wait = under_way.popleft()
            endings = wait()
            pace.games += endings.games
            pace.seconds += float(endings.cpu_seconds.sum()) + endings.uncharged_seconds
            return index, endings

        with (
            local_workers(jobs, self._releases_gil)
            if scheduler is None
            else cluster_workers(scheduler)
        ) as workers:
            for index, run in enumerate(self.runs):
                level, start = run.games.level, finished[index] if finished else 0
                while start < len(run):
                    while len(under_way) >= _BATCHES_A_WORKER * workers.how_many():
                        yield finish_oldest()
                    stop = start + paces[level].batch_size(workers.batch_seconds, level.size)
                    under_way.append((index, paces[level], workers.submit(run.part(start, stop))))
                    start = stop
            while under_way:
                yield finish_oldest()

    def warnings(self) -> list[str | Message]:
        """What a reader of the totals must know about the games behind them."""
        found: list[str | Message] = []
        for index, strategy in enumerate(self.strategies):
            if count := sum(int(totals.fallbacks[index]) for totals in self.totals):
                found.append(games_notice(strategy.name, count))
            for run, totals in zip(self.runs, self.totals, strict=True):
                if index in totals.first_illegal:
                    number, fault = totals.first_illegal[index]
                    blamed = run.games.blame(number, strategy, Message(fault or "an illegal move"))
                    found.append(blamed.prefixed("the first game lost by an illegal move: "))
                    break
        return found


@dataclass
class _Pace:
    """What the games of one level have cost so far. A batch's size never changes its games."""

    games: int = 0
    seconds: float = 0

    def batch_size(self, seconds: float, cells: int) -> int:
        affordable = seconds * self.games / self.seconds if self.seconds else self.games
        # No more than have been timed, since a few games say little about the next.
        return max(1, min(int(affordable), self.games, _MOST_CELLS // cells))
