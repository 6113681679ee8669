"""Where drills come from: seeded games that are played well, or a player's own mistakes."""

from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import count as numbers
from random import Random

import numpy as np

from mines.game import Board, Game, LimitError, Position
from mines.game.dealing import Dealer, check_number
from mines.game.errors import check_choice
from mines.game.grid import Cell, cells_where, count_around, require_square
from mines.game.levels import Level, Rule
from mines.solvers.compiled.counting import probabilities
from mines.solvers.compiled.estimates import CLOSE_ENOUGH
from mines.solvers.exact.reduce import evident_mines
from mines.solvers.explanation import Kind
from mines.solvers.limits import DEFAULT_TIMEOUT, Deadline
from mines.solvers.strategies import choose
from mines.solvers.training.drill import GUESS, TOPICS, Drill, drill_at

DEFAULT_LEVEL = "intermediate16"
_LARGEST_WINDOW = 12  # cells along a side, which a phone can still show
_MOST_BARREN_GAMES = 2000  # in a row, after which the level is taken to have no such drill


class _Stage(Enum):
    EASY = "a single clue shows a safe cell"
    HARD = "it takes more than that to find one"
    GUESS = "no cell is safe"


def drills(
    topic: str,
    count: int = 10,
    seed: int = 0,
    level: str = DEFAULT_LEVEL,
    timeout: float | Deadline = DEFAULT_TIMEOUT,
) -> list[Drill]:
    """The first `count` drills of a seed's series, each from a game of its own.

    `timeout` is the seconds for each drill, or a deadline for them all.

    >>> drills("1-2-1", 1)[0].explanations[0].pattern
    '1-2-1'
    """
    check_choice("topic", topic, TOPICS)
    size = Level.parse(level)
    require_square(size.grid, "a drill")
    dealer, games = Dealer(size, Rule.OPENING, None, seed), numbers()
    wanted = range(check_number("count", count))
    return [_next_drill(topic, dealer, games, Deadline(timeout)) for _ in wanted]


def drills_from(
    mistakes: Iterable[tuple[Position, Cell | None]], timeout: float | Deadline = DEFAULT_TIMEOUT
) -> list[Drill]:
    """A drill for each of a review's `mistakes`. A step missed twice gives one."""
    found: dict[object, Drill] = {}
    for position, missed_mine in mistakes:
        if drill := drill_at(position, timeout, missed_mine):
            found.setdefault(drill.proof or drill.position, drill)
    return list(found.values())


def _next_drill(topic: str, dealer: Dealer, games: Iterator[int], deadline: Deadline) -> Drill:
    for _ in range(_MOST_BARREN_GAMES):
        game = next(games)
        played = _positions(dealer.deal(game), deadline)
        positions = [position for position, stage in played if _may_hold(position, stage, topic)]
        Random(f"{dealer.seed} {game}").shuffle(positions)
        for position in positions:
            drill = drill_at(position, deadline)
            if drill and drill.topic == topic and _is_worth_setting(drill):
                return drill
    raise LimitError(
        f"{_MOST_BARREN_GAMES:,} games on {dealer.level} gave no {topic} drill; try another level"
    )


def _positions(board: Board, deadline: Deadline) -> Iterator[tuple[Position, _Stage]]:
    """A game as a careful player plays it, who opens just one cell where that takes thought."""
    game, cells = Game(board), [board.first_click or (0, 0)]
    while True:
        deadline.check()
        for cell in cells:
            game.open(cell)
        if game.won or game.lost:
            return
        position = game.position
        mines = evident_mines(position, trust_flags=False)
        by_met_clue = count_around(position.cells == count_around(mines)) > 0
        if cells := cells_where((position.cells < 0) & ~mines & by_met_clue):
            yield position, _Stage.EASY
        elif cells := cells_where(probabilities(position) == 0)[:1]:
            yield position, _Stage.HARD
        else:
            yield position, _Stage.GUESS
            cells = choose(position)


def _may_hold(position: Position, stage: _Stage, topic: str) -> bool:
    """False for most positions that lack the topic, in far less time than explaining them takes."""
    if stage != {"one-clue": _Stage.EASY, GUESS: _Stage.GUESS}.get(topic, _Stage.HARD):
        return False
    mines = evident_mines(position, trust_flags=False)
    if topic == Kind.TOTAL:  # whose window has all the cells that are left
        left = np.argwhere((position.cells < 0) & ~mines)
        return bool(np.ptp(left, axis=0).max() < _LARGEST_WINDOW)
    if not topic[0].isdigit():
        return True
    needs = np.where(position.cells < 0, 0, position.cells - count_around(mines))
    line = bytes(map(int, topic.split("-")))
    return any(way in lines.tobytes() for way in (line, line[::-1]) for lines in (needs, needs.T))


def _is_worth_setting(drill: Drill) -> bool:
    """Whether it fits a phone, and takes a single step or offers a guess that is a mistake."""
    if max(drill.window.height, drill.window.width) > _LARGEST_WINDOW:
        return False
    if drill.topic == GUESS:
        wins = [guess.win_estimate or 0 for guess in drill.guesses]
        return min(wins) < wins[0] - CLOSE_ENOUGH
    return drill.explanations[-1].step == 1
