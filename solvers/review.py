"""A played game, click by click: what each one risked, and whether it had to.

A click is judged by the position before it alone, with flags as hidden cells. The board says
only whether it hit a mine.
"""

import math
from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from mines.game import FLAG, HIDDEN, Board, InputError, NoLayoutError, Position
from mines.game.formats.base.documents import grid_fields
from mines.game.formats.replays.record import MoveKind, Record
from mines.game.formats.replays.replay import Replay, Turn
from mines.game.grid import Cell, cell_name, cells_where
from mines.game.wording import counted, percent
from mines.solvers.exact.analysis import Analysis, analyze
from mines.solvers.exact.proving import Proven, prove
from mines.solvers.explanation import Hint, easiest
from mines.solvers.limits import DEFAULT_TIMEOUT, Deadline, OutOfTimeError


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
class JudgedClick:
    """One click or chord that opened something, and the verdict on it."""

    action: MoveKind
    cell: Cell  # for a chord, the clue that it was made on
    position: Position  # before it
    seconds: float | None
    hit_mine: bool
    verdict: Verdict
    probability: Fraction  # that it would hit a mine
    safe_cell_existed: bool
    lowest_risk: Risk | None = None  # on the board, if nothing was safe
    safe_cell: Hint | None = None  # the easiest one that was passed over
    proof: Hint | None = None  # of the mine that it was sure to hit

    @property
    def best_guess(self) -> Risk | None:
        """`lowest_risk`, under the name that it has in the JSON."""
        return self.lowest_risk

    @property
    def is_guess(self) -> bool:
        return self.verdict in (Verdict.FORCED_GUESS, Verdict.NEEDLESS_GUESS)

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
        if self.safe_cell:
            cell = self.safe_cell.next.cell
            flagged = ", though flagged," if self.position.cells[cell] == FLAG else ""
            return f"{cell_name(cell)}{flagged} was provably safe"
        if self.lowest_risk is None:
            return None
        cell, lowest = self.lowest_risk
        if lowest == self.probability:
            return "no cell had a lower risk"
        return f"the lowest risk was {percent(lowest)}, at {cell_name(cell)}"

    def to_json(self) -> dict[str, object]:
        lowest = self.lowest_risk
        return {
            "cell": self.cell,
            "probability": float(self.probability),
            "safe_cell_existed": self.safe_cell_existed,
            "verdict": self.verdict.value,
            "action": self.action.value,
            "seconds": self.seconds,
            "hit_mine": self.hit_mine,
            "text": self.text,
            "best_guess": lowest
            and {"cell": lowest.cell, "probability": float(lowest.probability)},
            "safe_cell": self.safe_cell and self.safe_cell.to_json(),
            "proof": self.proof and self.proof.to_json(),
        }


@dataclass(frozen=True)
class Review:
    board: Board
    clicks: tuple[JudgedClick, ...]
    final: Position
    won: bool
    warnings: tuple[str, ...]

    @property
    def lost(self) -> bool:
        return bool(self.clicks) and self.clicks[-1].hit_mine

    @property
    def outcome(self) -> str:
        return "won" if self.won else "lost" if self.lost else "unfinished"

    @property
    def survival_chance(self) -> float:
        """The chance of surviving every guess that was taken, a fatal one included."""
        return math.prod((float(1 - c.probability) for c in self.clicks if c.is_guess), start=1.0)

    @property
    def summary(self) -> str:
        """The verdict on the game: how it ended, and the odds that the player faced."""
        tally = Counter(click.verdict for click in self.clicks)
        forced, needless = tally[Verdict.FORCED_GUESS], tally[Verdict.NEEDLESS_GUESS]
        if not forced + needless:
            return f"{self._ending()} No guess was taken."
        guesses = counted(forced + needless, "guess", "guesses")
        return (
            f"{self._ending()} The chance of surviving the {guesses} taken ({forced} forced, "
            f"{needless} needless) was {percent(self.survival_chance)}."
        )

    def _ending(self) -> str:
        if not self.lost:
            return f"{self.outcome.capitalize()} after {counted(len(self.clicks), 'click')}."
        last = self.clicks[-1]
        where = f"{'a chord on' if last.action == MoveKind.CHORD else 'at'} {cell_name(last.cell)}"
        ending = f"Lost on click {len(self.clicks)}, {where}."
        if last.verdict == Verdict.FIRST:
            return f"{ending} The first click hit a mine, which no skill can prevent."
        if last.action == MoveKind.CHORD:
            around = last.position.neighbours(last.cell)
            wrong = (
                c for c in around if last.position.cells[c] == FLAG and not self.board.is_mine[c]
            )
            ending += "".join(f" The flag at {cell_name(cell)} was wrong." for cell in wrong)
        return f"{ending} {last.text}"

    def to_json(self, positions: bool = False) -> dict[str, object]:
        """`positions` adds what a timeline needs: the rows before each click and after the last."""
        clicks = [click.to_json() for click in self.clicks]
        document: dict[str, object] = {
            "width": self.board.width,
            "height": self.board.height,
            **grid_fields(self.board.grid),
            "mine_count": self.board.mine_count,
            "won": self.won,
            "outcome": self.outcome,
            "summary": self.summary,
            "survival_chance": self.survival_chance,
            "clicks": clicks,
        }
        if positions:
            for entry, click in zip(clicks, self.clicks, strict=True):
                entry["position"] = click.position.rows()
            document |= {"final": self.final.rows(), "mine_cells": cells_where(self.board.is_mine)}
        return document


