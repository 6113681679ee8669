"""All that `mines solve` finds out about a position that was read: its analysis, and the move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from mines.game import HIDDEN, LimitError
from mines.game.formats.base.reading import Reading
from mines.game.grid import Cell, count_around
from mines.game.remedies import Action, Message
from mines.solvers.exact.attempt import attempt
from mines.solvers.exact.results import Analysis
from mines.solvers.exact.safest import Move, NoMove, safest_move
from mines.solvers.limits import Deadline, OutOfTimeError

if TYPE_CHECKING:
    from mines.solvers.explanation import Explanation
    from mines.solvers.strategies.advice import Advice


@dataclass(frozen=True)
class Solution:
    reading: Reading
    backend: str
    analysis: Analysis
    move: Move | NoMove
    advice: "Advice | None" = None  # if guesses were compared
    explanations: "list[Explanation] | None" = None  # if they were asked for, and found in time
    limit: LimitError | None = None  # why the count, the proof or the explanations are missing
    warnings: tuple[Message, ...] = ()  # of anything else that a limit cut short

    @property
    def wants_count(self) -> bool:
        return self.reading.position.mine_count is not None or self.reading.density is not None

    @property
    def is_unique(self) -> bool | None:
        """Whether a puzzle has just one solution. None for a game, where that is not asked."""
        reading, position, analysis = self.reading, self.analysis.position, self.analysis
        unopened = np.count_nonzero(position.cells < 0)
        is_in_doubt = reading.uncertain or reading.is_disturbed
        if position.cropped or is_in_doubt or not unopened or not analysis.complete:
            return None
        is_unique = len(analysis.safe) + len(analysis.certain_mines) == unopened
        # In a game, a 0 opens the cells around it.
        by_hidden = count_around(position.cells == HIDDEN, position.grid) > 0
        has_closed_zero = ((position.cells == 0) & by_hidden).any()
        is_solved_by_clues = is_unique and analysis.safe and position.mine_count is None
        is_picture = reading.box is not None  # of a game, which may well end with one solution
        is_puzzle = reading.is_puzzle or has_closed_zero or (is_solved_by_clues and not is_picture)
        return bool(is_unique) if is_puzzle else None


def solve_reading(
    reading: Reading,
    backend: str,
    deadline: Deadline,
    *,
    reduce: bool = True,
    effort: str = "normal",
    cells: Sequence[Cell] = (),
    counting_part: float = 1,
) -> Solution:
    """Analyse the position, and search for the best guess if one is needed or `cells` are rivals.

    With an `effort` of none, without a mine total or at a limit, a guess is the safest cell.
    """
    position, trust_flags, doubted = reading.position, reading.trust_flags, reading.uncertain
    analysis = attempt(
        position, backend, deadline, trust_flags, reduce, reading.density, counting_part
    )
    safest = safest_move(analysis, doubted)
    solution = Solution(reading, backend, analysis, safest, limit=analysis.limit)
    has_rivals = isinstance(safest, Move) and (safest.probability > 0 or cells)
    if effort == "none" or not analysis.layouts or not has_rivals:
        return solution

    from mines.solvers.strategies.advice import advise  # it loads the compiled code

    try:
        advice = advise(position, effort, trust_flags, deadline, cells=cells, avoid=doubted)
    except OutOfTimeError:
        cause = "the timeout cut the search for a guess short, so the move is simply the safest"
        return replace(solution, warnings=(Message(cause, Action.ALLOW_MORE_TIME),))
    except LimitError as error:
        cause = f"{error}, so the move given is simply the safest"
        return replace(solution, warnings=(Message(cause),))
    if advice.is_cut_short:
        cause = "the timeout cut the search for dead cells short; the move is not affected"
        solution = replace(solution, warnings=(Message(cause, Action.ALLOW_MORE_TIME),))
    if not advice.guesses:
        return solution
    best = advice.guesses[0].cell
    return replace(solution, move=Move(best, float(analysis.probabilities[best])), advice=advice)


def explained(solution: Solution, deadline: Deadline) -> Solution:
    """With a proof in words of each proven cell, or else with the limit that prevented it."""
    from mines.solvers.explanation import explain

    reading = solution.reading
    try:
        steps = explain(reading.position, reading.trust_flags, deadline, analysis=solution.analysis)
    except LimitError as error:
        if solution.limit:
            return replace(solution, warnings=(*solution.warnings, error.message))
        return replace(solution, limit=error)
    return replace(solution, explanations=steps)
