"""The very first run of some commands, beside importing OR-Tools' CP-SAT module.

Every run is a new process with an empty, read-only home folder, so one that needed a cache would
show it. Python's bytecode is cached for all, as it is after `pip install`.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROUNDS = 7
EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
GUESS = EXAMPLES / "guess.mine"
PEER = "import cp_model"
COMMANDS = {
    PEER: ["-c", "import ortools.sat.python.cp_model"],
    "mines solve expert.mine": ["-m", "mines.cli", "solve", EXAMPLES / "expert.mine"],
    "mines solve guess.mine": ["-m", "mines.cli", "solve", GUESS],
    "mines bench --games 20": ["-m", "mines.cli", "bench", "--games=20"],
    "mines generate --no-guess": ["-m", "mines.cli", "generate", "--no-guess"],
    "mines --help": ["-m", "mines.cli", "--help"],
}


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cpu_seconds(arguments: list, bytecode: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o500)
        caches = {
            "HOME": folder,
            "XDG_CACHE_HOME": folder,
            "PYTHONPYCACHEPREFIX": bytecode,
            "PYTHONDONTWRITEBYTECODE": "",
        }
        start = children_cpu_seconds()
        subprocess.run(
            [sys.executable, *arguments],
            env=os.environ | caches,
            cwd=folder,
            stdout=subprocess.DEVNULL,
            check=True,
        )
        assert not any(Path(folder).iterdir()), "the run wrote to its home folder"
        return children_cpu_seconds() - start


def main() -> None:
    # In turns, so that a busy spell slows all of them alike. The first round writes the bytecode.
    with tempfile.TemporaryDirectory() as bytecode:
        _, *rounds = (
            {name: cpu_seconds(words, bytecode) for name, words in COMMANDS.items()}
            for _ in range(1 + ROUNDS)
        )
    medians = {name: statistics.median(times[name] for times in rounds) for name in COMMANDS}
    for name, seconds in medians.items():
        print(f"{name:26}{seconds:6.2f} s of CPU {seconds / medians[PEER]:6.2f} times the import")


if __name__ == "__main__":
    main()
