"""The strategies by name. A new one is a module, and a line in `STRATEGIES`.

A *classic* module has a `Player` class. A *compiled* one has `choose`, for one position, and
`play_boards`, which plays whole games without the GIL. Where the kernel cannot play,
its twin in `PLAIN_TWINS` plays as a classic one does.
"""

from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING, Protocol

import numpy as np
from numpy.typing import NDArray

from mines.game import InputError, Position
from mines.game.grid import SQUARE, Cell, require_square
from mines.solvers.backends import load_backend
from mines.solvers.compiled.fallback import kernel_serves
from mines.solvers.limits import Deadline
from mines.solvers.strategies.classic import ClassicPlayer, CountSettings
from mines.solvers.strategies.function import Function, FunctionPlayer, import_function
from mines.solvers.strategies.player import OnIllegal, Player

if TYPE_CHECKING:
    from mines.solvers.compiled.playing import PlayedGames

STRATEGIES = {
    "single-point": ".single_point",
    "equation": ".equation",
    "csp": ".csp",
    "safest": ".safest",
    "best": ".best",
}
COMPILED = ("safest", "best")
PLAIN_TWINS = {"safest": ".plain_safest"}


def default_strategy(*grids: str) -> str:
    """The strongest that plays on all of them."""
    return "best" if set(grids) == {SQUARE} else "safest"


class Compiled(Protocol):
    def choose(self, position: Position, timeout: float = ...) -> list[Cell]:
        """Safe cells or one guess, in an unfinished position with a total and a layout."""

    def play_boards(
        self, boards: NDArray[np.bool_], first_clicks: NDArray[np.int64], timeout: float = ...
    ) -> "PlayedGames":
        """Whole games. `timeout` bounds each exact count that takes over from the kernel."""


@dataclass(frozen=True)
class Strategy:
    """A strategy with its settings, checked, and fit to send to another process."""

    source: str | Function  # a built-in name, package.module:function, or the function itself
    counting: CountSettings = field(default_factory=CountSettings)
    on_illegal: OnIllegal = OnIllegal.STOP

    def __post_init__(self) -> None:
        load_backend(self.counting.backend)
        Deadline(self.counting.timeout)
        if isinstance(self.source, str) and ":" in self.source:
            import_function(self.source)
        elif not callable(self.source) and not self.is_built_in:
            raise InputError(
                f"unknown strategy {self.source!r:.60}; choose from {', '.join(STRATEGIES)}, "
                "or name your own as package.module:function"
            )

    @property
    def name(self) -> str:
        if isinstance(self.source, str):
            return self.source
        return str(getattr(self.source, "__name__", type(self.source).__name__))

    @property
    def is_built_in(self) -> bool:
        return isinstance(self.source, str) and self.source in STRATEGIES

    @property
    def is_compiled(self) -> bool:
        return self.is_built_in and self.source in COMPILED

    def check_grid(self, grid: str) -> None:
        """Raise unless the strategy can play on this grid."""
        if self.is_compiled and self.name not in PLAIN_TWINS:
            require_square(grid, f"the strategy {self.name}", "safest plays on any")

    def uses_kernel(self, grid: str) -> bool:
        return self.is_compiled and (self.name not in PLAIN_TWINS or kernel_serves(grid))

    def compiled(self) -> Compiled:
        module: Compiled = import_module(STRATEGIES[self.name], __package__)
        return module

    def function(self) -> Function:
        """A strategy that is not a classic one, as a function."""
        if self.is_compiled:
            return partial(self.compiled().choose, timeout=self.counting.timeout)
        return import_function(self.source) if isinstance(self.source, str) else self.source

    def classic_player(self, position: Position, random: Random) -> ClassicPlayer:
        self.check_grid(position.grid)
        module = import_module((STRATEGIES | PLAIN_TWINS)[self.name], __package__)
        player: ClassicPlayer = module.Player(position, random, self.counting)
        return player

    def player(self, position: Position, random: Random) -> Player:
        if self.is_built_in and not self.uses_kernel(position.grid):
            return self.classic_player(position, random)
        return FunctionPlayer(position, self.function(), self.counting.timeout)
