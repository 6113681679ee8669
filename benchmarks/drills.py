"""Make drills of each topic, time them, and check each one independently.

python benchmarks/drills.py [COUNT [LEVEL]]
"""

import sys
import time
from pathlib import Path
from statistics import median

from peer import peer_call_seconds

from mines.solvers import drills
from mines.solvers.training.dealing import DEFAULT_LEVEL
from mines.solvers.training.drill import TOPICS

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from support.drills import faults


def main(count: str = "100", level: str = DEFAULT_LEVEL) -> None:
    peer, problems = peer_call_seconds(), []
    print(f"{'topic':14}{'median ms':>10}{'peer calls':>12}{'worst ms':>10}{'faults':>8}")
    drills("total", 3, 1000)  # loads the solvers, which is not timed
    for topic in TOPICS:
        seconds, found = [], []
        for seed in range(int(count)):
            start = time.process_time()
            [drill] = drills(topic, 1, seed, level)
            seconds.append(time.process_time() - start)
            found += [f"{topic}, seed {seed}: {fault}" for fault in faults(drill.to_json(), topic)]
        usual, worst = median(seconds), max(seconds)
        print(f"{topic:14}{usual * 1e3:10.1f}{usual / peer:12.0f}{worst * 1e3:10.0f}{len(found):8}")
        problems += found
    if problems:
        raise SystemExit("\n".join(problems))


if __name__ == "__main__":
    main(*sys.argv[1:])
