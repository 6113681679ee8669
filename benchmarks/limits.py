"""Time and peak memory on large positions, and the wait after Ctrl-C.

Each case runs in a process of its own. Linux only.
"""

import multiprocessing
import os
import resource
import signal
import time

import numpy as np
from peer import load_positions

from mines.game import HIDDEN, Board, Game, LimitError, Position
from mines.game.grid import count_around
from mines.solvers import analyze, prove
from mines.solvers.backends import BACKENDS, is_installed, load_backend
from mines.solvers.integers import decimal_string


def scattered(side, opened):
    """A fifth of the cells are mines, and a share of the others is open."""
    rng = np.random.default_rng(1)
    is_mine = rng.random((side, side)) < 0.2
    is_open = ~is_mine & (rng.random((side, side)) < opened)
    return Position(np.where(is_open, count_around(is_mine), HIDDEN), int(is_mine.sum()))


def flooded():
    is_mine = np.random.default_rng(1).random((1000, 1000)) < 0.09
    is_mine[498:503, 498:503] = False
    game = Game(Board(is_mine))
    game.open((500, 500))
    return game.position


LARGE = {
    "200x200 reference": lambda: load_positions("200x200")[0][0],
    "1000x1000, 0.3% open": lambda: scattered(1000, 0.003),
    "1000x1000, 2% open": lambda: scattered(1000, 0.02),
    "1000x1000, 30% open": lambda: scattered(1000, 0.3),
    "1000x1000, all open": lambda: scattered(1000, 1),
    "1000x1000, one flood": flooded,
    "100x100, 30% open": lambda: scattered(100, 0.3),
}
ONLY_PROVEN = {"1000x1000, 30% open"}


def count(position):
    analysis = analyze(position, timeout=900)
    assert np.isclose(np.nansum(analysis.probabilities), position.mine_count)
    return f"answered; digits in the count: {len(decimal_string(analysis.layouts)):,}"


def measure(name):
    position = LARGE[name]()
    start = time.process_time()
    try:
        outcome = repr(prove(position, timeout=900)) if name in ONLY_PROVEN else count(position)
    except LimitError as error:
        outcome = f"refused: {error}"
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    print(f"{name:22}{time.process_time() - start:6.2f} s{megabytes:6.0f} MB  {outcome}")


def count_until_interrupted(backend, began, stopped):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    cells = np.full((15, 45), HIDDEN)
    cells[1::2, 1::2] = 3
    load_backend(backend)
    began.set()
    try:
        analyze(Position(cells), backend, density=0.2)
    except KeyboardInterrupt:
        stopped.set()


def time_interrupt(backend):
    began, stopped = multiprocessing.Event(), multiprocessing.Event()
    child = multiprocessing.Process(target=count_until_interrupted, args=(backend, began, stopped))
    child.start()
    began.wait()
    time.sleep(1)
    start = time.monotonic()
    os.kill(child.pid, signal.SIGINT)
    child.join()
    outcome = f"{time.monotonic() - start:.2f} s" if stopped.is_set() else "was not interrupted"
    print(f"Ctrl-C to exit, {backend}: {outcome}")


def main():
    for name in LARGE:
        child = multiprocessing.Process(target=measure, args=(name,))
        child.start()
        child.join()
    for backend in filter(is_installed, BACKENDS):
        time_interrupt(backend)


if __name__ == "__main__":
    main()
