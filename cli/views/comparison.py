"""What `mines compare` gives: tables, JSON, and a row for each position and backend."""

from collections.abc import Mapping
from math import inf

from mines.cli.views.table import as_csv, print_table
from mines.game.levels import LEVELS
from mines.game.wording import counted
from mines.solvers.checking.comparison import Comparison, Sample, Size, Task, Trial, grouped

_PERCENTILES = {"median": 50, "p95": 95, "worst": 100}


def print_comparison(comparison: Comparison) -> None:
    sources = dict.fromkeys(trial.instance.source for trial in comparison.trials)
    print(
        "Positions:", ", ".join(LEVELS[name].label if name in LEVELS else name for name in sources)
    )
    print(f"Times are CPU ms a position. The time-out is {comparison.timeout:g} s.\n")
    for task, trials in grouped(comparison.trials, lambda trial: trial.task).items():
        print(task.value)
        print_table(
            ["backend", "positions", "time-outs", "median", "95%", "worst", "median decisions"],
            [_summary(*each) for each in grouped(trials, lambda trial: trial.backend).items()],
        )
        print()
        if len({trial.instance.source for trial in trials}) > 1 and task is not Task.PROVING:
            _print_medians("level", grouped(trials, lambda t: (t.instance.source, t.backend)))
    if growth := comparison.growth():
        print("Without reduction, by the solutions of a position's hardest component")
        _print_medians("solutions", {(f"1e{n}+", name): s for (n, name), s in growth.items()})
    print_table(
        ["Start-up, not included above", "import", "first call"],
        [[name, *map(_milliseconds, seconds)] for name, *seconds in comparison.startups],
    )


def _summary(backend: str, sample: Sample) -> list[str]:
    times = [_milliseconds(sample.seconds(percentile)) for percentile in _PERCENTILES.values()]
    decisions = sample.rank(50, lambda trial: inf if trial.decisions is None else trial.decisions)
    work = "-" if decisions == inf else f"{decisions:,}"
    return [backend, str(len(sample)), str(sample.timeouts), *times, work]


def _print_medians(heading: str, samples: Mapping[tuple[str, str], Sample]) -> None:
    """A row for each step and a column for each backend, with the time-outs in brackets."""
    steps, backends = (list(dict.fromkeys(names)) for names in zip(*samples, strict=True))
    rows = []
    for step in steps:
        row = [samples.get((step, backend), Sample()) for backend in backends]
        rows.append([step, str(max(map(len, row))), *map(_median, row)])
    print_table([heading, "positions", *backends], rows)
    print("These are medians, with the number of time-outs in brackets.\n")


def _median(sample: Sample) -> str:
    if not sample:  # the run was interrupted
        return "-"
    median = _milliseconds(sample.seconds(50))
    return f"{median} ({sample.timeouts})" if sample.timeouts else median


def _milliseconds(seconds: float) -> str:
    if seconds == inf:
        return "time-out"
    return f"{seconds * 1e3:.3g}" if seconds < 0.1 else f"{seconds * 1e3:,.0f}"


def verdict(comparison: Comparison) -> str:
    positions = grouped(comparison.trials, lambda trial: trial.instance).values()
    checked = sum(len(trials) - trials.timeouts > 1 for trials in positions)
    if not checked:
        return "No position was answered twice, so no answers were compared."
    return f"The answers agree on the {counted(checked, 'position')} with two or more answers."


def comparison_csv(comparison: Comparison) -> bytes:
    results = "status", "seconds", "decisions", "conflicts", "layouts"
    rows = [
        [trial.instance.name, trial.backend, int(trial.task is Task.REDUCED), *trial.size]
        + [getattr(trial, result) for result in results]
        for trial in comparison.of(Task.REDUCED, Task.UNREDUCED)
    ]
    return as_csv(["position", "backend", "reduced", *Size._fields, *results], rows)


def comparison_json(comparison: Comparison) -> dict[str, object]:
    return {
        "timeout": None if comparison.timeout == inf else comparison.timeout,
        "results": _results_json(comparison.of(Task.REDUCED, Task.UNREDUCED)),
        "proving": _results_json(comparison.of(Task.PROVING)),
        "growth": [
            {"backend": backend, "solutions_log10": decade, "components": len(sample)}
            | _times_json(sample)
            for (decade, backend), sample in comparison.growth().items()
        ],
        "startup": [
            {"backend": name, "import_ms": _json_ms(importing), "first_call_ms": _json_ms(call)}
            for name, importing, call in comparison.startups
        ],
    }


def _results_json(trials: list[Trial]) -> list[dict[str, object]]:
    samples = grouped(trials, lambda trial: (trial.instance.source, trial.backend, trial.task))
    return [
        {"source": source, "backend": backend, "reduced": task is not Task.UNREDUCED}
        | {"positions": len(sample), **_times_json(sample)}
        for (source, backend, task), sample in samples.items()
    ]


def _times_json(sample: Sample) -> dict[str, object]:
    times = {f"{name}_ms": _json_ms(sample.seconds(rank)) for name, rank in _PERCENTILES.items()}
    return {"timeouts": sample.timeouts, **times}


def _json_ms(seconds: float) -> float | None:
    return None if seconds == inf else round(seconds * 1e3, 4)
