"""Where `best` loses expert games that a far dearer choice of guess would have won.

    python benchmarks/best_census.py FOLDER GAMES

A judge picks a guess wherever `best` did: by the exact search where that reaches, and otherwise by
a wider and deeper look-ahead. The regret is what the judge's pick gains, exactly or by playing both
out on the same layouts. Each hundred games is saved in FOLDER, and a second run resumes there.
"""

import argparse
import math
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from mines.game import HIDDEN, Board, Position
from mines.game.dealing import Dealer
from mines.game.grid import Cell
from mines.game.levels import LEVELS, Rule
from mines.game.storage import writing
from mines.solvers import probabilities
from mines.solvers.compiled.calls import workspace
from mines.solvers.compiled.planning import EFFORTS, Effort, best
from mines.solvers.compiled.playing import deal_boards
from mines.solvers.compiled.studying import Reason, study
from mines.solvers.kernel.best.planner import Planner
from mines.solvers.kernel.counting.ledger import Ledger
from mines.solvers.limits import Deadline

sys.path.append(str(Path(__file__).resolve().parents[1] / "tools" / "best"))
from self_play import play_out

DEALER = Dealer(LEVELS["expert"], Rule.SAFE, (0, 0), seed=1003)
JUDGE = Effort((28, 8, 4, 2), (0.75, 0.96, 0.98, 0.99), 300_000, 150_000_000, 4, 0.005, 10**7)
BATCH, PLAYOUTS = 100, 12
COLUMNS = "game", "reason", "is_exact", "digits", "open", "expected", "regret"
ROW = np.dtype([(name, "f8") for name in COLUMNS])


def guesses(board: Board) -> Iterator[tuple[Position, Cell, Reason, float]]:
    """Each guess of a game, with its reason and the digits in its number of layouts."""
    clues, is_open = board.clues().astype(np.int8), np.zeros(board.is_mine.shape, bool)
    is_open[DEALER.first_click] = True
    while not (is_open & board.is_mine).any() and not (is_open | board.is_mine).all():
        position = Position(np.where(is_open, clues, HIDDEN), board.mine_count)
        safe = probabilities(position) == 0
        digits = workspace(Ledger).log_layouts / math.log(10)
        is_open |= safe
        if not safe.any():
            (cell,) = best(EFFORTS["normal"]).choose(position)
            is_open[cell] = True
            yield position, cell, Reason(workspace(Planner).reason), digits


def judge(position: Position, cell: Cell, seed: int) -> tuple[bool, float, float]:
    """Whether the regret is exact, what the judge expects it to be, and what it is."""
    found = study(position, JUDGE, False, Deadline(math.inf), [cell], is_brief=True)
    pick, own = found.rivals[0], found.asked[0]
    expected = pick.win_estimate - own.win_estimate
    is_exact = pick.win_chance is not None and own.win_chance is not None
    if is_exact or pick.cell == cell:
        return is_exact, expected, expected
    picked, played = play_out(position, [pick.cell, cell], PLAYOUTS, seed)
    return False, expected, picked - played


def census(folder: Path, games: int) -> np.ndarray:
    batches = []
    for start in range(0, games, BATCH):
        path = folder / f"census-{start}.npy"
        if not path.exists():
            rows = []
            for game, mines in enumerate(deal_boards(DEALER, start, start + BATCH)[0], start):
                for position, cell, reason, digits in guesses(Board(mines)):
                    if reason >= Reason.LOOKAHEAD:
                        is_exact, *regrets = judge(position, cell, 1000 * (start * 10 + len(rows)))
                        opened = np.count_nonzero(position.cells >= 0)
                        rows.append((game, reason, is_exact, digits, opened, *regrets))
            with writing(path, force=False) as file:
                np.save(file, np.array(rows, ROW))
        batches.append(np.load(path))
    return np.concatenate(batches)


def report(rows: np.ndarray, games: int) -> None:
    exact, digits, opened = rows["is_exact"] > 0, rows["digits"], rows["open"]
    late = ~exact & (digits < 12)
    kinds = {
        "solved, up to 2,000 layouts": exact & (digits <= math.log10(2000.5)),
        "solved, up to 20,000": exact & (digits > math.log10(2000.5)) & (digits <= 4.3),
        "solved, more": exact & (digits > 4.3),
        "unsolved, under 10^12 layouts": late,
        "middle game": ~exact & ~late & (opened > 20),
        "up to 20 open cells": ~exact & ~late & (opened <= 20),
        "all": np.ones(len(rows), bool),
    }
    print("| position | guesses a game | another pick | regret, points | as the judge expected |")
    print("|---|--:|--:|--:|--:|")
    for name, chosen in kinds.items():
        some = rows[chosen]
        by_game = np.bincount(some["game"].astype(int), some["regret"], games)
        differing = np.count_nonzero(some["regret"]) / max(len(some), 1)
        print(
            f"| {name} | {len(some) / games:.3f} | {differing:.0%} "
            f"| {100 * by_game.mean():.3f} ±{196 * by_game.std() / math.sqrt(games):.3f} "
            f"| {100 * some['expected'].sum() / games:.3f} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("games", type=int)
    arguments = parser.parse_args()
    arguments.folder.mkdir(exist_ok=True)
    games = -(-arguments.games // BATCH) * BATCH
    report(census(arguments.folder, games), games)


if __name__ == "__main__":
    main()
