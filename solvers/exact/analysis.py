"""Everything that can be known about a position, exactly."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mines.game import FLAG, InputError, NoLayoutError, Position
from mines.game.drawing import grid_repr, grid_svg, marked
from mines.game.grid import Cell, cell_name, cells_where, check_cell
from mines.game.position import check_position
from mines.game.wording import counted
from mines.solvers.backends import BackendChoice, load_backend
from mines.solvers.exact.conflict import diagnose
from mines.solvers.exact.count import Census, count_position
from mines.solvers.exact.shares import Share, Shares, checked_density, share_out
from mines.solvers.limits import DEFAULT_TIMEOUT, Deadline

_OPEN, _SAFE, _MINE = range(3)  # the first entries in every table of shares


_FIRST_SHARES = Share(0, 1), Share(0, 1), Share(1, 1)


class Analysis:
    """What `analyze` found. A trusted flag is a certain mine."""

    def __init__(
        self,
        position: Position,
        layouts: int | None,
        density: Fraction | None,
        shares: list[Share],
        share_index: NDArray[np.int32],
    ) -> None:
        self.position = position
        self.layouts = layouts  # None without a mine total
        self.density = density
        self._shares = shares
        self._share_index = share_index  # for each cell
        self._fractions: dict[int, Fraction] = {}

    @property
    def has_probabilities(self) -> bool:
        """Whether there was a mine total or a density."""
        return self.layouts is not None or self.density is not None

    @cached_property
    def safe(self) -> frozenset[Cell]:
        """The unopened cells that are a mine in no layout."""
        return frozenset(cells_where(self._rounded == 0))

    @cached_property
    def certain_mines(self) -> frozenset[Cell]:
        """The cells that are a mine in every layout."""
        return frozenset(cells_where(self._rounded == 1))

    @cached_property
    def wrong_flags(self) -> frozenset[Cell]:
        """The flags on safe cells."""
        return frozenset(cells_where((self._rounded == 0) & (self.position.cells == FLAG)))

    @property
    def probabilities(self) -> NDArray[np.float64]:
        """Each cell's chance of a mine, NaN on open cells. Only a proven cell is 0 or 1."""
        self._require_probabilities()
        return self._rounded.copy()

    def probability(self, cell: Cell) -> Fraction:
        """The exact chance that `cell` is a mine."""
        self._require_probabilities()
        cell = check_cell(cell, self.position.width, self.position.height)
        index = int(self._share_index[cell])
        if index == _OPEN:
            raise InputError(f"cell {cell_name(cell)} is open, so it has no probability")
        if index not in self._fractions:
            self._fractions[index] = Fraction(*self._shares[index])
        return self._fractions[index]

    def first_difference(self, other: "Analysis") -> Cell | None:
        """The first cell on which another analysis of the same position differs at all."""
        if not self.has_probabilities:
            return min(
                (self.safe ^ other.safe) | (self.certain_mines ^ other.certain_mines), default=None
            )
        # Cells that share their entries in both tables need only one comparison.
        pairs = self._share_index.astype(np.int64) * len(other._shares) + other._share_index
        for first in sorted(map(int, np.unique(pairs, return_index=True)[1])):
            cell = divmod(first, self.position.width)
            ours = self._shares[self._share_index[cell]]
            theirs = other._shares[other._share_index[cell]]
            if ours != theirs and ours.part * theirs.whole != theirs.part * ours.whole:
                return cell
        return None

    def __repr__(self) -> str:
        return grid_repr(*self._drawn())

    def _repr_svg_(self) -> str:
        def risk(cell: Cell) -> str:
            percent = round(100 * self._rounded[cell])
            return {0: "<1", 100: ">99"}.get(percent, str(percent))

        title, rows = self._drawn()
        if self.has_probabilities:
            return grid_svg(f"{title}, risks in %", rows, self.position.grid, risk)
        return grid_svg(title, rows, self.position.grid)

    def _drawn(self) -> tuple[str, list[str]]:
        # Without the count, which may be longer than Python agrees to print.
        safe, mines = self._rounded == 0, self._rounded == 1
        title = (
            f"Analysis of {self.position.width}x{self.position.height}: "
            f"{safe.sum()} safe (S), {counted(int(mines.sum()), 'certain mine')} (M)"
        )
        return title, marked(self.position.rows(), {"S": safe, "M": mines})

    @cached_property
    def _rounded(self) -> NDArray[np.float64]:
        table = np.array([share.rounded() for share in self._shares])
        table[_OPEN] = np.nan
        return table[self._share_index]

    def _require_probabilities(self) -> None:
        if not self.has_probabilities:
            needed = "a density" if self.position.cropped else "the mine total or a density"
            raise InputError(f"a probability needs {needed}, and this position has none")


def analyze(
    position: Position,
    backend: BackendChoice = "sweep",
    timeout: float | Deadline = DEFAULT_TIMEOUT,
    trust_flags: bool = False,
    *,
    reduce: bool = True,
    density: float | Fraction | None = None,
) -> Analysis:
    """Count the layouts of `position`, and find each cell's chance of a mine.

    `density` stands in for a mine total: each cell is a mine with that chance before the clues
    are read. With neither, the answer is only what the clues prove. Without `reduce` the backend
    faces the plain model, one variable a cell.

    Raises NoLayoutError, saying why, and LimitError after `timeout` seconds or at 2 GB.

    >>> analyze(Position.parse("?1?1????", mine_count=2)).probability((0, 2))
    Fraction(3, 4)
    """
    check_position(position)
    exact_density = checked_density(density, position.mine_count)
    load_backend(backend)  # an import is not part of the timeout
    deadline = Deadline(timeout)
    needs_counts = position.mine_count is not None or density is not None
    try:
        found = count_position(position, backend, deadline, trust_flags, reduce, needs_counts)
    except NoLayoutError as error:
        raise diagnose(position, trust_flags, error, deadline) from None
    shares = share_out(found, position.mine_count, exact_density, deadline)
    table, index = (
        [*_FIRST_SHARES, *shares.table],
        _on_the_grid(position, found, shares, trust_flags),
    )
    return Analysis(position, shares.layouts, exact_density, table, index)


def analysis_of_proven(position: Position, safe: Iterable[Cell], mines: Iterable[Cell]) -> Analysis:
    """An analysis with these proven cells and no probabilities, for where counting has failed."""
    share_index = np.where(position.cells >= 0, _OPEN, len(_FIRST_SHARES)).astype(np.int32)
    for cells, index in (safe, _SAFE), (mines, _MINE):
        for cell in cells:
            share_index[cell] = index
    return Analysis(position, None, None, [*_FIRST_SHARES, Share(1, 2)], share_index)


def _on_the_grid(
    position: Position, census: Census, shares: Shares, trust_flags: bool
) -> NDArray[np.int32]:
    """Each cell's index in a table of the first shares, followed by `shares`."""
    first = len(_FIRST_SHARES)
    # A frame takes the cells beyond a crop: index -1 wraps round into it.
    framed = np.full((position.height + 1, position.width + 1), first, np.int32)
    for cell, is_mine in census.settled.items():
        framed[cell] = _MINE if is_mine else _SAFE
    for index, group in shares.places(census):
        for cell in group:
            framed[cell] = first + index
    share_index = framed[:-1, :-1]
    share_index[position.cells >= 0] = _OPEN
    if trust_flags:
        share_index[position.cells == FLAG] = _MINE
    return share_index
