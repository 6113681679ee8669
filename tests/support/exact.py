"""Positions for the exact solvers, and an oracle too simple to be wrong."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import strategies as st

from mines.game import FLAG, HIDDEN, Position
from mines.game.grid import count_around
from mines.game.position import SIDES
from mines.solvers.backends import BACKENDS, is_installed
from mines.solvers.backends.protocol import Clue, Component, Count

EVERY_BACKEND = [
    pytest.param(name, marks=pytest.mark.skipif(not is_installed(name), reason="an extra"))
    for name in BACKENDS
]


OTHER_GRIDS = ["torus", "hex", "knight"]


def touch(board, a, b):
    """Whether two cells are neighbours, told from their distance and not from a table."""
    down, right = abs(a[0] - b[0]), abs(a[1] - b[1])
    if board.grid == "knight":
        return down * right == 2
    if board.grid == "hex":
        return 0.75 * down**2 + (a[1] - b[1] + (a[0] % 2 - b[0] % 2) / 2) ** 2 == 1
    if board.grid == "torus":
        down, right = min(down, board.height - down), min(right, board.width - right)
    return max(down, right) == 1


def brute_force(position, trust_flags=False, clues=None):
    """The unopened cells, and every placement on them that meets the clues, as rows of 0 and 1.

    `clues` keeps only the clues and flags on those cells. The mine total is not applied.
    """
    grid = {cell: int(value) for cell, value in np.ndenumerate(position.cells)}
    rows = range(-("top" in position.cropped), position.height + ("bottom" in position.cropped))
    cols = range(-("left" in position.cropped), position.width + ("right" in position.cropped))
    cells = [cell for cell in product(rows, cols) if grid.get(cell, HIDDEN) < 0]
    placements = np.arange(2 ** len(cells))[:, None] >> np.arange(len(cells)) & 1
    for (row, col), value in grid.items():
        if clues is not None and (row, col) not in clues:
            continue
        if value >= 0:
            around = [i for i, cell in enumerate(cells) if touch(position, cell, (row, col))]
            placements = placements[placements[:, around].sum(axis=1) == value]
        elif value == FLAG and trust_flags:
            placements = placements[placements[:, cells.index((row, col))] == 1]
    return cells, placements


def count_by_brute_force(component):
    rows = {}
    for cells in product(*(product((0, 1), repeat=size) for size in component.sizes())):
        values = [sum(group) for group in cells]
        if all(sum(values[g] for g in clue.groups) == clue.mine_count for clue in component.clues):
            rows.setdefault(sum(values), []).append(values)
    return {k: Count(len(found), np.sum(found, axis=0).tolist()) for k, found in rows.items()}


def true_answer(position, trust_flags=False, density=None):
    """The number of layouts, and the probability of each unopened cell on the grid."""
    cells, placements = brute_force(position, trust_flags)
    if position.mine_count is not None:
        placements = placements[placements.sum(axis=1) == position.mine_count]
    if not len(placements):
        return 0, {}
    odds = density / (1 - density) if density else 1
    mines = placements.sum(axis=1)

    def weight(counts):
        return sum(int(number) * odds**k for k, number in enumerate(np.bincount(counts)))

    return len(placements), {
        (row, col): Fraction(weight(mines[placements[:, index] == 1])) / weight(mines)
        for index, (row, col) in enumerate(cells)
        if 0 <= row < position.height and 0 <= col < position.width
    }


def scattered(height, width, opened, seed, density=0.2):
    """A position with a share of its safe cells open, at random."""
    rng = np.random.default_rng(seed)
    is_mine = rng.random((height, width)) < density
    is_open = ~is_mine & (rng.random((height, width)) < opened)
    return Position(np.where(is_open, count_around(is_mine), HIDDEN), int(is_mine.sum()))


def lattice(height, width):
    """A 3 on every other cell of every other row: one component, with very many solutions."""
    cells = np.full((height, width), HIDDEN)
    cells[1::2, 1::2] = 3
    return Position(cells)


def uncountable():
    """A lattice that is too wide to count, with a 0 in its corner."""
    cells = np.pad(lattice(41, 41).cells, ((0, 40), (0, 0)), constant_values=HIDDEN)
    cells[0, 0] = 0
    return Position(cells, 1200)


@st.composite
def components(draw):
    """Any component, with or without solutions, whose clues have at most 8 cells."""
    sizes = draw(st.lists(st.integers(1, 2), min_size=1, max_size=6))
    indices = st.integers(0, len(sizes) - 1)
    scopes = [{g, max(g - 1, 0)} | draw(st.sets(indices, max_size=2)) for g in range(len(sizes))]
    hidden = [draw(st.integers(0, size)) for size in sizes]
    clues = [
        Clue(tuple(scope), sum(hidden[g] for g in scope)) for scope in scopes[len(sizes) > 1 :]
    ]
    if draw(st.booleans()):
        clues.append(Clue(clues[0].groups, draw(st.integers(0, 1))))
    groups = tuple(tuple((g, col) for col in range(size)) for g, size in enumerate(sizes))
    return Component(groups, tuple(clues))


@st.composite
def small_positions(draw, cropped=False):
    """Positions with flags, right and wrong. About one in three has a clue or total changed."""
    seed = draw(st.integers(0, 2**32))
    rng = np.random.default_rng(seed)
    shapes = [(1, 4), (2, 3), (3, 2)] if cropped else [(1, 9), (2, 7), (3, 5), (4, 4), (5, 3)]
    source = scattered(*shapes[rng.integers(len(shapes))], rng.uniform(0.3, 0.7), seed, 0.3)
    cells, total = source.cells.copy(), source.mine_count
    cells[(cells == HIDDEN) & (rng.random(cells.shape) < 0.12)] = FLAG
    if rng.random() < 0.2:
        cells[rng.integers(source.height), rng.integers(source.width)] = rng.integers(4)
    if rng.random() < 0.2:
        total = int(rng.integers(cells.size // 2 + 1))
    sides = rng.choice(SIDES, rng.integers(1, 3), replace=False).tolist() if cropped else ()
    return Position(cells, total, sides)
