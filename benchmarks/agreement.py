"""Every reference position on every backend that can count it, against the known answers.

The tests do the same, but give Ganak only a sample. Arguments choose backends.
"""

import sys

import numpy as np
from peer import load_positions

from mines.game import LimitError, NoLayoutError
from mines.solvers import analyze, probabilities
from mines.solvers.checking.engines import COMPILED, chosen_engines, cpu_seconds
from mines.solvers.integers import decimal_string

SETS = ("small", "expert", "dense", "50x50", "wide", "200x200")


def verdict(backend, position, record):
    try:
        if backend == COMPILED:
            chances = probabilities(position)
        else:
            analysis = analyze(position, backend)
            chances = analysis.probabilities
            if decimal_string(analysis.layouts) != record["layouts"]:
                return "wrong count"
    except NoLayoutError:
        return "right" if record["layouts"] == "0" else "wrongly no layout"
    except LimitError as error:
        return str(error)
    expected = np.array(record["probabilities"], float)
    close = np.allclose(chances, expected, rtol=0, atol=1e-9, equal_nan=True)
    return "right" if close else "wrong probabilities"


def main():
    cases = [case for name in SETS for case in load_positions(name)]
    failed = False
    for backend in chosen_engines(sys.argv[1:]):
        start = cpu_seconds()
        verdicts = {
            record["name"]: verdict(backend, position, record)
            for position, record in cases
            if record["enumerable"] or backend in ("sweep", COMPILED)
        }
        faults = {name: text for name, text in verdicts.items() if text != "right"}
        right, seconds = len(verdicts) - len(faults), cpu_seconds() - start
        print(f"{backend}: {right} of {len(verdicts)} right, in {seconds:.1f} CPU s", flush=True)
        for name, text in faults.items():
            print(f"  {name}: {text}")
        failed |= bool(faults)
    raise SystemExit(int(failed))


if __name__ == "__main__":
    main()
