"""No-guess boards per CPU second, beside ms_toollib in the same run."""

from itertools import count

import ms_toollib
import numpy as np
from peer import mean_cpu_seconds

from mines.game import Board
from mines.game.levels import Level
from mines.game.three_bv import three_bv
from mines.solvers import generate

FIRST_CLICK = (3, 3)
SEED = 2024


def ours(level: Level, boards: int, **options: str) -> tuple[float, float]:
    """The mean CPU seconds and the mean 3BV of our boards."""
    made, numbers = [], count()

    def make() -> None:
        made.append(generate(level, FIRST_CLICK, True, seed=SEED, number=next(numbers), **options))

    return mean_cpu_seconds(make, [()], boards), np.mean([three_bv(board) for board in made])


def theirs(function: str, level: Level, boards: int) -> tuple[float, float]:
    """Likewise for a generator of the peer's, of whose boards only the successes count."""
    results, lay = [], getattr(ms_toollib, function)

    def make() -> None:
        results.append(lay(level.height, level.width, level.mine_count, *FIRST_CLICK))

    seconds = mean_cpu_seconds(make, [()], boards)
    made = [Board(np.array(rows) == -1) for rows, solvable in results if solvable]
    return seconds * len(results) / len(made), np.mean([three_bv(board) for board in made])


def report(level: Level, name: str, seconds: float, mean_3bv: float, remark: str = "") -> None:
    print(f"{level!s:17}{name:26}{seconds * 1e3:10.2f} ms   3BV {mean_3bv:9.1f}   {remark}")


def main() -> None:
    for level in map(Level.parse, ["30x16x99", "30x20x130"]):
        peer, own = theirs("laymine_solvable", level, 500), ours(level, 3000)
        report(level, "laymine_solvable", *peer)
        report(level, "generate", *own, f"{peer[0] / own[0]:.1f} times as many boards")

    dense = Level.parse("30x16x170")
    report(dense, "laymine_solvable_adjust", *theirs("laymine_solvable_adjust", dense, 300))
    report(dense, "generate", *ours(dense, 100))
    report(dense, "generate, repair alone", *ours(dense, 2000, method="repair"))

    for difficulty in ("easy", "medium", "hard"):
        expert = Level.parse("expert")
        report(expert, f"generate, {difficulty}", *ours(expert, 200, difficulty=difficulty))
    for size, boards in (("30x30x240", 30), ("1000x1000x206000", 3), ("1000x1000x350000", 2)):
        report(Level.parse(size), "generate", *ours(Level.parse(size), boards))


if __name__ == "__main__":
    main()
