"""Playing and repairing boards by logic in plain Python, on any grid.

On a square grid `rated` agrees with its compiled twin, but for the number of easy steps.
"""

from collections import Counter
from collections.abc import Iterator
from random import Random

from mines.game import Board, Game, Position
from mines.game.dealing import Boards, Clicks, Dealer
from mines.game.grid import Cell, cells_where, count_around
from mines.solvers.exact.analysis import analyze
from mines.solvers.explanation.proof import Kind
from mines.solvers.generation.rating import KindRange, Rating
from mines.solvers.limits import DEFAULT_TIMEOUT
from mines.solvers.strategies.notes import Notes

_REPAIR_PLAYS, _REPAIR_CELLS = 5_000, 3_000_000  # whichever runs out first
_PATIENCE = 100  # changes in a row that get no further, before another board is tried
_CELLS_PER_CHANGE = 200  # of those left unopened: a play costs the same for one change or many
_FAR = 0.8  # the share of changes that move mines to where no clue sees them

deal_boards = Dealer.deal_many


def rated(
    board: Board, first_click: Cell, timeout: float = DEFAULT_TIMEOUT, allowed: Kind = Kind.TOTAL
) -> Rating:
    """What proofs up to `allowed` make of the board, when the easiest is always taken."""
    game, steps = Game(board), Counter[Kind]()
    notes, kinds = Notes(game.position), [kind for kind in Kind if Kind.FLAG < kind <= allowed]
    opened = game.open(first_click)
    while not (game.won or game.lost):
        notes.take_in(game.with_clues(opened))
        kind = next((kind for kind in kinds if _settles(kind, notes, game, timeout)), None)
        if kind is None:
            break
        steps[kind] += 1
        safe, notes.safe = notes.safe, []
        opened = [cell for index in safe for cell in game.open(notes.cell(index))]
    return Rating.of(board, first_click, steps, None if game.won else game.position)


def _settles(kind: Kind, notes: Notes, game: Game, timeout: float) -> bool:
    """Take a step of this kind. Returns whether there was one."""
    unknown = len(notes.unknown)
    if kind == Kind.ONE_CLUE:
        notes.apply_one_clue_rule(once=True)
    elif kind == Kind.TWO_CLUES:
        _apply_a_pair(notes)
    else:
        seen = game.position
        total = seen.mine_count if kind == Kind.TOTAL else None
        analysis = analyze(Position(seen.cells, total, (), seen.grid), timeout=timeout)
        notes.mark_proven(analysis.safe, analysis.certain_mines)
    return len(notes.unknown) < unknown


def _apply_a_pair(notes: Notes) -> None:
    while notes.to_compare:
        equation = notes.to_compare.popitem()[0]
        for other in notes.overlapping(equation):
            for heavy, light in ((equation, other), (other, equation)):
                mines, safe = heavy.indices - light.indices, light.indices - heavy.indices
                if (mines or safe) and heavy.mine_count - light.mine_count == len(mines):
                    notes.mark_mines(mines)
                    notes.mark_safe(safe)
                    notes.to_compare[equation] = None  # it has yet to meet the rest
                    return


def cleared(boards: Boards, first_clicks: Clicks, grid: str, kinds: KindRange) -> Iterator[Rating]:
    for is_mine, (row, col) in zip(boards, first_clicks.tolist(), strict=True):
        rating = _rated(Board(is_mine, (row, col), grid), kinds[1])
        if rating.hardest_kind and rating.hardest_kind >= kinds[0]:
            yield rating


def by_repair(dealer: Dealer, kinds: KindRange) -> Rating | None:
    """Move mines from where logic stalls, keeping each change after which it gets as far."""
    random, number, idle = Random(dealer.seed), 0, 0
    rating = _rated(dealer.deal(number), kinds[1])
    for _ in range(min(_REPAIR_PLAYS, _REPAIR_CELLS // dealer.level.size)):
        if rating.hardest_kind and rating.hardest_kind >= kinds[0]:
            return rating
        if rating.no_guess or idle > _PATIENCE:
            number, idle = number + 1, 0
            rating = _rated(dealer.deal(number), kinds[1])
        else:
            changed = _rated(_with_mines_moved(rating, dealer, random), kinds[1])
            idle = 0 if changed.cells_left < rating.cells_left else idle + 1
            rating = min(changed, rating, key=lambda each: each.cells_left)
    return None


def _rated(board: Board, allowed: Kind) -> Rating:
    assert board.first_click is not None
    return rated(board, board.first_click, allowed=allowed)


def _with_mines_moved(stalled: Rating, dealer: Dealer, random: Random) -> Board:
    """Mines go from beside the safe cells that logic is next to, to where no clue sees them."""
    assert stalled.position is not None
    board, is_mine = stalled.board, stalled.board.is_mine.copy()
    is_open = stalled.position.cells >= 0
    by_clue = count_around(is_open, board.grid) > 0
    left, free = ~is_open & ~is_mine, ~is_mine
    for cell in dealer.rule.kept_clear(dealer.level, stalled.first_click):
        free[cell] = False
    waiting = is_open & (count_around(left, board.grid) > 0)
    in_the_way = is_mine & (count_around(waiting | (left & by_clue), board.grid) > 0)
    # Where mines wall off all that is left, the wall has to go.
    sources = cells_where(in_the_way) or cells_where(is_mine & by_clue) or cells_where(is_mine)
    far = cells_where(free & left & ~by_clue)
    targets = far if far and random.random() < _FAR else cells_where(free)
    for _ in range(1 + stalled.cells_left // _CELLS_PER_CHANGE if sources and targets else 0):
        source, target = (cells[int(random.random() * len(cells))] for cells in (sources, targets))
        is_mine[source], is_mine[target] = is_mine[target], is_mine[source]
    return Board(is_mine, stalled.first_click, board.grid)
