"""One click of a reviewed game, and the verdict on it."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from mines.game import FLAG, Position
from mines.game.formats.replays.record import MoveKind
from mines.game.grid import Cell, cell_name
from mines.game.json_shape import JsonShape
from mines.game.wording import percent, points
from mines.solvers.compiled.estimates import ABOUT_EQUAL, CLOSE_ENOUGH
from mines.solvers.explanation import Hint


class Verdict(StrEnum):
    FIRST = "first"
    SAFE = "safe"
    FORCED_GUESS = "forced-guess"
    NEEDLESS_GUESS = "needless-guess"
    PROVABLE_MINE = "provable-mine"

    @property
    def label(self) -> str:
        return {"first": "first click", "safe": "proven safe"}.get(self, self.replace("-", " "))


class Risk(NamedTuple):
    cell: Cell
    probability: Fraction


@dataclass(frozen=True)
class JudgedClick(JsonShape):
    """One click or chord that opened something, and the verdict on it."""

    action: MoveKind
    cell: Cell  # for a chord, the clue that it was made on
    position: Position  # before it
    seconds: float | None
    hit_mine: bool
    verdict: Verdict
    probability: Fraction  # that it would hit a mine
    safe_cell_existed: bool
    best_guess: Risk | None = None  # the lowest risk on the board, if nothing was safe
    safe_cell: Hint | None = None  # the easiest one that was passed over
    proof: Hint | None = None  # of the mine that it was sure to hit
    is_fifty_fifty: bool = False  # it took one that no move can settle
    # The rest needs the search of `best`, and is None without it. So is a chance that would be an
    # unchecked estimate. A click that risked nothing has no `recommended` and no `win_lost`.
    win_estimate: float | None = None  # before it, with `best`'s play from there
    is_exact: bool = False  # whether that and `win_lost` are exact
    recommended: Cell | None = None  # what `best` opens
    win_lost: float | None = None  # the chance of winning that it gave away, against that cell
    JSON_KEYS = """
        cell probability safe_cell_existed verdict action seconds hit_mine label text chance_text
        best_guess safe_cell proof is_fifty_fifty is_mistake win_estimate is_exact
        recommended win_lost"""

    @property
    def is_guess(self) -> bool:
        return self.verdict in (Verdict.FORCED_GUESS, Verdict.NEEDLESS_GUESS)

    @property
    def is_mistake(self) -> bool:
        """Whether it passed over a proof, or was a guess that is clearly worse than the best."""
        if self.verdict == Verdict.FORCED_GUESS:
            return not self.safe_cell_existed and (self.win_lost or 0) >= CLOSE_ENOUGH
        return self.verdict in (Verdict.NEEDLESS_GUESS, Verdict.PROVABLE_MINE)

    @property
    def label(self) -> str:
        return self.verdict.label

    @property
    def chance_text(self) -> str | None:
        """The chance of winning before the click, in a sentence."""
        if self.win_estimate is None:
            return None
        chance = f"{'exactly' if self.is_exact else 'an estimated'} {percent(self.win_estimate)}"
        if self.win_lost and self.verdict != Verdict.FORCED_GUESS:  # whose `text` has its cost
            chance += f", of which the click gave away {points(self.win_lost)}"
        return f"The chance of winning was {chance}."

    @property
    def text(self) -> str:
        """The verdict in a sentence."""
        if self.verdict == Verdict.FIRST:
            return "The first click."
        if self.verdict == Verdict.SAFE:
            return "Proven safe."
        risk = f"a risk of {percent(self.probability)}"
        judged = {
            Verdict.FORCED_GUESS: f"A forced guess, with {risk}",
            Verdict.NEEDLESS_GUESS: f"A needless guess, with {risk}",
        }.get(self.verdict, "A provable mine")
        return f"{judged}; {self.alternative}." if self.alternative else f"{judged}."

    @property
    def alternative(self) -> str | None:
        """What the player could have done instead."""
        if self.is_fifty_fifty:
            best = "the best move, in " if self.cell == self.recommended else ""
            return f"{best}a 50/50 that no move can settle"
        if self.verdict == Verdict.FORCED_GUESS and self.safe_cell_existed:
            return "; ".join(filter(None, ["no later clue could help here", self._against_best()]))
        if self.safe_cell:
            cell = self.safe_cell.next.cell
            flagged = ", though flagged," if self.position.cells[cell] == FLAG else ""
            return f"{cell_name(cell)}{flagged} was provably safe"
        if (against := self._against_best()) or self.best_guess is None:
            return against
        cell, lowest = self.best_guess
        if lowest == self.probability:
            return "no cell had a lower risk"
        return f"the lowest risk was {percent(lowest)}, at {cell_name(cell)}"

    def _against_best(self) -> str | None:
        if self.cell == self.recommended:
            return "the best move"
        if self.recommended is None or self.win_lost is None:
            return None
        best, lost = cell_name(self.recommended), self.win_lost
        if self.is_exact and lost:
            return f"the best move, {best}, wins {points(lost)} more"
        if lost >= ABOUT_EQUAL:
            return f"the best move, {best}, wins an estimated {points(lost)} more"
        return f"{'as' if self.is_exact else 'about as'} good as the best move, {best}"
