"""Runs of numbered games: dealt from a seed, or given as boards."""

from dataclasses import dataclass, replace
from typing import TypeAlias

from mines.game import InputError
from mines.game.dealing import Boards, Clicks, Dealer
from mines.game.levels import Level
from mines.game.remedies import Action, Message, Remedy
from mines.solvers.compiled.fallback import kernel_serves
from mines.solvers.strategies.player import CountSettings
from mines.solvers.strategies.table import Strategy

MOST_GAMES = 10**12


@dataclass(frozen=True)
class DealtGames:
    """Games that are dealt where they are played, so that no board has to travel."""

    dealer: Dealer
    numbers: range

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
        }

    def part(self, start: int, stop: int) -> "DealtGames":
        return replace(self, numbers=self.numbers[start:stop])

    def deal(self, compiled: bool) -> tuple[Boards, Clicks]:
        """The boards and first clicks: the same either way, but `compiled` loads the kernel."""
        if compiled and kernel_serves(self.level.grid):
            from mines.solvers.compiled.playing import deal_boards

            return deal_boards(self.dealer, self.numbers.start, self.numbers.stop)
        return self.dealer.deal_many(self.numbers.start, self.numbers.stop)

    def blame(self, number: int, strategy: Strategy, fault: Message) -> Message:
        """`fault`, with the game in which it happened and the settings that repeat it."""
        settings = self.settings() | {"game": number, "strategy": strategy.name}
        if strategy.counting != CountSettings():
            settings |= strategy.counting._asdict()
        repeat = Remedy(Action.REPEAT_GAME, settings=tuple(settings.items()))
        return Message(f"{strategy.name}, game {number}: {fault.cause}", *fault.remedies, repeat)


@dataclass(frozen=True, eq=False)
class GivenGames:
    """A caller's own boards, numbered by their place in the caller's array."""

    boards: Boards
    first_clicks: Clicks
    level: Level  # with the most mines that any of them has
    seed: int
    numbers: range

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
