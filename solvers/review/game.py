"""A whole reviewed game: how it ended, and how much of that was mistakes and how much luck."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mines.game import FLAG, Board, Position
from mines.game.formats.base.documents import grid_fields
from mines.game.formats.replays.record import MoveKind
from mines.game.formats.replays.replay import Replay
from mines.game.grid import Cell, cell_name
from mines.game.json_shape import JsonShape
from mines.game.wording import counted, odds, percent, points
from mines.solvers.review import economy
from mines.solvers.review.clicks import JudgedClick, Verdict
from mines.solvers.review.habits import Habits, missed_in, time_in


class Split(NamedTuple):
    """Shares of a win. The result is `start` less `mistakes` plus `luck`."""

    start: float  # the chance of winning after the first click
    mistakes: float
    luck: float


@dataclass(frozen=True)
class Review(JsonShape):
    replay: Replay
    clicks: tuple[JudgedClick, ...]
    warnings: tuple[str, ...]
    final_estimate: float | None  # 1 for a win and 0 for a loss, or else the chance that was left
    ends_exactly: bool  # whether that is no estimate
    caveat: str | None  # why some chances of winning are missing
    JSON_KEYS = """
        width=board.width height=board.height **_grid mine_count=board.mine_count won outcome
        summary survival_chance stats click_uses costly_places final_estimate split caveat clicks
        other_clicks"""

    @property
    def board(self) -> Board:
        return self.replay.board

    @property
    def final(self) -> Position:
        return self.replay.final

    @property
    def won(self) -> bool:
        return self.replay.won

    @property
    def lost(self) -> bool:
        return bool(self.clicks) and self.clicks[-1].hit_mine

    @property
    def outcome(self) -> str:
        return "won" if self.won else "lost" if self.lost else "unfinished"

    @property
    def verdicts(self) -> Counter[Verdict]:
        return Counter(click.verdict for click in self.clicks)

    @property
    def survival_chance(self) -> float:
        """The chance of surviving every guess that was taken, a fatal one included."""
        return math.prod((float(1 - c.probability) for c in self.clicks if c.is_guess), start=1.0)

    @cached_property
    def stats(self) -> economy.Stats:
        return economy.stats_of(self.replay, self._economy)

    @cached_property
    def _economy(self) -> economy.Economy:
        return economy.Economy(self.replay)

    @property
    def other_clicks(self) -> list[economy.UsedClick]:
        """The clicks that opened nothing. With `clicks`, they are all that the player made."""
        return [click for click in self._economy.clicks if click.use not in economy.OPENING]

    @property
    def click_uses(self) -> list[economy.UseCount]:
        return self._economy.uses

    @property
    def costly_places(self) -> list[economy.CostlyPlace]:
        return self._economy.costly_places

    @property
    def mistakes(self) -> list[tuple[Position, Cell | None]]:
        """For `drills_from`: the position before each mistake, and any provable mine it opened."""
        clicks = [click for click in self.clicks if click.is_mistake]
        return [(c.position, c.proof.next.cell if c.proof else None) for c in clicks]

    @property
    def habits(self) -> Habits:
        needless = self.verdicts[Verdict.NEEDLESS_GUESS]
        return Habits(
            games=1,
            won=int(self.won),
            needless_guesses=needless,
            games_with_needless_guesses=min(needless, 1),
            lost_by={self.clicks[-1].verdict: 1} if self.lost else {},
            mistakes_per_game=self.split.mistakes if self.split else None,
            missed=missed_in(self.clicks),
            time=time_in(self.clicks),
            clicks=self.stats.clicks,
            wasted_clicks=self.stats.wasted_clicks,
        )

    @property
    def win_estimates(self) -> list[float | None]:
        """The chance of winning after each click."""
        after = [click.win_estimate for click in self.clicks[1:]]
        return [*after, self.final_estimate][: len(self.clicks)]

    @property
    def split(self) -> Split | None:
        """None if the game ended with its first click, or an estimate is missing."""
        lost = [click.win_lost for click in self.clicks[1:] if click.probability]
        if len(self.clicks) < 2 or None in lost:
            return None
        start, mistakes = self.clicks[1].win_estimate, math.fsum(filter(None, lost))
        if start is None or self.final_estimate is None:
            return None
        return Split(start, mistakes, self.final_estimate - start + mistakes)

    @property
    def is_exact(self) -> bool:
        """Whether the exact search reached every position, so that no figure is an estimate."""
        return self.ends_exactly and all(click.is_exact for click in self.clicks[1:])

    @property
    def summary(self) -> str:
        """The verdict on the game: how it ended, the odds that the player faced, and why."""
        return " ".join(filter(None, [self._ending(), self._guesses(), self._causes()]))

    def _guesses(self) -> str:
        tally = self.verdicts
        forced, needless = tally[Verdict.FORCED_GUESS], tally[Verdict.NEEDLESS_GUESS]
        if not forced + needless:
            return "No guess was taken."
        if forced and needless:
            guesses = f"{forced + needless} guesses taken ({forced} forced, {needless} needless)"
        else:
            kind = "forced" if forced else "needless"
            guesses = counted(forced + needless, f"{kind} guess", f"{kind} guesses")
        return f"The chance of surviving the {guesses} was {odds(self.survival_chance)}."

    def _causes(self) -> str | None:
        if (split := self.split) is None:
            return None
        start, mistakes, luck = split
        kind = "exactly" if self.is_exact else "an estimated"
        return (
            f"From {kind} {percent(start)} to win after the first click, mistakes gave away "
            f"{points(mistakes) if mistakes else 'nothing'} and luck "
            f"{'took' if luck < 0 else 'added'} {points(abs(luck))}."
        )

    def _ending(self) -> str:
        opening = len(self.clicks)
        made = len(self.replay.clicks)
        if not self.lost:
            some = f", {opening} of which opened cells" if made != opening else ""
            return f"{self.outcome.capitalize()} after {counted(made, 'click')}{some}."
        last = self.clicks[-1]
        where = f"{'a chord on' if last.action == MoveKind.CHORD else 'at'} {cell_name(last.cell)}"
        some = f" of those that opened cells ({made} in all)" if made != opening else ""
        ending = f"Lost on click {opening}{some}, {where}."
        if last.verdict == Verdict.FIRST:
            return f"{ending} The first click hit a mine, which no skill can prevent."
        if last.action == MoveKind.CHORD:
            around = last.position.neighbours(last.cell)
            wrong = (
                c for c in around if last.position.cells[c] == FLAG and not self.board.is_mine[c]
            )
            ending += "".join(f" The flag at {cell_name(cell)} was wrong." for cell in wrong)
        return f"{ending} {last.text}"

    @property
    def _grid(self) -> dict[str, object]:
        return grid_fields(self.board.grid)
