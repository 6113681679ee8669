"""Whether `win_estimate` foretells the share of games that `best` goes on to win.

    python benchmarks/calibration.py [SCALE [SEED [LEVEL...]]]

By default it plays the usual levels, and the corners of the range that gets an estimate. SCALE
multiplies the number of games. Half of them start in a corner, and half anywhere.

In each third of a game, the first position with a guess and the first with a safe cell each give a
forecast, unless the exact search reaches them. A figure is the mean forecast less the share of
those games that were won, in points, with its 95% interval. The luck of the later guesses, whose
mean is 0, is taken out of each game, which narrows the interval.
"""

import sys
from collections import defaultdict
from functools import lru_cache
from math import inf

import numpy as np

from mines.game import HIDDEN, Board, Position
from mines.game.dealing import Dealer
from mines.game.levels import LEVELS, Level, Rule
from mines.solvers import probabilities
from mines.solvers.compiled import studying
from mines.solvers.compiled.estimates import CHECKED
from mines.solvers.compiled.planning import EFFORTS
from mines.solvers.compiled.studying import Findings, study
from mines.solvers.limits import Deadline

STAGES = [(third, kind) for third in ("early", "middle", "late") for kind in ("guess", "safe")]
TOLERANCE = 0.05
NOISE = 3  # standard errors, since over a hundred figures are held to it
FEWEST_GAMES = 30  # a stage that fewer games reach is not reported


@lru_cache(5000)  # the first few positions recur
def findings(position: Position) -> Findings:
    return study(position, EFFORTS["normal"], False, Deadline(inf), is_brief=True)


def play(board: Board) -> tuple[dict[tuple[str, str], float], bool]:
    """The error of the forecast at each stage of one game of `best`, and whether it won."""
    clues, is_open = board.clues().astype(np.int8), np.zeros(board.is_mine.shape, bool)
    is_open[board.first_click] = True
    forecasts, luck, won = {}, 0.0, True
    while won and (progress := is_open.sum() / (is_open.size - board.mine_count)) < 1:
        position = Position(np.where(is_open, clues, HIDDEN), board.mine_count)
        safe = probabilities(position) == 0
        is_open |= safe
        stage = STAGES[2 * int(3 * progress) + int(safe.any())]
        if safe.any() and stage in forecasts:
            continue
        found = findings(position)
        if not found.is_exact:
            forecasts.setdefault(stage, found.win_estimate - luck)
        if found.rivals:
            guess = found.rivals[0]
            is_open[guess.cell], won = True, not board.is_mine[guess.cell]
            luck += found.win_estimate * (won / (1 - guess.probability) - 1)
    return {stage: forecast + luck - won for stage, forecast in forecasts.items()}, won


def check(level: Level, games: int, seed: int) -> bool:
    """Print a level's row. Returns whether each gap is within the tolerance, or the noise."""
    dealers = [Dealer(level, Rule.SAFE, click, seed) for click in ((0, 0), None)]
    errors, wins = defaultdict(list), 0
    for game in range(games):
        found, won = play(dealers[game % 2].deal(game))
        wins += won
        for stage, error in found.items():
            errors[stage].append(error)
    row, holds = f"{level!s:12}{games:6}{wins / games:7.1%}", True
    for some in (errors[stage] for stage in STAGES):
        if len(some) < FEWEST_GAMES:
            row += f"{'-':>14}"
            continue
        gap, error = np.mean(some), np.std(some) / len(some) ** 0.5
        row += f"{100 * gap:+8.1f} ±{196 * error:4.1f}"
        holds &= abs(gap) <= max(TOLERANCE, NOISE * error)
    print(row + ("" if holds else "  off"), flush=True)
    return holds


def corners() -> list[Level]:
    """For each part of the range: its smallest, narrowest and largest board, full and sparse."""
    found = [
        Level(width, height, width * height * percent // 100)
        for low, high, most in CHECKED
        for width, height in ((low, low), (high, low), (high, high))
        for percent in (most, 5)
    ]
    return sorted(set(found), key=lambda level: (level.size, level.mine_count))


def main(scale: str = "1", seed: str = "77", *names: str) -> None:
    studying.is_checked = lambda _: True  # so that a level outside the range can be tried
    stages = "".join(f"{' '.join(stage):>14}" for stage in STAGES)
    print(f"{'level':12}{'games':>6}{'won':>7}{stages}")
    off = []
    for level in list(map(Level.parse, names)) or [*LEVELS.values(), *corners()]:
        games = round(float(scale) * min(max(80_000 // level.size, 40), 500))
        if not check(level, games, int(seed)):
            off.append(str(level))
    if off:
        raise SystemExit(f"the estimates are off on {', '.join(off)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
