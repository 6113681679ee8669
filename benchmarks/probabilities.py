"""`probabilities` beside the peer, on the same positions: singly, and as one sequence.

The single time includes `Position.from_array`. The sequence is timed with and without it.
"""

import resource
import time

import numpy as np
from peer import load_positions, mean_cpu_seconds, peer_call_seconds

from mines.game import Position
from mines.solvers import probabilities

TURNS, ROUNDS = 7, 40


def singly(arrays: list[tuple[np.ndarray, int]]) -> None:
    for cells, mine_count in arrays:
        probabilities(Position.from_array(cells, mine_count))


def together(arrays: list[tuple[np.ndarray, int]]) -> None:
    probabilities([Position.from_array(cells, mine_count) for cells, mine_count in arrays])


def compare(name: str) -> None:
    positions, records = zip(*load_positions(name), strict=True)
    arrays = [(position.cells.astype(np.int64), position.mine_count) for position in positions]
    expected = np.array([record["probabilities"] for record in records], float)
    error = np.nanmax(np.abs(probabilities(positions) - expected))
    ways = [(singly, arrays), (probabilities, positions), (together, arrays)]
    ours, peer = np.zeros(len(ways)), 0.0
    for _ in range(TURNS):  # in turns, so that a busy spell slows all alike
        ours += [mean_cpu_seconds(way, [(given,)], ROUNDS) / len(arrays) for way, given in ways]
        peer += peer_call_seconds(name, 1)
    times = "".join(f"{each / TURNS * 1e6:10.1f} µs {peer / each:4.0f}x" for each in ours)
    print(f"{name:7}{peer / TURNS * 1e6:6.0f} µs{times}{error:13.0e}")


def main() -> None:
    print(f"{'set':7}{'peer':>9}{'singly':>19}{'a sequence':>19}{'from arrays':>19}  worst error")
    for name in ("expert", "dense", "50x50"):
        compare(name)

    [(position, record)] = load_positions("200x200")
    start = time.process_time()
    found = probabilities(position)
    seconds = time.process_time() - start
    error = np.nanmax(np.abs(found - np.array(record["probabilities"], float)))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"200x200: {seconds * 1e3:.1f} ms, worst error {error:.0e}, process peak {megabytes:.0f} MB"
    )


if __name__ == "__main__":
    main()
