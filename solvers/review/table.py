"""Several reviewed games side by side."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from mines.game.json_shape import as_json
from mines.solvers.review.clicks import Verdict
from mines.solvers.review.game import Review
from mines.solvers.review.habits import Habits


@dataclass(frozen=True)
class ReviewTable:
    games: dict[str, Review]  # by file name, in the order of play

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """For each game, plain values under the same keys."""
        return [{"file": name, **_row(review)} for name, review in self.games.items()]

    @cached_property
    def habits(self) -> Habits:
        return Habits.of_games([review.habits for review in self.games.values()])

    def to_json(self) -> dict[str, object]:
        games = [
            {"file": name, "warnings": review.warnings} | review.to_json()
            for name, review in self.games.items()
        ]
        return {"games": games, "habits": as_json(self.habits)}


def _row(review: Review) -> dict[str, object]:
    split = review.split
    return {
        "level": str(review.board.level),
        "outcome": review.outcome,
        **asdict(review.stats),
        "forced_guesses": review.verdicts[Verdict.FORCED_GUESS],
        "needless_guesses": review.verdicts[Verdict.NEEDLESS_GUESS],
        "lost_by": review.clicks[-1].verdict.value if review.lost else None,
        "survival_chance": review.survival_chance,
        **(split._asdict() if split else dict.fromkeys(("start", "mistakes", "luck"))),
    }
