"""The Ganak model counter, in a child process, since nothing else can stop it.

Ganak gives one number for a formula, and a tally has one for each mine count. So a mine frees
`bits` extra variables, and a solution with k mines then counts 2^(k * bits) times: the number
is the tally, written in base 2^bits.
"""

import itertools
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from mines.game import LimitError
from mines.game.remedies import Action, Message, Remedy
from mines.solvers.backends.protocol import Component, Count, Tally
from mines.solvers.backends.sat import cell_variables, exactly
from mines.solvers.integers import unpack
from mines.solvers.limits import MEMORY_LIMIT, Deadline, check_memory

_WORKER = Path(__file__).with_name("ganak_worker.py")
_GROUP_BYTES = 50_000  # its clauses, as lists and as text in both processes
_LONGEST_WAIT = 10**6  # seconds; the system call takes no more than some weeks


def count(component: Component, deadline: Deadline) -> Tally:
    check_memory(len(component.groups) * _GROUP_BYTES, "the frontier is too long for Ganak")
    groups = cell_variables(component.sizes())
    fresh = itertools.count(groups[-1].stop)
    clauses: list[list[int]] = []
    for clue in component.clues:
        deadline.check()
        cells = [cell for group in clue.groups for cell in groups[group]]
        clauses += exactly(cells, clue.mine_count, fresh)
    fixed_mines, varying = _split_off_fixed(component)
    request = {
        "variables": next(fresh) - 1,
        "clauses": clauses,
        "weighted": [cell for group in varying for cell in groups[group]],
        "probes": [group[0] for group in groups],  # the cells of a group are alike
    }
    answer = _ask_worker(request, deadline)

    solutions, *probed = (unpack(int(digits, 16), answer["bits"]) for digits in answer["counts"])
    tally = {k: Count(n, [0] * len(groups)) for k, n in enumerate(solutions, fixed_mines) if n}
    for group, counts in enumerate(probed):
        for mine_count, number in enumerate(counts, fixed_mines):
            if number:
                tally[mine_count].mines[group] = number * len(groups[group])
    return tally


def _split_off_fixed(component: Component) -> tuple[int, list[int]]:
    """The mines of some clues that share no cell, and the groups outside those clues.

    Only these groups need the extra variables, which are most of Ganak's work.
    """
    sizes = component.sizes()
    outside = set(range(len(sizes)))
    mines = 0
    for clue in sorted(component.clues, key=lambda clue: -sum(sizes[g] for g in clue.groups)):
        if outside.issuperset(clue.groups):
            outside.difference_update(clue.groups)
            mines += clue.mine_count
    return mines, sorted(outside)


def _ask_worker(request: dict[str, object], deadline: Deadline) -> Any:
    deadline.check()
    seconds = min(deadline.seconds_left(), _LONGEST_WAIT)
    try:
        # `run` kills the child on a time-out or Ctrl-C. -P keeps our modules off its path.
        child = subprocess.run(
            [sys.executable, "-P", _WORKER],
            input=json.dumps({**request, "memory": MEMORY_LIMIT, "seconds": seconds}).encode(),
            capture_output=True,
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        raise deadline.error() from None
    if child.returncode:
        deadline.check()
        complaint = child.stderr.decode(errors="replace").strip().rpartition("\n")[2].strip()
        raise LimitError(
            Message(
                f"Ganak, which may use {MEMORY_LIMIT / 10**9:g} GB, stopped without an answer "
                f"({complaint or f'status {child.returncode}'})",
                Remedy(Action.USE_BACKEND, ("sweep",)),
            )
        )
    return json.loads(child.stdout)
