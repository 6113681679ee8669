"""From a census and a mine total, or a density, to the chance of a mine in each group of cells."""

from collections.abc import Iterator
from fractions import Fraction
from math import nextafter
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mines.game import InputError
from mines.game.grid import Cell
from mines.game.remedies import Action, Message
from mines.solvers.backends.protocol import Count, Tally
from mines.solvers.exact.combine import Weights, weigh_by_density, weigh_by_total
from mines.solvers.exact.count import Census
from mines.solvers.limits import Deadline, OutOfTimeError

if TYPE_CHECKING:
    from mines.solvers.backends.tree import Tree

_FREE_CELL: Tally = {0: Count(1, [0]), 1: Count(1, [1])}
_ALMOST_0, _ALMOST_1 = nextafter(0, 1), nextafter(1, 0)


class Share(NamedTuple):
    """A probability that is not in lowest terms yet: on a large board that takes time."""

    part: int
    whole: int

    def rounded(self) -> float:
        if self.part in (0, self.whole):
            return float(self.part > 0)
        return min(max(self.part / self.whole, _ALMOST_0), _ALMOST_1)


class Shares(NamedTuple):
    layouts: int | None  # None without a mine total
    table: list[Share]  # first that of a free cell, if there is one
    starts: list[int]  # for each component, where the shares of its groups begin in the table

    def places(self, census: Census) -> Iterator[tuple[int, tuple[Cell, ...]]]:
        """Each group of the census, after its index in the table."""
        for component, start in zip(census.components, self.starts, strict=True):
            yield from enumerate(component.groups, start)


def share_out(
    census: Census, mine_count: int | None, density: Fraction | None, deadline: Deadline
) -> Shares:
    """With neither a total nor a density, only the shares of 0 and 1 mean anything."""
    # One free cell is weighed as a component of its own, and speaks for them all.
    solutions = [*census.solutions(), {0: 1, 1: 1}] if census.free else census.solutions()
    if mine_count is None:
        layouts = None
        weights = [weigh_by_density(each, density or Fraction(1, 2)) for each in solutions]
    else:
        layouts, weights = weigh_by_total(
            solutions, max(census.free - 1, 0), mine_count - census.known_mines(), deadline
        )
    table: list[Share] = []
    starts: dict[int, int] = {}  # components of one shape have one tally, and the same shares
    try:
        if census.free:
            table += _group_shares(_FREE_CELL, weights[-1], (1,), deadline)
        for component, tally, own in zip(census.components, census.tallies, weights, strict=False):
            if id(tally) not in starts:
                starts[id(tally)] = len(table)
                table += _group_shares(tally, own, component.sizes(), deadline)
    except OutOfTimeError as error:
        raise OutOfTimeError(Message(str(error), Action.ALLOW_MORE_TIME)) from None
    return Shares(layouts, table, [starts[id(tally)] for tally in census.tallies])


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


def _group_shares(
    tally: "Tally | Tree", weights: Weights, sizes: tuple[int, ...], deadline: Deadline
) -> list[Share]:
    """For each group, the chance that any one of its cells is a mine."""
    if isinstance(tally, dict):
        low = min(tally)
        whole, parts = 0, [0] * len(sizes)
        for mine_count, (solutions, mines) in tally.items():
            deadline.check()
            weight = weights[mine_count - low]
            whole += weight * solutions
            parts = [part + weight * amount for part, amount in zip(parts, mines, strict=True)]
    else:
        whole, parts = tally.weighed(weights)
    # The cells of a group are alike, so its mines divide evenly among them.
    return [Share(part // size, whole) for part, size in zip(parts, sizes, strict=True)]
