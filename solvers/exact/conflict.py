"""Whether a position has a layout, and if not, why: clues that conflict, or the totals that fit."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import count

from mines.game import FLAG, Constraint, LimitError, NoLayoutError, Position, frontier
from mines.game.grid import SQUARE, Cell, cell_name, cells_where
from mines.game.position import SIDES, check_position
from mines.game.remedies import Action, Message
from mines.game.wording import counted, listed
from mines.solvers.backends import load_prover
from mines.solvers.backends.sat import exactly, is_satisfiable
from mines.solvers.exact.backbone import Backbones
from mines.solvers.exact.combine import WrongTotalError
from mines.solvers.exact.count import possible_totals
from mines.solvers.exact.reduce import evident_mines, reduce_constraints, unopened_cells
from mines.solvers.limits import DEFAULT_TIMEOUT, Deadline

_MOST_LISTED = 24


def has_layout(
    position: Position, trust_flags: bool = False, timeout: float | Deadline = DEFAULT_TIMEOUT
) -> bool:
    """Whether any layout agrees with `position`. Raises LimitError if that stays unknown."""
    check_position(position)
    prover, deadline = load_prover("pysat"), Deadline(timeout)
    mines = evident_mines(position, trust_flags)
    try:
        reduction = reduce_constraints(frontier(position, known_mines=mines), True, deadline, mines)
        solution = Backbones(reduction.components, prover, deadline)
    except NoLayoutError:
        return False
    if (total := position.mine_count) is None:
        return True
    # Usually the free cells can take the mines that this one solution leaves. If not, count.
    free = reduction.free_cells(unopened_cells(position))
    left = total - sum(reduction.settled.values()) - solution.mines()
    return 0 <= left <= free or bool(possible_totals(reduction, free, deadline) >> total & 1)


@contextmanager
def diagnosing(position: Position, trust_flags: bool, deadline: Deadline) -> Iterator[None]:
    """Turn a NoLayoutError that names only a place into one that says why."""
    try:
        yield
    except NoLayoutError as error:
        raise _diagnose(position, trust_flags, error, deadline) from None


def _diagnose(
    position: Position, trust_flags: bool, error: NoLayoutError, deadline: Deadline
) -> NoLayoutError:
    """A limit only makes it say less."""
    message, cells = str(error), error.cells
    if isinstance(error, WrongTotalError):
        message = _describe_totals(position, trust_flags, error.totals)
    else:
        with suppress(LimitError):
            if found := minimal_conflict(statements(position, trust_flags), cells[0], deadline):
                message, cells = _describe_conflict(position, found), found

    remedies = []
    if trust_flags and _fits(position, False, deadline):
        message += ". It has a layout if the flags are not trusted, so a flag may be wrong"
        remedies.append(Action.DISTRUST_FLAGS)
    as_crop = Position(position.cells, cropped=SIDES)
    may_be_crop = position.grid == SQUARE and position.cropped != SIDES
    if may_be_crop and _fits(as_crop, trust_flags, deadline):
        message += ". It has a layout as a crop, so it may be only part of a board"
        remedies.append(Action.NAME_CROP)
    return NoLayoutError(Message(message, *remedies), cells)


def minimal_conflict(
    constraints: Sequence[Constraint], near: Cell, deadline: Deadline
) -> tuple[Cell, ...]:
    """The clues of some constraints that conflict, though any fewer of them would not.

    Empty if there is no conflict. The constraints closest to `near` are tried first, which keeps
    the set local and the work small on a large board.
    """
    by_distance = nearest_first(constraints, near)
    with closing(SwitchedClues(deadline)) as formula:
        nearest = 1
        while formula.can_meet(by_distance[:nearest]):
            if nearest >= len(by_distance):
                return ()
            nearest *= 2
        needed: list[Constraint] = []
        doubtful = formula.blamed(by_distance[:nearest])
        while doubtful:
            clue = doubtful.pop()
            if formula.can_meet(needed + doubtful):
                needed.append(clue)
            else:
                doubtful = formula.blamed(doubtful)
    return tuple(sorted(clue.clue for clue in needed))


def nearest_first(constraints: Sequence[Constraint], cell: Cell) -> list[Constraint]:
    row, col = cell
    return sorted(constraints, key=lambda c: max(abs(c.clue[0] - row), abs(c.clue[1] - col)))


def statements(position: Position, trust_flags: bool) -> list[Constraint]:
    """The clues, and each trusted flag as a constraint of its own, so that it can be blamed."""
    flags = cells_where(position.cells == FLAG) if trust_flags else []
    return frontier(position) + [Constraint(flag, (flag,), 1) for flag in flags]


def _fits(position: Position, trust_flags: bool, deadline: Deadline) -> bool:
    """Whether the position is known to have a layout."""
    with suppress(LimitError):
        deadline.check()
        return has_layout(position, trust_flags, deadline)
    return False


def _describe_conflict(position: Position, cells: Sequence[Cell]) -> str:
    clues = [f"the {position.cells[c]} at {cell_name(c)}" for c in cells if position.cells[c] >= 0]
    flags = [f"the flag at {cell_name(c)}" for c in cells if position.cells[c] == FLAG]
    if len(cells) == 1:
        return f"no layout: {clues[0]} has too few unopened neighbours"
    quantity = "both" if len(cells) == 2 else "all"
    return f"no layout: {_shortlist(flags + clues, 'and')} cannot {quantity} be right"


def _describe_totals(position: Position, trust_flags: bool, totals: int) -> str:
    choices: list[str] = []
    for run in re.finditer("1+", f"{totals:b}"[::-1]):
        first, last = run.start(), run.end() - 1
        choices += [f"{first} to {last}"] if last - first > 1 else map(str, range(first, last + 1))
    flags = [cell_name(cell) for cell in cells_where(position.cells == FLAG)] if trust_flags else []
    noun = "flags" if flags[1:] else "the flag"
    trusted = f" with {noun} at {_shortlist(flags, 'and')}" if flags else ""
    mines = counted(position.mine_count or 0, "mine")
    return f"no layout has {mines}{trusted}; a total of {_shortlist(choices, 'or')} would fit"


def _shortlist(items: Sequence[str], conjunction: str) -> str:
    if len(items) > _MOST_LISTED:
        items = [
            *items[: _MOST_LISTED - 2],
            f"... ({len(items) - _MOST_LISTED + 1} more)",
            items[-1],
        ]
    return listed(items, conjunction)


class SwitchedClues:
    """A formula in which a clue holds only in the questions that name it.

    Each clue has a *switch*, a variable that the solver is told to assume. When it then finds no
    solution, it says which of those assumptions were to blame.
    """

    def __init__(self, deadline: Deadline) -> None:
        from pysat.solvers import Solver

        self._solver, self._deadline = Solver(name="minisat22"), deadline
        self._fresh = count(1)
        self._variables: dict[Cell, int] = defaultdict(self._fresh.__next__)
        self._switches: dict[Constraint, int] = {}

    def close(self) -> None:
        self._solver.delete()

    def can_meet(self, clues: Iterable[Constraint], *literals: int) -> bool:
        return is_satisfiable(self._solver, self._deadline, [*literals, *map(self._switch, clues)])

    def forces(self, clues: Iterable[Constraint], cell: Cell, mine: bool) -> bool:
        """Whether `clues` leave the cell no other value."""
        return not self.can_meet(clues, -self._variables[cell] if mine else self._variables[cell])

    def blamed(self, clues: Iterable[Constraint]) -> list[Constraint]:
        """Those of `clues` that the last answer of no rests on."""
        core = set(self._solver.get_core())
        return [clue for clue in clues if self._switches[clue] in core]

    def _switch(self, clue: Constraint) -> int:
        if clue not in self._switches:
            self._deadline.check()
            switch = self._switches[clue] = next(self._fresh)
            variables = [self._variables[cell] for cell in clue.cells]
            for clause in exactly(variables, clue.mine_count, self._fresh):
                self._solver.add_clause([-switch, *clause])
        return self._switches[clue]
