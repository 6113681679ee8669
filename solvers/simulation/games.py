"""Runs of numbered games: dealt from a seed, or given as boards."""

from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mines.game import InputError
from mines.game.dealing import Dealer
from mines.game.grid import SQUARE, Cell
from mines.game.remedies import Action, Message, Remedy
from mines.solvers.strategies.classic import CountSettings
from mines.solvers.strategies.table import Strategy

MOST_GAMES = 10**12

Boards: TypeAlias = NDArray[np.bool_]  # (games, height, width)
Clicks: TypeAlias = NDArray[np.int64]  # (games, 2)


@dataclass(frozen=True)
class DealtGames:
    """Games that are dealt where they are played, so that no board has to travel."""

    dealer: Dealer
    numbers: range

    @property
    def seed(self) -> int:
        return self.dealer.seed

    @property
    def grid(self) -> str:
        return self.dealer.level.grid

    @property
    def shape(self) -> tuple[int, int]:
        return self.dealer.level.height, self.dealer.level.width

    def part(self, start: int, stop: int) -> "DealtGames":
        return replace(self, numbers=self.numbers[start:stop])

    def deal(self, compiled: bool) -> tuple[Boards, Clicks]:
        """The boards and first clicks: the same either way, but `compiled` loads the kernel."""
        if compiled and self.grid == SQUARE:
            from mines.solvers.compiled.playing import deal_boards

            return deal_boards(self.dealer, self.numbers.start, self.numbers.stop)
        boards = [self.dealer.deal(number) for number in self.numbers]
        clicks = np.array([board.first_click for board in boards], np.int64)
        return np.array([board.is_mine for board in boards]), clicks

    def blame(self, number: int, strategy: Strategy, fault: Message) -> Message:
        """`fault`, with the game in which it happened and the settings that repeat it."""
        settings: dict[str, object] = {
            "level": self.dealer.level.name,
            "rule": self.dealer.rule.value,
            "first_click": click_text(self.dealer.first_click),
            "seed": self.seed,
            "game": number,
            "strategy": strategy.name,
        }
        if strategy.counting != CountSettings():
            settings |= strategy.counting._asdict()
        blamed = fault.prefixed(f"{strategy.name}, game {number}: ")
        repeat = Remedy(Action.REPEAT_GAME, settings=tuple(settings.items()))
        return Message(blamed.cause, *blamed.remedies, repeat)


@dataclass(frozen=True, eq=False)
class GivenGames:
    """A caller's own boards, numbered by their place in the caller's array."""

    boards: Boards
    first_clicks: Clicks
    seed: int
    numbers: range
    grid: str = SQUARE

    @property
    def shape(self) -> tuple[int, int]:
        return self.boards.shape[1], self.boards.shape[2]

    def part(self, start: int, stop: int) -> "GivenGames":
        span = slice(start, stop)
        boards, clicks = self.boards[span], self.first_clicks[span]
        return GivenGames(boards, clicks, self.seed, self.numbers[span], self.grid)

    def deal(self, compiled: bool) -> tuple[Boards, Clicks]:
        return self.boards, self.first_clicks

    def blame(self, number: int, strategy: Strategy, fault: Message) -> Message:
        return fault.prefixed(f"{strategy.name}, board {number}: ")


Games: TypeAlias = DealtGames | GivenGames


def check_game_count(games: int) -> None:
    if not 1 <= games <= MOST_GAMES:
        raise InputError(f"the number of games must be from 1 to {MOST_GAMES:,}, not {games}")


def click_text(first_click: Cell | None) -> str:
    """A dealer's first click as a user writes it."""
    return "random" if first_click is None else f"{first_click[0]},{first_click[1]}"
