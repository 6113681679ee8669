"""What the `best` strategy finds out about the guesses in one position."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from mines.game import InputError, Position
from mines.game.grid import Cell, cell_name, cells_where
from mines.solvers.compiled.calls import call, stopping_at, with_room, workspace
from mines.solvers.compiled.counting import total_of
from mines.solvers.compiled.fallback import check_status
from mines.solvers.compiled.planning import Effort, set_up
from mines.solvers.kernel.best.endgame import GAVE_UP
from mines.solvers.kernel.best.hazards import Hazards
from mines.solvers.kernel.best.planner import Planner, Reason
from mines.solvers.kernel.best.study import Study, study_position
from mines.solvers.kernel.playing.safest import TIE
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.limits import Deadline

__all__ = ["TIE", "Findings", "Reason", "Rival", "study"]


@dataclass(frozen=True)
class Rival:
    cell: Cell
    probability: float  # of a mine
    progress: float  # that the cell is safe and then a safe move follows, or the game is won
    win_chance: float | None  # with perfect play from there; None beyond the endgame search


class Findings(NamedTuple):
    rivals: list[Rival]  # the move comes first, and a safest cell is among them
    reason: Reason  # for the move
    layouts: int  # that the chances of winning are shares of
    fifty_fifties: tuple[tuple[Cell, ...], ...]
    dead_cells: tuple[Cell, ...]
    is_cut_short: bool  # the time ran out before all dead cells were found


def study(position: Position, effort: Effort, trust_flags: bool, deadline: Deadline) -> Findings:
    """Raises where the kernel gives up, or the time runs out before the guesses are compared."""
    total, to_open = total_of(position), np.zeros(position.cells.shape, np.bool_)

    def attempt() -> int:
        set_up(effort)
        with stopping_at(deadline):
            return int(call(study_position, position.cells, total, to_open, bool(trust_flags)))

    status = with_room(to_open.shape, attempt, effort.endgame_layouts)
    if status == Status.STOPPED:
        raise deadline.error()
    check_status(status)
    found, planner = workspace(Study), workspace(Planner)
    if not planner.move:
        safe = cells_where(to_open)
        cause = f"{cell_name(safe[0])} is safe" if safe else "the game is won"
        raise InputError(f"no guess is needed: {cause}")
    if np.isnan(found.progress[: found.rival_count]).any():
        check_status(Status.TOO_WIDE)
    return Findings(
        [_rival(position, found, slot) for slot in range(found.rival_count)],
        Reason(planner.reason),
        found.layouts,
        _fifty_fifties(position, workspace(Hazards)),
        tuple(sorted(_cell(position, index) for index in found.dead[: found.dead_count])),
        found.is_cut_short,
    )


def _cell(position: Position, index: int) -> Cell:
    """The cell that the kernel's framed grid has at `index`."""
    row, col = divmod(int(index) - 2, position.width + 2)
    return row - 2, col


def _rival(position: Position, found: Study, slot: int) -> Rival:
    wins, risk = int(found.wins[slot]), float(found.risk[slot])
    # Sums of floats may fall a hair short of the certainty that they stand for.
    progress = float(found.progress[slot])
    progress = 1 - risk if progress > (1 - risk) * (1 - TIE) else progress
    win_chance = None if wins == GAVE_UP else wins / found.layouts
    return Rival(_cell(position, found.rival[slot]), risk, progress, win_chance)


def _fifty_fifties(position: Position, hazards: Hazards) -> tuple[tuple[Cell, ...], ...]:
    members = groupby(hazards.forced[: hazards.forced_count].tolist(), key=lambda pair: pair[1])
    return tuple(
        sorted(tuple(sorted(_cell(position, index) for index, _ in pairs)) for _, pairs in members)
    )
