"""Dealing boards, and the moves and whole games of a compiled strategy."""

import warnings
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mines.game import HIDDEN, Position
from mines.game.dealing import Dealer
from mines.game.grid import Cell, cells_where, require_square
from mines.game.levels import Rule
from mines.solvers.compiled.calls import call, with_room, workspace
from mines.solvers.compiled.counting import total_of
from mines.solvers.compiled.fallback import FallbackWarning, NoKernelError, exact_move
from mines.solvers.compiled.loader import Entry
from mines.solvers.kernel.counting.field import OPEN, Field
from mines.solvers.kernel.playing import games, safest
from mines.solvers.kernel.playing.deal import deal
from mines.solvers.kernel.playing.play import take_moves
from mines.solvers.limits import DEFAULT_TIMEOUT

_CLEARANCE = {Rule.HARD: -1, Rule.SAFE: 0, Rule.OPENING: 1}


class PlayedGames(NamedTuple):
    """One entry for each game."""

    won: NDArray[np.bool_]
    guesses: NDArray[np.int32]  # the first click is not one
    lost_on_safe: NDArray[np.bool_]
    fell_back: NDArray[np.bool_]  # the kernel gave up on some position, and exact counting moved


class KernelStrategy(NamedTuple):
    """A strategy that runs in the kernel. `timeout` bounds each exact count that takes over."""

    choose_entry: Entry
    play_entry: Entry
    set_up: Callable[[], None] = lambda: None  # fills the strategy's own workspaces
    layouts: int = 0  # in its largest endgame

    def choose(self, position: Position, timeout: float = DEFAULT_TIMEOUT) -> list[Cell]:
        """The safe cells, or else one guess. Warns where the guess is not the strategy's own."""
        total, to_open = total_of(position), np.zeros(position.cells.shape, np.bool_)

        def attempt() -> int:
            self.set_up()
            return int(call(self.choose_entry, position.cells, total, to_open, False))

        try:
            if not with_room(to_open.shape, attempt, self.layouts):
                return cells_where(to_open)
            cause = "the position is beyond the compiled counter"
        except NoKernelError as error:
            cause = str(error)
        cells, are_proven = exact_move(position, timeout)
        if not are_proven:
            message = f"{cause}, so the guess is simply the safest"
            warnings.warn(message, FallbackWarning, stacklevel=3)
        return cells

    def play_boards(
        self,
        boards: NDArray[np.bool_],
        first_clicks: NDArray[np.int64],
        timeout: float = DEFAULT_TIMEOUT,
    ) -> PlayedGames:
        """Play each board from its first click, which must be on the board."""
        boards, first_clicks = np.ascontiguousarray(boards), np.ascontiguousarray(first_clicks)

        def attempt() -> PlayedGames:
            self.set_up()
            batch = workspace(games.Batch)
            batch.game, batch.is_begun, batch.status = 0, False, 0
            results = np.zeros((len(boards), games.COLUMNS), np.int64)
            fell_back = np.zeros(len(boards), np.bool_)
            while call(self.play_entry, boards, first_clicks, results):
                position = current_position(int(boards[batch.game].sum()))
                cells, are_proven = exact_move(position, timeout)
                call(take_moves, np.array(cells, np.int64).reshape(-1, 2), are_proven)
                results[batch.game, games.GUESSES] += not are_proven
                fell_back[batch.game] = True
            won, lost_on_safe = results[:, games.WON] > 0, results[:, games.LOST_ON_SAFE] > 0
            return PlayedGames(
                won, results[:, games.GUESSES].astype(np.int32), lost_on_safe, fell_back
            )

        return with_room(boards.shape[1:], attempt, self.layouts)


SAFEST = KernelStrategy(safest.choose_safest, safest.play_safest)


def deal_boards(
    dealer: Dealer, start: int, stop: int
) -> tuple[NDArray[np.bool_], NDArray[np.int64]]:
    """The boards and first clicks of the games from `start` up to `stop`."""
    level = dealer.level
    require_square(level.grid, "the compiled dealer")
    boards = np.zeros((stop - start, level.height, level.width), np.bool_)
    first_clicks = np.empty((stop - start, 2), np.int64)
    first_clicks[:] = dealer.first_click or -1
    call(deal, boards, first_clicks, level.mine_count, _CLEARANCE[dealer.rule], dealer.seed, start)
    return boards, first_clicks


def current_position(mine_count: int | None) -> Position:
    """What is open in this thread's last game."""
    field = workspace(Field)
    height, width, stride = field.height, field.width, field.stride
    on_board = slice(2 * stride + 2, (height + 2) * stride + 2)
    cells = np.where(field.state[on_board] == OPEN, field.shown[on_board].view(np.int8), HIDDEN)
    return Position(cells.reshape(height, stride)[:, :width], mine_count)
