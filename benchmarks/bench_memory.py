"""The peak memory of `mines bench`, with a CSV and a checkpoint, up to ten million games.

The boards are small, to save time. Linux only, for the unit of `ru_maxrss`.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

BENCH = "-m mines.cli bench --level 5x5x2 --strategy safest --csv games.csv --checkpoint run"


def measure(games: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, *BENCH.split(), "--games", str(games)]
        run = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(run.pid, 0)
        assert status == 0
        with Path(folder, "games.csv").open("rb") as file:
            assert sum(1 for _ in file) == games + 1
        saved = Path(folder, "run").stat().st_size
    return f"{games:>10,} games: peak {usage.ru_maxrss / 1024:.0f} MB, checkpoint {saved:,} bytes"


if __name__ == "__main__":
    for count in (1_000_000, 10_000_000):
        print(measure(count))
