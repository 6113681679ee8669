"""The counter's workspace.

A *group* is the frontier cells that touch exactly the same clues, and a *component* is the groups
that clues join. Sweeping a component gives a graph with a layer of *nodes* after each group; a
node is a state and the mines placed so far, and an *edge* is a number of mines for one group.
"""

from typing import Annotated

from mines.solvers.kernel.field import CELLS
from mines.solvers.kernel.record import Bytes, Floats, Indices, Record, Words

# Not round, so that the arrays do not compete for the same lines of the processor's cache.
MAX_NODES = 2_000_003
MAX_EDGES = 4_000_037
MAX_SUMS = 4_000_081
HASH_SLOTS = 2**20
STATE_BITS = 63


class Counter(Record):
    # Each mine is weighted by the odds of the density, which keeps large counts in range.
    log_odds: float
    ways: Annotated[Floats, 9, 9]  # [n, j]: the weight of j mines in a group of n cells

    log_layouts: float  # the result: the natural logarithm of the count
    mine_count: int  # among the cells that were unknown
    outside: int  # unknown cells that touch no clue
    fewest_inside: int  # the frontier's mines in `inside_chance[0]`
    inside_span: int
    inside_chance: Annotated[Floats, CELLS]  # by the number of mines on the frontier

    stamp: int  # numbers the counts, so that `visited` never needs clearing
    visited: Annotated[Words, CELLS]
    unswept: Annotated[Bytes, CELLS]  # per clue: the mask of its cells in no group yet
    place: Annotated[Bytes, CELLS]  # per clue: where in a state its need is kept
    free_bits: int  # the places in a state that no clue has
    begun_count: int
    begun: Annotated[Indices, 80]  # the clues with cells on both sides of the sweep
    # The clues of the group being swept: place, the mask of its bits, and cells still to come.
    bounds: Annotated[Words, 8, 3]

    frontier_size: int
    frontier: Annotated[Indices, CELLS]  # its cells, group after group

    group_count: int
    first_cell: Annotated[Indices, CELLS]  # group g is frontier[first_cell[g]:first_cell[g + 1]]
    first_edge: Annotated[Indices, CELLS]  # likewise
    risk: Annotated[Floats, CELLS]  # of each of its cells: 0 or 1 only where that is proven
    split: Annotated[Floats, CELLS]  # the chance that, of two of its cells, just one is a mine
    possible: Annotated[Indices, CELLS]  # bit j: some layout has j mines there

    component_count: int
    first_group: Annotated[Indices, CELLS]
    root: Annotated[Indices, CELLS]  # its first node; the next component's is one past its last
    first_end: Annotated[Indices, CELLS]  # the first node of its last layer
    fewest: Annotated[Indices, CELLS]  # mines that it can hold
    span: Annotated[Indices, CELLS]  # how many numbers, from its fewest mines to its most
    first_sum: Annotated[Indices, CELLS]  # where its part of `sums` starts

    node_count: int
    state: Annotated[Words, MAX_NODES]  # the mines that each begun clue still needs
    placed: Annotated[Indices, MAX_NODES]
    before: Annotated[Floats, MAX_NODES]  # the weight of the paths that lead here
    after: Annotated[Floats, MAX_NODES]  # the weight of the ways to finish, over the total
    alive: Annotated[Bytes, MAX_NODES]  # whether there is such a way, however light
    serial: int  # nodes of all earlier counts, so that `slots` never needs clearing
    slots: Annotated[Words, HASH_SLOTS + 24]

    edge_count: int
    source: Annotated[Indices, MAX_EDGES]
    target: Annotated[Indices, MAX_EDGES]
    edge_mines: Annotated[Bytes, MAX_EDGES]
    edge_weight: Annotated[Floats, MAX_EDGES]

    sums: Annotated[Floats, MAX_SUMS]  # weights by mine count, while components are combined
    rest: Annotated[Floats, CELLS]  # the weight of all that is not combined yet
