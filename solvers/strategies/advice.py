"""The guess that `best` recommends, beside its rivals, and why it is not always the safest."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from mines.game import InputError, Position
from mines.game.grid import Cell, cell_name, cells_where
from mines.game.wording import percent
from mines.solvers.compiled import total_of
from mines.solvers.kernel.best import Ground, Planner
from mines.solvers.kernel.counter import Counter
from mines.solvers.kernel.endgame import GAVE_UP
from mines.solvers.kernel.field import Field
from mines.solvers.kernel.record import view, workspace
from mines.solvers.kernel.safest import TIE
from mines.solvers.kernel.status import Status, limit_error
from mines.solvers.kernel.study import Study, study_position
from mines.solvers.planning import effort_named, planner

MOST_GUESSES = 5


@dataclass(frozen=True)
class Guess:
    cell: Cell
    probability: float  # of a mine
    progress: float  # that the cell is safe and then a safe move follows, or the game is won
    win_chance: float | None  # with perfect play from there; None beyond the endgame search


@dataclass(frozen=True)
class Advice:
    guesses: tuple[Guess, ...]  # the recommended one first; a safest one is always among them
    reason: str | None  # why the first is not the safest, where it is not
    fifty_fifties: tuple[tuple[Cell, ...], ...]  # no move anywhere else can settle one of these
    dead_cells: tuple[Cell, ...]  # if safe, they show a clue that is known already


def advise(position: Position, effort: str = "normal", trust_flags: bool = False) -> Advice:
    """Compare the guesses in a position that has a mine total and no safe cell.

    Raises LimitError if the position is beyond the compiled counter.
    """
    total = total_of(position)
    planners, studies = planner(effort_named(effort)), workspace(Study)
    study = view(studies)
    study.trusts_flags, study.wants_rivals = trust_flags, True
    to_open = np.zeros(position.cells.shape, np.bool_)
    spaces = workspace(Field), workspace(Counter), planners, studies
    status = study_position(*spaces, position.cells, total, to_open)
    if status == Status.NO_LAYOUT:
        from mines.solvers.exact.analysis import analyze

        analyze(position, trust_flags=trust_flags)  # raises, naming the conflict
    if status != Status.DONE:
        raise limit_error(status)
    if not study.move:
        safe = cells_where(to_open)
        cause = f"{cell_name(safe[0])} is safe" if safe else "the game is won"
        raise InputError(f"no guess is needed: {cause}")

    if np.isnan(study.progress[: study.rival_count]).any():
        raise limit_error(Status.TOO_WIDE)
    chosen, *rivals = (_guess(position, study, slot) for slot in range(study.rival_count))
    rivals.sort(key=lambda guess: -(guess.win_chance or 0))
    lowest = min(guess.probability for guess in (chosen, *rivals))
    safest = next(g for g in (chosen, *rivals) if g.probability <= lowest * (1 + TIE))
    shown = [chosen, *rivals][:MOST_GUESSES]
    if safest not in shown:
        shown[-1] = safest
    dead = tuple(sorted(_cell(position, index) for index in study.dead[: study.dead_count]))
    fifty_fifties = _fifty_fifties(position, view(planners))
    reason = None if safest is chosen else _reason(chosen, safest, study, safest.cell in dead)
    return Advice(tuple(shown), reason, fifty_fifties, dead)


def _cell(position: Position, index: int) -> Cell:
    """The cell that the kernel's framed grid has at `index`."""
    row, col = divmod(int(index) - 2, position.width + 2)
    return row - 2, col


def _guess(position: Position, study: Study, slot: int) -> Guess:
    wins, risk = int(study.wins[slot]), float(study.risk[slot])
    # Sums of floats may fall a hair short of the certainty that they stand for.
    progress = float(study.progress[slot])
    progress = 1 - risk if progress > (1 - risk) * (1 - TIE) else progress
    win_chance = None if wins == GAVE_UP else wins / int(study.layouts)
    return Guess(_cell(position, study.rival[slot]), risk, progress, win_chance)


def _fifty_fifties(position: Position, work: Planner) -> tuple[tuple[Cell, ...], ...]:
    members = groupby(work.forced[: work.forced_count].tolist(), key=lambda pair: pair[1])
    return tuple(
        sorted(tuple(sorted(_cell(position, index) for index, _ in pairs)) for _, pairs in members)
    )


def _reason(chosen: Guess, safest: Guess, study: Study, safest_is_dead: bool) -> str:
    name, other = cell_name(chosen.cell), cell_name(safest.cell)
    if study.ground == Ground.FIFTY_FIFTY:
        return (
            f"{other} is safer, but if {name} is a mine it is in a 50/50 that nothing can settle; "
            "that risk cannot be avoided, and taking it now may reveal something."
        )
    if study.ground == Ground.SEALED:
        return (
            f"{other} is safer, but {name} lies in a sealed region, which no move elsewhere can "
            "tell anything about, and it is the best way through that region."
        )
    if chosen.win_chance is not None and safest.win_chance is not None:
        layouts = int(study.layouts)
        ours, theirs = round(chosen.win_chance * layouts), round(safest.win_chance * layouts)
        against = f"{other} wins {theirs:,}" if theirs < ours else f"{other} wins no more"
        return (
            f"{other} is safer, but with the best play {name} wins {ours:,} of the {layouts:,} "
            f"layouts and {against}."
        )
    if safest_is_dead:
        return f"{other} is safer, but it is dead: the clue that it would show is known already."
    if chosen.progress > safest.progress + 0.005:
        return (
            f"{other} is safer, but {name} leads to a safe move {percent(chosen.progress)} of the "
            f"time, against {percent(safest.progress)}."
        )
    return f"{other} is safer, but the positions that {name} leads to look likelier to be won."
