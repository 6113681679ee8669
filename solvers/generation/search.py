"""The ways to a board that is asked for. Their budgets count work, not time, so results repeat."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

import numpy as np
from numpy.typing import NDArray

from mines.game import Board, InputError
from mines.game.dealing import Dealer
from mines.game.grid import SQUARE, neighbours
from mines.game.levels import Level, Rule
from mines.solvers.compiled.fallback import kernel_serves
from mines.solvers.compiled.generating import first_cleared, repaired
from mines.solvers.compiled.playing import deal_boards
from mines.solvers.explanation.proof import Kind
from mines.solvers.generation import plain
from mines.solvers.generation.rating import Rating

_FIRST_BATCH = 8  # boards; doubled each time, since most requests need only a few
_BATCH_CELLS = 1_000_000
_REPAIR_STARTS, _REPAIR_START_CELLS = 5_000, 20_000_000  # whichever runs out first
_REPAIR_WORK, _REPAIR_WORK_PER_CELL = 20_000_000, 1_500  # added up
_NEARBY = 0.5  # the share of moved mines that go to a neighbouring cell


def by_rejection(dealer: Dealer, kinds: tuple[Kind, Kind], attempts: int) -> Iterator[Rating]:
    """Those of the dealer's boards that logic clears with a hardest proof within `kinds`."""
    if not kernel_serves(dealer.level.grid):
        yield from filter(None, (plain.cleared(dealer.deal(n), kinds) for n in range(attempts)))
        return
    for boards, first_clicks in _batches(dealer, attempts):
        while found := first_cleared(boards, first_clicks, kinds):
            row, col = first_clicks[found.number].tolist()
            yield Rating(Board(boards[found.number], (row, col)), (row, col), found.hardest_proof)
            boards, first_clicks = boards[found.number + 1 :], first_clicks[found.number + 1 :]


def dealt(dealer: Dealer, count: int) -> Iterator[Board]:
    if not kernel_serves(dealer.level.grid):
        yield from map(dealer.deal, range(count))
        return
    for boards, first_clicks in _batches(dealer, count):
        yield from map(Board, boards, map(tuple, first_clicks.tolist()))


def _batches(dealer: Dealer, count: int) -> Iterator[tuple[NDArray[np.bool_], NDArray[np.int64]]]:
    start, batch = 0, _FIRST_BATCH
    while start < count:
        batch = min(batch, _BATCH_CELLS // dealer.level.size, count - start)
        yield deal_boards(dealer, start, start + batch)
        start, batch = start + batch, 2 * batch


def cleared(board: Board, kinds: tuple[Kind, Kind]) -> Rating | None:
    """The rating, if logic clears the board with a hardest proof within `kinds`."""
    assert board.first_click is not None
    if not kernel_serves(board.grid):
        return plain.cleared(board, kinds)
    found = first_cleared(board.is_mine[None], np.array([board.first_click], np.int64), kinds)
    return found and Rating(board, board.first_click, found.hardest_proof)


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
        if rating := cleared(Board(board, (row, col)), kinds):
            return rating
    return None


def with_a_mine_moved(board: Board, rule: Rule, random: Random) -> Board:
    """One mine goes to any cell that the rule allows, or more often to one nearby."""
    assert board.first_click is not None
    is_mine, width, height = board.is_mine.copy(), board.width, board.height
    mines = np.flatnonzero(is_mine)
    source = divmod(int(mines[int(random.random() * len(mines))]), width)
    if random.random() < _NEARBY and (near := neighbours(source, width, height, board.grid)):
        target = near[int(random.random() * len(near))]
    else:
        target = divmod(int(random.random() * is_mine.size), width)
    level = Level(width, height, len(mines), board.grid)
    if target not in rule.kept_clear(level, board.first_click):
        is_mine[source], is_mine[target] = is_mine[target], True
    return Board(is_mine, board.first_click, board.grid)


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
