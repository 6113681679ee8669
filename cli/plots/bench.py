"""Win rate and CPU time, for each level and strategy."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from mines.cli.plots import SERIES_COLOURS, plain
from mines.cli.views.bench import describe_boards
from mines.solvers.simulation.bench import Bench

_GROUP_HEIGHT = 0.84  # of a level's bars, where 1 is the distance between levels
_LEGEND_WIDTH = 120  # in letters, of which a swatch takes about 8


def draw_bench(bench: Bench) -> Figure:
    results = [score for _, _, score in bench.results()]
    levels = {games.level.label: score.games for games, _, score in bench.results()}
    count = len(bench.strategies)
    figure = Figure((10, 1.9 + len(levels) * (0.2 + 0.24 * count)), layout="constrained")
    wins, times = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
    thickness = _GROUP_HEIGHT / count
    bars = []
    for index in range(count):
        own = results[index::count]
        places = np.arange(len(own)) + (index - (count - 1) / 2) * thickness
        colour = SERIES_COLOURS[index % len(SERIES_COLOURS)]
        rates, lows, highs = 100 * np.array([result.win_rate for result in own]).T
        costs = [result.cpu_ms_per_game for result in own]
        errors = rates - lows, highs - rates
        bars.append(wins.barh(places, rates, 0.9 * thickness, xerr=errors, color=colour))
        times.scatter(costs, places, color=colour, zorder=2)
        beside = {"xytext": (6, 0), "textcoords": "offset points", "va": "center", "fontsize": 9}
        for place, rate, high, cost in zip(places, rates, highs, costs, strict=True):
            wins.annotate(f"{rate:.1f}", (high, place), **beside)
            times.annotate(f"{cost:.3g}", (cost, place), **beside)

    names = [f"{name}\n{games:,} games" for name, games in levels.items()]
    wins.set_yticks(range(len(levels)), names)
    wins.set(xlabel="games won, %, with the 95% interval", ylim=(len(levels) - 0.5, -0.5))
    wins.set(xlim=(0, 110), xticks=range(0, 101, 20))
    spent = [result.cpu_ms_per_game for result in results if result.cpu_ms_per_game] or [1]
    times.set(xlabel="CPU ms a game", xlim=(min(spent) / 4, max(spent) * 4))
    times.set_xscale("log")  # after the limits, since a coarse clock may have measured only zeros
    times.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
    times.xaxis.set_major_formatter("{x:g}")
    times.tick_params(which="minor", labelbottom=False)
    for axes in (wins, times):
        axes.spines[["top", "right"]].set_visible(False)
        for boundary in range(1, len(levels)):
            axes.axhline(boundary - 0.5, color="0.85", linewidth=0.8)
    figure.suptitle(f"Strategies on the same boards: {describe_boards(bench)}")
    # Given outright, since a label that starts with _ would be left out of an automatic legend.
    labels = [plain(bench.label(strategy)) for strategy in bench.strategies]
    columns = max(1, _LEGEND_WIDTH // (max(map(len, labels)) + 8))
    figure.legend(bars, labels, loc="outside lower center", ncols=columns, frameon=False)
    return figure
