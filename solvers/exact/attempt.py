"""As much as can be known in the time: a count, or failing that the proven cells."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial

from mines.game import LimitError, Position
from mines.solvers.backends import BackendChoice, prover_for
from mines.solvers.exact.analysis import Analysis, analyze
from mines.solvers.exact.proving import prove
from mines.solvers.limits import Deadline, OutOfTimeError, without_traceback

_QUICK_PART, _QUICK_SECONDS = 0.1, 2.0  # of the time, for the first try at counting


def attempt(
    position: Position,
    backend: BackendChoice,
    deadline: Deadline,
    trust_flags: bool,
    reduce: bool = True,
    density: float | Fraction | None = None,
    counting_part: float = 1,
    on_proven: Callable[[Analysis], object] = lambda _: None,
) -> Analysis:
    """As `analyze`, but at a limit it gives the proven cells, with the error as `limit`.

    If counting is slow, it proves first, and then counts for `counting_part` of the time left.
    Between the two, `on_proven` gets what is known so far.
    """
    count = partial(analyze, position, backend, trust_flags=trust_flags, reduce=reduce)
    try:
        return count(deadline.share(_QUICK_PART, _QUICK_SECONDS), density=density)
    except LimitError as error:
        limit = without_traceback(error)
    proven = prove(position, prover_for(backend), deadline, trust_flags)
    known = Analysis(position, proven.safe, proven.certain_mines, proven.limit, proven.complete)
    was_slow = isinstance(limit, OutOfTimeError)
    is_late = isinstance(proven.limit, OutOfTimeError)
    if (position.mine_count is None and density is None) or (was_slow and is_late):
        return known
    if was_slow:
        on_proven(known)
        try:
            return count(deadline.share(counting_part), density=density)
        except LimitError as error:
            limit = without_traceback(error)
    return replace(known, limit=limit)
