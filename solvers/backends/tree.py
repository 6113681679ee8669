"""The sweep's method along a tree: a large component is often a tree of narrow parts.

Groups are joined in pairs, and the pairs again, until one node holds them all. A clue is *open* at
a node if only some of its groups are inside. The cost follows the number of open clues, which along
a tree is about a third of what it is along a path. `tree_states` finds the nodes and their states.

A state's solutions are kept as a polynomial, whose coefficient of x^k is their number with k mines.
Joining two nodes then multiplies their polynomials.

A whole tally of a large component would take longer to write down than to use. So a `Tree` first
gives only the solutions for each mine count. Once it is told their weights, a pass from the root
gives each group's weighted mines.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from math import comb
from operator import mul
from typing import NamedTuple, TypeAlias

from flint import fmpz_poly

from mines.solvers.backends.protocol import Component, Count, Tally, Work
from mines.solvers.backends.tree_states import STATE_BYTES, Join, Pairs, cheap_plan
from mines.solvers.integers import unpack
from mines.solvers.limits import Deadline

_COEFFICIENT_BYTES = 40  # besides its digits
_FEW = 6  # coefficients
_SHORT = 12  # coefficients; so few are quicker to work out one by one than by a whole product

_Table: TypeAlias = dict[int, fmpz_poly]  # by state


class _Counts(NamedTuple):
    """A node's solutions by state, as polynomials in the mine count."""

    table: _Table
    dropped: int  # the low coefficients that were 0 in every state, and were shifted out
    degree: int


class Tree:
    """A component, counted. `solutions` has their number for each mine count that has any."""

    work: Work | None = None

    def __init__(self, component: Component, deadline: Deadline) -> None:
        self._component, self._deadline = component, deadline
        self._sizes = component.sizes()
        self._leaves, self._joins = cheap_plan(component, deadline)
        self._root = next(reversed(self._joins), 0)
        self._counts: dict[int, _Counts] = {}  # by node
        self.memory = sum([len(join.pairs) for join in self._joins.values()]) * STATE_BYTES
        self.solutions: dict[int, int] = {}
        if all(self._leaves):
            self._count()

    def weighed(self, weights: Sequence[int], deadline: Deadline) -> tuple[int, list[int]]:
        """The solutions, and each group's mines, given a weight for each count from the lowest."""
        self._deadline = deadline
        # For each state, the weight of all that lies outside the node. The order of the mine
        # counts is reversed, so that multiplying by a half's counts sums that half out.
        outside = {self._root: {0: fmpz_poly(list(reversed(weights)))}}
        for node, join in reversed(self._joins.items()):
            above = outside.pop(node)
            outside[join.left] = self._descend(node, above, join)
            outside[join.right] = self._descend(node, above, join.swapped())
        mines = []
        for group, leaf in enumerate(self._leaves):
            _, low, degree = self._counts[group]
            weighed = [
                n * comb(self._sizes[group], n) * outside[group][state][low + degree - n]
                for state, n in leaf.items()
            ]
            mines.append(int(sum(weighed)))
        low = min(self.solutions)
        return sum([weights[k - low] * number for k, number in self.solutions.items()]), mines

    def written_out(self) -> Tally:
        """The whole tally. Weights that are powers of a huge number keep the mine counts apart."""
        if not self.solutions:
            return {}
        low, length = min(self.solutions), max(self.solutions) - min(self.solutions) + 1
        bits = (max(self.solutions.values()) * max(self._sizes)).bit_length()
        self._component.check_size(self.memory * length)
        _, packed = self.weighed([1 << extra * bits for extra in range(length)], self._deadline)
        mines = [unpack(amounts, bits, length) for amounts in packed]
        return {k: Count(n, [own[k - low] for own in mines]) for k, n in self.solutions.items()}

    def _count(self) -> None:
        for node, (size, leaf) in enumerate(zip(self._sizes, self._leaves, strict=True)):
            table = {state: fmpz_poly([0] * n + [comb(size, n)]) for state, n in leaf.items()}
            self._counts[node] = _trimmed(table)
        for node, (left, right, pairs) in self._joins.items():
            lefts, rights = self._counts[left].table, self._counts[right].table
            states = len({state for _, _, state in pairs})
            self.memory += states * _bytes(lefts[pairs[0][0]] * rights[pairs[0][1]])
            self._component.check_size(self.memory)
            table = defaultdict(fmpz_poly)
            for a, b, state in pairs:
                self._deadline.check()
                table[state] += _times(lefts[a], rights[b])
            self._counts[node] = _trimmed(table)
        lowest = sum([counts.dropped for counts in self._counts.values()])
        whole = self._counts[self._root].table[0].coeffs()
        self.solutions = {k: int(number) for k, number in enumerate(whole, lowest) if number}

    def _descend(self, node: int, above: _Table, join: Join) -> _Table:
        """The weights outside the left half, from those outside the join and the right's counts."""
        half, other, pairs = join
        _, dropped, degree = self._counts[node]
        length, others = self._counts[half].degree + 1, self._counts[other].table
        start = dropped + degree + 1 - length  # of the wanted part of each product
        if length <= _SHORT < self._counts[other].degree:
            return self._descend_by_terms(above, others, pairs, start, length)
        table: _Table = defaultdict(fmpz_poly)
        for own, theirs, state in pairs:
            self._deadline.check()
            table[own] += _times(above[state], others[theirs])
        self._component.check_size(2 * len(table) * _bytes(table[pairs[0][0]]))
        return {
            own: whole.left_shift(max(-start, 0)).right_shift(max(start, 0)).truncate(length)
            for own, whole in table.items()
        }

    def _descend_by_terms(
        self, above: _Table, others: _Table, pairs: Pairs, start: int, length: int
    ) -> _Table:
        """The same, where only a few coefficients of each long product are wanted."""
        table: _Table = defaultdict(fmpz_poly)
        terms = {theirs: polynomial.coeffs() for theirs, polynomial in others.items()}
        falling = {
            state: [0] * (start + length - len(polynomial)) + polynomial.coeffs()[::-1]
            for state, polynomial in above.items()
        }
        for own, theirs, state in pairs:
            self._deadline.check()
            sums = [sum(map(mul, terms[theirs], falling[state][k:])) for k in range(length)]
            table[own] += fmpz_poly(sums[::-1])
        return table


def _times(first: fmpz_poly, second: fmpz_poly) -> fmpz_poly:
    """Their product. FLINT is slow on a short factor of over a few terms, so that is cut up."""
    short, long = (first, second) if len(first) < len(second) else (second, first)
    if not _FEW < len(short) <= min(6 * _FEW, len(long) // 4):
        return short * long
    product = fmpz_poly()
    for start in reversed(range(0, len(short), _FEW)):
        product = product.left_shift(_FEW) + short.right_shift(start).truncate(_FEW) * long
    return product


def _trimmed(table: _Table) -> _Counts:
    """Without the low powers that no state has, which keeps the polynomials short."""
    every = sum(table.values(), fmpz_poly())
    low = next(power for power in count() if every[power])
    if low:
        table = {state: polynomial.right_shift(low) for state, polynomial in table.items()}
    return _Counts(table, low, every.degree() - low)


def _bytes(polynomial: fmpz_poly) -> int:
    return STATE_BYTES + len(polynomial) * (_COEFFICIENT_BYTES + polynomial.height_bits() // 8)
