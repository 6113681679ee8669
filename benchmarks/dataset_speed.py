"""Positions that `mines dataset` writes in a CPU second, start-up included, and its peak memory.

Linux only, for the unit of `ru_maxrss`.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from peer import peer_call_seconds

DATASET = "-m mines.cli dataset --level expert --strategy safest --seed 1 --jobs 1 --json"


def measure(name: str, games: int, peer: float) -> str:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, *DATASET.split(), "--games", str(games), "--output", name]
        run = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE)
        _, status, usage = os.wait4(run.pid, 0)
        assert status == 0
        positions, size = json.load(run.stdout)["positions"], Path(folder, name).stat().st_size
    seconds = (usage.ru_utime + usage.ru_stime) / positions
    return (
        f"{name}, {games:,} games: {positions:,} positions, {1 / seconds:,.0f} a second, "
        f"{seconds / peer:.3f} peer calls and {size / positions:,.0f} bytes each, "
        f"peak {usage.ru_maxrss / 1024:.0f} MB"
    )


if __name__ == "__main__":
    peer = peer_call_seconds()
    print(f"{1000 * peer:.3f} ms a peer call; wanted: 5,000 positions a second to .npz")
    for name, games in ("out.npz", 2000), ("out.npz", 20_000), ("out.jsonl", 2000):
        print(measure(name, games, peer))
