"""The plots of `mines compare`: a cactus plot, and time against the size of the frontier."""

from itertools import cycle
from math import inf
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from mines.cli.plots import SERIES_COLOURS, plain
from mines.game.wording import counted
from mines.solvers.checking.comparison import Comparison, Sample, Task, grouped

_SHORTEST = 1e-6  # a coarse clock may measure 0 seconds, which a log scale cannot show
_Style = dict[str, Any]


def draw_comparison(comparison: Comparison) -> Figure:
    """A row of panels with the reduction, and one without. Several levels get a third panel."""
    tasks = grouped(comparison.of(Task.REDUCED, Task.UNREDUCED), lambda trial: trial.task)
    levels = list(dict.fromkeys(trial.instance.source for trial in comparison.trials))
    columns = 3 if len(levels) > 1 else 2
    figure = Figure((4.6 * columns, 0.6 + 3.6 * len(tasks)), layout="constrained")
    panels = figure.subplots(len(tasks), columns, sharey=True, squeeze=False)
    looks = zip(comparison.backends, cycle(SERIES_COLOURS), cycle("osD^vP*<"))
    styles: dict[str, _Style] = {
        name: {"color": colour, "marker": marker} for name, colour, marker in looks
    }
    for row, (task, trials) in zip(panels, tasks.items(), strict=True):
        for backend, sample in grouped(trials, lambda trial: trial.backend).items():
            _draw_cactus(row[0], sample, styles[backend])
            _draw_sizes(row[1], sample, styles[backend], comparison.timeout)
            if len(levels) > 1:
                _draw_levels(row[2], sample, styles[backend], comparison.timeout)
        positions = counted(len({trial.instance for trial in trials}), "position")
        row[0].set(yscale="log", ylabel="CPU seconds", title=f"{task.value}: {positions}")
        for axes in row:
            axes.grid(alpha=0.3)
            if trials.timeouts:
                axes.axhline(comparison.timeout, color="black", linestyle=":", linewidth=1)
    keys = [Line2D([], [], label=plain(name), **style) for name, style in styles.items()]
    if any(trials.timeouts for trials in tasks.values()):
        label = f"time-out, at {comparison.timeout:g} s"
        keys.append(Line2D([], [], label=label, color="black", linestyle=":", marker="x"))
    figure.legend(handles=keys, loc="outside lower center", ncols=columns + 1, frameon=False)
    return figure


def _draw_cactus(axes: Axes, sample: Sample, style: _Style) -> None:
    """A curve that is lower and reaches further to the right belongs to a better solver."""
    times = sorted(max(trial.seconds, _SHORTEST) for trial in sample if trial.status != "limit")
    axes.plot(range(1, len(times) + 1), times, markersize=3, **style)
    axes.set_xlabel("positions solved, each within that time")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))


def _draw_sizes(axes: Axes, sample: Sample, style: _Style, timeout: float) -> None:
    for is_late, trials in grouped(sample, lambda trial: trial.status == "limit").items():
        cells = [trial.instance.size(reduce=False).variables for trial in trials]
        times = [_height(trial.seconds, is_late, timeout) for trial in trials]
        look = style | {"marker": "x"} if is_late else style
        axes.plot(cells, times, linestyle="", markersize=4, alpha=0.7, **look)
    axes.set(xlabel="cells on the frontier", title="Each position")


def _draw_levels(axes: Axes, sample: Sample, style: _Style, timeout: float) -> None:
    levels = grouped(sample, lambda trial: trial.instance.source)
    medians = [trials.seconds(50) for trials in levels.values()]
    times = [_height(median, median == inf, timeout) for median in medians]
    solved = [index for index, median in enumerate(medians) if median < inf]
    axes.plot(list(levels), times, markersize=4, markevery=solved, **style)
    axes.set(title=f"Median of {max(map(len, levels.values()))} at each level")
    axes.tick_params("x", labelrotation=30)


def _height(seconds: float, is_late: bool, timeout: float) -> float:
    return timeout if is_late else max(seconds, _SHORTEST)
