"""A review as a timeline: each click's risk, above the chance of having survived so far."""

import textwrap
from itertools import accumulate
from operator import mul
from typing import TYPE_CHECKING

from mines.cli.plots import SERIES_COLOURS, new_figure
from mines.solvers.review import Review, Verdict

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_BLUE, _ORANGE, _GREEN, _, _RED, _, _GREY = SERIES_COLOURS
_MARKS = {  # colour, shape, size
    Verdict.FIRST: (_GREY, "s", 18),
    Verdict.SAFE: (_GREEN, "o", 10),
    Verdict.FORCED_GUESS: (_BLUE, "D", 36),
    Verdict.NEEDLESS_GUESS: (_ORANGE, "^", 50),
    Verdict.PROVABLE_MINE: (_RED, "X", 70),
}


def plot_review(review: Review) -> "Figure":
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    figure = new_figure(9, 5.6)
    figure.suptitle(textwrap.fill(review.summary, 105), fontsize=10.5)
    risks, survival = figure.subplots(2, 1, sharex=True, height_ratios=[3, 2])
    _draw_risks(risks, review)
    chances = [float(1 - c.probability) if c.is_guess else 1.0 for c in review.clicks]
    survived = list(accumulate(chances, mul, initial=1.0))
    edges = [*range(len(survived)), len(survived) - 0.5]
    survival.step(edges, [*survived, survived[-1]], where="post", color=_BLUE)
    survival.set(xlabel="click", ylabel="chance of surviving\nthe guesses so far")
    survival.set(xlim=(0, len(survived)), ylim=(-0.05, 1.08))
    survival.xaxis.set_major_locator(MaxNLocator(integer=True))
    for axes in (risks, survival):
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(axis="y", alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    if review.clicks:
        figure.legend(loc="outside lower center", ncols=4, frameon=False)
    return figure


def _draw_risks(axes: "Axes", review: Review) -> None:
    numbered = list(enumerate(review.clicks, start=1))
    for verdict, (colour, shape, size) in _MARKS.items():
        if points := [(n, float(c.probability)) for n, c in numbered if c.verdict == verdict]:
            numbers, heights = zip(*points, strict=True)
            axes.vlines(numbers, 0, heights, colors=colour, linewidth=1)
            axes.scatter(numbers, heights, size, color=colour, marker=shape, label=verdict.label)
    if lowest := [(n, float(c.lowest_risk.probability)) for n, c in numbered if c.lowest_risk]:
        numbers, heights = zip(*lowest, strict=True)
        axes.scatter(numbers, heights, 170, "black", marker="_", label="lowest risk on the board")
    if review.lost:
        height = float(review.clicks[-1].probability)
        axes.scatter(len(numbered), height, 300, "none", edgecolors="black", label="hit a mine")
    top = max([0.25, *(float(click.probability) for click in review.clicks)])
    axes.set(ylabel="risk of the click", ylim=(-0.05 * top, 1.1 * top))
