"""The numbered series of boards that the arguments of `generate` stand for."""

from collections.abc import Iterator
from functools import cached_property
from random import Random

from mines.game import InputError, MinesError
from mines.game.dealing import GAMMA, Dealer, check_number, mix
from mines.game.grid import SQUARE, Cell, cell_name, check_cell
from mines.game.levels import Level, Rule
from mines.game.wording import listed
from mines.solvers.generation.demands import Demands, ThreeBvRange
from mines.solvers.generation.generated import Generated, Method
from mines.solvers.generation.rating import check_random

# Rejection sampling gets so many attempts, or so many cells in all if that comes first.
_ATTEMPTS, _ATTEMPT_CELLS = 50_000, 5_000_000
_PLAIN_SLOWDOWN = 50  # times as few on a grid that is not square, which is played in Python
_PATIENCE = 50  # times as many, where it may not give way to repair
_MOVES, _MOVES_PER_ATTEMPT = 20_000, 3  # of one mine, towards the demands; whichever is fewer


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
        grid: str | None,
        three_bv: ThreeBvRange | None,
        hard_steps: int,
        no_mine_total: bool,
    ) -> None:
        size = level if isinstance(level, Level) and grid is None else Level.parse(str(level), grid)
        promise = Rule.parse(rule)
        self._dealer = Dealer(size, promise, _first_click(first_click, size, promise), seed)
        if method not in (None, Method.REJECTION, Method.REPAIR):
            raise InputError(f"unknown method {method!r}; choose from rejection, repair")
        self._method = method
        self._demands = Demands(
            self._dealer,
            bool(no_guess or method),
            difficulty,
            three_bv,
            hard_steps,
            bool(no_mine_total),
        )

    def make(self, number: int) -> Generated:
        """Board `number` of the series. Raises MinesError if none is found."""
        number = check_number("board number", number)
        demands = self._demands
        if not (demands.no_guess or demands.three_bv):
            return Generated(self._dealer.deal(number), Method.DEALT, None)
        dealer, nearest = self._candidates(number), None
        for made in self._sampled(dealer):
            if not demands.shortfall(made):
                return made
            nearest = min(nearest or made, made, key=demands.shortfall)
        if self._method != Method.REJECTION:
            nearest = self._repaired(dealer, nearest)
        if nearest is None or demands.shortfall(nearest):
            raise MinesError(self._failure(nearest))
        return nearest

    def _sampled(self, dealer: Dealer) -> Iterator[Generated]:
        """Random boards, less those with the wrong hardest proof."""
        from mines.solvers.generation.search import by_rejection, dealt

        if not self._demands.no_guess:
            return (Generated(b, Method.REJECTION, None) for b in dealt(dealer, self._attempts))
        ratings = by_rejection(dealer, self._demands.kinds, self._attempts)
        return (Generated(rating.board, Method.REJECTION, rating) for rating in ratings)

    def _repaired(self, dealer: Dealer, nearest: Generated | None) -> Generated | None:
        """Move one mine at a time, keeping each board that is no further from the demands."""
        from mines.solvers.generation.search import by_repair, cleared, with_a_mine_moved

        demands, random = self._demands, Random(dealer.seed)
        if nearest is None:
            if not (rating := by_repair(dealer, demands.kinds)):
                return None
            nearest = Generated(rating.board, Method.REPAIR, rating)
        for _ in range(min(_MOVES, _MOVES_PER_ATTEMPT * self._budget)):
            if not (demands.shortfall(nearest) and dealer.level.mine_count):
                break
            board = with_a_mine_moved(nearest.board, dealer.rule, random)
            rating = cleared(board, demands.kinds) if demands.no_guess else None
            if rating or not demands.no_guess:
                moved = Generated(board, Method.REPAIR, rating)
                nearest = min(moved, nearest, key=demands.shortfall)
        return nearest

    def _candidates(self, number: int) -> Dealer:
        """A series of boards for this number alone, so that it does not depend on the others."""
        dealer = self._dealer
        seed = mix((mix((dealer.seed + GAMMA) % 2**64) + number) % 2**64) >> 1
        # A board with a mine under the first click would be rejected anyway.
        rule = Rule.SAFE if dealer.rule is Rule.HARD and self._demands.no_guess else dealer.rule
        return Dealer(dealer.level, rule, dealer.first_click, seed)

    @cached_property
    def _budget(self) -> int:
        level = self._dealer.level
        boards = min(_ATTEMPTS, _ATTEMPT_CELLS // level.size)
        boards //= 1 if level.grid == SQUARE else _PLAIN_SLOWDOWN
        return boards if self._demands.no_guess else max(boards, 1)

    @cached_property
    def _attempts(self) -> int:
        if self._method == Method.REPAIR:
            return 0
        return self._budget * (_PATIENCE if self._method else 1)

    def _failure(self, nearest: Generated | None) -> str:
        dealer, demands = self._dealer, self._demands
        wanted = demands.describe(str(dealer.level))
        start = cell_name(dealer.first_click) if dealer.first_click else "a random first click"
        random = f"among {self._attempts:,} random board{'s' * (self._attempts != 1)}"
        changes = ["mine count", "size", "first click"] + ["difficulty"] * bool(demands.difficulty)
        if self._method == Method.REJECTION:
            search, advice = random, "leave out the method, to allow repair"
        else:
            search = "by repair" if self._method else f"{random} or by repair"
            advice = f"there may be none, so try another {listed(changes, 'or')}"
            if nearest:
                advice = "ask for less, or try another seed"
        if nearest:
            advice = f"{demands.describe_nearest(nearest)}, so {advice}"
        return f"found no {wanted} from {start} under the {dealer.rule} rule, {search}; {advice}"


def _first_click(given: Cell | str | None, level: Level, rule: Rule) -> Cell | None:
    """The first click as a `Dealer` takes it."""
    if given is None:
        return rule.default_click(level)
    if not isinstance(given, str):
        return check_cell(given, level.width, level.height)
    check_random(given)
    return None
