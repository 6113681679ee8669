"""Proving and counting on boards with a share of their safe cells opened at random.

    python benchmarks/proving.py RESULTS.jsonl [TASK...] [--seed N] [--python PATH --label NAME]

Each task runs on 36 positions, each in a process of its own, which is stopped after 30 s of CPU
time. Results are added to the file as they come, and what is there is not run again. `--python`
runs the tasks in another installation, such as an earlier release. Linux only.
"""

import argparse
import hashlib
import json
import math
import os
import resource
import subprocess
import sys
import time
from contextlib import suppress
from itertools import product
from pathlib import Path

import numpy as np

from mines import solvers
from mines.game import HIDDEN, LimitError, Position
from mines.game.grid import count_around

CASES = list(product([(30, 16), (50, 50), (100, 100)], [20, 28, 35], [10, 25, 40, 60]))
TASKS = ["prove-pysat", "prove-cpsat", "count-sweep", "count-ganak"]
CPU_LIMIT = 30


def scattered(size, mine_percent, open_percent, seed):
    """A position, and where its mines are."""
    width, height = size
    rng = np.random.default_rng([seed, width, mine_percent, open_percent])
    rank = rng.permutation(width * height).reshape(height, width)
    mines = width * height * mine_percent // 100
    is_mine = rank < mines
    is_open = ~is_mine & (rank < mines + (width * height - mines) * open_percent // 100)
    return Position(np.where(is_open, count_around(is_mine), HIDDEN), mines), is_mine


def cpu_seconds():
    return sum(os.times()[:4])


def measure(task, case, seed):
    position, is_mine = scattered(*CASES[case], seed)
    action, backend = task.split("-")
    solve = solvers.prove if action == "prove" else solvers.analyze
    start = cpu_seconds()
    try:
        found = solve(position, backend, math.inf)
    except LimitError as error:
        return {"refused": str(error)}
    seconds = cpu_seconds() - start
    safe, mines = sorted(found.safe), sorted(found.certain_mines)
    return {
        "seconds": round(seconds, 2),
        "megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 // 10**6,
        "complete": getattr(found, "complete", True),
        "cells": len(safe) + len(mines),
        "wrong": sum(bool(is_mine[c]) for c in safe) + sum(not is_mine[c] for c in mines),
        "digest": hashlib.sha256(repr((safe, mines)).encode()).hexdigest()[:12],
    }


def measure_apart(python, task, case, seed):
    import psutil

    command = [python, __file__, "--one", task, str(case), str(seed)]
    child = psutil.Popen(command, stdout=subprocess.PIPE)
    while child.poll() is None:
        time.sleep(0.1)
        with suppress(psutil.NoSuchProcess):
            family = [child, *child.children(recursive=True)]
            if sum(sum(member.cpu_times()[:4]) for member in family) > CPU_LIMIT + 1:
                for member in family:
                    member.kill()
                child.wait()
                return {"refused": "out of time"}
    return json.loads(child.stdout.read())


def summarize(rows):
    answered = [row for row in rows if row.get("seconds", math.inf) <= CPU_LIMIT]
    for name in dict.fromkeys(row["name"] for row in rows):
        print(name)
        for size in dict.fromkeys(case[0] for case in CASES):
            tried = [r for r in rows if r["name"] == name and CASES[r["case"]][0] == size]
            done = [row for row in tried if row in answered]
            print(
                f"  {size[0]}x{size[1]}: {len(done)} of {len(tried)} answered, "
                f"{sum(row['complete'] for row in done)} complete, "
                f"worst {max([row['seconds'] for row in done], default=0)} s "
                f"and {max([row['megabytes'] for row in done], default=0)} MB; missed",
                [CASES[row["case"]][1:] for row in tried if row not in done],
            )
    digests = {}
    for row in answered:
        digests.setdefault((row["seed"], row["case"]), set()).add(row["digest"])
    print("cells against the true board:", sum(row["wrong"] for row in answered))
    print("positions on which the proven cells differ:", sum(len(d) > 1 for d in digests.values()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("tasks", nargs="*", default=TASKS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--label", default="")
    options = parser.parse_args()
    options.results.touch()
    rows = list(map(json.loads, options.results.read_text().splitlines()))
    for task, case in product(options.tasks, range(len(CASES))):
        key = {"name": f"{task} {options.label}".strip(), "case": case, "seed": options.seed}
        if not any(key.items() <= row.items() for row in rows):
            rows.append(key | measure_apart(options.python, task, case, options.seed))
            with options.results.open("a") as file:
                print(json.dumps(rows[-1]), file=file)
    summarize(rows)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        print(json.dumps(measure(sys.argv[2], *map(int, sys.argv[3:]))))
    else:
        main()
