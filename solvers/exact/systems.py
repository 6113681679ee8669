"""Any sums over named cells, for variants of the game that we have never heard of."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from fractions import Fraction
from numbers import Integral
from typing import Any

from mines.game import Constraint, InputError, NoLayoutError
from mines.game.grid import Cell
from mines.game.wording import counted
from mines.solvers.backends import BackendChoice, load_backend
from mines.solvers.exact.backbone import prove_first
from mines.solvers.exact.combine import Chances, WrongTotalError, checked_density, combine
from mines.solvers.exact.count import count_components
from mines.solvers.exact.reduce import reduce_constraints
from mines.solvers.limits import DEFAULT_TIMEOUT, Deadline


def analyze_constraints(
    constraints: Iterable[tuple[Iterable[Hashable], int]],
    mine_count: int | None = None,
    other_cells: int = 0,
    backend: BackendChoice = "sweep",
    timeout: float = DEFAULT_TIMEOUT,
    *,
    density: float | Fraction | None = None,
) -> Chances[Hashable]:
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
    counter = load_backend(backend)  # first, so that its import is not part of the timeout
    deadline = Deadline(timeout)
    try:
        reduction = prove_first(reduce_constraints(numbered, True, deadline), backend, deadline)
        tallies, _ = count_components(reduction.components, counter, deadline)
        found: Chances[Any] = combine(
            reduction, tallies, len(names) + others, total, exact_density, deadline
        )
    except WrongTotalError:
        mines = counted(total or 0, "mine")
        raise NoLayoutError(f"no layout of these constraints has {mines}") from None
    except NoLayoutError:
        raise NoLayoutError("no layout: the constraints cannot all be met") from None
    return replace(found, entries={name: found.entries[cell] for name, cell in names.items()})


def _constraint(number: int, given: object, names: dict[Hashable, Cell]) -> Constraint:
    """The solver wants (row, col) cells, so each new name gets a made-up one in `names`."""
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
