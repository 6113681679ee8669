"""Dynamic programming along the frontier, in exact integers.

The groups are taken one *step* at a time. A *state* is the mines still needed by each clue that
is begun but not finished, and equal states merge; so the cost follows the frontier's width, not
its number of solutions. A *layer* holds the states between two steps.

Solutions are counted by mine count as a polynomial, packed into one integer with `bits` bits a
coefficient. Adding polynomials, or multiplying them, is then a single integer operation.
"""

from math import comb
from typing import NamedTuple, TypeAlias

from mines.solvers.backends.protocol import Component, Count, Table, Tally, Weighable
from mines.solvers.backends.sweep_order import is_wide, narrow_order
from mines.solvers.integers import unpack
from mines.solvers.limits import Deadline

# A state gives each open clue a field: some bits for its need, and a guard bit above them
# which a subtraction clears if it overdraws the field. So all clues are checked at once.
_STATE_BYTES = 400  # an entry in each pass's dictionary, with a short polynomial
_LARGE_LAYER = 20_000
_MANY_STATES = 200_000  # fewer take so little time that nothing needs to be foreseen
_CHECK_EVERY = 1024

_Layer: TypeAlias = dict[int, int]  # by state: a count, or a packed polynomial


class _Step(NamedTuple):
    """What one step does to a state."""

    group: int
    width: int  # the clues open after this step
    begun: int  # the needs of the clues that begin here, in their fields
    choices: list[tuple[int, int, int]]  # (mines, what they take off the state, C(size, mines))
    fields: int  # every bit of the fields of this group's clues
    guards: int  # the guard bits of those fields
    rooms: int  # in those fields: the cells that each clue has left after this step, and a guard


def count_to_weigh(component: Component, deadline: Deadline) -> Weighable:
    """A wide component is counted along a tree, and any other along a path."""
    if is_wide(component, deadline):
        from mines.solvers.backends.tree import Tree

        return Tree(component, deadline)
    return Table(count(component, deadline))


def count(component: Component, deadline: Deadline) -> Tally:
    """Three passes: find the states, count what follows each, and then add up each group."""
    steps = _plan(component, deadline)
    layers = _reachable(steps, component, deadline)
    if not layers[-1]:
        return {}
    # No coefficient can exceed the mines that all solutions together put in one group.
    bits = (layers[-1][0] * max(component.sizes())).bit_length()
    completions, lows = _completions(steps, layers, bits, component, deadline)
    solutions = unpack(completions[0][0], bits)
    tally = {lows[0] + k: Count(n, [0] * len(steps)) for k, n in enumerate(solutions) if n}

    so_far, low = {0: 1}, 0
    for index, step in enumerate(steps):
        so_far, mines = _advance(step, so_far, completions[index + 1], bits, deadline)
        for k, amount in enumerate(unpack(mines, bits), low + lows[index + 1]):
            if amount:
                tally[k].mines[step.group] = amount
        low += _drop_low_zeros(so_far, bits)
    return tally


def _plan(component: Component, deadline: Deadline) -> list[_Step]:
    sizes, touched = component.sizes(), component.clues_by_group()
    rooms = [sum([sizes[group] for group in clue.groups]) for clue in component.clues]
    need_bits = max(rooms).bit_length()
    field_of: dict[int, int] = {}  # for each open clue, the lowest bit of its field
    spare: list[int] = []
    steps = []
    order = narrow_order(component, touched, deadline)
    component.check_size(8 * sum(order.widths))  # the steps themselves
    for group, width in zip(*order, strict=True):
        deadline.check()
        size = sizes[group]
        begun = units = room_fields = 0
        for clue in touched[group]:
            if clue not in field_of:
                field_of[clue] = spare.pop() if spare else 1 << (need_bits + 1) * len(field_of)
                begun += component.clues[clue].mine_count * field_of[clue]
            rooms[clue] -= size
            units += field_of[clue]
            room_fields += rooms[clue] * field_of[clue]
        spare += [field_of.pop(clue) for clue in touched[group] if not rooms[clue]]
        choices = [(mines, mines * units, comb(size, mines)) for mines in range(size + 1)]
        guards = units << need_bits
        fields = 2 * guards - units
        steps.append(_Step(group, width, begun, choices, fields, guards, room_fields | guards))
    return steps


