"""The win rate of `safest` on each grid, on the same mines."""

import json
import subprocess
import sys

from mines.game.grid import GRIDS

GAMES = {"beginner": 2000, "intermediate16": 500}


def cell(level: str, grid: str) -> str:
    command = [sys.executable, "-m", "mines.cli", "bench", "--level", level, "--grid", grid]
    command += ["--strategy", "safest", "--games", str(GAMES[level]), "--jobs", "1", "--json"]
    printed = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    (result,) = json.loads(printed)["results"]
    low, high = result["interval"]
    return f"{result['win_rate']:.1%} ({low:.1%} to {high:.1%}) | {result['cpu_ms_per_game']:.3g}"


if __name__ == "__main__":
    print("| grid |", *(f"{level}, {games:,} games | CPU ms |" for level, games in GAMES.items()))
    print("|---|" + "--:|--:|" * len(GAMES))
    for grid in GRIDS:
        print(f"| {grid} |", *(f"{cell(level, grid)} |" for level in GAMES), flush=True)
