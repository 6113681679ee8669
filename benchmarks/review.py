"""Time `mines review` on each replay in a folder, from the start of the process to its end.

python benchmarks/review.py [FOLDER]
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from peer import POSITIONS, peer_call_seconds


def main(folder: str | Path = POSITIONS.parent / "files" / "replays") -> None:
    if not Path(folder).is_dir():
        raise SystemExit(f"{folder} is missing; give a folder of replays")
    peer = peer_call_seconds()
    for path in sorted(Path(folder).iterdir()):
        before, start = os.times(), time.perf_counter()
        command = [sys.executable, "-m", "mines.cli", "review", str(path), "--json"]
        document = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
        wall, after = time.perf_counter() - start, os.times()
        cpu = (
            after.children_user
            + after.children_system
            - before.children_user
            - before.children_system
        )
        print(f"{path.name}: {cpu:.2f} s of CPU ({cpu / peer:.0f} peer calls), {wall:.2f} s in all")
        print(f"  {document.get('summary') or document['error']}")


if __name__ == "__main__":
    main(*sys.argv[1:])
