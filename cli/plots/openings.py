"""Heat maps of the first click: the games won from each cell, and the cells that it opens."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mines.cli.plots import plain
from mines.cli.views.openings import describe_study
from mines.game.grid import Cell
from mines.game.levels import Level
from mines.solvers.simulation.openings import Openings, mirrored

_MOST_LABELLED = 32  # cells along a side


def draw_openings(study: Openings) -> Figure:
    level, cells = study.level, study.by_cell()
    shape = level.height / level.width
    if shape < 0.7:
        figure = Figure((11, 2 * max(9.3 * shape, 1) + 1.8), layout="constrained")
        wins, opened = figure.subplots(2, 1)
    else:
        figure = Figure((13, min(5.1 * shape, 10) + 1.2), layout="constrained")
        wins, opened = figure.subplots(1, 2)
    reach = max(100 * (opening.win_rate.high - opening.win_rate.low) / 2 for opening in cells)
    wins.set_title(f"games won, % (each ±{reach:.1f}, from {study.games:,} games)")
    _draw(wins, level, {opening.cells[0]: 100 * opening.win_rate.value for opening in cells})
    opened.set_title("mean cells opened")
    _draw(opened, level, {opening.cells[0]: opening.mean_opened for opening in cells})
    figure.suptitle(plain(f"The first click: {describe_study(study)}"))
    return figure


def _draw(axes: Axes, level: Level, values: dict[Cell, float]) -> None:
    """One measure over the whole board. Only the cells that were played from carry a number."""
    grid = np.full((level.height, level.width), np.nan)
    for row, col in np.ndindex(level.height, level.width):
        grid[row, col] = values.get(mirrored(level, (row, col)), np.nan)
    image = axes.imshow(grid, cmap="viridis")
    axes.figure.colorbar(image, ax=axes, shrink=0.8, pad=0.02)
    axes.set(xlabel="column", ylabel="row")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    if max(grid.shape) <= _MOST_LABELLED:
        bright = 0.4 * min(values.values()) + 0.6 * max(values.values())
        size = 9 if max(grid.shape) <= 12 else 7
        for (row, col), value in values.items():
            colour = "black" if value > bright else "white"
            axes.text(col, row, f"{value:.1f}", ha="center", va="center", color=colour, size=size)
