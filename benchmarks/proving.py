"""Proving and counting on boards with a share of their safe cells opened at random.

Such frontiers are far wider than those of real games. By default there are 36 positions of up to
100x100. With `--large`, there are three tasks on 1000x1000 instead.
"""

import sys
import time
from itertools import product

import numpy as np

from mines.game import HIDDEN, Position
from mines.game.grid import count_around
from mines.solvers import analyze, hint, prove

# The size, and the percentages of mines and of open cells.
CASES = list(product([(30, 16), (50, 50), (100, 100)], [20, 28, 35], [10, 25, 40, 60]))
TASKS = [(prove, "pysat"), (prove, "cpsat"), (analyze, "sweep")]
SEED, TIMEOUT = 1, 900


def scattered(size, mine_percent, open_percent):
    """A position, and where its mines are."""
    width, height = size
    rng = np.random.default_rng([SEED, width, mine_percent, open_percent])
    rank = rng.permutation(width * height).reshape(height, width)
    mines = width * height * mine_percent // 100
    is_mine = rank < mines
    is_open = ~is_mine & (rank < mines + (width * height - mines) * open_percent // 100)
    return Position(np.where(is_open, count_around(is_mine), HIDDEN), mines), is_mine


def timed(solve, *arguments):
    start = time.process_time()
    answer = solve(*arguments, timeout=TIMEOUT)
    return time.process_time() - start, answer


def checked_cells(found, is_mine):
    """The proven cells, which must agree with the true board."""
    assert getattr(found, "complete", True)
    assert not any(is_mine[cell] for cell in found.safe)
    assert all(is_mine[cell] for cell in found.certain_mines)
    return found.safe | found.certain_mines


def wide_frontiers():
    cases = [scattered(*case) for case in CASES]
    answers = []
    for solve, backend in TASKS:
        solve(cases[0][0], backend)  # imports
        seconds, found = zip(*(timed(solve, p, backend) for p, _ in cases), strict=True)
        answers.append([checked_cells(f, case[1]) for f, case in zip(found, cases, strict=True)])
        print(
            f"{solve.__name__} by {backend}: {len(found)} answered in {sum(seconds):.1f} s, "
            f"the worst in {max(seconds):.2f} s",
            flush=True,
        )
    assert all(answer == answers[0] for answer in answers)
    print("All prove the same cells, and none contradicts the true board.")


def largest_board():
    for solve, opened in (analyze, 2), (prove, 30):
        position, is_mine = scattered((1000, 1000), 20, opened)
        seconds, found = timed(solve, position)
        cells = len(checked_cells(found, is_mine))
        print(f"{solve.__name__}, {opened}% open: {cells:,} proven cells in {seconds:.1f} s")
    seconds, found = timed(hint, position)
    assert all(is_mine[step.cell] == step.mine for step in found.explanations)
    print(f"hint, {opened}% open: {seconds:.1f} s")


if __name__ == "__main__":
    largest_board() if sys.argv[1:] == ["--large"] else wide_frontiers()
