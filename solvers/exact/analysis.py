"""The method, from a position to each cell's chance of a mine."""

from fractions import Fraction

from mines.game import Position, frontier
from mines.game.position import check_position
from mines.solvers.backends import BackendChoice, load_backend
from mines.solvers.exact.backbone import prove_first
from mines.solvers.exact.combine import checked_density, combine
from mines.solvers.exact.conflict import diagnosing
from mines.solvers.exact.count import count_components
from mines.solvers.exact.reduce import evident_mines, reduce_constraints, unopened_cells
from mines.solvers.exact.results import Analysis
from mines.solvers.limits import DEFAULT_TIMEOUT, Deadline, collecting_seldom

__all__ = ["Analysis", "analyze"]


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
    are read. With neither, the answer is only what the clues prove. Without `reduce`, the backend
    gets one variable for each cell.

    Raises NoLayoutError, saying why, and LimitError after `timeout` seconds or at 2 GB.

    >>> analyze(Position.parse("?1?1????", mine_count=2)).probability((0, 2))
    Fraction(3, 4)
    """
    check_position(position)
    total, density = position.mine_count, checked_density(density, position.mine_count)
    needs_counts = total is not None or density is not None
    counter = load_backend(backend)  # first, so that its import is not part of the timeout
    deadline = Deadline(timeout)

    with diagnosing(position, trust_flags, deadline), collecting_seldom(position):
        # 1. Frontier: each clue is an equation over the unopened cells around it.
        mines = evident_mines(position, trust_flags, reduce)
        constraints = frontier(position, known_mines=mines)
        # 2. Reduce: settle what is easy, and split the rest into independent components.
        reduction = reduce_constraints(constraints, reduce, deadline, mines)
        reduction = prove_first(reduction, backend, deadline, reduce, needs_counts)
        # 3. Count: the backend tallies each component's solutions by their number of mines.
        tallies, statistics = count_components(reduction.components, counter, deadline)
        # 4. Combine: weigh each solution by the ways to place all the other mines.
        chances = combine(reduction, tallies, unopened_cells(position), total, density, deadline)
    return Analysis.from_chances(position, chances, statistics)
