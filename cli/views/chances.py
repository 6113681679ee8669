"""Chances as the cells of a grid or a table show them."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mines.solvers.simulation.statistics import Estimate


def two_digits(probability: float) -> str:
    """The whole percent of an undecided cell, which never looks certain: 99 stands for more too."""
    return "<1" if probability < 0.01 else str(min(99, round(100 * probability)))


def rate_cells(rate: "Estimate") -> list[str]:
    """A win rate and its interval."""
    return [f"{rate.value:.2%}", f"{100 * rate.low:.2f} to {100 * rate.high:.2f}"]
