"""The workspace in which layouts are counted.

A *group* is the frontier cells that touch exactly the same clues, and a *component* is the groups
that clues join. Sweeping a component gives a graph with a layer of *nodes* after each group; a
node is a state and the mines placed so far, and an *edge* is a number of mines for one group.
"""

from typing import Annotated

from mines.solvers.kernel.runtime.status import Status
from mines.solvers.kernel.runtime.workspace import (
    Bytes,
    Floats,
    Indices,
    Room,
    Signal,
    Words,
    Workspace,
    per_cell,
)

MAX_NODES = 2_000_003
HASH_SLOTS = 2**20
STATE_BITS = 63


# These sizes are not round, so that the arrays do not compete for lines of the processor's cache.
def _per_node(room: Room) -> int:
    return room.nodes


def _per_edge(room: Room) -> int:
    return 2 * room.nodes + 31


class Ledger(Workspace):
    # While either of these is set, every count fails at once, and so every search soon ends.
    is_cramped: bool  # a count needed a larger `Room`: whatever was found since is void
    is_stopped: Signal

    # Each mine is weighted by the odds of the density, which keeps large counts in range.
    log_odds: float
    ways: Annotated[Floats, 9, 9]  # [n, j]: the weight of j mines in a group of n cells

    log_layouts: float  # the result: the natural logarithm of the count
    mine_count: int  # among the cells that were unknown
    outside: int  # unknown cells that touch no clue
    fewest_inside: int  # the frontier's mines in `inside_chance[0]`
    inside_span: int
    inside_chance: Annotated[Floats, per_cell]  # by the number of mines on the frontier

    stamp: int  # numbers the counts, so that `visited` never needs clearing
    visited: Annotated[Words, per_cell]
    unswept: Annotated[Bytes, per_cell]  # per clue: the mask of its cells in no group yet
    place: Annotated[Bytes, per_cell]  # per clue: where in a state its need is kept
    free_bits: int  # the places in a state that no clue has
    begun_count: int
    begun: Annotated[Indices, 80]  # the clues with cells on both sides of the sweep
    # The clues of the group being swept: place, the mask of its bits, and cells still to come.
    bounds: Annotated[Words, 8, 3]

    frontier_size: int
    frontier: Annotated[Indices, per_cell]  # its cells, group after group

    group_count: int
    first_cell: Annotated[Indices, per_cell]  # group g is frontier[first_cell[g]:first_cell[g + 1]]
    first_edge: Annotated[Indices, per_cell]  # likewise
    risk: Annotated[Floats, per_cell]  # of each of its cells: 0 or 1 only where that is proven
    split: Annotated[Floats, per_cell]  # the chance that, of two of its cells, just one is a mine
    possible: Annotated[Indices, per_cell]  # bit j: some layout has j mines there

    component_count: int
    first_group: Annotated[Indices, per_cell]
    root: Annotated[Indices, per_cell]  # its first node; the next component's is one past its last
    first_end: Annotated[Indices, per_cell]  # the first node of its last layer
    fewest: Annotated[Indices, per_cell]  # mines that it can hold
    span: Annotated[Indices, per_cell]  # how many numbers, from its fewest mines to its most
    first_sum: Annotated[Indices, per_cell]  # where its part of `sums` starts

    node_count: int
    state: Annotated[Words, _per_node]  # the mines that each begun clue still needs
    placed: Annotated[Indices, _per_node]
    before: Annotated[Floats, _per_node]  # the weight of the paths that lead here
    after: Annotated[Floats, _per_node]  # the weight of the ways to finish, over the total
    alive: Annotated[Bytes, _per_node]  # whether there is such a way, however light
    serial: int  # nodes of all earlier counts, so that `slots` never needs clearing
    slots: Annotated[Words, lambda room: min(4 * room.nodes, HASH_SLOTS) + 64]

    edge_count: int
    source: Annotated[Indices, _per_edge]
    target: Annotated[Indices, _per_edge]
    edge_mines: Annotated[Bytes, _per_edge]
    edge_weight: Annotated[Floats, _per_edge]

    # Weights by mine count, while components are combined.
    sums: Annotated[Floats, lambda room: 2 * room.nodes + 75]
    rest: Annotated[Floats, per_cell]  # the weight of all that is not combined yet


def overflow(ledger: Ledger) -> Status:
    """End a count that does not fit, and ask for more room if there is more to be had."""
    ledger.is_cramped = len(ledger.state) < MAX_NODES
    return Status.TOO_WIDE
