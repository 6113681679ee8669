"""The child process of the ganak backend: a JSON request in, a JSON answer out.

It runs as a script and imports nothing of ours, so that it starts in milliseconds.
"""

import json
import os
import resource
import signal
import sys
from contextlib import suppress
from typing import Any


def count_models(variables: int, clauses: list[list[int]]) -> int:
    from pyganak import Counter

    counter = Counter()
    counter.new_vars(variables)
    counter.add_clauses(clauses)
    return int(counter.count())


def answer(request: Any) -> dict[str, object]:
    """The weighted count of all solutions, then of those with a mine on each probed cell."""
    variables, clauses, probes = request["variables"], request["clauses"], request["probes"]
    solutions = count_models(variables, clauses)
    bits = solutions.bit_length() or 1
    weights = []
    for cell in request["weighted"]:
        weights += [[cell, -extra] for extra in range(variables + 1, variables + bits + 1)]
        variables += bits
    whole = count_models(variables, clauses + weights) if solutions and weights else solutions
    shift = max(whole.bit_length() - 1, 0) // bits * bits

    def count_with_mine(cell: int) -> int:
        # The formula without weights is far quicker to count, and its count is often enough.
        unweighted = count_models(request["variables"], [*clauses, [cell]])
        if unweighted == solutions:
            return whole
        if not unweighted or whole == solutions << shift:  # all solutions have one weight
            return unweighted << shift
        return count_models(variables, [*clauses, *weights, [cell]])

    counts = [count_with_mine(cell) for cell in probes] if solutions else []
    return {"bits": bits, "counts": [f"{count:x}" for count in (whole, *counts)]}


def main() -> None:
    request = json.load(sys.stdin)
    sys.set_int_max_str_digits(0)  # Ganak hands its count over as decimal text
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.alarm(int(request["seconds"]) + 2)  # in case the parent is killed before it can end us
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OSError):  # the limit is lower already, or macOS refuses it
        resource.setrlimit(resource.RLIMIT_AS, (request["memory"], request["memory"]))
    # Ganak prints to standard output, even when told to be quiet.
    with os.fdopen(os.dup(1), "w") as reply:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        json.dump(answer(request), reply)


if __name__ == "__main__":
    main()
