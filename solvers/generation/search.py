"""The search for a board that is asked for: first among random boards, and then by repair.

The budgets count work and not time, so that a request gives the same board on every machine.
"""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

import numpy as np

from mines.game import Board, InputError, MinesError
from mines.game.dealing import GAMMA, Dealer, check_number, mix, stacked
from mines.game.grid import SQUARE, cell_name, neighbours
from mines.game.levels import Rule
from mines.game.wording import listed
from mines.solvers.generation.logic import logic_for
from mines.solvers.generation.rating import Rating
from mines.solvers.generation.request import Generated, Method, Request

# Rejection sampling gets so many attempts, or so many cells in all if that comes first.
_ATTEMPTS, _ATTEMPT_CELLS = 50_000, 5_000_000
_PLAIN_SLOWDOWN = 50  # times as few on a grid that is not square, which is played in Python
_PATIENCE = 50  # times as many, where it may not give way to repair
_FIRST_BATCH = 8  # boards; doubled each time, since most requests need only a few
_BATCH_CELLS = 1_000_000
_MOVES, _MOVES_PER_ATTEMPT = 20_000, 3  # of one mine, towards the request; whichever is fewer
_GROWN_CELLS = 100_000  # in all the attempts at a board that is one opening
_NEARBY = 0.5  # the share of moved mines that go to a neighbouring cell


def find_board(request: Request, number: int) -> Generated:
    """Board `number` of those that meet the request. Raises MinesError if none is found."""
    number = check_number("board number", number)
    if not (request.no_guess or request.three_bv):
        return Generated(request.dealer.deal(number), Method.DEALT, None)
    nearest = _search(request, number)
    if nearest is None or request.shortfall(nearest):
        raise MinesError(_failure(request, nearest))
    return nearest


def _search(request: Request, number: int) -> Generated | None:
    """A board that meets the request, or else the one that came nearest."""
    dealer, nearest = _candidates(request, number), None
    for made in _sampled(request, dealer):
        if not request.shortfall(made):
            return made
        nearest = min(nearest or made, made, key=request.shortfall)
    if request.method == Method.REJECTION:
        return nearest
    for start in _starts(request, dealer, nearest):
        made = _improved(request, dealer, start)
        if not request.shortfall(made):
            return made
        nearest = min(nearest or made, made, key=request.shortfall)
    return nearest


def _starts(request: Request, dealer: Dealer, sampled: Generated | None) -> Iterator[Generated]:
    """Boards to move mines on. They are made in unlike ways, since each may lead to a dead end."""
    if sampled:
        yield sampled
    if request.no_guess and (rating := _repaired(request, dealer)):
        yield Generated(rating.board, Method.REPAIR, rating)
    # Moving mines raises a 3BV easily, but on a dense board it seldom lowers one far.
    is_low = request.three_bv and (sampled is None or sampled.three_bv > request.three_bv[1])
    if is_low and (board := _with_one_opening(dealer)) and (made := _if_allowed(request, board)):
        yield made


def _candidates(request: Request, number: int) -> Dealer:
    """A series of boards for this number alone, so that it does not depend on the others."""
    dealer = request.dealer
    seed = mix((mix((dealer.seed + GAMMA) % 2**64) + number) % 2**64) >> 1
    # A board with a mine under the first click would be rejected anyway.
    rule = Rule.SAFE if dealer.rule is Rule.HARD and request.no_guess else dealer.rule
    return Dealer(dealer.level, rule, dealer.first_click, seed)


