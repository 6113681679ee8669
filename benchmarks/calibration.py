"""How well `win_estimate` foretells the share of games that `best` goes on to win.

    python benchmarks/calibration.py FOLDER [SEED [SHARE]]

Each thousand games is saved in FOLDER, and a second run resumes there. SHARE scales the numbers of
games. Every guess gives a forecast, and so does one in 20 of the positions with a safe cell, which
is what a review's graph is made of. A game counts once in each tenth that it has a forecast in.
"""

import sys
from functools import lru_cache
from math import inf
from pathlib import Path

import numpy as np

from mines.game import HIDDEN, Board, Position
from mines.game.dealing import Dealer
from mines.game.levels import Level, Rule
from mines.solvers import probabilities
from mines.solvers.compiled.planning import EFFORTS
from mines.solvers.compiled.playing import deal_boards
from mines.solvers.compiled.studying import Findings, study
from mines.solvers.limits import Deadline

GAMES = {"expert": 100_000, "intermediate": 20_000, "intermediate16": 20_000, "beginner": 40_000}
BATCH, SAFE_SHARE, ENOUGH, CORNER = 1000, 0.05, 0.05, (0, 0)
KINDS = GUESS, EXACT, SAFE = "estimated guesses", "solved guesses", "positions with a safe cell"
ROW = np.dtype([("game", "i4"), ("kind", "i1"), ("safety", "f4"), ("estimate", "f4"), ("won", "?")])


@lru_cache(5000)  # the first few guesses recur
def findings(position: Position) -> Findings:
    return study(position, EFFORTS["normal"], False, Deadline(inf), is_brief=True)


def forecasts(board: Board, game: int, random: np.random.Generator) -> list[tuple]:
    clues, is_open = board.clues().astype(np.int8), np.zeros(board.is_mine.shape, bool)
    is_open[CORNER] = True
    rows, won = [], True
    while won and np.count_nonzero(is_open) < is_open.size - board.mine_count:
        position = Position(np.where(is_open, clues, HIDDEN), board.mine_count)
        safe = probabilities(position) == 0
        is_open |= safe
        if safe.any() and random.random() > SAFE_SHARE:
            continue
        found = findings(position)
        kind, safety = SAFE, 1.0
        if found.rivals:
            move = found.rivals[0]
            kind, safety = GUESS if move.win_chance is None else EXACT, 1 - move.probability
            is_open[move.cell], won = True, not board.is_mine[move.cell]
        rows.append((game, KINDS.index(kind), safety, found.win_estimate))
    return [(*row, won) for row in rows]


def play(folder: Path, name: str, seed: int, games: int) -> np.ndarray:
    dealer, batches = Dealer(Level.parse(name), Rule.SAFE, CORNER, seed), []
    for start in range(0, games, BATCH):
        path = folder / f"{name}-{seed}-{start}.npy"
        if not path.exists():
            random = np.random.default_rng([seed, start])
            boards = enumerate(map(Board, deal_boards(dealer, start, start + BATCH)[0]), start)
            rows = [row for game, board in boards for row in forecasts(board, game, random)]
            np.save(path, np.array(rows, ROW))
        batches.append(np.load(path))
    return np.concatenate(batches)


def report(title: str, rows: np.ndarray, games: int) -> None:
    brier, constant = np.mean((rows["estimate"] - rows["won"]) ** 2), np.var(rows["won"])
    print(f"\n{title}: {len(rows):,}; Brier score {brier:.4f}, a constant's {constant:.4f}")
    tenths = np.minimum(rows["estimate"] * 10, 9).astype(int)
    for tenth in np.unique(tenths):
        some = rows[tenths == tenth]
        estimate, won, count = some["estimate"].mean(), some["won"].mean(), len(set(some["game"]))
        print(
            f"{10 * tenth:3}% up {count:7,} games  estimate {estimate:6.1%}  won {won:6.1%}  "
            f"off by {100 * (estimate - won):+5.1f}{'' if count >= ENOUGH * games else '  (few)'}"
        )


def main(folder: str, seed: str = "77", share: str = "1") -> None:
    Path(folder).mkdir(exist_ok=True)
    for name, most in GAMES.items():
        games = BATCH * max(1, round(most * float(share) / BATCH))
        rows = play(Path(folder), name, int(seed), games)
        print(f"\n== {name}, {games:,} games")
        report("all guesses", rows[rows["kind"] != KINDS.index(SAFE)], games)
        for kind in GUESS, SAFE:
            report(kind, rows[rows["kind"] == KINDS.index(kind)], games)


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 4:
        raise SystemExit(__doc__)
    main(*sys.argv[1:])
