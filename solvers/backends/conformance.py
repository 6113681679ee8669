"""Testing a backend against brute force."""

import random
from collections.abc import Callable, Iterator
from itertools import combinations, product

from mines.game import MinesError
from mines.solvers.backends.protocol import Clue, Component, Count, Tally
from mines.solvers.limits import Deadline

_MOST_GROUPS, _MOST_CELLS, _TRIES_A_SIZE = 6, 10, 30


def first_failure(count: Callable[[Component, Deadline], Tally]) -> str | None:
    """The smallest of a few hundred components on which `count` is wrong, and how."""
    for component in sorted({*_smallest_components(), *_random_components()}, key=_complexity):
        expected = _by_brute_force(component)
        try:
            if (found := count(component, Deadline())) == expected:
                continue
            fault = f"gives {dict(sorted(found.items()))}"
        except MinesError as error:
            fault = f"fails ({error})"
        return f"{fault} for {component}; the right tally is {expected}"
    return None


def _complexity(component: Component) -> tuple[object, ...]:
    return sum(component.sizes()), len(component.groups), len(component.clues), component


def _smallest_components() -> Iterator[Component]:
    """Every one of up to three single cells and two clues."""
    for size in (1, 2, 3):
        groups = tuple(((row, 0),) for row in range(size))
        scopes = [scope for length in (1, 2, 3) for scope in combinations(range(size), length)]
        clues = [Clue(scope, need) for scope in scopes for need in range(len(scope) + 1)]
        for first, second in product(clues, repeat=2):
            one, other = set(first.groups), set(second.groups)
            if first <= second and one & other and len(one | other) == size:
                yield Component(groups, tuple(dict.fromkeys((first, second))))


def _random_components() -> Iterator[Component]:
    """Connected ones, as a backend is given. Most have a solution, and some have none."""
    rng = random.Random(0)
    for group_count, _ in product(range(1, _MOST_GROUPS + 1), range(_TRIES_A_SIZE)):
        largest = rng.choice((1, 3))
        sizes = [rng.randint(1, largest) for _ in range(group_count)]
        if sum(sizes) > _MOST_CELLS:
            continue
        scopes: list[list[int]] = []
        joined = 1
        while joined < group_count or not scopes or rng.random() < 0.4:
            added = range(joined, min(group_count, joined + rng.randint(0, 3)))
            scopes.append(
                sorted([*rng.sample(range(joined), rng.randint(1, min(3, joined))), *added])
            )
            joined += len(added)
        hidden = [rng.randint(0, size) for size in sizes]
        clues = [Clue(tuple(scope), sum(hidden[group] for group in scope)) for scope in scopes]
        if rng.random() < 0.2:
            clues[0] = clues[0]._replace(mine_count=abs(clues[0].mine_count - 1))
        groups = tuple(tuple((row, col) for col in range(size)) for row, size in enumerate(sizes))
        yield Component(groups, tuple(dict.fromkeys(clues)))


def _by_brute_force(component: Component) -> Tally:
    """Cell by cell, so that it shares nothing with the backends."""
    tally: Tally = {}
    for cells in product(*(product((0, 1), repeat=size) for size in component.sizes())):
        mines = list(map(sum, cells))
        if all(sum(mines[group] for group in groups) == need for groups, need in component.clues):
            solutions, before = tally.get(sum(mines), Count(0, [0] * len(mines)))
            tally[sum(mines)] = Count(
                solutions + 1, list(map(sum, zip(before, mines, strict=True)))
            )
    return dict(sorted(tally.items()))
