"""Several reviewed games side by side, and the habits that they show."""

from collections import Counter, defaultdict
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from mines.game.formats.replays.replay import Turn
from mines.game.grid import count_around, with_grid
from mines.solvers.review.clicks import JudgedClick, Verdict
from mines.solvers.review.game import Review

_MISTAKES = Verdict.NEEDLESS_GUESS, Verdict.PROVABLE_MINE


class Missed(NamedTuple):
    """A kind of proof that would have saved a needless guess, or a click on a provable mine."""

    pattern: str  # its name, such as "1-2-1", or else how many clues it needs
    times: int
    games_lost: int


class Spent(NamedTuple):
    """The time before the clicks of one kind."""

    kind: str
    clicks: int
    seconds: float


@dataclass(frozen=True)
class Habits:
    games: int
    won: int
    needless_guesses: int
    games_with_needless_guesses: int
    lost_by: dict[str, int]  # games, by the verdict on their last click
    mistakes_per_game: float | None  # the mean chance of winning given away
    missed: list[Missed]  # the most frequent first
    time: list[Spent]  # the longest first; of the games that have times

    def to_json(self) -> dict[str, object]:
        missed, time = ([entry._asdict() for entry in some] for some in (self.missed, self.time))
        return asdict(self) | {"missed": missed, "time": time}


@dataclass(frozen=True)
class ReviewTable:
    games: dict[str, Review]  # by file name, in the order of play

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """For each game, plain values under the same keys."""
        return [{"file": name, **_row(review)} for name, review in self.games.items()]

    @cached_property
    def habits(self) -> Habits:
        reviews = self.games.values()
        needless = [_count(review, Verdict.NEEDLESS_GUESS) for review in reviews]
        mistakes = [split.mistakes for review in reviews if (split := review.split)]
        return Habits(
            len(reviews),
            sum(review.won for review in reviews),
            sum(needless),
            sum(map(bool, needless)),
            dict(Counter(r.clicks[-1].verdict.value for r in reviews if r.lost).most_common()),
            fmean(mistakes) if mistakes else None,
            _missed([click for review in reviews for click in review.clicks]),
            _time([pair for review in reviews for pair in pairwise(review.clicks)]),
        )

    def to_json(self, clicks: bool = True) -> dict[str, object]:
        games = [
            {"file": name, "warnings": review.warnings}
            | (review.to_json() if clicks else review.overview())
            for name, review in self.games.items()
        ]
        return {"games": games, "habits": self.habits.to_json()}


def _row(review: Review) -> dict[str, object]:
    board, split = review.board, review.split
    return {
        "level": with_grid(f"{board.width}x{board.height}x{board.mine_count}", board.grid),
        "outcome": review.outcome,
        **asdict(review.stats),
        "forced_guesses": _count(review, Verdict.FORCED_GUESS),
        "needless_guesses": _count(review, Verdict.NEEDLESS_GUESS),
        "lost_by": review.clicks[-1].verdict.value if review.lost else None,
        "survival_chance": review.survival_chance,
        **(split._asdict() if split else dict.fromkeys(("start", "mistakes", "luck"))),
    }


def _count(review: Review, verdict: Verdict) -> int:
    return sum(click.verdict == verdict for click in review.clicks)


def _missed(clicks: list[JudgedClick]) -> list[Missed]:
    times: Counter[str] = Counter()
    fatal: Counter[str] = Counter()
    for click in clicks:
        if click.verdict in _MISTAKES and (hint := click.proof or click.safe_cell):
            hardest = max(reversed(hint.explanations), key=lambda step: step.kind)
            name = hardest.pattern or hardest.kind.label
            times[name] += 1
            fatal[name] += click.hit_mine
    return [Missed(name, count, fatal[name]) for name, count in times.most_common()]


def _time(pairs: list[tuple[JudgedClick, JudgedClick]]) -> list[Spent]:
    waits: dict[str, list[float]] = defaultdict(list)
    for before, click in pairs:
        if before.seconds is not None and click.seconds is not None:
            kind = click.verdict.label
            if click.verdict == Verdict.SAFE:
                kind = "safe by single clues" if _is_plain(click) else "safe by a harder proof"
            waits[kind].append(click.seconds - before.seconds)
    spent = [Spent(kind, len(some), round(sum(some), 3)) for kind, some in waits.items()]
    return sorted(spent, key=lambda entry: -entry.seconds)


def _is_plain(click: JudgedClick) -> bool:
    """Whether clues, read one at a time, show that its cells are safe."""
    cells, grid = click.position.cells, click.position.grid
    targets = Turn(click.action, click.cell, click.position).targets()
    is_clue, may_be_mine = cells >= 0, cells < 0
    while any(may_be_mine[cell] for cell in targets):
        is_full = is_clue & (count_around(may_be_mine, grid) == cells)
        is_mine = may_be_mine & (count_around(is_full, grid) > 0)
        is_met = is_clue & (count_around(is_mine, grid) == cells)
        is_safe = may_be_mine & ~is_mine & (count_around(is_met, grid) > 0)
        if not np.any(is_safe):
            return False
        may_be_mine &= ~is_safe
    return True
