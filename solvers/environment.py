"""Minesweeper as a Gymnasium environment, on the boards that `Bench` plays.

`gymnasium.make("mines.solvers.environment:Mines-v0")` imports this module, which registers it.
"""

import operator
from collections.abc import Mapping
from dataclasses import replace
from numbers import Real
from typing import Any, Literal, TypeAlias

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray

from mines.game import HIDDEN, Board, Game, InputError, Position
from mines.game.dealing import check_number
from mines.game.drawing import grid_pixels
from mines.game.errors import check_choice
from mines.game.grid import Cell
from mines.solvers.compiled import counting
from mines.solvers.generation import Request
from mines.solvers.simulation.games import DealtGames

__all__ = ["REWARDS", "MinesEnv"]

Cells: TypeAlias = NDArray[np.int8]
Info: TypeAlias = dict[str, Any]

# For the step that wins, that loses, that opens any other cell, and that names an open cell.
REWARDS = {"win": 1.0, "loss": -1.0, "progress": 0.0, "illegal": -0.1}
_CELLS_AHEAD = 2**14  # of boards dealt early, since a call of the kernel costs more than a board


class MinesEnv(gymnasium.Env[Cells, int | np.integer]):
    """An observation is `Position.cells`, and an action opens the cell `row * width + col`.

    `info` has the game's `seed` and its number `game`, `won`, and `action_mask`. With
    `probabilities` it has each cell's exact chance of a mine too, which is 0 on an open cell.
    `rewards` replaces some of `REWARDS`. With `no_guess`, logic alone clears every board.
    """

    metadata = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        level: str = "expert",
        rule: str = "safe",
        first_click: Cell | Literal["random"] | None = None,
        probabilities: bool = False,
        rewards: Mapping[str, float] | None = None,
        render_mode: str | None = None,
        grid: str | None = None,
        no_guess: bool = False,
    ) -> None:
        self._dealer = Request(level, first_click, rule=rule, grid=grid).dealer
        size = self._dealer.level
        self._with_probabilities, self._no_guess = probabilities, no_guess
        self._rewards = _checked_rewards(rewards or {})
        if render_mode is not None:
            check_choice("render mode", render_mode, self.metadata["render_modes"])
        self.render_mode = render_mode
        self.observation_space = Box(HIDDEN, 8, (size.height, size.width), np.int8)
        self.action_space = Discrete(size.size)
        self._number = -1  # of the game; none has been dealt yet
        self._steps_left = 0
        self._dealt: dict[int, tuple[NDArray[np.bool_], Cell]] = {}  # by number
        self._game: Game
        self._position: Position | None = None

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Cells, Info]:
        """Deal game 0 of `seed`, or without one the next game, and make the first click.

        `options={"game": i}` deals game `i`. If the first click ends the game, the first step
        reports that, whatever its action; so no game is passed over.
        """
        if unknown := set(options or ()) - {"game"}:
            raise InputError(f"unknown option {unknown.pop()!r}; the only one is 'game'")
        number = self._number + 1 if seed is None else 0
        number = check_number("game number", (options or {}).get("game", number))
        if seed is not None:
            seed = check_number("seed", seed)
            super().reset(seed=seed)
        elif self._number < 0:  # or unseeded copies would all play the same boards
            seed = int(self.np_random.integers(2**63))
        if seed is not None:
            self._dealer, self._dealt = replace(self._dealer, seed=seed), {}
        level = self._dealer.level
        if number not in self._dealt:
            deals_ahead = seed is None and not options and not self._no_guess
            ahead = _CELLS_AHEAD // level.size if deals_ahead else 0
            numbers = range(number, min(number + ahead + 1, 2**63))
            boards, clicks = DealtGames(self._dealer, numbers, self._no_guess).deal(compiled=True)
            self._dealt = dict(zip(numbers, zip(boards, clicks.tolist(), strict=True), strict=True))
        is_mine, first_click = self._dealt[number]
        self._number, self._game = number, Game(Board(is_mine, grid=level.grid))
        self._game.open(first_click)
        self._position, self._steps_left = self._game.position, level.size
        return self._observe()

    def step(self, action: int | np.integer) -> tuple[Cells, float, bool, bool, Info]:
        """Open a cell. Naming an open one changes nothing.

        An episode is truncated after as many steps as there are cells, which legal play never is.
        """
        if not self._steps_left:
            raise ResetNeeded("no game is in progress; call reset")
        game, level = self._game, self._dealer.level
        try:
            opened = game.open(divmod(operator.index(action), level.width))
        except (TypeError, InputError):
            raise InputError(
                f"an action is a whole number from 0 to {level.size - 1}, not {action!r:.60}"
            ) from None
        if opened:
            self._position = game.position
        event = "win" if game.won else "loss" if game.lost else "progress" if opened else "illegal"
        terminated = event in ("win", "loss")
        self._steps_left = 0 if terminated else self._steps_left - 1
        truncated = not (terminated or self._steps_left)
        cells, info = self._observe()
        return cells, self._rewards[event], terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions name a hidden cell, under the name that maskable agents look for."""
        return self._shown().cells.ravel() < 0

    def render(self) -> Any:
        """The position as pixels, or as text that `Position.parse` reads."""
        if self.render_mode == "rgb_array":
            return grid_pixels(self._shown().rows(), self._shown().grid)
        if self.render_mode == "human":
            print(self._shown(), end="\n\n")
        return str(self._shown()) if self.render_mode == "ansi" else None

    def _shown(self) -> Position:
        if self._position is None:
            raise ResetNeeded("no game has been dealt; call reset")
        return self._position

    def _observe(self) -> tuple[Cells, Info]:
        position = self._shown()
        info = {
            "action_mask": self.action_masks().view(np.int8),  # as `Discrete.sample` takes it
            "seed": self._dealer.seed,
            "game": self._number,
            "won": self._game.won,
        }
        if self._with_probabilities:
            info["probabilities"] = np.fmax(counting.probabilities(position), 0)  # NaN becomes 0
        if self.render_mode == "human":
            self.render()
        return position.cells.copy(), info


def _checked_rewards(given: Mapping[str, float]) -> dict[str, float]:
    for event, reward in given.items():
        check_choice("reward", event, REWARDS)
        if not isinstance(reward, Real):
            raise InputError(f"the reward {event!r} must be a number, not {reward!r:.60}")
    return {event: float(given.get(event, usual)) for event, usual in REWARDS.items()}


gymnasium.register("Mines-v0", f"{__name__}:MinesEnv")
