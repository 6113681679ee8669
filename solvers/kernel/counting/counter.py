"""The workspace in which layouts are counted.

A *group* is the frontier cells that touch exactly the same clues, and a *component* is the groups
that clues join. Sweeping a component gives a graph with a layer of *nodes* after each group; a
node is a *state* and the mines placed so far, and an *edge* is a number of mines for one group.
A state packs into one word how many mines each *begun* clue still needs. A clue is begun while
the sweep has passed some of its cells, but not all.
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


class Counter(Workspace):
    # While either of these is set, every count fails at once, and so every search soon ends.
    needs_room: bool  # a count did not fit, so the whole task must be run again
    is_stopped: Signal

    # Each mine is weighted by density / (1 - density), so that large counts fit in a float.
    log_odds: float
    ways: Annotated[Floats, 9, 9]  # [n, j]: the weight of j mines in a group of n cells

    log_layouts: float  # the result: the natural logarithm of the count
    mine_count: int  # among the cells that were unknown
    outside: int  # unknown cells that touch no clue
    fewest_inside: int  # the fewest mines that the frontier can hold
    inside_span: int  # how many numbers of mines it can hold, from the fewest to the most
    inside_chance: Annotated[Floats, per_cell]  # the chance of each of those numbers

    count_id: int  # rises with each count, so that `visited` never needs clearing
    visited: Annotated[Words, per_cell]  # per clue: the last count that reached it
    unswept: Annotated[Bytes, per_cell]  # per clue: the mask of its cells in no group yet
    offset: Annotated[Bytes, per_cell]  # per clue: where in a state its need is kept
    free_bits: int  # the bits of a state that no clue is using
    begun_count: int
    begun: Annotated[Indices, 80]
    # For each clue of the group being swept: its offset, its bits, and its cells still to come.
    bounds: Annotated[Words, 8, 3]

    frontier_size: int
    frontier: Annotated[Indices, per_cell]  # its cells, group after group

    group_count: int
    first_cell: Annotated[Indices, per_cell]  # group g is frontier[first_cell[g]:first_cell[g + 1]]
    first_edge: Annotated[Indices, per_cell]  # the same for its edges
    risk: Annotated[Floats, per_cell]  # of each of its cells: 0 or 1 only where that is proven
    one_of_two: Annotated[Floats, per_cell]  # the chance of one mine in a pair of its cells
    possible: Annotated[Indices, per_cell]  # bit j: some layout has j mines in it

    component_count: int
    first_group: Annotated[Indices, per_cell]
    root: Annotated[Indices, per_cell]  # its first node; its nodes end at the next root
    first_end: Annotated[Indices, per_cell]  # the first node of its last layer
    fewest: Annotated[Indices, per_cell]  # the fewest mines that it can hold
    span: Annotated[Indices, per_cell]  # how many numbers, from its fewest mines to its most
    first_sum: Annotated[Indices, per_cell]  # where its part of `sums` starts

    node_count: int
    state: Annotated[Words, _per_node]  # the mines that each begun clue still needs
    placed: Annotated[Indices, _per_node]
    forward: Annotated[Floats, _per_node]  # the weight of the paths that lead here
    backward: Annotated[Floats, _per_node]  # the weight of the ways to finish / total weight
    alive: Annotated[Bytes, _per_node]  # whether there is a way, even if it underflows
    earlier_nodes: int  # of all counts, so that `slots` never needs clearing
    slots: Annotated[Words, lambda room: min(4 * room.nodes, HASH_SLOTS) + 64]

    edge_count: int
    source: Annotated[Indices, _per_edge]
    target: Annotated[Indices, _per_edge]
    edge_mines: Annotated[Bytes, _per_edge]
    edge_weight: Annotated[Floats, _per_edge]

    # Weights by mine count, while components are combined.
    sums: Annotated[Floats, lambda room: 2 * room.nodes + 75]
    rest: Annotated[Floats, per_cell]  # the weight of all that is not combined yet


def overflow(counter: Counter) -> Status:
    """End a count that does not fit, and ask for more room if there is more to be had."""
    counter.needs_room = len(counter.state) < MAX_NODES
    return Status.TOO_WIDE
