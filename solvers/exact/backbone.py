"""The cells that have one value in every solution of a component, found without counting.

One solution makes a *claim* of each group that it leaves empty or fills. An engine then looks for
solutions that break claims, and a claim that none breaks is proven.

The engine sees a *window* of nearby groups at a time, so the work grows only as the component
does. With the groups around it *pinned* to the known solution, what breaks a claim in the window
breaks it everywhere. With those groups loose, what holds in the window holds everywhere. A claim
that neither test decides gets a larger window, and at last the whole component.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from copy import copy
from random import Random

from mines.game.grid import Cell
from mines.solvers.backends import Prover
from mines.solvers.backends.protocol import Clue, Component, Shape
from mines.solvers.exact.reduce import contradiction
from mines.solvers.limits import Deadline

_WINDOW = 500  # groups
_SMALL_WINDOW = 24  # for one with a sum over all of it, which engines find hard
_MOST_FAILURES = 40  # windows in a row
_ABSORBING = 100  # groups; a smaller component is quicker to count


class Backbones:
    """Of several components. Making one finds a solution of each, or raises NoLayoutError."""

    def __init__(self, components: Sequence[Component], prover: Prover, deadline: Deadline) -> None:
        self._components = sorted(components, key=lambda component: len(component.groups))
        self._by_shape: dict[Shape, _Backbone] = {}
        self._each = []
        for component in self._components:
            if (shape := component.shape()) not in self._by_shape:
                self._by_shape[shape] = _Backbone(component, prover, deadline)
            self._each.append(self._by_shape[shape])

    def prove(self) -> None:
        """What is proven stays when time runs out."""
        for backbone in self._by_shape.values():
            backbone.prove()

    def cells(self) -> dict[Cell, bool]:
        """Whether each proven cell is a mine."""
        return {
            cell: mines > 0
            for component, backbone in zip(self._components, self._each, strict=True)
            for group, mines in backbone.proven.items()
            for cell in component.groups[group]
        }

    def mines(self) -> int:
        """The mines of the first solution."""
        return sum([sum(backbone.solution.values()) for backbone in self._each])

    def shifts(self) -> tuple[int, int]:
        """How many mines fewer, and how many more, the solutions that broke claims had at most."""
        shifts = {0}.union(*[backbone.shifts for backbone in self._by_shape.values()])
        return -min(shifts), max(shifts)

    def can_absorb(self, extras: Collection[int]) -> bool:
        """Whether it can be shown that no more is proven if the mines must change by an extra.

        The largest component has to make up each of `extras`, less whatever another one shifts,
        and to break its own claims at one of them.
        """
        if not self._each or len(self._components[-1].groups) <= _ABSORBING:
            return False
        largest = copy(self._each[-1])  # others of its shape keep their solution
        largest.solution = dict(largest.solution)
        before = sum(largest.solution.values())
        shifts = {0}.union(*[backbone.shifts for backbone in set(self._each[:-1])])
        wanted = sorted({before + extra - shift for extra in extras for shift in shifts})
        random = Random(0)
        return all(
            largest.steer(mines, random) for mines in [*wanted, before + min(extras)]
        ) and largest.breaks_all_claims(random)


class _Backbone:
    def __init__(self, component: Component, prover: Prover, deadline: Deadline) -> None:
        self._component, self._prover, self._deadline = component, prover, deadline
        self._sizes, self._touched = component.sizes(), component.clues_by_group()
        self.solution: dict[int, int] = {}  # by group, its mines
        self.proven: dict[int, int] = {}
        self.shifts: set[int] = set()
        self._solve()

    def _solve(self) -> None:
        for start in range(len(self._sizes)):
            size = _WINDOW
            while start not in self.solution:
                window = self._window(start, size)
                if found := next(self._examples(window, self._pins(window), {}), None):
                    self.solution.update({group: found[group] for group in window})
                elif not any(self._examples(window, self.proven.get, {})):
                    raise contradiction(self._component.groups[start][0])
                size *= 2

    def prove(self) -> None:
        claims = self._claims()
        for start in sorted(claims):
            size = _WINDOW
            while start in claims:
                self._decide(self._window(start, size), claims)
                size *= 2

    def steer(self, mines: int, random: Random, keep: int | None = None) -> bool:
        """Whether the solution could be changed into one of so many mines, apart from a group."""
        gap = mines - sum(self.solution.values())
        failures = 0
        while gap and failures < _MOST_FAILURES:
            start = random.randrange(len(self._sizes))
            window = [group for group in self._window(start, _SMALL_WINDOW) if group != keep]
            step = 1 if gap > 0 else -1
            failures += 1
            if window and (
                found := next(self._examples(window, self._pins(window), {}, step), None)
            ):
                self.solution.update(found)
                gap, failures = gap - step, 0
        return not gap

    def breaks_all_claims(self, random: Random) -> bool:
        """Whether solutions with this one's mine count were found against all unproven claims."""
        claims, mines = self._claims(), sum(self.solution.values())
        while claims:
            start = next(iter(claims))
            size, standing = _SMALL_WINDOW, {start: claims[start]}
            while standing:  # this ends, since the claim is not proven
                window = self._window(start, size)
                for found in self._examples(window, self._pins(window), standing):
                    if not standing:
                        self.solution.update(found)
                size *= 2
            if not self.steer(mines, random, keep=start):
                return False
            claims = {group: n for group, n in claims.items() if self.solution[group] == n}
        return True

    def _claims(self) -> dict[int, int]:
        return {
            group: mines
            for group, mines in self.solution.items()
            if mines in (0, self._sizes[group]) and group not in self.proven
        }

    def _decide(self, window: Collection[int], claims: dict[int, int]) -> None:
        """Take out of `claims` those that this window breaks or proves."""
        standing = {group: claims.pop(group) for group in window if group in claims}
        for found in self._examples(window, self._pins(window), standing):
            self.shifts.add(sum([mines - self.solution[group] for group, mines in found.items()]))
        claims.update(standing)
        if standing and not self._is_closed(window):
            for _ in self._examples(window, self.proven.get, standing):
                pass
        for group in standing:
            self.proven[group] = claims.pop(group)

    def _window(self, start: int, size: int) -> Collection[int]:
        """About `size` unproven groups, the nearest to `start`."""
        order, window = [start], {start: None}
        read: set[int] = set()
        for group in order:  # the list grows as the search spreads
            if len(order) >= size:
                break
            for clue in self._touched[group]:
                if clue not in read:
                    read.add(clue)
                    for other in self._component.clues[clue].groups:
                        if other not in window and other not in self.proven:
                            window[other] = None
                            order.append(other)
        return window

    def _clues_on(self, window: Collection[int]) -> list[Clue]:
        indices = {clue for group in window for clue in self._touched[group]}
        return [self._component.clues[index] for index in sorted(indices)]

    def _is_closed(self, window: Collection[int]) -> bool:
        """Whether it has no group around it to pin."""
        around = (group for clue in self._clues_on(window) for group in clue.groups)
        return all(group in window or group in self.proven for group in around)

    def _pins(self, window: Collection[int]) -> Callable[[int], int | None]:
        return lambda group: None if group in window else self.solution.get(group)

    def _examples(
        self,
        window: Collection[int],
        pin: Callable[[int], int | None],
        claims: dict[int, int],
        shift: int | None = None,
    ) -> Iterator[dict[int, int]]:
        """Solutions of the window's clues. Each takes the claims that it breaks out of `claims`.

        With `shift`, they have that many more mines in the window than the known solution.
        """
        self._deadline.check()
        number = {group: index for index, group in enumerate(window)}
        clues = []
        for groups, need in self._clues_on(window):
            members = []
            for group in groups:
                if (mines := pin(group)) is None:
                    members.append(number.setdefault(group, len(number)))
                else:
                    need -= mines
            clues.append(Clue(tuple(members), need))
        if shift is not None:
            mines = shift + sum([self.solution[group] for group in window])
            if not 0 <= mines <= sum([self._sizes[group] for group in window]):
                return
            clues.append(Clue(tuple(range(len(window))), mines))
        part = Component(tuple([self._component.groups[group] for group in number]), tuple(clues))
        standing = {number[group]: mines for group, mines in claims.items()}
        for values in self._prover.examples(part, standing, self._deadline):
            found = dict(zip(number, values, strict=True))
            for group in [group for group, mines in claims.items() if found[group] != mines]:
                del claims[group], standing[number[group]]
            yield found
