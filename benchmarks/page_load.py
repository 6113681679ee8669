"""2,000 mixed requests from 20 clients to a server of its own, each compared with the library.

python benchmarks/page_load.py [REQUESTS] [CLIENTS]
"""

import sys
import time
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from support.requests import mixed_cases, send_all
from support.serving import running_server


def main(count: int = 2000, clients: int = 20) -> int:
    cases = mixed_cases(count, seed=7)
    with running_server() as server:
        start = time.perf_counter()
        answered = send_all(server.url, cases, clients)
        seconds = time.perf_counter() - start

    statuses: dict[str, Counter[int]] = {}
    for case, response in answered:
        statuses.setdefault(case.kind, Counter())[response.status_code] += 1
    for kind, tally in sorted(statuses.items()):
        print(f"{kind:16}", ", ".join(f"{n} with status {s}" for s, n in sorted(tally.items())))
    faults = [fault for case, response in answered if (fault := case.fault(response))]
    crashes = sum(response.status_code >= 500 for _, response in answered)
    print(*faults[:20], sep="\n")
    print(f"{len(answered)} requests from {clients} clients in {seconds:.1f} s")
    print(f"{crashes} with status 5xx; {len(faults)} unlike the library's answer")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
