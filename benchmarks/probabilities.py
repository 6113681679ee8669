"""`probabilities(Position.from_array(...))` beside the peer, on the same positions."""

import resource
import time

import numpy as np
from peer import load_positions, mean_cpu_seconds, peer_call_seconds

from mines.game import Position
from mines.solvers import probabilities


def ours(cells: np.ndarray, mine_count: int) -> np.ndarray:
    return probabilities(Position.from_array(cells, mine_count))


def main() -> None:
    print(f"{'set':8} {'ours, µs':>9} {'peer, µs':>9} {'ratio':>6} {'worst error':>12}")
    for name in ("expert", "dense", "50x50"):
        known = load_positions(name)
        cases = [(position.cells.astype(np.int64), position.mine_count) for position, _ in known]
        error = max(
            np.nanmax(np.abs(ours(*case) - np.array(record["probabilities"], float)))
            for case, (_, record) in zip(cases, known, strict=True)
        )
        # In turns, so that a busy spell slows both alike.
        turns = [(mean_cpu_seconds(ours, cases, 50), peer_call_seconds(name, 1)) for _ in range(7)]
        seconds, peer = np.mean(turns, axis=0)
        print(
            f"{name:8} {seconds * 1e6:9.1f} {peer * 1e6:9.0f} {peer / seconds:6.0f} {error:12.0e}"
        )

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
