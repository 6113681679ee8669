"""The numbered series of boards that the arguments of `generate` stand for."""

from dataclasses import dataclass
from enum import StrEnum

from mines.game import Board, InputError, MinesError
from mines.game.dealing import GAMMA, Dealer, check_number, mix
from mines.game.formats.base.documents import grid_fields
from mines.game.grid import SQUARE, Cell, cell_name, cells_where, check_cell
from mines.game.levels import Level, Rule
from mines.game.three_bv import three_bv
from mines.game.wording import listed
from mines.solvers.generation.rating import KINDS, Difficulty, Rating

# Rejection sampling gets so many attempts, or so many cells in all if that comes first.
_ATTEMPTS, _ATTEMPT_CELLS = 50_000, 5_000_000
_PLAIN_SLOWDOWN = 50  # times as few on a grid that is not square, which is played in Python
_PATIENCE = 50  # times as many, where it may not give way to repair


class Method(StrEnum):
    """How a board was made."""

    DEALT = "dealt"
    REJECTION = "rejection"
    REPAIR = "repair"


@dataclass(frozen=True)
class Generated:
    board: Board
    method: Method
    rating: Rating | None  # None for a board that was only dealt

    @property
    def three_bv(self) -> int:
        return self.rating.three_bv if self.rating else three_bv(self.board)

    def to_json(self) -> dict[str, object]:
        board = self.board
        return {
            "width": board.width,
            "height": board.height,
            **grid_fields(board.grid),
            "mine_cells": cells_where(board.is_mine),
            "first_click": board.first_click,
            "method": self.method,
            **(self.rating.to_json() if self.rating else {"three_bv": self.three_bv}),
        }


class Series:
    """Takes the arguments of `generate`, and raises InputError for any that make no sense."""

    def __init__(
        self,
        level: str | Level,
        first_click: Cell | str | None,
        no_guess: bool,
        difficulty: str | None,
        seed: int,
        rule: str,
        method: str | None,
        grid: str | None = None,
    ) -> None:
        size = level if isinstance(level, Level) and grid is None else Level.parse(str(level), grid)
        promise = Rule.parse(rule)
        self._dealer = Dealer(size, promise, _first_click(first_click, size, promise), seed)
        self._difficulty = None if difficulty is None else Difficulty.parse(difficulty)
        if method not in (None, Method.REJECTION, Method.REPAIR):
            raise InputError(f"unknown method {method!r}; choose from rejection, repair")
        self._method = method
        self._no_guess = bool(no_guess or difficulty or method)

    def make(self, number: int) -> Generated:
        """Board `number` of the series. Raises MinesError if none is found."""
        number = check_number("board number", number)
        if not self._no_guess:
            return Generated(self._dealer.deal(number), Method.DEALT, None)
        from mines.solvers.generation.search import by_rejection, by_repair

        dealer, kinds = self._candidates(number), KINDS[self._difficulty]
        if rating := by_rejection(dealer, kinds, self._attempts()):
            return Generated(rating.board, Method.REJECTION, rating)
        if self._method != Method.REJECTION and (rating := by_repair(dealer, kinds)):
            return Generated(rating.board, Method.REPAIR, rating)
        raise MinesError(self._failure())

    def _candidates(self, number: int) -> Dealer:
        """A series of boards for this number alone, so that it does not depend on the others."""
        dealer = self._dealer
        seed = mix((mix((dealer.seed + GAMMA) % 2**64) + number) % 2**64) >> 1
        # A board with a mine under the first click would be rejected anyway.
        rule = Rule.SAFE if dealer.rule is Rule.HARD else dealer.rule
        return Dealer(dealer.level, rule, dealer.first_click, seed)

    def _attempts(self) -> int:
        if self._method == Method.REPAIR:
            return 0
        attempts = min(_ATTEMPTS, _ATTEMPT_CELLS // self._dealer.level.size)
        if self._dealer.level.grid != SQUARE:
            attempts //= _PLAIN_SLOWDOWN
        return attempts * _PATIENCE if self._method else attempts

    def _failure(self) -> str:
        dealer = self._dealer
        wanted = f"{self._difficulty or ''} {dealer.level} board that logic clears".strip()
        start = cell_name(dealer.first_click) if dealer.first_click else "a random first click"
        random = f"among {self._attempts():,} random boards"
        changes = ["mine count", "size", "first click"] + ["difficulty"] * bool(self._difficulty)
        if self._method == Method.REJECTION:
            search, advice = random, "leave out the method, to allow repair"
        else:
            search = "by repair" if self._method else f"{random} or by repair"
            advice = f"there may be none, so try another {listed(changes, 'or')}"
        return f"found no {wanted} from {start} under the {dealer.rule} rule, {search}; {advice}"


def _first_click(given: Cell | str | None, level: Level, rule: Rule) -> Cell | None:
    """The first click as a `Dealer` takes it."""
    if given is None:
        return rule.default_click(level)
    if not isinstance(given, str):
        return check_cell(given, level.width, level.height)
    if given != "random":
        raise InputError(f'the first click is a cell, (row, col), or "random", not {given!r}')
    return None
