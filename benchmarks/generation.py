"""No-guess boards: how fast they come, how repair skews them, and whether they keep their promise.

    python benchmarks/generation.py [speed] [bias] [check]

Exits with 1 if a board fails the check.
"""

import sys
from collections import Counter
from time import process_time

import ms_toollib
import numpy as np

from mines.game import Board, Game
from mines.game.levels import Level
from mines.solvers import analyze, explain
from mines.solvers.explanation import Kind
from mines.solvers.generation import Generated, generate_boards

FIRST_CLICK, SEED = (3, 3), 2024
HARD_STEPS = {"hard_steps": 3, "no_mine_total": True}
TIMED = [  # level, options, boards, and the peer's function for such boards
    ("expert", {}, 2000, "laymine_solvable"),
    ("30x20x130", {}, 2000, "laymine_solvable"),
    ("30x16x170", {}, 30, "laymine_solvable_adjust"),
    ("30x16x170", {"method": "repair"}, 1000, "laymine_solvable_adjust"),
    ("expert", HARD_STEPS, 30, None),
    ("1000x1000x206000", {}, 2, None),
]
PEER_BOARDS = 150
# Rejection sampling finds nothing on the denser level.
SKEWED = {"expert": (None, "rejection", "repair"), "30x16x170": (None, "repair")}
SKEWED_BOARDS = 2000
CHECKED = [  # level, method, backend, boards
    ("expert", None, "dfs", 100),
    ("expert", "repair", "cpsat", 10),
    ("30x16x170", "repair", "dfs", 10),
    *((f"16x16x40 {grid}", None, "cpsat", 10) for grid in ("torus", "hex", "knight")),
    *((f"16x16x60 {grid}", "repair", "pysat", 2) for grid in ("torus", "hex", "knight")),
]
EXPLAINED_BOARDS = 10


def made(level: str, count: int, **options: object) -> list[Generated]:
    return list(generate_boards(level, FIRST_CLICK, seed=SEED, count=count, **options))


def speed() -> None:
    made("expert", 1, method="repair", hard_steps=1)  # loads the kernel
    for level, options, count, peer in TIMED:
        start = process_time()
        made(level, count, no_guess=True, **options)
        seconds = (process_time() - start) / count
        ratio = (
            f", {peer_seconds(peer, level) / seconds:.2f} times as fast as {peer}" if peer else ""
        )
        print(f"{level} {options}: {1000 * seconds:.2f} ms a board{ratio}", flush=True)


def peer_seconds(function: str, name: str) -> float:
    """The CPU time for each board that the peer succeeds in making."""
    level, lay = Level.parse(name), getattr(ms_toollib, function)
    arguments = level.height, level.width, level.mine_count, *FIRST_CLICK
    lay(*arguments)
    start = process_time()
    successes = sum(lay(*arguments)[1] for _ in range(PEER_BOARDS))
    return (process_time() - start) / successes


def bias() -> None:
    for level, methods in SKEWED.items():
        for method in methods:
            boards = made(level, SKEWED_BOARDS, method=method)
            mines = np.array([each.board.is_mine for each in boards])
            on_edge = np.ones(mines.shape[1:], np.bool_)
            on_edge[1:-1, 1:-1] = False
            measures = {
                "3BV": [each.three_bv for each in boards],
                "% mines on the edge": 100 * mines[:, on_edge].mean(axis=1),
            }
            if method:
                measures["% hard"] = [100 * (each.rating.difficulty == "hard") for each in boards]
            figures = [
                f"{name} {np.mean(values):.1f} ±{1.96 * np.std(values) / len(values) ** 0.5:.1f}"
                for name, values in measures.items()
            ]
            print(f"{level}, {method or 'dealt'}: {', '.join(figures)}", flush=True)


def check() -> None:
    """Second opinions, by code that takes no part in making the boards."""
    failures = 0
    for level, method, backend, count in CHECKED:
        boards = made(level, count, no_guess=True, method=method)
        cleared = sum(is_cleared(each.board, backend) for each in boards)
        print(f"{level}, {method or 'default'}: {backend} cleared {cleared} of {count}", flush=True)
        failures += count - cleared
    confirmed = 0
    for each in made("expert", EXPLAINED_BOARDS, **HARD_STEPS):
        if (taken := explained_steps(each.board)) and not taken[Kind.TOTAL]:
            steps = taken[Kind.SEVERAL_CLUES]
            confirmed += steps == each.rating.steps["several-clues"] >= HARD_STEPS["hard_steps"]
    print(f"expert {HARD_STEPS}: explain confirmed {confirmed} of {EXPLAINED_BOARDS}")
    if failures or confirmed < EXPLAINED_BOARDS:
        sys.exit(1)


def is_cleared(board: Board, backend: str) -> bool:
    """Whether opening only cells that `backend` proves safe wins the game."""
    game = Game(board)
    game.open(board.first_click)
    while not (game.won or game.lost) and (safe := analyze(game.position, backend).safe):
        for cell in safe:
            game.open(cell)
    return game.won


def explained_steps(board: Board) -> Counter[Kind] | None:
    """How often each kind is the easiest proof on offer; None if a guess is needed."""
    game, taken = Game(board), Counter[Kind]()
    game.open(board.first_click)
    while not game.won:
        found = [e for e in explain(game.position, trust_flags=True) if e.kind != Kind.FLAG]
        if not found or game.lost:
            return None
        taken[found[0].kind] += 1
        for explanation in found:
            if explanation.kind > max(found[0].kind, Kind.TWO_CLUES):
                break
            (game.flag if explanation.mine else game.open)(explanation.cell)
    return taken


if __name__ == "__main__":
    parts = {"speed": speed, "bias": bias, "check": check}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    for name in sys.argv[1:] or parts:
        parts[name]()
