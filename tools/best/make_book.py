"""Make the opening book: search the most frequent early positions deeply, and keep the moves.

    python tools/best/make_book.py solvers/book.npz

The positions are found by walking the game tree from the usual first click, along the book's own
moves, for as long as a position is likely enough to be worth its entry.
"""

import argparse
import math
from dataclasses import replace
from pathlib import Path

import numpy as np

from mines.game import HIDDEN, Position
from mines.game.grid import Cell
from mines.game.levels import LEVELS, Level
from mines.game.storage import writing
from mines.solvers.kernel.best import Ground
from mines.solvers.kernel.count import find_probabilities
from mines.solvers.kernel.counter import Counter
from mines.solvers.kernel.field import Field
from mines.solvers.kernel.record import view, workspace
from mines.solvers.kernel.status import Status
from mines.solvers.kernel.study import Study, study_position
from mines.solvers.planning import DATA_FORMAT, Effort, planner
from mines.solvers.strategies.in_kernel import choose_in_kernel

DEEP = Effort((16, 6, 3), (0.8, 0.97, 0.985), 1, 0, 4, 0.004, 10**9, uses_book=False)
DEEPER = replace(DEEP, widths=(16, 8, 5, 3), windows=(0.8, 0.96, 0.98, 0.99), least_reach=0.001)
DEEPER_FROM = 3e-4  # the share of games that reach a position
LEAST_SHARE = {"expert": 1e-5, "intermediate": 1e-3, "intermediate16": 1e-3, "beginner": 1e-3}


def openings_of(position: Position, cell: Cell) -> list[tuple[Position, float]]:
    """The position after each clue that `cell` could show, with its number of layouts."""
    found, counters, unused = [], workspace(Counter), np.empty(position.cells.shape)
    for clue in range(9):
        cells = position.cells.copy()
        cells[cell] = clue
        child = Position(cells, position.mine_count)
        arguments = child.cells, child.mine_count, False, unused
        if find_probabilities(workspace(Field), counters, *arguments) == Status.DONE:
            found.append((child, math.exp(view(counters).log_layouts)))
    return found


def add_level(book: dict[int, int], level: Level, least_share: float) -> None:
    empty = Position(np.full((level.height, level.width), HIDDEN), level.mine_count)
    pending = openings_of(empty, (0, 0))
    total = sum(layouts for _, layouts in pending)
    study = view(workspace(Study))
    while pending:
        position, layouts = pending.pop()
        share = layouts / total
        if share < least_share:
            continue
        planners = planner(DEEPER if share >= DEEPER_FROM else DEEP)
        cells = choose_in_kernel(study_position, position, planners, workspace(Study))
        if study.move and study.ground == Ground.LOOKAHEAD:
            book[int(view(planners).position_key)] = int(study.move)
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
