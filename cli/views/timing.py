"""The tables of `mines compare`."""

from collections.abc import Sequence
from math import inf

from mines.cli.views.table import print_table
from mines.game.levels import LEVELS
from mines.solvers.checking.timing import Comparison, Times


def print_comparison(comparison: Comparison) -> None:
    for source in dict.fromkeys(result.source for result in comparison.results):
        results = [result for result in comparison.results if result.source == source]
        rows = [(result, "reduced" if result.reduced else "plain") for result in results]
        rows += [(result, "proof only") for result in comparison.proving if result.source == source]
        _print_section(
            f"{source_label(source)}: CPU ms a position, over {len(results[0].times.seconds)}; "
            f"time-out at {comparison.timeout:g} s",
            ["backend", "model", "median", "95%", "worst", "time-outs"],
            [
                [
                    result.backend,
                    model,
                    *(_milliseconds(result.times.percentile(p)) for p in (50, 95, 100)),
                    str(result.times.limits),
                ]
                for result, model in rows
            ],
        )
    if comparison.growth:
        times = {(point.decade, point.backend): point.times for point in comparison.growth}
        backends = list(dict.fromkeys(point.backend for point in comparison.growth))
        _print_section(
            "Median CPU ms a plain component, by its solutions (-: not tried after a time-out)",
            ["solutions", *backends],
            [
                [f"1e{decade}+", *(_median(times.get((decade, name))) for name in backends)]
                for decade in sorted({point.decade for point in comparison.growth})
            ],
        )
    _print_section(
        "Start-up in CPU ms, which is not in the times above",
        ["backend", "import", "first call"],
        [
            [startup.backend, _milliseconds(startup.importing), _milliseconds(startup.first_call)]
            for startup in comparison.startups
        ],
    )


def _print_section(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print(title)
    print_table(header, rows)
    print()


def _median(times: Times | None) -> str:
    return "-" if times is None else _milliseconds(times.percentile(50))


def _milliseconds(seconds: float) -> str:
    if seconds == inf:
        return "time-out"
    return f"{seconds * 1e3:.3g}" if seconds < 0.1 else f"{seconds * 1e3:,.0f}"


def source_label(source: str) -> str:
    return LEVELS[source].label if source in LEVELS else source
