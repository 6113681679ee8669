"""The cells that a position forces. That takes no count, so it goes on where counting ends."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mines.game import Constraint, LimitError, NoLayoutError, Position, frontier
from mines.game.grid import Cell, cells_where
from mines.game.position import check_position
from mines.game.remedies import Action, Message
from mines.game.wording import counted
from mines.solvers.backends import Prover, load_prover
from mines.solvers.exact.analysis import analyze
from mines.solvers.exact.backbone import Backbones
from mines.solvers.exact.conflict import diagnosing
from mines.solvers.exact.reduce import evident_mines, reduce_constraints, unopened_cells
from mines.solvers.exact.results import Proven
from mines.solvers.limits import (
    DEFAULT_TIMEOUT,
    Deadline,
    OutOfTimeError,
    collecting_seldom,
    without_traceback,
)

__all__ = ["Proven", "prove", "prove_from"]

_LONGEST_TOTAL = 20_000  # cells, for an engine to take as one clue


def prove(
    position: Position,
    backend: str = "pysat",
    timeout: float | Deadline = DEFAULT_TIMEOUT,
    trust_flags: bool = False,
) -> Proven:
    """Find the safe cells and certain mines of `position`, by `pysat` or `cpsat`.

    At a limit it gives what is proven so far, as not `complete`. That is nothing until the clues
    are known to have a solution. Raises NoLayoutError, saying why.

    >>> sorted(prove(Position.parse("?1?1????", mine_count=1)).safe)
    [(0, 0), (0, 4), (0, 5), (0, 6), (0, 7)]
    """
    check_position(position)
    prover = load_prover(backend)  # first, so that its import is not part of the timeout
    deadline = Deadline(timeout)
    proof = _Proof(position, prover, deadline)
    try:
        with collecting_seldom(position):
            with diagnosing(position, trust_flags, deadline):
                mines = evident_mines(position, trust_flags)
                proof.use(constraints := frontier(position, known_mines=mines), mines)
            if proof.total_may_matter():
                proof.use_total(constraints, mines, trust_flags)
    except OutOfTimeError:
        cause = f"{deadline.error()}: {backend} was still proving"
        return proof.proven(OutOfTimeError(Message(cause, Action.ALLOW_MORE_TIME)))
    except LimitError as error:
        return proof.proven(without_traceback(error))
    return proof.proven()


def prove_from(
    constraints: Sequence[Constraint], position: Position, deadline: Deadline, trust_flags: bool
) -> Proven:
    """What just these of a position's clues prove. Raises at a limit."""
    proof = _Proof(position, load_prover("pysat"), deadline)
    with diagnosing(position, trust_flags, deadline):
        proof.use(constraints, evident_mines(position, trust_flags, reduce=False))
    return proof.proven()


class _Proof:
    """The stages of `prove`, in their order. What it knows is sound wherever a limit stops them."""

    def __init__(self, position: Position, prover: Prover, deadline: Deadline) -> None:
        self._position, self._prover, self._deadline = position, prover, deadline
        self._known: dict[Cell, bool] = {}  # whether the cell is a mine

    def use(self, constraints: Sequence[Constraint], mines: NDArray[np.bool_]) -> None:
        """Prove what follows from constraints, which leave out `mines`."""
        self._reduction = reduce_constraints(constraints, True, self._deadline, mines)
        # Nothing is known until a solution is found, since a contradiction would prove anything.
        self._backbones = Backbones(self._reduction.components, self._prover, self._deadline)
        self._known |= self._reduction.settled
        try:
            self._backbones.prove()
        finally:
            self._known |= self._backbones.cells()

    def total_may_matter(self) -> bool:
        """False if each unproven cell has had both values in solutions that fit the total."""
        if (total := self._position.mine_count) is None:
            return False
        free = self._reduction.free_cells(unopened_cells(self._position))
        left = total - sum(self._reduction.settled.values()) - self._backbones.mines()
        fewer, more = self._backbones.shifts()
        fewest, most = left - more, left + fewer  # the mines that they leave for the free cells
        free_cells_vary = not free or (most > 0 and fewest < free)
        return not (0 <= fewest <= most <= free and free_cells_vary)

    def use_total(
        self, constraints: Sequence[Constraint], mines: NDArray[np.bool_], trust_flags: bool
    ) -> None:
        """By a count, since engines are poor at long sums. Failing that, as one more clue."""
        cells = tuple(cells_where((self._position.cells < 0) & ~mines))
        is_short = len(cells) <= _LONGEST_TOTAL
        try:
            until = self._deadline.share(0.5 if is_short else 1)
            analysis = analyze(self._position, "sweep", until, trust_flags)
        except LimitError:
            if not is_short:
                raise
        else:
            self._known = dict.fromkeys(analysis.safe, False)
            self._known |= dict.fromkeys(analysis.certain_mines, True)
            return
        total = self._position.mine_count or 0
        known = [Constraint(c, (c,), self._known[c]) for c in cells if c in self._known]
        whole = Constraint((0, 0), cells, total - int(np.count_nonzero(mines)))
        try:
            self.use([*constraints, *known, whole], mines)
        except NoLayoutError:
            raise NoLayoutError(f"no layout has {counted(total, 'mine')}") from None

    def proven(self, limit: LimitError | None = None) -> Proven:
        rows, cols = map(range, self._position.cells.shape)  # beyond a crop, nothing is reported
        cells = frozenset([cell for cell in self._known if cell[0] in rows and cell[1] in cols])
        mines = frozenset([cell for cell in cells if self._known[cell]])
        return Proven(self._position, cells - mines, mines, limit, complete=limit is None)
