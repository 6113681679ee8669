"""The plot of `mines compare`: times a position, and their growth with a component's solutions."""

from math import inf

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from mines.cli.plots import SERIES_COLOURS, new_figure
from mines.cli.views.timing import source_label
from mines.solvers.checking.engines import ENGINES
from mines.solvers.checking.timing import Comparison

_SHORTEST_MS = 1e-3  # a coarse clock may measure 0, which a log scale cannot show


def draw_comparison(comparison: Comparison) -> Figure:
    figure = new_figure(12, max(4.5, 1.5 + 0.3 * len(comparison.results)))
    left, right = figure.subplots(1, 2)
    _draw_results(left, comparison)
    _draw_growth(right, comparison)
    return figure


def _draw_results(axes: Axes, comparison: Comparison) -> None:
    several = len({result.source for result in comparison.results}) > 1
    labels = []
    for row, result in enumerate(comparison.results):
        colour = _colour(result.backend)
        seconds = [result.times.percentile(percent) for percent in (50, 95, 100)]
        points = [_milliseconds(each, comparison) for each in seconds]
        axes.plot(points, [row] * 3, color=colour, linestyle="-" if result.reduced else ":")
        for each, point, marker in zip(seconds, points, "oD|", strict=True):
            axes.plot(point, row, "x" if each == inf else marker, color=colour)
        label = f"{result.backend}, {'reduced' if result.reduced else 'plain'}"
        if result.times.limits:
            label += f" ({result.times.limits} timed out)"
        labels.append(f"{result.source}: {label}" if several else label)
    for marker, meaning in zip("oD|x", ("median", "95%", "worst", "time-out"), strict=True):
        axes.plot([], [], marker, color="black", label=meaning)
    axes.set_yticks(range(len(labels)), labels)
    axes.invert_yaxis()
    first = comparison.results[0]
    source = "each level" if several else source_label(first.source)
    title = f"{len(first.times.seconds)} positions: {source}"
    axes.set(xscale="log", xlabel="CPU ms a position", title=title)
    axes.grid(axis="x", alpha=0.3)
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.13), ncols=4, frameon=False)


def _draw_growth(axes: Axes, comparison: Comparison) -> None:
    if not comparison.growth:
        axes.set_axis_off()
        return
    for backend in dict.fromkeys(point.backend for point in comparison.growth):
        medians = {
            p.decade: p.times.percentile(50) for p in comparison.growth if p.backend == backend
        }
        points = {decade: _milliseconds(each, comparison) for decade, each in medians.items()}
        axes.plot(list(points), list(points.values()), color=_colour(backend), label=backend)
        for decade, point in points.items():
            axes.plot(decade, point, "x" if medians[decade] == inf else "o", color=_colour(backend))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda decade, _: f"$10^{{{decade:.0f}}}$"))
    axes.set(yscale="log", xlabel="solutions", ylabel="median CPU ms", title="One plain component")
    axes.grid(alpha=0.3)
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.13), ncols=5, frameon=False)


def _colour(backend: str) -> str:
    return SERIES_COLOURS[ENGINES.index(backend) % len(SERIES_COLOURS)]


def _milliseconds(seconds: float, comparison: Comparison) -> float:
    """Where a time is drawn. A time-out is drawn at the timeout."""
    return max((comparison.timeout if seconds == inf else seconds) * 1e3, _SHORTEST_MS)
