"""Explain every proven cell of a reference set, time it, and check each proof independently.

python benchmarks/explanations.py [SET]
"""

import sys
import time
from collections import Counter
from pathlib import Path

from peer import load_positions, mean_cpu_seconds, peer_call_seconds

from mines.solvers.explanation import Kind, explain, hint

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from support.proofs import faults


def main(name: str = "expert") -> None:
    positions = [
        (position, known) for position, known in load_positions(name) if known["layouts"] != "0"
    ]
    seconds, problems = [], []
    cells, steps, most_clues = Counter[Kind](), Counter[Kind](), Counter[Kind]()
    explain(positions[0][0])
    for position, known in positions:
        start = time.process_time()
        found = explain(position)
        seconds.append(time.process_time() - start)
        proven = {
            (row, col): chance == 1
            for row, chances in enumerate(known["probabilities"])
            for col, chance in enumerate(chances)
            if chance in (0, 1)
        }
        if {explanation.cell: explanation.mine for explanation in found} != proven:
            problems.append(f"{known['name']}: the explained cells are not the proven ones")
        problems += [
            f"{known['name']}: {f}" for f in faults(position, [e.to_json() for e in found])
        ]
        cells.update(explanation.kind for explanation in found)
        for step in {explanation.step: explanation for explanation in found}.values():
            steps[step.kind] += 1
            most_clues[step.kind] = max(most_clues[step.kind], len(step.clues))

    print(f"{len(positions)} positions, {cells.total()} proven cells, {len(problems)} faults")
    for kind in sorted(steps):
        sizes = f"{cells[kind]} cells, {steps[kind]} steps, at most {most_clues[kind]} clues"
        print(f"  {kind.label}: {sizes}")
    peer, mean = peer_call_seconds(), sum(seconds) / len(seconds)
    print(f"explain: mean {mean * 1e3:.1f} ms ({mean / peer:.1f} peer calls)", end="")
    print(f", worst {max(seconds) * 1e3:.0f} ms")
    mean = mean_cpu_seconds(hint, [(position,) for position, _ in positions])
    print(f"hint: mean {mean * 1e3:.1f} ms ({mean / peer:.1f} peer calls)")
    if problems:
        raise SystemExit("\n".join(problems))


if __name__ == "__main__":
    main(*sys.argv[1:])
