"""What the benchmarks share: the reference positions, and the peer that speed is stated in.

A *peer call* is the mean CPU time of `ms_toollib.cal_probability_onboard` on the reference
expert positions, measured in the same run as our code.
"""

import json
import os
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import ms_toollib
import numpy as np

from mines.game import Position

POSITIONS = Path(
    os.environ.get("MINES_POSITIONS", Path(__file__).resolve().parents[2] / "shared" / "positions")
)
PEER_HIDDEN = 10


def load_positions(name: str) -> list[tuple[Position, dict[str, Any]]]:
    """Each position of a reference set, with the record that holds its exact answers."""
    path = POSITIONS / f"{name}.jsonl"
    if not path.is_file():
        raise SystemExit(f"{path} is missing; set MINES_POSITIONS to the folder that has it")
    records = map(json.loads, path.read_text().splitlines())
    return [(Position.parse("\n".join(r["rows"]), r["mines"]), r) for r in records]


def mean_cpu_seconds(call: Callable[..., object], cases: Sequence[tuple], rounds: int = 1) -> float:
    """The mean CPU time of `call(*case)`, after a warm-up."""
    call(*cases[0])
    start = time.process_time()
    for _ in range(rounds):
        for case in cases:
            call(*case)
    return (time.process_time() - start) / (rounds * len(cases))


def peer_call_seconds(name: str = "expert", rounds: int = 2) -> float:
    """The peer's mean CPU time on a reference set."""
    cases = [
        (np.where(position.cells < 0, PEER_HIDDEN, position.cells).tolist(), position.mine_count)
        for position, _ in load_positions(name)
    ]
    return mean_cpu_seconds(ms_toollib.cal_probability_onboard, cases, rounds)
