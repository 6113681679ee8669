"""Playing boards by logic in the kernel, with exact counts where that reaches a limit."""

import numpy as np
from numpy.typing import NDArray

from mines.game import HIDDEN, Position
from mines.solvers.exact.analysis import analyze
from mines.solvers.explanation.proof import Kind
from mines.solvers.kernel.counter import Counter
from mines.solvers.kernel.field import OPEN, Field
from mines.solvers.kernel.logic import Logic, Outcome
from mines.solvers.kernel.play import Table
from mines.solvers.kernel.record import view, workspace
from mines.solvers.kernel.sift import sift
from mines.solvers.limits import DEFAULT_TIMEOUT

_NO_CELLS = np.empty((0, 2), np.int64)


def workspaces() -> tuple[list[Field], list[Counter], list[Table], list[Logic]]:
    return workspace(Field), workspace(Counter), workspace(Table), workspace(Logic)


def first_cleared(
    boards: NDArray[np.bool_],
    first_clicks: NDArray[np.int64],
    kinds: tuple[Kind, Kind] | None,
    timeout: float = DEFAULT_TIMEOUT,
) -> tuple[int, Kind] | None:
    """The first board that logic clears with a hardest proof within `kinds`, and that proof's kind.

    Without `kinds` any will do, and no board is passed over unplayed.
    """
    easiest, allowed = map(int, kinds or (0, Kind.TOTAL))
    index, resume, safe = 0, False, _NO_CELLS
    while index < len(boards):
        outcome, index, hardest = sift(
            *workspaces(), boards, first_clicks, index, resume, safe, easiest, allowed
        )
        if outcome == Outcome.CLEARED:
            return index, Kind(hardest)
        resume, safe = True, _NO_CELLS
        if outcome == Outcome.UNDECIDED:
            safe = _count_exactly(int(boards[index].sum()), timeout)
            if len(safe) == 0:
                index, resume = index + 1, False
    return None


def current_position(mine_count: int | None) -> Position:
    """What is open in this thread's last game."""
    field = view(workspace(Field))
    height, width, stride = int(field.height), int(field.width), int(field.stride)
    on_board = slice(2 * stride + 2, (height + 2) * stride + 2)
    cells = np.where(field.state[on_board] == OPEN, field.shown[on_board].view(np.int8), HIDDEN)
    return Position(cells.reshape(height, stride)[:, :width], mine_count)


def _count_exactly(mine_count: int, timeout: float) -> NDArray[np.int64]:
    """The safe cells of the game in progress, which is charged with the proof that they took."""
    for kind, total in ((Kind.SEVERAL_CLUES, None), (Kind.TOTAL, mine_count)):
        if safe := analyze(current_position(total), timeout=timeout).safe:
            logic = view(workspace(Logic))
            logic.hardest = max(logic.hardest, kind)
            return np.array(sorted(safe), np.int64)
    return _NO_CELLS
