"""The strategies by name. A new one is a module with a `Player` class, and a line in `PLAYERS`."""

import warnings
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from typing import TYPE_CHECKING

from mines.game import Position
from mines.game.errors import check_choice
from mines.game.grid import SQUARE, cells_where, require_square
from mines.solvers.backends import load_backend
from mines.solvers.backends.outside import backend_name
from mines.solvers.compiled.fallback import FallbackWarning, kernel_serves
from mines.solvers.limits import Deadline
from mines.solvers.strategies.function import Function, FunctionPlayer, import_function
from mines.solvers.strategies.player import Click, CountSettings, Player

if TYPE_CHECKING:
    from mines.solvers.compiled.playing import KernelStrategy

PLAYERS = {
    "single-point": ".single_point",
    "equation": ".equation",
    "csp": ".csp",
    "safest": ".safest",
}
# These play in the kernel wherever it can. One that has a `Player` too moves alike in both.
KERNELS = {
    "safest": "mines.solvers.compiled.playing:SAFEST",
    "best": "mines.solvers.compiled.planning:BEST",
}
STRATEGIES = tuple(PLAYERS | KERNELS)


def default_strategy(*grids: str) -> str:
    """The strongest that plays on all of them."""
    return "best" if set(grids) == {SQUARE} else "safest"


@dataclass(frozen=True)
class Strategy:
    """A strategy with its settings, checked, and fit to send to another process."""

    source: str | Function  # a built-in name, package.module:function, or the function itself
    counting: CountSettings = field(default_factory=CountSettings)
    loses_on_illegal: bool = False  # otherwise an illegal move is an error

    def __post_init__(self) -> None:
        load_backend(self.counting.backend)
        Deadline(self.counting.timeout)
        if isinstance(self.source, str) and ":" in self.source:
            import_function(self.source)
        elif not callable(self.source):
            own = "name your own as package.module:function"
            check_choice("strategy", self.source, STRATEGIES, own)

    @property
    def name(self) -> str:
        if isinstance(self.source, str):
            return self.source
        return str(getattr(self.source, "__name__", type(self.source).__name__))

    @property
    def is_built_in(self) -> bool:
        return isinstance(self.source, str) and self.source in STRATEGIES

    @property
    def backend(self) -> str | None:
        """The name of what counts for it. Only `csp` has that choice."""
        return backend_name(self.counting.backend) if self.source == "csp" else None

    def source_file(self) -> Path | None:
        """The file of the module that `package.module:function` names."""
        if self.is_built_in or not isinstance(self.source, str):
            return None
        file = Path(getattr(import_module(self.source.partition(":")[0]), "__file__", None) or "")
        return file if file.is_file() else None

    def kernel(self, grid: str) -> "KernelStrategy | None":
        """The compiled code that plays on this grid, or None if Python does. Raises if neither."""
        if not self.is_built_in or self.name not in KERNELS:
            return None
        if self.name not in PLAYERS:
            require_square(grid, f"the strategy {self.name}", "safest plays on any")
        elif not kernel_serves(grid):
            return None
        kernel: KernelStrategy = resolve_name(KERNELS[self.name])
        return kernel

    def player(self, position: Position, random: Random) -> Player:
        if kernel := self.kernel(position.grid):
            return KernelPlayer(position, random, self.counting, kernel)
        if self.is_built_in:
            module = import_module(PLAYERS[self.name], __package__)
            player: Player = module.Player(position, random, self.counting)
            return player
        function = import_function(self.source) if isinstance(self.source, str) else self.source
        return FunctionPlayer(position, random, self.counting, function)


class KernelPlayer(Player):
    """A compiled strategy, asked turn by turn. It opens every safe cell before it guesses."""

    def __init__(
        self, position: Position, random: Random, counting: CountSettings, kernel: "KernelStrategy"
    ) -> None:
        super().__init__(position, random, counting)
        self._kernel = kernel

    def next_clicks(self) -> list[Click]:
        if safe := cells_where(self.risks == 0):
            return [Click(cell, False) for cell in safe]
        with warnings.catch_warnings(
            record=True, action="always", category=FallbackWarning
        ) as said:
            (guess,) = self._kernel.choose(self.position, self.counting.timeout)
        self.fell_back |= any(warning.category is FallbackWarning for warning in said)
        return [Click(guess, True)]
