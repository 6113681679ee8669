"""Any sums over named cells, for variants of the game that we have never heard of."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Integral

from mines.game import Constraint, InputError, NoLayoutError
from mines.game.grid import Cell
from mines.game.wording import counted
from mines.solvers.backends import BackendChoice, load_backend
from mines.solvers.exact.count import count_constraints
from mines.solvers.exact.shares import Share, checked_density, share_out
from mines.solvers.limits import DEFAULT_TIMEOUT, Deadline


@dataclass(frozen=True)
class ConstraintAnalysis:
    """What `analyze_constraints` found. With no total and no density, it has no probabilities."""

    layouts: int | None = field(repr=False)  # None without a mine total
    safe: frozenset[Hashable]
    certain_mines: frozenset[Hashable]
    other_probability: Fraction | None  # of each cell that is in no constraint, if there is one
    _shares: Mapping[Hashable, Share] | None = field(repr=False)

    def probability(self, cell: Hashable) -> Fraction:
        """The exact chance that `cell` is a mine."""
        if self._shares is None:
            raise InputError("a probability needs the mine total or a density")
        if not isinstance(cell, Hashable) or cell not in self._shares:
            raise InputError(f"the cell {cell!r:.60} is in no constraint")
        return Fraction(*self._shares[cell])


def analyze_constraints(
    constraints: Iterable[tuple[Iterable[Hashable], int]],
    mine_count: int | None = None,
    other_cells: int = 0,
    backend: BackendChoice = "sweep",
    timeout: float = DEFAULT_TIMEOUT,
    *,
    density: float | Fraction | None = None,
) -> ConstraintAnalysis:
    """Count the layouts of `constraints`, each some cells and the number of mines among them.

    A cell is any hashable name. `other_cells` are in no constraint, but share in `mine_count`.

    >>> found = analyze_constraints([(["a", "b"], 1), (["b", "c"], 1)], mine_count=2, other_cells=3)
    >>> found.layouts, found.probability("b"), found.other_probability
    (4, Fraction(3, 4), Fraction(1, 4))
    """
    total = None if mine_count is None else _whole(mine_count, "the mine total")
    others = _whole(other_cells, "the number of other cells")
    exact_density = checked_density(density, total)
    names: dict[Hashable, Cell] = {}
    if not isinstance(constraints, Iterable):
        raise InputError(f"expected a list of constraints, not {constraints!r:.60}")
    numbered = [_constraint(number, given, names) for number, given in enumerate(constraints)]
    load_backend(backend)  # an import is not part of the timeout
    deadline = Deadline(timeout)
    try:
        census = count_constraints(numbered, backend, deadline)._replace(free=others)
    except NoLayoutError:
        raise NoLayoutError("no layout: the constraints cannot all be met") from None
    if total is not None and not census.totals() >> total & 1:
        raise NoLayoutError(f"no layout of these constraints has {counted(total, 'mine')}")

    found = share_out(census, total, exact_density, deadline)
    by_cell = {cell: Share(is_mine, 1) for cell, is_mine in census.settled.items()}
    by_cell |= {cell: found.table[i] for i, group in found.places(census) for cell in group}
    shares = {name: by_cell[cell] for name, cell in names.items()}
    is_weighed = total is not None or density is not None
    return ConstraintAnalysis(
        found.layouts,
        frozenset(name for name, share in shares.items() if share.part == 0),
        frozenset(name for name, share in shares.items() if share.part == share.whole),
        Fraction(*found.table[0]) if is_weighed and others else None,
        shares if is_weighed else None,
    )


def _constraint(number: int, given: object, names: dict[Hashable, Cell]) -> Constraint:
    """With stand-ins for its cells, which join `names`."""
    match given:
        case [Iterable() as named, mines] if not isinstance(named, str | bytes):
            listed = list(named)
        case _:
            raise InputError(
                f"constraint {number} must be a list of cells and a number, not {given!r:.60}"
            )
    try:
        cells = tuple([names.setdefault(name, (0, len(names))) for name in listed])
    except TypeError:
        raise InputError(f"constraint {number} has a cell whose name is not hashable") from None
    if len(set(cells)) < len(cells):
        raise InputError(f"constraint {number} names a cell twice")
    return Constraint((number, 0), cells, _whole(mines, f"the mines of constraint {number}"))


def _whole(number: object, what: str) -> int:
    if not isinstance(number, Integral) or int(number) < 0:
        raise InputError(f"{what} must be a whole number from 0, not {number!r:.60}")
    return int(number)
