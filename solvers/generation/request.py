"""What an author asks of a board, the board that comes of it, and how far apart the two are."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from mines.game import Board, InputError
from mines.game.dealing import Dealer, check_number
from mines.game.errors import check_choice
from mines.game.formats.base.documents import grid_fields
from mines.game.grid import SQUARE, Cell, cells_where, check_cell
from mines.game.levels import Level, Rule
from mines.game.three_bv import three_bv
from mines.game.wording import counted, listed
from mines.solvers.explanation.proof import Kind
from mines.solvers.generation.rating import KINDS, PROOF_NAMES, Difficulty, Rating

ThreeBvRange = tuple[int | None, int | None]  # inclusive; None leaves an end open

_CLICKS_PER_HARD_STEP = 10  # how the two shortfalls are weighed against each other


class Method(StrEnum):
    """How a board was made."""

    DEALT = "dealt"
    REJECTION = "rejection"
    REPAIR = "repair"


@dataclass(frozen=True)
class Generated:
    board: Board
    method: Method
    rating: Rating | None  # None for a board that may need a guess

    @cached_property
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


class Request:
    """The arguments of `generate`, checked. Raises InputError if plainly no board can meet them.

    `first_click` is a cell, "random", or None for the rule's default. A `difficulty` (easy,
    medium or hard) implies `no_guess`, and so does a `method` (rejection or repair); without
    one, rejection sampling is tried first. `hard_steps` (the fewest several-clue steps) and
    `no_mine_total` imply it too. `three_bv` is (least, most), either of which may be None.
    """

    def __init__(
        self,
        level: str | Level = "expert",
        first_click: Cell | str | None = None,
        no_guess: bool = False,
        difficulty: str | None = None,
        seed: int = 0,
        *,
        rule: str = "opening",
        method: str | None = None,
        grid: str | None = None,
        three_bv: ThreeBvRange | None = None,
        hard_steps: int = 0,
        no_mine_total: bool = False,
    ) -> None:
        size = level if isinstance(level, Level) and grid is None else Level.parse(str(level), grid)
        promise = Rule.parse(rule)
        self.dealer = dealer = Dealer(size, promise, _first_click(first_click, size, promise), seed)
        if method is not None:
            check_choice("method", method, (Method.REJECTION, Method.REPAIR))
        if difficulty is not None:
            difficulty = Difficulty(check_choice("difficulty", difficulty, Difficulty))
        self.method, self.difficulty = method, difficulty
        self.hard_steps = check_number("number of hard steps", hard_steps)
        self.no_mine_total = no_mine_total
        self.no_guess = bool(no_guess or method or difficulty or hard_steps or no_mine_total)
        self.three_bv = None if three_bv is None else _three_bv_range(three_bv, dealer)
        easiest, hardest = KINDS[self.difficulty]
        if hard_steps:
            _check_hard_steps(self.hard_steps, self.difficulty, dealer)
            easiest = Kind.SEVERAL_CLUES
        # The range that a board's hardest proof must lie in.
        self.kinds = easiest, min(hardest, Kind.SEVERAL_CLUES) if no_mine_total else hardest

    def shortfall(self, made: Generated) -> int:
        """0 for a board that will do, given that its hardest proof is within `kinds`."""
        missing = self.hard_steps and max(0, self.hard_steps - _hard_steps(made))
        missing *= _CLICKS_PER_HARD_STEP
        if self.three_bv is None:
            return missing
        return missing + max(0, self.three_bv[0] - made.three_bv, made.three_bv - self.three_bv[1])

    def __str__(self) -> str:
        text = f"{self.difficulty or ''} {self.dealer.level} board".strip()
        if self.three_bv:
            text += f" with a 3BV of {' to '.join(map(str, dict.fromkeys(self.three_bv)))}"
        if self.no_guess:
            text += " that logic clears"
        if self.hard_steps:
            text += f" in at least {counted(self.hard_steps, 'several-clue step')}"
        return f"{text} without the mine total" if self.no_mine_total else text

    def describe_nearest(self, made: Generated) -> str:
        facts = [f"a 3BV of {made.three_bv}"] if self.three_bv else []
        if self.hard_steps:
            facts.append(counted(_hard_steps(made), "several-clue step"))
        return listed(facts, "and")


def check_random(first_click: str) -> None:
    if first_click != "random":
        raise InputError(f'the first click is a cell, (row, col), or "random", not {first_click!r}')


def _first_click(given: Cell | str | None, level: Level, rule: Rule) -> Cell | None:
    """The first click as a `Dealer` takes it."""
    if given is None:
        return rule.default_click(level)
    if not isinstance(given, str):
        return check_cell(given, level.width, level.height)
    check_random(given)
    return None


def _hard_steps(made: Generated) -> int:
    return made.rating.steps[PROOF_NAMES[Kind.SEVERAL_CLUES]] if made.rating else 0


def _cells_left(dealer: Dealer) -> int:
    """The most safe cells that the first click can leave unopened."""
    level, click = dealer.level, dealer.first_click
    opened = len(dealer.rule.kept_clear(level, click)) if click else 1
    return level.size - level.mine_count - max(opened, 1)


def _three_bv_range(given: ThreeBvRange, dealer: Dealer) -> tuple[int, int]:
    if not isinstance(given, tuple | list) or len(given) != 2:
        raise InputError(f"a range of 3BV is a pair, (least, most), not {given!r}")
    low, high = (None if end is None else check_number("3BV", end) for end in given)
    if low is not None and high is not None and low > high:
        raise InputError(f"the range of 3BV is empty: {low} is more than {high}")
    most = 1 + _cells_left(dealer)
    if dealer.level.grid == SQUARE:
        # Each click has a number of its own: itself, or one right beside its opening.
        most = min(most, max(1, 8 * dealer.level.mine_count))
    if high == 0:
        raise InputError("no board has a 3BV of 0: the first click counts")
    if low is not None and low > most:
        raise InputError(
            f"no {dealer.level} board has a 3BV of {low}: under the {dealer.rule} rule "
            f"it cannot be more than {most}"
        )
    return low or 1, most if high is None else high


def _check_hard_steps(steps: int, difficulty: Difficulty | None, dealer: Dealer) -> None:
    if difficulty not in (None, Difficulty.HARD):
        raise InputError(f"a board with a several-clue step is hard, so it cannot be {difficulty}")
    level = dealer.level
    if steps > (most := _cells_left(dealer) if level.mine_count else 0):
        raise InputError(
            f"no {level} board has {counted(steps, 'several-clue step')}: "
            f"it cannot have more than {most}"
        )
