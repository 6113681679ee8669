"""What an author asks of a board, and how far a board is from that."""

from mines.game import InputError
from mines.game.dealing import Dealer, check_number
from mines.game.grid import SQUARE
from mines.game.wording import counted, listed
from mines.solvers.explanation.proof import Kind
from mines.solvers.generation.generated import Generated
from mines.solvers.generation.rating import KINDS, PROOF_NAMES, Difficulty

ThreeBvRange = tuple[int | None, int | None]  # inclusive; None leaves an end open

_CLICKS_PER_HARD_STEP = 10  # how the two shortfalls are weighed against each other


class Demands:
    """Raises InputError for those that no board can meet, where that is plain without a search."""

    def __init__(
        self,
        dealer: Dealer,
        no_guess: bool,
        difficulty: str | None,
        three_bv: ThreeBvRange | None,
        hard_steps: int,
        no_mine_total: bool,
    ) -> None:
        self.difficulty = None if difficulty is None else Difficulty.parse(difficulty)
        self.hard_steps = check_number("number of hard steps", hard_steps)
        self.no_mine_total = no_mine_total
        self.no_guess = bool(no_guess or difficulty or hard_steps or no_mine_total)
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

    def describe(self, size: str) -> str:
        """As in "found no ..."."""
        text = f"{self.difficulty or ''} {size} board".strip()
        if self.three_bv:
            text += " with a 3BV of {} to {}".format(*self.three_bv)
        if self.no_guess:
            text += " that logic clears"
        if self.hard_steps:
            text += f" in at least {counted(self.hard_steps, 'several-clue step')}"
        return text + " without the mine total" * self.no_mine_total

    def describe_nearest(self, made: Generated) -> str:
        facts = [f"a 3BV of {made.three_bv}"] if self.three_bv else []
        if self.hard_steps:
            facts.append(counted(_hard_steps(made), "several-clue step"))
        return f"the nearest had {listed(facts, 'and')}"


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
