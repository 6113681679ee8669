"""What training an agent costs on expert: a step of the environment, and a row of a data set.

Linux only, for the unit of `ru_maxrss`.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import gymnasium
import numpy as np
from peer import peer_call_seconds

NAME = "mines.solvers.environment:Mines-v0"
STEPS = 20_000
DATASET = "-m mines.cli dataset --level expert --strategy safest --seed 1 --jobs 1 --json"
DATASETS = ("out.npz", 1000), ("out.npz", 4000), ("out.jsonl", 500)  # by name and games


def episodes(agent: str) -> list[list[int]]:
    """The actions are found beforehand, so that no agent is timed.

    Random legal play resets every few steps. Careful play reaches positions that are hard to count.
    """
    env, random = gymnasium.make(NAME, probabilities=True), np.random.default_rng(0)
    played: list[list[int]] = []
    while sum(map(len, played)) < STEPS:
        _, info = env.reset(seed=None if played else 1)
        played.append([])
        terminated = False
        while not terminated:
            legal = np.flatnonzero(info["action_mask"])
            safest = legal[info["probabilities"].ravel()[legal].argmin()]
            played[-1].append(int(safest if agent == "lowest risk" else random.choice(legal)))
            _, _, terminated, _, info = env.step(played[-1][-1])
    return played


def seconds_a_step(played: list[list[int]], probabilities: bool) -> float:
    """With Gymnasium's wrappers, and the resets."""
    env = gymnasium.make(NAME, probabilities=probabilities)
    start = time.process_time()
    for number, actions in enumerate(played):
        env.reset(seed=None if number else 1)
        for action in actions:
            env.step(action)
    return (time.process_time() - start) / sum(map(len, played))


def dataset_costs(name: str, games: int, peer: float) -> str:
    """Of the whole command, start-up included."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, *DATASET.split(), "--games", str(games), "--output", name]
        run = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE)
        _, status, usage = os.wait4(run.pid, 0)
        assert status == 0
        rows, size = json.load(run.stdout)["positions"], Path(folder, name).stat().st_size
    seconds = (usage.ru_utime + usage.ru_stime) / rows
    return (
        f"{name}, {games:,} games: {1 / seconds:,.0f} rows a second, {seconds / peer:.3f} peer "
        f"calls and {size / rows:,.0f} bytes each, peak {usage.ru_maxrss / 1024:.0f} MB"
    )


def main() -> None:
    peer = peer_call_seconds()
    print(f"{1000 * peer:.3f} ms a peer call")
    for name, games in DATASETS:
        print(dataset_costs(name, games, peer), flush=True)
    for agent in "random", "lowest risk":
        played = episodes(agent)
        for probabilities in False, True:
            seconds = seconds_a_step(played, probabilities)
            print(
                f"{agent}, {probabilities=}: {1 / seconds:,.0f} steps a second, "
                f"{seconds / peer:.4f} peer calls each"
            )


if __name__ == "__main__":
    main()
