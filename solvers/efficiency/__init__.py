"""Clearing a board in few clicks, from what a player sees. No risk is taken to save a click."""

from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mines import solvers
from mines.game import FLAG, HIDDEN, Position
from mines.game.grid import Cell, cell_name
from mines.game.position import check_position
from mines.game.wording import counted, listed, percent
from mines.solvers.efficiency.scores import click_scores
from mines.solvers.exact.results import Analysis
from mines.solvers.exact.safest import Move
from mines.solvers.solving import Solution

Clicks = list[tuple[str, Cell]]  # each is "open", "flag" or "chord", and a cell
Risks = NDArray[np.float64]

_USUAL_RISK = 0.2  # stands in for a risk that is not known
_TIE = 1e-9  # scores closer than this differ by rounding alone
_EDGES: dict[str, Any] = {
    "top": np.s_[0],
    "bottom": np.s_[-1],
    "left": np.s_[:, 0],
    "right": np.s_[:, -1],
}


class ClickAdvice(NamedTuple):
    clicks: Clicks
    text: str  # the clicks and what they save, in words

    def rows(self) -> list[tuple[str, int, int]]:
        """The clicks as a game record lists its moves."""
        return [(action, *cell) for action, cell in self.clicks]


def efficient_clicks(position: Position) -> Clicks:
    """What to do before looking again: open one cell, or place some flags and chord.

    Flags are not trusted, and "flag" takes off one that is in the way. Where no cell is safe, this
    opens the guess that `choose` names, and raises as that does. In a won game there are no clicks.

    >>> efficient_clicks(Position.parse("1???\\n11??\\n????", mine_count=3))
    [('flag', (0, 1)), ('chord', (1, 1))]
    """
    check_position(position)
    if position.mine_count is None:
        risks = solvers.prove(position).risks(_USUAL_RISK)
    else:
        risks = solvers.probabilities(position)
    if clicks := safe_clicks(position, risks):
        return clicks
    return [click for cell in solvers.choose(position) for click in _opening(position, cell)]


def advise_clicks(solution: Solution) -> ClickAdvice:
    """As `efficient_clicks`, for a solved position, and in words. It avoids doubted cells."""
    analysis, move = solution.analysis, solution.move
    position = analysis.position
    if not isinstance(move, Move):
        return ClickAdvice([], "There is nothing to click.")
    if move.probability > 0:
        clicks, risk = _opening(position, move.cell), percent(move.probability)
        text = f"No cell is safe, so this is a guess: the chance of a mine is {risk}."
        return ClickAdvice(clicks, f"{_instruction(position, clicks)} {text}")
    clicks = safe_clicks(position, analysis.risks(_USUAL_RISK), solution.reading.uncertain)
    return ClickAdvice(clicks, f"{_instruction(position, clicks)} {_saving(analysis, clicks)}")


def safe_clicks(position: Position, risks: Risks, doubted: Collection[Cell] = ()) -> Clicks:
    """The best chord or safe cell, after the flags that it needs. Empty if no cell is safe."""
    cells = position.cells
    risks = np.where(cells < 0, risks, 0)
    for cell in doubted:
        risks[cell] = _USUAL_RISK
    scores = click_scores(position, risks.ravel()).reshape(cells.shape)
    for side in position.cropped:  # a chord there would also open cells that are out of sight
        scores[_EDGES[side]][cells[_EDGES[side]] >= 0] = -np.inf
    if scores.max() == -np.inf:
        return []
    best = divmod(int(np.argmax(scores >= scores.max() - _TIE)), position.width)
    if cells[best] < 0:
        return _opening(position, best)
    wrong = [near for near in position.neighbours(best) if (cells[near] == FLAG) != risks[near]]
    return [*(("flag", near) for near in wrong), ("chord", best)]


def _opening(position: Position, cell: Cell) -> Clicks:
    return [("open", cell)] if position.cells[cell] == HIDDEN else [("flag", cell), ("open", cell)]


def _instruction(position: Position, clicks: Clicks) -> str:
    """Such as "Flag (2,3) and (2,4), then chord (3,3)."."""
    *flags, (action, target) = clicks
    steps = []
    for verb, shown in ("unflag", FLAG), ("flag", HIDDEN):
        if names := [cell_name(cell) for _, cell in flags if position.cells[cell] == shown]:
            steps.append(f"{verb} {listed(names)}")
    return ", then ".join([*steps, f"{action} {cell_name(target)}."]).capitalize()


def _saving(analysis: Analysis, clicks: Clicks) -> str:
    *flags, (action, target) = clicks
    if action == "open":
        return "It is safe, and no chord is likely to save more."
    opened = len(analysis.safe.intersection(analysis.position.neighbours(target)))
    # A wrong flag has to come off in any case, so only the new flags count against the chord.
    new_flags = sum(cell not in analysis.safe for _, cell in flags)
    result = f"That opens {counted(opened, 'safe cell')} in {counted(len(clicks), 'click')}"
    if (saved := opened - new_flags - 1) > 0:  # "up to", since a 0 would open others by itself
        return f"{result}, which saves up to {counted(saved, 'click')} over opening each one."
    if new_flags:
        return f"{result}. It saves nothing yet, but a later chord may use the same flags."
    return f"{result}, as opening it would."
