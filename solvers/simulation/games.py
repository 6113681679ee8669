"""Runs of numbered games: dealt from a seed, or given as boards."""

from dataclasses import dataclass, replace
from hashlib import sha256
from typing import TypeAlias

from mines.game import InputError
from mines.game.dealing import Boards, Clicks, Dealer, stacked
from mines.game.levels import Level
from mines.game.remedies import Action, Message, Remedy
from mines.solvers.compiled.fallback import kernel_serves
from mines.solvers.generation import Request, find_board
from mines.solvers.strategies.player import CountSettings
from mines.solvers.strategies.table import Strategy

MOST_GAMES = 10**12


@dataclass(frozen=True)
class DealtGames:
    """Games that are dealt where they are played, so that no board has to travel."""

    dealer: Dealer
    numbers: range
    no_guess: bool = False  # then game `i` is on board `i` of `generate`, with the same settings

    @property
    def level(self) -> Level:
        return self.dealer.level

    @property
    def seed(self) -> int:
        return self.dealer.seed

    def settings(self) -> dict[str, object]:
        """What settles the boards, as the options of the same names take it."""
        click = self.dealer.first_click
        return {
            "level": self.level.name,
            "rule": self.dealer.rule.value,
            "first_click": "random" if click is None else f"{click[0]},{click[1]}",
            "seed": self.seed,
            **({"no_guess": True} if self.no_guess else {}),
        }

    def part(self, start: int, stop: int) -> "DealtGames":
        return replace(self, numbers=self.numbers[start:stop])

    def deal(self, compiled: bool) -> tuple[Boards, Clicks]:
        """The boards and first clicks: the same either way, but `compiled` loads the kernel."""
        if self.no_guess:
            click, rule = self.dealer.first_click or "random", self.dealer.rule
            request = Request(self.level, click, no_guess=True, seed=self.seed, rule=rule)
            return stacked([find_board(request, number).board for number in self.numbers])
        if compiled and kernel_serves(self.level.grid):
            from mines.solvers.compiled.playing import deal_boards

            return deal_boards(self.dealer, self.numbers.start, self.numbers.stop)
        return self.dealer.deal_many(self.numbers.start, self.numbers.stop)

    def blame(self, number: int, strategy: Strategy, fault: Message) -> Message:
        """`fault`, with the game in which it happened and the settings that repeat it."""
        settings = self.settings() | {"game": number, "strategy": strategy.name}
        for name, value in strategy.counting._asdict().items():
            if value != getattr(CountSettings(), name):
                settings[name] = value
        repeat = Remedy(Action.REPEAT_GAME, settings=tuple(settings.items()))
        return Message(f"{strategy.name}, game {number}: {fault.cause}", *fault.remedies, repeat)


@dataclass(frozen=True, eq=False)
class GivenGames:
    """A caller's own boards, numbered by their place in the caller's array."""

    boards: Boards
    first_clicks: Clicks
    level: Level  # of the first; those of `simulate` may differ in their mine totals
    seed: int
    numbers: range
    no_guess = False  # nothing is promised

    def settings(self) -> dict[str, object]:
        """No rule dealt them, and each has a first click of its own. The checksum covers both."""
        data = self.boards.tobytes() + self.first_clicks.astype("<i8").tobytes()
        known = {"level": self.level.name, "rule": "", "first_click": "", "seed": self.seed}
        return {**known, "boards": f"sha256:{sha256(data).hexdigest()[:16]}"}

    def part(self, start: int, stop: int) -> "GivenGames":
        boards, clicks = self.boards[start:stop], self.first_clicks[start:stop]
        return replace(self, boards=boards, first_clicks=clicks, numbers=self.numbers[start:stop])

    def deal(self, compiled: bool) -> tuple[Boards, Clicks]:
        return self.boards, self.first_clicks

    def blame(self, number: int, strategy: Strategy, fault: Message) -> Message:
        return fault.prefixed(f"{strategy.name}, board {number}: ")


Games: TypeAlias = DealtGames | GivenGames


def first_games(games: int) -> range:
    """Their numbers. Raises if there are too few or too many."""
    if not 1 <= games <= MOST_GAMES:
        raise InputError(f"the number of games must be from 1 to {MOST_GAMES:,}, not {games}")
    return range(games)
