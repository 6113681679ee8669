"""Steps of the Gymnasium environment in a CPU second on expert, wrappers and resets included.

Random legal play resets every few steps, and careful play reaches the positions that are hardest
to count. The actions are found beforehand, so that no agent is timed.
"""

import time

import gymnasium
import numpy as np
from peer import peer_call_seconds

NAME = "mines.solvers.environment:Mines-v0"
STEPS = 40_000
WANTED = {False: 20_000, True: 10_000}


def episodes(agent: str) -> list[list[int]]:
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
    env = gymnasium.make(NAME, probabilities=probabilities)
    start = time.process_time()
    for number, actions in enumerate(played):
        env.reset(seed=None if number else 1)
        for action in actions:
            env.step(action)
    return (time.process_time() - start) / sum(map(len, played))


def main() -> None:
    peer = peer_call_seconds()
    print(f"{1000 * peer:.3f} ms a peer call")
    for agent in "random", "lowest risk":
        played = episodes(agent)
        for probabilities, wanted in WANTED.items():
            seconds = seconds_a_step(played, probabilities)
            print(
                f"{agent}, {probabilities=}: {1 / seconds:,.0f} steps a second "
                f"(at least {wanted:,}), {seconds / peer:.4f} peer calls a step"
            )


if __name__ == "__main__":
    main()
