"""A review as a timeline: the chance of winning, above each click's risk."""

import math
import textwrap
from itertools import accumulate
from operator import mul

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from mines.cli.plots import SERIES_COLOURS
from mines.solvers.review import Review, Verdict

_BLUE, _ORANGE, _GREEN, _, _RED, _, _GREY = SERIES_COLOURS
_MARKS = {  # colour, shape, size
    Verdict.FIRST: (_GREY, "s", 18),
    Verdict.SAFE: (_GREEN, "o", 10),
    Verdict.FORCED_GUESS: (_BLUE, "D", 36),
    Verdict.NEEDLESS_GUESS: (_ORANGE, "^", 50),
    Verdict.PROVABLE_MINE: (_RED, "X", 70),
}


def draw_review(review: Review) -> Figure:
    figure = Figure((9, 6.2), layout="constrained")
    figure.suptitle(textwrap.fill(review.summary, 112), fontsize=10)
    chances, risks = figure.subplots(2, 1, sharex=True, height_ratios=[3, 2])
    if len(review.clicks) > 1 and review.win_estimates[0] is not None:
        _draw_chances(chances, review)
    else:
        _draw_survival(chances, review)
    _draw_risks(risks, review)
    chances.set(xlim=(0, len(review.clicks) + 1), ylim=(-0.05, 1.08))
    risks.set_xlabel("click, of those that opened cells")
    risks.xaxis.set_major_locator(MaxNLocator(integer=True))
    for axes in (chances, risks):
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(axis="y", alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    if review.clicks:
        figure.legend(loc="outside lower center", ncols=4, frameon=False)
    return figure


def _draw_chances(axes: Axes, review: Review) -> None:
    """A mistake drops the line before its click is made. Every other step is luck."""
    points: list[tuple[float, float]] = []
    drops = []
    timeline = zip(review.clicks, review.win_estimates, strict=True)
    for number, (click, after) in enumerate(timeline, start=1):
        if (before := click.win_estimate) is not None and (lost := click.win_lost):
            drops.append((number - 0.5, before, before - lost))
            points += [(number - 0.5, before), (number - 0.5, before - lost)]
        points.append((number, math.nan if after is None else after))
    axes.plot(*zip(*points, strict=True), color=_BLUE)
    if drops:
        numbers, tops, bottoms = zip(*drops, strict=True)
        axes.vlines(numbers, tops, bottoms, colors=_RED, linewidth=4, label="given away")
    exact = {n: c.win_estimate or 0 for n, c in enumerate(review.clicks) if c.is_exact}
    if exact and not review.is_exact:
        axes.scatter(list(exact), list(exact.values()), 8, color=_BLUE, label="known exactly")
    kind = "exact" if review.is_exact else "estimated"
    axes.set_ylabel(f"chance of winning after\nthe click, {kind}")


def _draw_survival(axes: Axes, review: Review) -> None:
    """What is left to show where the chance of winning is not known from the start."""
    chances = [float(1 - c.probability) if c.is_guess else 1.0 for c in review.clicks]
    survived = list(accumulate(chances, mul, initial=1.0))
    edges = [*range(len(survived)), len(survived) - 0.5]
    axes.step(edges, [*survived, survived[-1]], where="post", color=_BLUE)
    axes.set_ylabel("chance of surviving\nthe guesses so far")


def _draw_risks(axes: Axes, review: Review) -> None:
    numbered = list(enumerate(review.clicks, start=1))
    for verdict, (colour, shape, size) in _MARKS.items():
        if points := [(n, float(c.probability)) for n, c in numbered if c.verdict == verdict]:
            numbers, heights = zip(*points, strict=True)
            axes.vlines(numbers, 0, heights, colors=colour, linewidth=1)
            axes.scatter(numbers, heights, size, color=colour, marker=shape, label=verdict.label)
    if lowest := [(n, float(c.best_guess.probability)) for n, c in numbered if c.best_guess]:
        numbers, heights = zip(*lowest, strict=True)
        axes.scatter(numbers, heights, 170, "black", marker="_", label="lowest risk on the board")
    if review.lost:
        height = float(review.clicks[-1].probability)
        axes.scatter(len(numbered), height, 300, "none", edgecolors="black", label="hit a mine")
    top = max([0.25, *(float(click.probability) for click in review.clicks)])
    axes.set(ylabel="risk of the click", ylim=(-0.05 * top, 1.1 * top))