def _reachable(steps: list[_Step], component: Component, deadline: Deadline) -> list[_Layer]:
    """Every layer, with the number of ways to reach each of its states."""
    layers = [{0: 1}]
    states = 0
    for index, (_, width, begun, choices, fields, guards, rooms) in enumerate(steps):
        layer: _Layer = {}
        state_bytes = _STATE_BYTES + guards.bit_length() // 4
        for done, (state, ways) in enumerate(layers[-1].items()):
            if not done % _CHECK_EVERY:
                deadline.check()
                component.check_size((states + len(layer)) * state_bytes)
            guarded = state + begun | guards
            for _, taken, weight in choices:
                after = guarded - taken
                if after & guards != guards:
                    break  # too many mines for some clue
                after ^= guards
                if rooms - (after & fields) & guards == guards:
                    layer[after] = layer.get(after, 0) + ways * weight
        layers.append(layer)
        states += len(layer)
        if len(layer) > _LARGE_LAYER:
            # Give up early if what is to come will not fit: a wider layer is seldom smaller.
            wider = sum(step.width > width + 1 for step in steps[index:])
            component.check_size((states + wider * len(layer)) * state_bytes)
        if states > _MANY_STATES and layer:
            component.check_size(states * _polynomial_bytes(layer, index + 1, len(steps)))
    return layers


def _polynomial_bytes(layer: _Layer, done: int, steps: int) -> int:
    """A low estimate of what each state so far will take in the next pass.

    The count is taken to go on growing as it has. On scattered positions a polynomial has 0.3
    coefficients for each bit of the count still to come, at least a third of the states get one,
    and a bit costs a third of a byte. That makes a divisor of 30; this allows four times as much.
    """
    bits = next(iter(layer.values())).bit_length() * steps // done
    return bits * (bits * (steps - done) // steps) // 120


def _completions(
    steps: list[_Step], layers: list[_Layer], bits: int, component: Component, deadline: Deadline
) -> tuple[list[_Layer], list[int]]:
    """For each state that leads to a solution, its completions by mine count. Uses up `layers`.

    Also gives, for each layer, the mine count that the lowest coefficient stands for.
    """
    completions, lows = [{0: 1}], [0]
    layers.pop()
    size = 0
    for step in reversed(steps):
        later, layer = completions[-1], {}
        for state in layers.pop():
            polynomial = 0
            for mines, taken, weight in step.choices:
                # An overdrawn field sets a guard bit, which no state has.
                if rest := later.get(state + step.begun - taken):
                    polynomial += rest * weight << mines * bits
            if polynomial:
                layer[state] = polynomial
                size += _STATE_BYTES + polynomial.bit_length() // 3  # with the next pass and tally
                if len(layer) % _CHECK_EVERY == 1:
                    deadline.check()
                    component.check_size(size)
        lows.append(lows[-1] + _drop_low_zeros(layer, bits))
        completions.append(layer)
    return completions[::-1], lows[::-1]


def _advance(
    step: _Step, so_far: _Layer, completions: _Layer, bits: int, deadline: Deadline
) -> tuple[_Layer, int]:
    """The polynomials of the next layer, and that of the mines in this step's group."""
    layer: _Layer = {}
    mined: _Layer = {}
    for done, (state, polynomial) in enumerate(so_far.items()):
        if not done % _CHECK_EVERY:
            deadline.check()
        for mines, taken, weight in step.choices:
            after = state + step.begun - taken
            if after in completions:
                term = polynomial * weight << mines * bits
                layer[after] = layer.get(after, 0) + term
                if mines:
                    mined[after] = mined.get(after, 0) + mines * term
    total = 0
    for state, polynomial in mined.items():
        deadline.check()
        total += polynomial * completions[state]
    return layer, total


def _drop_low_zeros(layer: _Layer, bits: int) -> int:
    """Shift out the low coefficients that are 0 in every polynomial. Returns how many."""
    union = 0
    for polynomial in layer.values():
        union |= polynomial
    zeros = ((union & -union).bit_length() - 1) // bits
    if zeros:
        for state in layer:
            layer[state] >>= zeros * bits
    return zeros
