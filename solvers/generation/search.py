"""The two ways to a no-guess board. Their budgets count work, not time, so results repeat."""

from contextlib import suppress

from mines.game import Board, InputError
from mines.game.dealing import Dealer
from mines.game.grid import SQUARE
from mines.game.levels import Rule
from mines.solvers.compiled.generating import first_cleared, repaired
from mines.solvers.compiled.playing import deal_boards
from mines.solvers.explanation.proof import Kind
from mines.solvers.generation import plain
from mines.solvers.generation.rating import Rating

_FIRST_BATCH = 8  # boards; doubled each time, since most requests need only a few
_BATCH_CELLS = 1_000_000
_REPAIR_STARTS, _REPAIR_START_CELLS = 5_000, 20_000_000  # whichever runs out first
_REPAIR_WORK, _REPAIR_WORK_PER_CELL = 20_000_000, 1_500  # added up


def by_rejection(dealer: Dealer, kinds: tuple[Kind, Kind], attempts: int) -> Rating | None:
    """The first of the dealer's boards that logic clears with a hardest proof within `kinds`."""
    if dealer.level.grid != SQUARE:
        return plain.by_rejection(dealer, kinds, attempts)
    start, batch = 0, _FIRST_BATCH
    while start < attempts:
        batch = min(batch, _BATCH_CELLS // dealer.level.size, attempts - start)
        boards, first_clicks = deal_boards(dealer, start, start + batch)
        if found := first_cleared(boards, first_clicks, kinds):
            index, hardest = found
            row, col = first_clicks[index].tolist()
            return Rating(Board(boards[index], (row, col)), (row, col), hardest)
        start, batch = start + batch, 2 * batch
    return None


def by_repair(dealer: Dealer, kinds: tuple[Kind, Kind]) -> Rating | None:
    """One of the dealer's boards, changed until logic clears it; the next if it ends too easy."""
    opener = _with_opening(dealer)
    if opener is None:
        return None
    if dealer.level.grid != SQUARE:
        return plain.by_repair(opener, kinds)
    size = dealer.level.size
    work_left = _REPAIR_WORK + _REPAIR_WORK_PER_CELL * size
    for start in range(min(_REPAIR_STARTS, _REPAIR_START_CELLS // size)):
        boards, first_clicks = deal_boards(opener, start, start + 1)
        row, col = first_clicks[0].tolist()
        seed = dealer.seed ^ start
        board, work_left = repaired(boards[0], (row, col), kinds[1], seed, work_left)
        if board is None:
            return None
        # Proven once more from the start, by code that cannot change the board.
        if found := first_cleared(board[None], first_clicks, kinds):
            return Rating(Board(board, (row, col)), (row, col), found.hardest_proof)
    return None


def _with_opening(dealer: Dealer) -> Dealer | None:
    """The dealer with a 0 under the first click, if there is room for one.

    From any other number, only the mine total could prove a second cell safe.
    """
    if dealer.rule is Rule.OPENING:
        return dealer
    level = dealer.level
    corner = (level.height - 1) * (dealer.seed & 1), (level.width - 1) * (dealer.seed >> 1 & 1)
    for first_click in (dealer.first_click, dealer.first_click or corner):
        with suppress(InputError):
            return Dealer(level, Rule.OPENING, first_click, dealer.seed)
    return None
