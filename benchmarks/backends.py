"""The mean CPU time of `analyze` on the enumerable reference positions, in peer calls."""

from peer import load_positions, mean_cpu_seconds, peer_call_seconds

from mines.solvers import analyze

TARGETS = {"expert": 4, "dense": 15}  # peer calls, for cpsat and pysat


def answer(position, backend):
    return analyze(position, backend).probabilities


def main():
    missed = False
    print(f"{'set':8}{'backend':8}{'ms':>7}{'peer calls':>12}{'peer ms':>9}")
    for name, target in TARGETS.items():
        positions = [position for position, record in load_positions(name) if record["enumerable"]]
        for backend in "sweep", "dfs", "pysat", "cpsat":
            peer = peer_call_seconds()  # again for each row, since the machine's speed drifts
            seconds = mean_cpu_seconds(answer, [(p, backend) for p in positions], rounds=2)
            print(f"{name:8}{backend:8}{seconds * 1e3:7.2f}{seconds / peer:12.2f}{peer * 1e3:9.2f}")
            missed |= backend in ("cpsat", "pysat") and seconds > target * peer
    raise SystemExit("a target was missed" if missed else 0)


if __name__ == "__main__":
    main()
