"""Generated boards are cleared without a guess by backends that take no part in making them.

python benchmarks/generation_check.py [GRID...]
"""

import sys

from mines.game import Board, Game
from mines.game.levels import Level
from mines.solvers import analyze
from mines.solvers.generation import generate_boards

SEED = 2024
RUNS = [  # level, method, backend, boards
    ("30x16x99", None, "dfs", 1000),
    ("30x16x99", "repair", "cpsat", 50),
    ("30x16x170", "repair", "dfs", 100),
    *((f"16x16x40 {grid}", None, "cpsat", 200) for grid in ("torus", "hex", "knight")),
    *((f"16x16x60 {grid}", "repair", "pysat", 20) for grid in ("torus", "hex", "knight")),
]


def is_cleared(board: Board, backend: str) -> bool:
    """Whether opening only cells that `backend` proves safe wins the game."""
    game = Game(board)
    game.open(board.first_click)
    while not (game.won or game.lost) and (safe := analyze(game.position, backend).safe):
        for cell in safe:
            game.open(cell)
    return game.won


def main() -> int:
    failures = 0
    for level, method, backend, count in RUNS:
        if sys.argv[1:] and Level.parse(level).grid not in sys.argv[1:]:
            continue
        made = generate_boards(level, no_guess=True, seed=SEED, method=method, count=count)
        cleared = sum(is_cleared(m.board, backend) for m in made)
        print(f"{level}, {method or 'default'}: {backend} cleared {cleared} of {count}", flush=True)
        failures += count - cleared
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