def review_game(
    game: Record | Replay,
    timeout: float = DEFAULT_TIMEOUT,
    *,
    time_limit: float = math.inf,
) -> Review:
    """Judge every click of a game.

    Raises LimitError after `timeout` seconds on one click, or `time_limit` on them all.
    """
    if not isinstance(game, Record | Replay):
        raise InputError(f"expected a Record or a Replay, not {type(game).__name__}")
    Deadline(timeout)  # refuses a bad timeout, even for a game that needs no count
    whole = Deadline(time_limit)
    replay = Replay.from_record(game) if isinstance(game, Record) else game
    judge = _Judge(replay)
    clicks: list[JudgedClick] = []
    for turn in replay.turns:
        try:
            clicks.append(judge.judge(turn, Deadline(min(timeout, _seconds_left(whole)))))
        except OutOfTimeError:
            limit = timeout if whole.seconds_left() else time_limit
            raise OutOfTimeError(
                f"no verdict on click {len(clicks) + 1} within the timeout of {limit:g} s"
            ) from None
    warnings = replay.warnings
    if not replay.won and not replay.lost:
        warnings += ("the game is unfinished: it was given up, or the file is cut short",)
    return Review(replay.board, tuple(clicks), replay.final, replay.won, warnings)


review = review_game


class _Judge:
    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        # More clues never undo a proof, so a click on one of these needs no new proof.
        self._proven_safe: frozenset[Cell] = frozenset()

    def judge(self, turn: Turn, deadline: Deadline) -> JudgedClick:
        position, targets = turn.position, turn.targets()
        hit_mine = self._replay.hits_mine(turn)
        safe = JudgedClick(*turn, hit_mine, Verdict.SAFE, Fraction(0), safe_cell_existed=True)
        if (position.cells < 0).all():
            # Programs keep the first click safe. One that did not shows it only by a loss.
            mine_count = self._replay.board.mine_count
            risk = Fraction(mine_count * hit_mine, position.cells.size)
            return replace(
                safe, verdict=Verdict.FIRST, probability=risk, safe_cell_existed=not mine_count
            )
        if not self._proven_safe.issuperset(targets):
            proven = prove(position, timeout=deadline)
            self._proven_safe = proven.safe
            if not proven.safe.issuperset(targets):
                proven.check_complete()
                return _judge_risk(safe, targets, proven, deadline)
        return safe


def _judge_risk(
    click: JudgedClick, targets: list[Cell], proven: Proven, deadline: Deadline
) -> JudgedClick:
    mines = proven.certain_mines.intersection(targets)
    risk, lowest = Fraction(1), None
    if not (mines and proven.safe):  # only a risk needs a count
        analysis = analyze(click.position, timeout=deadline)
        lowest = None if proven.safe else _lowest_risk(analysis)
        if len(targets) == 1:
            risk = analysis.probability(targets[0])
        else:
            risk = _chord_risk(click.cell, analysis, deadline)
    verdict = Verdict.NEEDLESS_GUESS if proven.safe else Verdict.FORCED_GUESS
    return replace(
        click,
        verdict=Verdict.PROVABLE_MINE if risk == 1 else verdict,
        probability=risk,
        safe_cell_existed=bool(proven.safe),
        lowest_risk=lowest,
        safe_cell=easiest(proven, proven.safe, False, deadline),
        proof=easiest(proven, mines, False, deadline),
    )


def _chord_risk(clue: Cell, analysis: Analysis, deadline: Deadline) -> Fraction:
    """A chord's cells are all safe in just those layouts in which its flags are all mines."""
    position = analysis.position
    cells = np.where(position.cells == FLAG, HIDDEN, position.cells)
    for cell in position.neighbours(clue):
        cells[cell] = position.cells[cell]
    flagged = Position(cells, position.mine_count, (), position.grid)
    try:
        survived = analyze(flagged, timeout=_seconds_left(deadline), trust_flags=True)
    except NoLayoutError:
        return Fraction(1)
    return 1 - Fraction(survived.layouts or 0, analysis.layouts)


def _lowest_risk(analysis: Analysis) -> Risk:
    rounded = analysis.probabilities
    cell = min(cells_where(rounded == np.nanmin(rounded)), key=analysis.probability)
    return Risk(cell, analysis.probability(cell))


def _seconds_left(deadline: Deadline) -> float:
    if seconds := deadline.seconds_left():
        return seconds
    raise deadline.error()
