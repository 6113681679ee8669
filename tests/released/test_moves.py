"""The moves of the built-in strategies on fixed boards, through the public functions.

After changing a strategy's moves on purpose, say so in `solvers/release.py`, then pin them anew:

    python tests/released/test_moves.py
"""

import json
import sys
from pathlib import Path

import pytest

from mines.game import Game
from mines.solvers import choose, generate, simulate

PINNED = Path(__file__).with_name("moves.json")
COMPILED = ("safest", "best")
STRATEGIES = ("single-point", "equation", "csp", *COMPILED)
SEED = 11


def boards(level, count, rule="safe"):
    return [generate(level, seed=SEED, rule=rule, number=number) for number in range(count)]


def lone_moves(strategy, board):
    """Each move of one game that opened a single cell, as every guess does."""
    game, moves = Game(board), []
    game.open(board.first_click)
    while not (game.won or game.lost):
        cells = choose(game.position, strategy)
        if len(cells) == 1:
            moves.append("{},{}".format(*cells[0]))
        for cell in cells:
            game.open(cell)
    return " ".join([*moves, "won" if game.won else "lost"])


def endings(strategy, level, count):
    """For each game, its guesses and W or L."""
    results = simulate(strategy, [board.is_mine for board in boards(level, count)], seed=SEED)
    return " ".join(f"{n}{'LW'[int(w)]}" for n, w in zip(results.guesses, results.won, strict=True))


def played(strategy):
    if strategy not in COMPILED:
        return {"endings, 8x8x12": endings(strategy, "8x8x12", 60)}
    games = [*boards("expert", 12), *boards("expert", 4, "opening"), *boards("intermediate", 12)]
    return {
        **{
            f"endings, {n}": endings(strategy, n, 200) for n in ("8x8x12", "intermediate", "expert")
        },
        "lone moves": [lone_moves(strategy, board) for board in games],
    }


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_moves_are_the_pinned_ones(strategy):
    assert played(strategy) == json.loads(PINNED.read_bytes())[strategy]


def pin_anew():
    from mines.solvers.release import MOVES_SINCE, RELEASE

    before = json.loads(PINNED.read_bytes())
    now = {strategy: played(strategy) for strategy in STRATEGIES}
    changed = [strategy for strategy in now if now[strategy] != before.get(strategy)]
    if untold := [strategy for strategy in changed if MOVES_SINCE[strategy] != RELEASE]:
        sys.exit(f"the moves of {', '.join(untold)} have changed; say so in solvers/release.py")
    PINNED.write_bytes(json.dumps(now, indent=1).encode() + b"\n")
    print(f"Pinned anew: {', '.join(changed) or 'nothing'}")


if __name__ == "__main__":
    pin_anew()