def _sampled(request: Request, dealer: Dealer) -> Iterator[Generated]:
    """The dealer's boards in order, less those that need the wrong kind of proof."""
    grid, attempts = dealer.level.grid, _attempts(request)
    logic, start, batch = logic_for(grid), 0, _FIRST_BATCH if grid == SQUARE else 1
    while start < attempts:
        batch = min(batch, _BATCH_CELLS // dealer.level.size, attempts - start)
        boards, first_clicks = logic.deal_boards(dealer, start, start + batch)
        if request.no_guess:
            for rating in logic.cleared(boards, first_clicks, grid, request.kinds):
                yield Generated(rating.board, Method.REJECTION, rating)
        else:
            for is_mine, (row, col) in zip(boards, first_clicks.tolist(), strict=True):
                yield Generated(Board(is_mine, (row, col), grid), Method.REJECTION, None)
        start, batch = start + batch, 2 * batch


def _repaired(request: Request, dealer: Dealer) -> Rating | None:
    """A board that was changed until logic clears it, if there is room for a 0 to start from.

    From any other number, only the mine total could prove a second cell safe.
    """
    level, opener = dealer.level, None
    corner = (level.height - 1) * (dealer.seed & 1), (level.width - 1) * (dealer.seed >> 1 & 1)
    for first_click in (dealer.first_click, dealer.first_click or corner):
        with suppress(InputError):
            opener = opener or Dealer(level, Rule.OPENING, first_click, dealer.seed)
    logic = logic_for(level.grid, repairing=True)
    return logic.by_repair(opener, request.kinds) if opener else None


def _improved(request: Request, dealer: Dealer, nearest: Generated) -> Generated:
    """Move one mine at a time, keeping each board that is no further from the request."""
    random = Random(dealer.seed)
    for _ in range(min(_MOVES, _MOVES_PER_ATTEMPT * _budget(request))):
        if not (request.shortfall(nearest) and dealer.level.mine_count):
            break
        if moved := _if_allowed(request, _with_a_mine_moved(nearest.board, dealer, random)):
            nearest = min(moved, nearest, key=request.shortfall)
    return nearest


def _if_allowed(request: Request, board: Board) -> Generated | None:
    """A board that repair made, unless it needs the wrong kind of proof."""
    if not request.no_guess:
        return Generated(board, Method.REPAIR, None)
    ratings = logic_for(board.grid).cleared(*stacked([board]), board.grid, request.kinds)
    return next((Generated(board, Method.REPAIR, rating) for rating in ratings), None)


def _with_one_opening(dealer: Dealer) -> Board | None:
    """A board with a 3BV of 1. Its opening grows at random, until it has all the safe cells."""
    level, random = dealer.level, Random(dealer.seed)
    for attempt in range(max(1, _GROWN_CELLS // level.size)):
        click = dealer.deal(attempt).first_click
        assert click is not None
        is_mine, edge = np.ones((level.height, level.width), np.bool_), [click]
        is_mine[click], spare = False, level.size - level.mine_count - 1
        while edge and spare:  # make a cell on the edge a 0, if enough safe cells are left for that
            cell = edge.pop(int(random.random() * len(edge)))
            around = neighbours(cell, level.width, level.height, level.grid)
            if len(freed := [near for near in around if is_mine[near]]) <= spare:
                for near in freed:
                    is_mine[near] = False
                edge, spare = edge + freed, spare - len(freed)
        if not spare:
            return Board(is_mine, click, level.grid)
    return None


def _with_a_mine_moved(board: Board, dealer: Dealer, random: Random) -> Board:
    """One mine goes to any cell that the rule allows, or more often to one nearby."""
    assert board.first_click is not None
    is_mine, width, height = board.is_mine.copy(), board.width, board.height
    mines = np.flatnonzero(is_mine)
    source = divmod(int(mines[int(random.random() * len(mines))]), width)
    if random.random() < _NEARBY and (near := neighbours(source, width, height, board.grid)):
        target = near[int(random.random() * len(near))]
    else:
        target = divmod(int(random.random() * is_mine.size), width)
    if target not in dealer.rule.kept_clear(dealer.level, board.first_click):
        is_mine[source], is_mine[target] = is_mine[target], True
    return Board(is_mine, board.first_click, board.grid)


def _budget(request: Request) -> int:
    level = request.dealer.level
    boards = min(_ATTEMPTS, _ATTEMPT_CELLS // level.size)
    boards //= 1 if level.grid == SQUARE else _PLAIN_SLOWDOWN
    return boards if request.no_guess else max(boards, 1)


def _attempts(request: Request) -> int:
    if request.method == Method.REPAIR:
        return 0
    return _budget(request) * (_PATIENCE if request.method else 1)


def _failure(request: Request, nearest: Generated | None) -> str:
    dealer, attempts = request.dealer, _attempts(request)
    start = cell_name(dealer.first_click) if dealer.first_click else "a random first click"
    random = f"among {attempts:,} random {'board' if attempts == 1 else 'boards'}"
    changes = ["mine count", "size", "first click", *(["difficulty"] if request.difficulty else [])]
    if request.method == Method.REJECTION:
        search, advice = random, "leave out the method, to allow repair"
    else:
        search = "by repair" if request.method else f"{random} or by repair"
        advice = f"there may be none, so try another {listed(changes, 'or')}"
        if nearest:
            advice = "ask for less, or try another seed"
    if nearest:
        advice = f"the nearest had {request.describe_nearest(nearest)}, so {advice}"
    return f"found no {request} from {start} under the {dealer.rule} rule, {search}; {advice}"
