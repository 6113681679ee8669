"""What the `best` strategy finds out about the guesses in one position."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mines.game import InputError, Position
from mines.game.grid import Cell
from mines.game.wording import counted, percent
from mines.solvers.compiled.calls import call, stopping_at, with_room, workspace
from mines.solvers.compiled.counting import total_of
from mines.solvers.compiled.estimates import as_chance, is_checked
from mines.solvers.compiled.fallback import check_status
from mines.solvers.compiled.planning import Effort, set_up
from mines.solvers.kernel.best.endgame import GAVE_UP
from mines.solvers.kernel.best.hazards import Hazards
from mines.solvers.kernel.best.planner import Planner, Reason
from mines.solvers.kernel.best.study import CHANCE, MAX_ASKED, Study, study_position
from mines.solvers.kernel.playing.safest import TIE
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.limits import Deadline

__all__ = ["TIE", "Findings", "Outcome", "Reason", "Rival", "study"]


@dataclass(frozen=True)
class Outcome:
    """A clue that a cell may show, and what follows from it."""

    clue: int
    chance: float  # that the cell is safe and shows it
    safe_cells: int  # that are proven then
    next_risk: float | None  # the lowest on the board, if another guess is needed at once
    fifty_fifty: bool  # it makes a forced 50/50, or leaves one and no safe cell
    text: str = field(init=False)  # what follows, in words

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", self._worded())

    def _worded(self) -> str:
        if self.safe_cells:
            later = ", and a 50/50 later" if self.fifty_fifty else ""
            return counted(self.safe_cells, "safe cell") + later
        if self.next_risk is None:
            return "the game is won"
        if self.fifty_fifty:
            return "a 50/50"
        return f"another guess, with a risk of {percent(self.next_risk)} or more"


@dataclass(frozen=True)
class Rival:
    """A cell that could be opened, and how that would go."""

    cell: Cell
    probability: float  # of a mine
    progress: float  # that the cell is safe and then a safe move follows, or the game is won
    win_chance: float | None  # with perfect play from there; None beyond the endgame search
    win_estimate: float | None  # that, or else how often `best` would win, where that is checked
    outcomes: tuple[Outcome, ...]

    @property
    def win_text(self) -> str:
        """Its chance of winning in a sentence, or nothing where that is not known."""
        if self.win_chance is not None:
            return f"With the best play it wins {percent(self.win_chance)} of games."
        if self.win_estimate is not None:
            return f"It wins an estimated {percent(self.win_estimate)} of games."
        return ""


class Findings(NamedTuple):
    is_safe: NDArray[np.bool_]
    reason: Reason | None  # for the guess; None if no guess is needed
    win_estimate: float | None  # of the move
    is_exact: bool  # whether that is the chance with perfect play, and no estimate
    rivals: list[Rival]  # if a guess is needed: it, then the others from the best down
    asked: list[Rival]
    layouts: int  # that the chances of winning are shares of
    fifty_fifties: tuple[tuple[Cell, ...], ...]
    dead_cells: tuple[Cell, ...]
    is_cut_short: bool  # the time ran out before all dead cells were found
    # For each cell asked about that no safe cell can help with, the best guess in its region.
    sealed: Mapping[Cell, Cell] = {}


def study(
    position: Position,
    effort: Effort,
    trust_flags: bool,
    deadline: Deadline,
    cells: Sequence[Cell] = (),
    is_brief: bool = False,
) -> Findings:
    """Compare the move with its rivals, and with `cells`, which must be unopened.

    A brief study has no other rivals, and no outcomes, progress, 50/50s or dead cells. Raises where
    the kernel gives up, or the time runs out before the guesses are compared.
    """
    if len(cells) > MAX_ASKED:
        raise InputError(f"at most {MAX_ASKED} cells can be scored at once, not {len(cells):,}")
    total, to_open = total_of(position), np.zeros(position.cells.shape, np.bool_)
    arguments = position.cells, total, to_open, np.array(cells, np.int64).reshape(-1, 2)

    def attempt() -> int:
        set_up(effort)
        workspace(Study).is_brief = is_brief
        with stopping_at(deadline):
            return int(call(study_position, *arguments, bool(trust_flags)))

    status = with_room(to_open.shape, attempt, effort.endgame_layouts)
    if status == Status.STOPPED:
        raise deadline.error()
    check_status(status)
    found, planner = workspace(Study), workspace(Planner)
    is_guess = bool(planner.move)
    rivals = [_rival(position, found, slot, is_guess) for slot in range(found.rival_count)]
    rivals[1 : found.unasked_count] = sorted(
        rivals[1 : found.unasked_count], key=lambda rival: -(rival.win_estimate or 0)
    )
    estimate, exact = as_chance(found.value), _exact_value(found)
    if is_guess:
        estimate, exact = rivals[0].win_estimate or 0, rivals[0].win_chance
    has_estimates = is_checked(position)
    if not has_estimates:
        rivals = [replace(rival, win_estimate=rival.win_chance) for rival in rivals]
    by_cell = {rival.cell: rival for rival in rivals}
    return Findings(
        to_open & (not is_guess),
        Reason(planner.reason) if is_guess else None,
        estimate if has_estimates and exact is None else exact,
        exact is not None,
        rivals[: found.unasked_count],
        [by_cell[cell] for cell in cells],
        found.layouts,
        () if is_brief else _fifty_fifties(position, workspace(Hazards)),
        tuple(sorted(_cell(position, index) for index in found.dead[: found.dead_count])),
        found.is_cut_short,
    )


def _cell(position: Position, index: int) -> Cell:
    """The cell that the kernel's framed grid has at `index`."""
    row, col = divmod(int(index) - 2, position.width + 2)
    return row - 2, col


