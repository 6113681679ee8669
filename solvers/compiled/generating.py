"""Clearing boards by logic alone, and repairing those that it does not clear."""

from collections import Counter
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mines.game import Position
from mines.game.grid import Cell
from mines.solvers.compiled.calls import call, with_room, workspace
from mines.solvers.compiled.playing import current_position
from mines.solvers.explanation.proof import Kind
from mines.solvers.kernel.generating.logic import Logic, Progress, Proof, take_step
from mines.solvers.kernel.generating.rejection import find_cleared
from mines.solvers.kernel.generating.repair import repair
from mines.solvers.limits import DEFAULT_TIMEOUT

_KINDS = {int(proof): Kind[proof.name] for proof in Proof}
_PROOFS = {kind: proof for proof, kind in _KINDS.items()}


class Cleared(NamedTuple):
    number: int  # of the board, among those given
    hardest_proof: Kind


def first_cleared(
    boards: NDArray[np.bool_], first_clicks: NDArray[np.int64], kinds: tuple[Kind, Kind]
) -> Cleared | None:
    """The first board that logic clears with a hardest proof within `kinds`."""
    easiest, allowed = _PROOFS[kinds[0]], _PROOFS[kinds[1]]
    search = partial(_search, boards, first_clicks, easiest, allowed, DEFAULT_TIMEOUT)
    return with_room(boards.shape[1:], search)


def play_by_logic(
    board: NDArray[np.bool_], first_click: Cell, timeout: float
) -> tuple[Counter[Kind], Position | None]:
    """The number of steps of each kind, and the position where logic ends, unless it wins."""
    boards, first_clicks = np.ascontiguousarray(board[None]), np.array([first_click], np.int64)
    found = with_room(board.shape, lambda: _search(boards, first_clicks, 0, Proof.TOTAL, timeout))
    steps = Counter({kind: int(workspace(Logic).steps[proof]) for proof, kind in _KINDS.items()})
    return steps, None if found else current_position(int(board.sum()))


def repaired(
    board: NDArray[np.bool_], first_click: Cell, allowed: Kind, seed: int, budget: int
) -> tuple[NDArray[np.bool_] | None, int]:
    """A board that proofs up to `allowed` clear, if `budget` is enough; and the budget left."""

    def attempt() -> tuple[NDArray[np.bool_] | None, int]:
        changed, left, hardest = board.copy(), budget, _PROOFS[allowed]
        while left > 0:
            progress = call(repair, changed, *first_click, hardest, seed, left < budget)
            left -= workspace(Logic).work
            if progress == Progress.CLEARED:
                return changed, left
        return None, left

    return with_room(board.shape, attempt)


def _search(
    boards: NDArray[np.bool_],
    first_clicks: NDArray[np.int64],
    easiest: int,
    allowed: int,
    timeout: float,
) -> Cleared | None:
    """Call `find_cleared` until it has an answer, proving exactly where its counter gives up."""
    logic = workspace(Logic)
    logic.board, resume = 0, False
    while True:
        progress = call(find_cleared, boards, first_clicks, resume, easiest, allowed)
        if progress == Progress.STUCK:
            return None
        if progress == Progress.CLEARED:
            return Cleared(logic.board, _KINDS[logic.hardest])
        resume = progress == Progress.GOING or _prove_exactly(boards[logic.board], allowed, timeout)
        if not resume:
            logic.board += 1


def _prove_exactly(board: NDArray[np.bool_], allowed: int, timeout: float) -> bool:
    """Take the next step of the game in progress, if there is one."""
    from mines.solvers.exact.proving import prove

    for kind in range(Proof.SEVERAL_CLUES, allowed + 1):
        total = int(board.sum()) if kind == Proof.TOTAL else None
        proven = prove(current_position(total), timeout=timeout)
        safe, mines = np.zeros((2, *board.shape), np.bool_)
        for mask, cells in ((safe, proven.safe_to_play()), (mines, proven.certain_mines)):
            for cell in cells:
                mask[cell] = True
        if call(take_step, safe, mines, kind):
            return True
    return False
