"""The win rates of the classic strategies and `safest`, as tables and a plot.

    python benchmarks/win_rates.py FOLDER

The checkpoints and the plot go to FOLDER, and a second run resumes from them. Each strategy plays
at least 100,000 games, and `mines bench` fails if one is lost on a cell that was called safe.
"""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

GAMES = 10_000
LEVELS = ("8x8x10", "beginner", "intermediate", "intermediate16", "expert")
RUNS = {  # by rule and first click: the authors' own, and one set of boards for all
    ("safe", "0,0"): ("single-point", "equation", "csp", "safest"),
    ("safe", "random"): ("single-point", "equation"),
    ("hard", "0,0"): ("csp", "safest"),
    ("hard", "random"): ("single-point", "equation"),
}


def bench(rule: str, click: str, folder: Path) -> dict:
    name = f"{rule}-{click.replace(',', '-')}"
    command = [sys.executable, "-m", "mines.cli", "bench", "--rule", rule, "--first-click", click]
    command += [word for level in LEVELS for word in ("--level", level)]
    command += [word for strategy in RUNS[rule, click] for word in ("--strategy", strategy)]
    command += ["--games", str(GAMES), "--checkpoint", str(folder / f"{name}.checkpoint")]
    command += ["--plot", str(folder / f"{name}.png"), "--force", "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def with_reach(value: float, interval: list[float]) -> str:
    return f"{100 * value:.1f} ± {50 * (interval[1] - interval[0]):.1f}"


def print_table(title: str, rows: dict[str, list[str]]) -> None:
    print(f"\n| {title} | {' | '.join(LEVELS)} |\n|---|{'--:|' * len(LEVELS)}")
    for label, cells in rows.items():
        print(f"| {label} | {' | '.join(cells)} |")


def main(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    tables: dict[str, dict[str, list[str]]] = {}
    played: Counter[str] = Counter()
    for rule, click in RUNS:
        document = bench(rule, click, folder)
        for result in document["results"]:
            played[result["strategy"]] += result["games"]
            for title, cell in {
                "won, %": with_reach(result["win_rate"], result["interval"]),
                "CPU ms": f"{result['cpu_ms_per_game']:.2g}",
                "guesses": f"{result['guesses_per_game']:.2f}",
            }.items():
                rows = tables.setdefault(f"{rule}: {title}", {})
                rows.setdefault(f"`{result['strategy']}`, {click}", []).append(cell)
        for entry in document["differences"]:
            rows = tables.setdefault(f"{rule}: gain", {})
            label = f"`{entry['strategy']}` over `{entry['baseline']}`, {click}"
            rows.setdefault(label, []).append(with_reach(entry["difference"], entry["interval"]))
    for title, rows in tables.items():
        print_table(title, rows)
    print("\nGames with no loss on a cell called safe:", dict(played))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    main(Path(sys.argv[1]))
