"""The cells that a position forces. That takes no count, so it goes on where counting ends."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from mines.game import FLAG, HIDDEN, Constraint, LimitError, NoLayoutError, Position, frontier
from mines.game.grid import Cell, cells_where
from mines.game.position import check_position
from mines.game.remedies import Action, Message
from mines.game.wording import counted
from mines.solvers.backends import Prover, load_prover
from mines.solvers.exact.analysis import analyze
from mines.solvers.exact.backbone import Backbones
from mines.solvers.exact.conflict import diagnose
from mines.solvers.exact.count import collector_paused, count_position
from mines.solvers.exact.reduce import reduce_constraints
from mines.solvers.limits import DEFAULT_TIMEOUT, Deadline, OutOfTimeError

_LONGEST_TOTAL = 20_000  # cells, for an engine to take as one clue


@dataclass(frozen=True, repr=False)
class Proven:
    """What `prove` found. A trusted flag is a certain mine."""

    position: Position
    safe: frozenset[Cell]
    certain_mines: frozenset[Cell]
    limit: LimitError | None = field(default=None, compare=False)  # what cut it short

    @property
    def complete(self) -> bool:
        """Whether nothing more follows from the clues and the total."""
        return self.limit is None

    @property
    def wrong_flags(self) -> frozenset[Cell]:
        """The flags on safe cells."""
        return self.safe.intersection(cells_where(self.position.cells == FLAG))

    def check_complete(self) -> None:
        """Raise the error that cut it short, if any did."""
        if self.limit:
            raise self.limit

    def safe_to_play(self) -> list[Cell]:
        """The safe cells in row order. Raises at a limit, rather than say that there are none."""
        if not self.safe:
            self.check_complete()
        return sorted(self.safe)

    def __repr__(self) -> str:
        mines = counted(len(self.certain_mines), "certain mine")
        return f"<Proven: {len(self.safe)} safe, {mines}{'' if self.complete else ', incomplete'}>"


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
    prover = load_prover(backend)  # an import is not part of the timeout
    deadline = Deadline(timeout)
    proof = _Proof(position, prover, deadline, trust_flags)
    limit: LimitError | None = None
    try:
        with collector_paused(position, backend):
            proof.read_clues(frontier(position, trust_flags))
            if proof.total_may_matter() and not proof.absorbs_total():
                proof.read_total()
    except OutOfTimeError:
        cause = f"{deadline.error()}: {backend} was still proving"
        limit = OutOfTimeError(Message(cause, Action.ALLOW_MORE_TIME))
    except LimitError as error:
        limit = LimitError(error.message)  # a new one, which keeps no abandoned work in memory
    return proof.proven(limit)


def prove_from(
    constraints: Sequence[Constraint], position: Position, deadline: Deadline, trust_flags: bool
) -> Proven:
    """What just these of a position's clues prove. Raises at a limit."""
    proof = _Proof(position, load_prover("pysat"), deadline, trust_flags)
    proof.read_clues(constraints)
    return proof.proven(None)


def has_layout(
    position: Position, trust_flags: bool = False, timeout: float | Deadline = DEFAULT_TIMEOUT
) -> bool:
    """Whether any layout agrees with `position`. Raises LimitError if that stays unknown."""
    check_position(position)
    deadline = Deadline(timeout)
    proof = _Proof(position, load_prover("pysat"), deadline, trust_flags)
    try:
        proof.solve(frontier(position, trust_flags))
        if not proof.meets_total():
            count_position(position, "sweep", deadline, trust_flags)
    except NoLayoutError:
        return False
    return True


class _Proof:
    """The stages of `prove`, in their order. What it knows is sound wherever a limit stops them."""

    def __init__(
        self, position: Position, prover: Prover, deadline: Deadline, trust_flags: bool
    ) -> None:
        self._position, self._trust_flags = position, trust_flags
        self._prover, self._deadline = prover, deadline
        self._unknown = position.cells == HIDDEN if trust_flags else position.cells < 0
        self._trusted = cells_where(position.cells == FLAG) if trust_flags else []
        self._known: dict[Cell, bool] = {}  # whether the cell is a mine

    def proven(self, limit: LimitError | None) -> Proven:
        rows, cols = map(range, self._position.cells.shape)  # beyond a crop, nothing is reported
        cells = frozenset([cell for cell in self._known if cell[0] in rows and cell[1] in cols])
        mines = frozenset([cell for cell in cells if self._known[cell]])
        return Proven(self._position, cells - mines, mines, limit)

    def solve(self, constraints: Sequence[Constraint]) -> None:
        """Find one solution, or raise NoLayoutError: a contradiction would prove anything."""
        settled, components, _ = reduce_constraints(constraints, True, self._deadline)
        self._constraints = constraints
        self._backbones = Backbones(components, self._prover, self._deadline)
        self._known.update(settled | dict.fromkeys(self._trusted, True))
        on_frontier = len(settled) + sum([sum(component.sizes()) for component in components])
        self._free = int(np.count_nonzero(self._unknown)) - on_frontier
        self._placed = len(self._trusted) + sum(settled.values()) + self._backbones.mines()

    def read_clues(self, constraints: Sequence[Constraint]) -> None:
        try:
            self.solve(constraints)
        except NoLayoutError as error:
            raise diagnose(self._position, self._trust_flags, error, self._deadline) from None
        self._test_claims()

    def meets_total(self) -> bool:
        """Whether the solution that was found leaves a number of mines that fits elsewhere."""
        return self._position.mine_count is None or 0 <= self._left() <= self._free

    def total_may_matter(self) -> bool:
        """False if each unproven cell has had both values in solutions that fit the total."""
        if self._position.mine_count is None:
            return False
        fewer, more = self._backbones.shifts()
        fewest, most = self._left() - more, self._left() + fewer  # mines on the free cells
        is_open_question = not self._free or (most > 0 and fewest < self._free)
        return not (0 <= fewest <= most <= self._free and is_open_question)

    def absorbs_total(self) -> bool:
        """Whether a large component can be shown to make up any total that the rest leaves."""
        on_free = {0, 1} if self._free == 1 else {0}  # enough to give each free cell both values
        if self._free > 1:
            on_free = {min(max(self._left(), 1), self._free - 1)}
        return self._backbones.can_absorb({self._left() - mines for mines in on_free})

    def read_total(self) -> None:
        """By a count, since engines are poor at long sums. Failing that, as one more clue."""
        is_short = np.count_nonzero(self._unknown) <= _LONGEST_TOTAL
        try:
            share = self._deadline.share(0.5 if is_short else 1)
            analysis = analyze(self._position, "sweep", share, self._trust_flags)
        except LimitError:
            if not is_short:
                raise
        else:
            self._known = dict.fromkeys(analysis.safe, False)
            self._known.update(dict.fromkeys(analysis.certain_mines, True))
            return
        total = self._position.mine_count or 0
        cells = tuple(cells_where(self._unknown))
        units = [Constraint(c, (c,), self._known[c]) for c in cells if c in self._known]
        whole = Constraint((0, 0), cells, total - len(self._trusted))
        try:
            self.solve([*self._constraints, *units, whole])
        except NoLayoutError:
            raise NoLayoutError(f"no layout has {counted(total, 'mine')}") from None
        self._test_claims()

    def _test_claims(self) -> None:
        try:
            self._backbones.prove()
        finally:
            self._known.update(self._backbones.cells())

    def _left(self) -> int:
        return (self._position.mine_count or 0) - self._placed
