"""As much as can be known in the time: a count, or failing that the proven cells."""

from fractions import Fraction
from typing import NamedTuple

from mines.game import LimitError, Position
from mines.solvers.backends import prover_for
from mines.solvers.exact.analysis import Analysis, analysis_of_proven, analyze
from mines.solvers.exact.proving import prove
from mines.solvers.limits import Deadline, OutOfTimeError

_QUICK_SHARE, _QUICK_SECONDS = 0.1, 2.0  # for the first try


class Attempt(NamedTuple):
    analysis: Analysis  # after a limit, it has no probabilities
    limit: LimitError | None = None  # why something that was asked for is missing
    complete: bool = True  # whether it has every cell that can be proven


def attempt(
    position: Position,
    backend: str,
    deadline: Deadline,
    trust_flags: bool,
    reduce: bool = True,
    density: float | Fraction | None = None,
    counting_share: float = 1,
) -> Attempt:
    """`analyze`, but a limit leaves what is proven. A slow count gets a share of the time left.

    Most counts are quick. Any other waits for the proof, which it could else leave no time for.
    """

    def count(until: Deadline) -> Analysis | LimitError:
        try:
            return analyze(position, backend, until, trust_flags, reduce=reduce, density=density)
        except LimitError as error:
            return type(error)(error.message)  # a new one keeps no abandoned work in memory

    found = count(deadline.share(_QUICK_SHARE, _QUICK_SECONDS))
    if isinstance(found, Analysis):
        return Attempt(found)
    proven = prove(position, prover_for(backend), deadline, trust_flags)
    partial = analysis_of_proven(position, proven.safe, proven.certain_mines)
    if position.mine_count is None and density is None:
        return Attempt(partial, proven.limit, proven.complete)
    if isinstance(found, OutOfTimeError):
        is_late = isinstance(proven.limit, OutOfTimeError)
        found = proven.limit if proven.limit and is_late else count(deadline.share(counting_share))
    if isinstance(found, Analysis):
        return Attempt(found)
    return Attempt(partial, found, proven.complete)
