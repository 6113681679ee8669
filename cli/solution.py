"""All that `mines solve` has to say about a position, whether as text or as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np

from mines.cli import report
from mines.cli.output import print_warning
from mines.cli.remedies import worded
from mines.game import HIDDEN, LimitError
from mines.game.formats.base.reading import Reading
from mines.game.grid import SQUARE, Cell, count_around
from mines.game.remedies import Action, Message
from mines.solvers.exact.analysis import Analysis
from mines.solvers.exact.attempt import Attempt, attempt
from mines.solvers.exact.safest import Move, NoMove, safest_move
from mines.solvers.exact.shares import checked_density
from mines.solvers.limits import Deadline, OutOfTimeError

if TYPE_CHECKING:
    from mines.solvers.explanation import Explanation, Hint
    from mines.solvers.strategies.advice import Advice


@dataclass
class Solution:
    """The slow parts are worked out on first use, so that what is known can be printed first."""

    reading: Reading
    backend: str
    trust_flags: bool
    reduce: bool
    density: float | None
    deadline: Deadline  # for all of it
    effort: str
    reasons: Literal["explain", "hint", None]
    cells: Sequence[Cell] = ()  # the player's own, to score

    def __post_init__(self) -> None:
        checked_density(self.density, self.reading.position.mine_count)
        self.warnings: list[str | Message] = list(self.reading.warnings)
        self.limit: LimitError | None = None  # why some part that was asked for is missing

    @cached_property
    def attempt(self) -> Attempt:
        position = self.reading.position
        share = 0.5 if self.reasons == "explain" else 1  # which leaves time to explain
        found = attempt(
            position,
            self.backend,
            self.deadline,
            self.trust_flags,
            self.reduce,
            self.density,
            share,
        )
        self.limit = found.limit
        if not self.wants_count:
            self.warnings.append(report.how_to_get_probabilities(position))
        return found

    @property
    def wants_count(self) -> bool:
        return self.reading.position.mine_count is not None or self.density is not None

    @property
    def analysis(self) -> Analysis:
        return self.attempt.analysis

    @cached_property
    def safest(self) -> Move | NoMove:
        return safest_move(self.analysis, self.reading.uncertain)

    @property
    def searches(self) -> bool:
        """Whether the move is a guess, or has rivals, that a search can weigh."""
        has_rivals = isinstance(self.safest, Move) and (self.safest.probability or self.cells)
        return bool(has_rivals and self.analysis.layouts) and self.effort != "none"

    @property
    def is_unique(self) -> bool | None:
        """Whether a puzzle has just one solution. None for a game, where that is not asked."""
        reading, position, analysis = self.reading, self.analysis.position, self.analysis
        unopened = np.count_nonzero(position.cells < 0)
        is_in_doubt = reading.uncertain or reading.is_disturbed
        if position.cropped or is_in_doubt or not unopened or not self.attempt.complete:
            return None
        is_unique = len(analysis.safe) + len(analysis.certain_mines) == unopened
        # In a game, a 0 opens the cells around it.
        by_hidden = count_around(position.cells == HIDDEN, position.grid) > 0
        has_closed_zero = ((position.cells == 0) & by_hidden).any()
        is_solved_by_clues = is_unique and analysis.safe and position.mine_count is None
        is_picture = reading.box is not None  # of a game, which may well end with one solution
        is_puzzle = reading.is_puzzle or has_closed_zero or (is_solved_by_clues and not is_picture)
        return bool(is_unique) if is_puzzle else None

    @cached_property
    def advice(self) -> "Advice | None":
        if not self.searches:
            if self.cells:
                self._warn(f"--cell gets no chance of winning {self._why_no_search()}")
            return None
        from mines.solvers.strategies.advice import advise

        try:
            advice = advise(
                self.analysis.position,
                self.effort,
                self.trust_flags,
                self.deadline,
                cells=self.cells,
                avoid=self.reading.uncertain,
            )
        except OutOfTimeError:
            cause = "the timeout cut the search for a guess short, so the move is simply the safest"
            self._warn(Message(cause, Action.ALLOW_MORE_TIME))
            return None
        except LimitError as error:
            self._warn(f"{error}, so the move given is simply the safest")
            return None
        if advice.is_cut_short:
            cause = "the timeout cut the search for dead cells short; the move is not affected"
            self._warn(Message(cause, Action.ALLOW_MORE_TIME))
        return advice if advice.guesses else None

    @property
    def move(self) -> Move | NoMove:
        return report.advised_move(self.analysis, self.advice) if self.advice else self.safest

    @cached_property
    def explanations(self) -> "list[Explanation] | None":
        """None at a limit."""
        from mines.solvers.explanation import explain

        position = self.analysis.position
        try:
            return explain(position, self.trust_flags, self.deadline, analysis=self.analysis)
        except LimitError as error:
            if self.limit:
                self._warn(error.message)
            self.limit = self.limit or error
            return None

    @cached_property
    def hint(self) -> "Hint | None":
        from mines.solvers.explanation import hint

        return hint(
            self.reading.position, self.trust_flags, self.deadline, avoid=self.reading.uncertain
        )

    def to_json(self) -> dict[str, object]:
        reasons: dict[str, object] = {}
        if self.reasons == "explain":
            found = self.explanations or []
            reasons = {"explanations": [explanation.to_json() for explanation in found]}
        elif self.reasons == "hint":
            reasons = self.hint.to_json() if self.hint else {"hint": None, "explanations": []}
        return (
            report.reading_fields(self.reading)
            | report.analysis_fields(self.analysis, self.backend, self.move)
            | {"rests_on_reading": self.reading.is_disturbed}
            | report.advice_fields(self.analysis, self.advice)
            | {"unique": self.is_unique, "complete": self.attempt.complete}
            | reasons
            | ({"error": worded(self.limit.message)} if self.limit else {})
        )

    def _why_no_search(self) -> str:
        if self.reading.position.grid != SQUARE:
            return "on a grid that is not square"
        if self.effort == "none":
            return "with --effort none"
        if not self.analysis.layouts:
            return "without a count of the layouts, which needs the mine total"
        return "where there is no move to make"

    def _warn(self, message: str | Message) -> None:
        self.warnings.append(message)
        print_warning(message)
