"""Make the opening book: search the most frequent early positions deeply, and keep the moves.

    python tools/best/make_book.py solvers/compiled/book.npz

The positions are found by walking the game tree from the usual first click, along the book's own
moves, for as long as a position is likely enough to be worth its entry.
"""

import argparse
import math
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from mines.game import HIDDEN, NoLayoutError, Position
from mines.game.grid import Cell
from mines.game.levels import LEVELS, Level
from mines.game.storage import writing
from mines.solvers.compiled.calls import workspace
from mines.solvers.compiled.counting import kernel_probabilities
from mines.solvers.compiled.planning import DATA_FORMAT, Effort, best
from mines.solvers.kernel.best.book import Book
from mines.solvers.kernel.best.planner import Planner, Reason
from mines.solvers.kernel.counting.counter import Counter

DEEP = Effort((24, 6, 3), (0.75, 0.97, 0.985), 1, 0, 4, 0.004, 10**9, uses_book=False)
DEEPER = replace(DEEP, widths=(24, 8, 5, 3), windows=(0.75, 0.96, 0.98, 0.99), least_reach=0.001)
DEEPER_FROM = 3e-4  # the share of games that reach a position
LEAST_SHARE = {"expert": 1e-5, "intermediate": 1e-3, "intermediate16": 1e-3, "beginner": 1e-3}


def openings_of(position: Position, cell: Cell) -> list[tuple[Position, float]]:
    """The position after each clue that `cell` could show, with its number of layouts."""
    found = []
    for clue in range(9):
        cells = position.cells.copy()
        cells[cell] = clue
        child = Position(cells, position.mine_count)
        with suppress(NoLayoutError):
            kernel_probabilities(child)
            found.append((child, math.exp(workspace(Counter).log_layouts)))
    return found


def add_level(book: dict[int, int], level: Level, least_share: float) -> None:
    empty = Position(np.full((level.height, level.width), HIDDEN), level.mine_count)
    pending = openings_of(empty, (0, 0))
    total = sum(layouts for _, layouts in pending)
    while pending:
        position, layouts = pending.pop()
        share = layouts / total
        if share < least_share:
            continue
        cells = best(DEEPER if share >= DEEPER_FROM else DEEP).choose(position)
        planner = workspace(Planner)
        if planner.move and planner.reason == Reason.LOOKAHEAD:
            book[workspace(Book).position_key] = planner.move
        if cells:
            pending += openings_of(position, cells[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("output", type=Path)
    output = parser.parse_args().output
    book: dict[int, int] = {}
    for name, least_share in LEAST_SHARE.items():
        add_level(book, LEVELS[name], least_share)
        print(f"{len(book)} positions with {name}")
    keys = sorted(book)
    with writing(output, force=True) as file:
        moves = np.array([book[key] for key in keys], np.int32)
        np.savez(file, format=DATA_FORMAT, keys=np.array(keys, np.int64), moves=moves)


if __name__ == "__main__":
    main()
