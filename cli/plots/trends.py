"""Several games in order: speed, efficiency, mistakes and luck, with their running means."""

from collections import Counter

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from mines.cli.plots import SERIES_COLOURS
from mines.solvers.review import ReviewTable

_PANELS = {  # by the key of a row: the label, and the factor
    "three_bv_per_second": ("3BV/s", 1),
    "ioe": ("IOE", 1),
    "mistakes": ("mistakes, in\nestimated points", 100),
    "luck": ("luck, in\nestimated points", 100),
}
_WINDOW = 10  # games


def draw_trends(table: ReviewTable) -> Figure:
    rows, habits = table.rows, table.habits
    shown = [key for key in _PANELS if any(row[key] is not None for row in rows)] or ["ioe"]
    figure = Figure((9, 1.4 + 1.6 * len(shown)), layout="constrained")
    levels = [level for level, _ in Counter(row["level"] for row in rows).most_common()]
    # The rarest levels share the last colour.
    groups = [[level] for level in levels[: len(SERIES_COLOURS) - 1]]
    groups += filter(None, [levels[len(groups) :]])
    panels = figure.subplots(len(shown), 1, sharex=True, squeeze=False)[:, 0]
    for axes, key in zip(panels, shown, strict=True):
        label, factor = _PANELS[key]
        for group, colour in zip(groups, SERIES_COLOURS, strict=False):
            games = [
                (number, factor * row[key], row["outcome"] == "won")
                for number, row in enumerate(rows, start=1)
                if row["level"] in group and row[key] is not None
            ]
            if games:
                _draw_games(axes, games, colour)
        axes.set_ylabel(label)
        axes.grid(axis="y", alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    marks = "A filled dot is a win"
    if any(axes.lines for axes in panels):
        marks += f", and a line the mean of a level's last {_WINDOW} games"
    figure.suptitle(f"{habits.won} of {habits.games} games won. {marks}.", fontsize=10.5)
    panels[-1].set(xlabel="game, in the order of the table", xlim=(0.5, len(rows) + 0.5))
    panels[-1].xaxis.set_major_locator(MaxNLocator(integer=True))
    keys = [Line2D([], [], color=colour, marker="o") for colour in SERIES_COLOURS[: len(groups)]]
    names = ["other levels" if group[1:] else group[0] for group in groups]
    figure.legend(keys, names, loc="outside lower center", ncols=len(groups), frameon=False)
    return figure


def _draw_games(axes: Axes, games: list[tuple[int, float, bool]], colour: str) -> None:
    numbers, values, won = zip(*games, strict=True)
    faces = [colour if is_won else "white" for is_won in won]
    axes.scatter(numbers, values, 16, facecolors=faces, edgecolors=colour, alpha=0.7)
    if len(values) > _WINDOW:
        means = np.convolve(values, np.ones(_WINDOW) / _WINDOW, "valid")
        axes.plot(numbers[_WINDOW - 1 :], means, color=colour)
