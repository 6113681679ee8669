"""From the components' tallies and a mine total, or a density, to each cell's chance of a mine.

A component's solutions are not equally likely. Each has a *weight* that depends on its mine
count: the number of ways to place the other mines, on the other components and on the *free*
cells, which touch no clue. A cell's chance is the weight of the solutions in which it is a mine,
divided by the weight of them all.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import nextafter
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from mines.game import InputError, NoLayoutError
from mines.game.grid import Cell
from mines.game.remedies import Action, Message
from mines.solvers.backends.protocol import Count, Table, Weighable
from mines.solvers.exact.reduce import Reduction
from mines.solvers.exact.weights import weigh_by_density, weigh_by_total
from mines.solvers.limits import Deadline, OutOfTimeError

_Name = TypeVar("_Name", bound=Hashable)  # of a cell

SAFE, MINE = 0, 1  # the first two entries in every table of chances

_FREE_CELL = Table({0: Count(1, [0]), 1: Count(1, [1])})
_EVEN_ODDS = Fraction(1, 2)
_ALMOST_0, _ALMOST_1 = nextafter(0, 1), nextafter(1, 0)


class Ratio(NamedTuple):
    """A probability that is not in lowest terms yet, since on a large board that takes time."""

    part: int
    whole: int

    def rounded(self) -> float:
        """The nearest float, but never 0 or 1 unless that is exact."""
        if self.part in (0, self.whole):
            return float(self.part > 0)
        return min(max(self.part / self.whole, _ALMOST_0), _ALMOST_1)


@dataclass(frozen=True, eq=False)
class Chances(Generic[_Name]):
    """Each cell's chance of a mine. Without a total or a density, it only tells proven cells."""

    layouts: int | None = field(repr=False)  # None without a mine total
    density: Fraction | None
    table: list[Ratio] = field(repr=False)  # cells that are alike have one entry between them
    entries: dict[_Name, int] = field(repr=False)  # for each cell that is in a constraint
    other: int = field(repr=False)  # the entry of all the cells that are in none
    other_cells: int
    _fractions: dict[int, Fraction] = field(default_factory=dict, repr=False)

    @property
    def has_probabilities(self) -> bool:
        return self.layouts is not None or self.density is not None

    @cached_property
    def safe(self) -> frozenset[_Name]:
        return frozenset([cell for cell, entry in self.entries.items() if entry == SAFE])

    @cached_property
    def certain_mines(self) -> frozenset[_Name]:
        return frozenset([cell for cell, entry in self.entries.items() if entry == MINE])

    @property
    def other_probability(self) -> Fraction | None:
        """That of each cell that is in no constraint, if there is one."""
        return self.fraction(self.other) if self.has_probabilities and self.other_cells else None

    def probability(self, cell: _Name) -> Fraction:
        """The exact chance that `cell`, which is in some constraint, is a mine."""
        if not self.has_probabilities:
            raise InputError("a probability needs the mine total or a density")
        if not isinstance(cell, Hashable) or cell not in self.entries:
            raise InputError(f"the cell {cell!r:.60} is in no constraint")
        return self.fraction(self.entries[cell])

    def entry(self, cell: _Name) -> int:
        return self.entries.get(cell, self.other)

    def fraction(self, entry: int) -> Fraction:
        if entry not in self._fractions:
            self._fractions[entry] = Fraction(*self.table[entry])
        return self._fractions[entry]

    def first_difference(self, other: "Chances[_Name]", cells: Iterable[_Name]) -> _Name | None:
        """The first of `cells` on which the two differ. Each pair of entries is compared once."""
        firsts: dict[tuple[int, int], _Name] = {}
        for cell in cells:
            firsts.setdefault((self.entry(cell), other.entry(cell)), cell)
        for (our_entry, their_entry), cell in firsts.items():
            ours, theirs = self.table[our_entry], other.table[their_entry]
            if ours != theirs and ours.part * theirs.whole != theirs.part * ours.whole:
                return cell
        return None


class WrongTotalError(NoLayoutError):
    """The clues can be met, but not with the mine total."""

    def __init__(self, totals: int) -> None:
        super().__init__("no layout has this mine total")
        self.totals = totals  # those that would fit, as the set bits


def combine(
    reduction: Reduction,
    tallies: Sequence[Weighable],
    unopened: int,
    total: int | None,
    density: Fraction | None,
    deadline: Deadline,
) -> Chances[Cell]:
    """`tallies` has one for each component, and `unopened` counts the free cells with the rest."""
    free = reduction.free_cells(unopened)
    # All free cells have the same chance, so one of them is weighed as a component of its own.
    has_free_cell = free > 0 or total is None  # a crop hides how many there are
    parts = [*tallies, _FREE_CELL] if has_free_cell else tallies
    solutions = [part.solutions for part in parts]
    if total is None:
        layouts = None
        weights = [weigh_by_density(each, density or _EVEN_ODDS) for each in solutions]
    else:
        if not (totals := fitting_totals(reduction, tallies, free)) >> total & 1:
            raise WrongTotalError(totals)
        mines_left = total - sum(reduction.settled.values())
        layouts, weights = weigh_by_total(solutions, max(free - 1, 0), mines_left, deadline)

    table = [Ratio(0, 1), Ratio(1, 1)]

    def group_entries(index: int, sizes: Sequence[int]) -> list[int]:
        try:
            whole, mines = parts[index].weighed(weights[index], deadline)
        except OutOfTimeError as error:
            raise OutOfTimeError(Message(str(error), Action.ALLOW_MORE_TIME)) from None
        # The cells of a group are alike, so its mines divide evenly among them.
        return [_enter(n // size, whole, table) for n, size in zip(mines, sizes, strict=True)]

    other = group_entries(-1, [1])[0] if has_free_cell else SAFE
    entries: dict[Cell, int] = dict(reduction.settled)  # False and True are SAFE and MINE
    known: dict[int, list[int]] = {}  # for components that share a tally
    for index, component in enumerate(reduction.components):
        if (key := id(tallies[index])) not in known:
            known[key] = group_entries(index, component.sizes())
        for group, entry in zip(component.groups, known[key], strict=True):
            for cell in group:
                entries[cell] = entry
    return Chances(layouts, density, table, entries, other, free)


def _enter(part: int, whole: int, table: list[Ratio]) -> int:
    """The entry for this chance. All proven cells share the first two."""
    if part in (0, whole):
        return MINE if part else SAFE
    table.append(Ratio(part, whole))
    return len(table) - 1


def fitting_totals(reduction: Reduction, tallies: Sequence[Weighable], free: int) -> int:
    """The mine totals that have a layout, as the set bits of an integer.

    Shifting that integer left by k adds k mines to every total at once.
    """
    totals, fewest = 1, sum(reduction.settled.values())
    for tally in tallies:
        low, before = min(tally.solutions), totals
        fewest += low
        for mine_count in tally.solutions:
            if mine_count > low:
                totals |= before << mine_count - low
    added = 0  # of the free cells, in steps that double
    while added < free:
        step = min(added + 1, free - added)
        totals |= totals << step
        added += step
    return totals << fewest


def checked_density(density: float | Fraction | None, mine_count: int | None) -> Fraction | None:
    """A density as the fraction that was meant: 0.2 is 1/5, not the nearest float."""
    if density is None:
        return None
    if not isinstance(density, float | Fraction | np.floating) or not 0 < density < 1:
        raise InputError(f"the density must be above 0 and below 1, such as 0.2, not {density!r}")
    if mine_count is not None:
        raise InputError(
            f"a mine total ({mine_count}) and a density exclude each other; give only one"
        )
    return Fraction(str(density))
