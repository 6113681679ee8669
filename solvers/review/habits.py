"""What a player's games show together: how they are lost, what is missed, where the time goes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from mines.game.formats.replays.replay import Turn
from mines.game.single_clues import settle
from mines.game.wording import counted, points
from mines.solvers.review.clicks import JudgedClick, Verdict
from mines.solvers.training.drill import topic_of


@dataclass(frozen=True)
class Missed:
    """A kind of proof that would have saved a needless guess, or a click on a provable mine."""

    pattern: str  # its name, such as "1-2-1", or else how many clues it needs
    times: int
    games_lost: int
    topic: str  # of the drills that practise it


@dataclass(frozen=True)
class Spent:
    """The time before the clicks of one kind."""

    kind: str
    clicks: int
    seconds: float


@dataclass(frozen=True)
class Habits:
    """Of one game, or added up over many."""

    games: int
    won: int
    needless_guesses: int
    games_with_needless_guesses: int
    lost_by: dict[Verdict, int]  # games, by the verdict on their last click
    mistakes_per_game: float | None  # the mean chance of winning given away
    missed: list[Missed]  # the most frequent first
    time: list[Spent]  # the longest first; of the games that have times
    clicks: int
    wasted_clicks: int

    @classmethod
    def of_games(cls, games: Sequence["Habits"]) -> "Habits":
        """The sum of the habits of single games."""
        mistakes = [game.mistakes_per_game for game in games if game.mistakes_per_game is not None]
        lost_by = sum((Counter(game.lost_by) for game in games), Counter())
        return cls(
            len(games),
            sum(game.won for game in games),
            sum(game.needless_guesses for game in games),
            sum(game.games_with_needless_guesses for game in games),
            dict(lost_by.most_common()),
            fmean(mistakes) if mistakes else None,
            _merged_misses(missed for game in games for missed in game.missed),
            _merged_times(spent for game in games for spent in game.time),
            sum(game.clicks for game in games),
            sum(game.wasted_clicks for game in games),
        )

    @property
    def lines(self) -> dict[str, str]:
        """The totals in words, each under its label."""
        losses = [f"{count} lost on a {verdict.label}" for verdict, count in self.lost_by.items()]
        careless = counted(self.games_with_needless_guesses, "game")
        lines = {
            "Games": ", ".join([f"{self.won} of {self.games} won", *losses]) + ".",
            "Needless guesses": f"{self.needless_guesses}, in {careless}.",
            "Wasted clicks": f"{self.wasted_clicks:,} of {self.clicks:,}.",
        }
        if self.mistakes_per_game is not None:
            lines["Given away"] = f"an estimated {points(self.mistakes_per_game)} a game."
        return lines


def missed_in(clicks: Sequence[JudgedClick]) -> list[Missed]:
    """For each mistake, the hardest step of the easiest proof that would have saved it."""
    misses = []
    for click in clicks:
        if click.verdict != Verdict.FORCED_GUESS and (hint := click.proof or click.safe_cell):
            name = hint.hardest.pattern or hint.kind.label
            misses.append(Missed(name, 1, int(click.hit_mine), topic_of(hint)))
    return _merged_misses(misses)


def time_in(clicks: Sequence[JudgedClick]) -> list[Spent]:
    """The wait before each click, by its verdict."""
    waits = []
    for before, click in pairwise(clicks):
        if before.seconds is not None and click.seconds is not None:
            kind = click.label
            if click.verdict == Verdict.SAFE:
                kind = "safe by single clues" if _is_plain(click) else "safe by a harder proof"
            waits.append(Spent(kind, 1, click.seconds - before.seconds))
    return _merged_times(waits)


def _merged_misses(misses: Iterable[Missed]) -> list[Missed]:
    merged: dict[str, Missed] = {}
    for new in misses:
        old = merged.get(new.pattern, Missed(new.pattern, 0, 0, new.topic))
        lost = old.games_lost + new.games_lost
        merged[new.pattern] = Missed(new.pattern, old.times + new.times, lost, new.topic)
    return sorted(merged.values(), key=lambda missed: -missed.times)


def _merged_times(waits: Iterable[Spent]) -> list[Spent]:
    merged: dict[str, Spent] = {}
    for new in waits:
        old = merged.get(new.kind, Spent(new.kind, 0, 0))
        seconds = round(old.seconds + new.seconds, 3)
        merged[new.kind] = Spent(new.kind, old.clicks + new.clicks, seconds)
    return sorted(merged.values(), key=lambda spent: -spent.seconds)


def _is_plain(click: JudgedClick) -> bool:
    """Whether clues, read one at a time, show that a safe click is so."""
    settled = settle(click.position.cells, (), click.position.grid)
    targets = Turn(click.action, click.cell, click.position).targets()
    return all(settled.safe[cell] for cell in targets)
