"""Cutting long runs into short batches, and keeping workers busy with them.

Batches come back in the order of their games, whichever batch ends first. So the games finished
at any moment are the first so many: a fair sample, which one number is enough to resume from.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from math import prod

from mines.solvers.simulation.batch import Batch, Endings
from mines.solvers.simulation.games import DealtGames
from mines.solvers.simulation.workers import Workers

_MOST_CELLS = 2**21  # in the boards of one batch
_BATCHES_A_WORKER = 8  # under way at once, so that one slow game leaves nobody idle


@dataclass
class _Pace:
    """What the games of one kind have cost so far. A batch's size never changes its games."""

    games: int = 0
    seconds: float = 0

    def batch_size(self, seconds: float, cells: int) -> int:
        affordable = seconds * self.games / self.seconds if self.seconds else self.games
        # No more than have been timed, since a few games say little about the next.
        return max(1, min(int(affordable), self.games, _MOST_CELLS // cells))


def play_runs(runs: Sequence[Batch], workers: Workers) -> Iterator[tuple[int, Endings]]:
    """Play each run in parts. Gives the endings of every part, with the index of its run."""
    under_way: deque[tuple[int, _Pace, Callable[[], Endings]]] = deque()
    paces: dict[Hashable, _Pace] = {}

    def finish_oldest() -> tuple[int, Endings]:
        index, pace, wait = under_way.popleft()
        endings = wait()
        pace.games += endings.games
        pace.seconds += float(endings.cpu_seconds.sum())
        return index, endings

    for index, run in enumerate(runs):
        kind = run.games.dealer.level if isinstance(run.games, DealtGames) else index
        pace = paces.setdefault(kind, _Pace())
        start = 0
        while start < len(run):
            while len(under_way) >= _BATCHES_A_WORKER * workers.how_many():
                yield finish_oldest()
            stop = start + pace.batch_size(workers.batch_seconds, prod(run.games.shape))
            under_way.append((index, pace, workers.submit(run.part(start, stop))))
            start = stop
    while under_way:
        yield finish_oldest()
