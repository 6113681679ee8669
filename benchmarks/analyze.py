"""The mean CPU time of `analyze` with each backend on the expert positions, in peer calls.

The positions are timed in small batches, each next to the peer's time on the same batch, so that a
machine whose speed drifts slows both alike. Each batch keeps its best of a few rounds.
"""

import ms_toollib
import numpy as np
from peer import PEER_HIDDEN, load_positions, mean_cpu_seconds

from mines.solvers import analyze

TARGETS = {"sweep": 0.8, "dfs": 1.0, "pysat": 1.0, "cpsat": 2.3}  # peer calls
BATCH, ROUNDS = 20, 3


def answer(position, backend):
    analysis = analyze(position, backend)
    return analysis.safe, analysis.probabilities


def peer_answer(rows, mine_count):
    return ms_toollib.cal_probability_onboard(rows, mine_count)


def main():
    # Two of the 400 have too many solutions for the backends that list them.
    positions = [position for position, record in load_positions("expert") if record["enumerable"]]
    seconds = dict.fromkeys(["peer", *TARGETS], 0.0)
    for start in range(0, len(positions), BATCH):
        batch = positions[start : start + BATCH]
        rows = [(np.where(p.cells < 0, PEER_HIDDEN, p.cells).tolist(), p.mine_count) for p in batch]
        tasks = {name: (answer, [(position, name) for position in batch]) for name in TARGETS}
        for name, task in {"peer": (peer_answer, rows), **tasks}.items():
            best = min(mean_cpu_seconds(*task) for _ in range(ROUNDS))
            seconds[name] += best * len(batch) / len(positions)

    print(f"{len(positions)} expert positions; a peer call takes {seconds['peer'] * 1e3:.2f} ms")
    print(f"{'backend':8}{'ms':>7}{'peer calls':>12}{'target':>8}")
    calls = {name: seconds[name] / seconds["peer"] for name in TARGETS}
    for name, target in TARGETS.items():
        print(f"{name:8}{seconds[name] * 1e3:7.2f}{calls[name]:12.2f}{target:8.1f}")
    if any(calls[name] > target for name, target in TARGETS.items()):
        raise SystemExit("a target was missed")


if __name__ == "__main__":
    main()