def _rival(position: Position, found: Study, slot: int, is_guess: bool) -> Rival:
    wins, risk = int(found.wins[slot]), float(found.risk[slot])
    outcomes = () if found.is_brief else _outcomes(found.clues[slot])
    progress = sum((outcome.chance for outcome in outcomes if outcome.next_risk is None), 0.0)
    # Sums of floats may fall a hair short of the certainty that they stand for.
    progress = 1 - risk if progress > (1 - risk) * (1 - TIE) else progress
    exact = 0.0 if risk == 1 else None if wins == GAVE_UP else wins / found.layouts
    if risk == 0:
        exact = _exact_value(found)
    estimate = _estimate(found, slot, is_guess) if exact is None else exact
    return Rival(_cell(position, found.rival[slot]), risk, progress, exact, estimate, outcomes)


def _exact_value(found: Study) -> float | None:
    """The chance of winning a position that has a safe cell, if the exact search reached it."""
    if found.value == 1:  # every cell is proven
        return 1.0
    return None if found.best_wins == GAVE_UP else found.best_wins / found.layouts


def _estimate(found: Study, slot: int, is_guess: bool) -> float:
    """The look-ahead's value, clamped to the bounds that are certain."""
    risk = float(found.risk[slot])
    estimate = (1 - risk) * as_chance(float(found.worth[slot]) / (1 - risk))
    if not is_guess:  # nothing beats a safe cell, and a guess loses no more than its risk
        value = _exact_value(found) or as_chance(found.value)
        return min(max(estimate, value - risk), value) if risk else value
    if found.wins[0] != GAVE_UP:  # nor does anything beat the move of a solved endgame
        return min(estimate, int(found.wins[0]) / found.layouts)
    return estimate


def _outcomes(clues: NDArray[np.float64]) -> tuple[Outcome, ...]:
    if np.isnan(clues[:, CHANCE]).any():
        check_status(Status.TOO_WIDE)
    return tuple(
        Outcome(clue, min(chance, 1.0), int(safe_cells), next_risk or None, bool(is_fifty_fifty))
        for clue, (chance, safe_cells, next_risk, is_fifty_fifty) in enumerate(clues.tolist())
        if chance
    )


def _fifty_fifties(position: Position, hazards: Hazards) -> tuple[tuple[Cell, ...], ...]:
    members = groupby(hazards.forced[: hazards.forced_count].tolist(), key=lambda pair: pair[1])
    return tuple(
        sorted(tuple(sorted(_cell(position, index) for index, _ in pairs)) for _, pairs in members)
    )
