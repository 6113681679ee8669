"""A component's *backbone*: the cells that have one value in every solution. It needs no count.

One solution makes a *claim* of each group that it leaves empty or fills. An engine then looks for
solutions that break claims, and a claim that none breaks is proven.

The engine sees a *window* of nearby groups at a time, so the work grows only as the component
does. With the groups around it *pinned* to the known solution, what breaks a claim in the window
breaks it everywhere. With those groups loose, what holds in the window holds everywhere. A claim
that neither test decides gets a larger window, and at last the whole component.
"""

from collections.abc import Callable, Collection, Iterator, Sequence

from mines.game.grid import Cell
from mines.game.remedies import Action, Message
from mines.solvers.backends import BackendChoice, Prover, can_prove, load_prover, prover_for
from mines.solvers.backends.protocol import Clue, Component, Shape
from mines.solvers.exact.reduce import Reduction, contradiction, without_cells
from mines.solvers.limits import Deadline, OutOfTimeError

_WINDOW = 500  # groups


def prove_first(
    reduction: Reduction,
    backend: BackendChoice,
    deadline: Deadline,
    reduce: bool = True,
    needs_counts: bool = True,
) -> Reduction:
    """Take the proven cells out of each large component, which often cuts it into small ones.

    If no counts are needed, the proof is the whole answer, and its component is left out. A backend
    that can prove then does so for every component. Any other gets them all if `reduce` is off.
    """
    proves_all = not needs_counts and can_prove(backend)
    to_prove: list[Component] = []
    to_count: list[Component] = []
    for component in reduction.components:
        is_for_prover = proves_all or (reduce and component.is_large())
        (to_prove if is_for_prover else to_count).append(component)
    if not to_prove:
        return reduction
    try:
        backbones = Backbones(to_prove, load_prover(prover_for(backend)), deadline)
        backbones.prove()
    except OutOfTimeError as error:
        task = "preparing the count" if needs_counts else "proving"
        cause = f"{error}: {prover_for(backend)} was still {task}"
        raise OutOfTimeError(Message(cause, Action.ALLOW_MORE_TIME)) from None
    proven = backbones.cells()
    if needs_counts:
        to_count += [piece for whole in to_prove for piece in without_cells(whole, proven)]
    return Reduction(reduction.settled | proven, to_count)


class Backbones:
    """The backbones of several components. It starts by solving each, or raises NoLayoutError."""

    def __init__(self, components: Sequence[Component], prover: Prover, deadline: Deadline) -> None:
        self._components = sorted(components, key=lambda component: len(component.groups))
        self._by_shape: dict[Shape, _Backbone] = {}
        self._each = []
        for component in self._components:
            if (shape := component.shape()) not in self._by_shape:
                self._by_shape[shape] = _Backbone(component, prover, deadline)
            self._each.append(self._by_shape[shape])

    def prove(self) -> None:
        """Test every claim. If the time runs out, `cells` still has what was proven so far."""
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
        """How far below and above `mines` the solutions that broke claims went, at most."""
        shifts = {0}.union(*[backbone.shifts for backbone in self._by_shape.values()])
        return -min(shifts), max(shifts)


class _Backbone:
    def __init__(self, component: Component, prover: Prover, deadline: Deadline) -> None:
        self._component, self._prover, self._deadline = component, prover, deadline
        self._sizes, self._touched = component.sizes(), component.clues_by_group()
        self.solution: dict[int, int] = {}  # by group, its mines
        self.proven: dict[int, int] = {}  # the part of that solution which holds in every one
        self.shifts: set[int] = set()  # how many more mines the other solutions that were seen have
        self._solve()

    def _solve(self) -> None:
        """Extend the solution a window at a time. One that does not fit grows, and is redone."""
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
        claims = {g: mines for g, mines in self.solution.items() if mines in (0, self._sizes[g])}
        for start in sorted(claims):
            size = _WINDOW
            while start in claims:
                self._decide(self._window(start, size), claims)
                size *= 2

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
        """Gives the mines that a group is pinned to, or None if the engine may choose them."""
        return lambda group: None if group in window else self.solution.get(group)

    def _examples(
        self, window: Collection[int], pin: Callable[[int], int | None], claims: dict[int, int]
    ) -> Iterator[dict[int, int]]:
        """Solutions of the window's clues. Each takes the claims that it breaks out of `claims`."""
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
        part = Component(tuple([self._component.groups[group] for group in number]), tuple(clues))
        standing = {number[group]: mines for group, mines in claims.items()}
        for values in self._prover.examples(part, standing, self._deadline):
            found = dict(zip(number, values, strict=True))
            for group in [group for group, mines in claims.items() if found[group] != mines]:
                del claims[group], standing[number[group]]
            yield found
