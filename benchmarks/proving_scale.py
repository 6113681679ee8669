"""A hint on the largest board, and how sharing the total grows with the number of components."""

import time

import numpy as np
from proving import scattered

from mines.game import HIDDEN, Position
from mines.game.grid import count_around
from mines.solvers import analyze, hint

_PITCH = 7  # between patches of clues, so that no two share a cell


def patches(count):
    """`count` components that vary in mines, each of two to four clues, on 1000x1000."""
    rng = np.random.default_rng(1)
    is_mine = rng.random((1000, 1000)) < 0.2
    clues = np.where(is_mine, HIDDEN, count_around(is_mine))
    cells = np.full(clues.shape, HIDDEN)
    for row, col in np.ndindex(140, 140):
        corners = np.s_[
            row * _PITCH + 1 : row * _PITCH + 4 : 2, col * _PITCH + 1 : col * _PITCH + 4 : 2
        ]
        if (clues[corners] > 0).sum() >= 2 and (clues[corners] != 0).all():
            cells[corners] = clues[corners]
            if (count := count - 1) == 0:
                break
    return Position(cells, int(is_mine.sum()))


def timed(solve, position):
    start = time.process_time()
    answer = solve(position, timeout=900)
    return time.process_time() - start, answer


def main():
    for mines, opened in (20, 2), (20, 25), (28, 40), (35, 60):
        position, is_mine = scattered((1000, 1000), mines, opened, seed=1)
        seconds, found = timed(hint, position)
        assert all(is_mine[step.cell] == step.mine for step in found.explanations)
        print(f"hint, {mines}% mines, {opened}% open: {seconds:.1f} s")
    analyze(patches(200))  # imports
    few, many = (timed(analyze, patches(count))[0] for count in (200, 2000))
    print(f"200 components: {few:.2f} s; 2,000: {many:.2f} s, {many / few:.0f} times as long")


if __name__ == "__main__":
    main()
