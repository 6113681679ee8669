"""Seeded boards. Game `i` of seed `s` is the same board on every machine and in every release.

The generator is SplitMix64, started from `mix(mix(seed + GAMMA) + game)`. A cell is drawn as the
low bits of an output, in row order, and drawn again if that is off the board. A random first
click is drawn first. Then cells are drawn until enough of them are mines, passing over those
that are mines already or that the rule keeps clear; so every allowed board is equally likely.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mines.game.board import Board
from mines.game.errors import InputError
from mines.game.grid import Cell, cell_name, cells_where, check_cell, count_around
from mines.game.levels import Level, Rule

GAMMA = 0x9E3779B97F4A7C15
MIX_FACTORS = (0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
_WORD = 2**64

Boards: TypeAlias = NDArray[np.bool_]  # (games, height, width), true on the mines
Clicks: TypeAlias = NDArray[np.int64]  # (games, 2)


@dataclass(frozen=True)
class Dealer:
    """A numbered series of boards. Settings that allow no board are refused at once."""

    level: Level
    rule: Rule
    first_click: Cell | None  # None draws one for each game
    seed: int

    def __post_init__(self) -> None:
        level = self.level
        # As a plain integer: one of NumPy's would overflow in the generator.
        object.__setattr__(self, "seed", check_number("seed", self.seed))
        click = self.first_click or _most_crowded(level)  # where a random click may land
        click = check_cell(click, level.width, level.height)
        room = _room_for_mines(level, self.rule, click)
        if level.mine_count > room:
            mines = "1 mine does" if level.mine_count == 1 else f"{level.mine_count} mines do"
            raise InputError(
                f"{mines} not fit: under the {self.rule} rule, a first click "
                f"at {cell_name(click)} leaves room for {room}"
            )

    def deal(self, game: int) -> Board:
        """The board of one game, with its first click."""
        game = check_number("game number", game)
        level = self.level
        draws = _draw_cells(mix((mix((self.seed + GAMMA) % _WORD) + game) % _WORD), level.size)
        click = self.first_click or divmod(next(draws), level.width)
        clear = {row * level.width + col for row, col in self.rule.kept_clear(level, click)}
        mines: set[int] = set()
        while len(mines) < level.mine_count:
            if (index := next(draws)) not in clear:
                mines.add(index)
        is_mine = np.zeros(level.size, np.bool_)
        is_mine[list(mines)] = True
        return Board(is_mine.reshape(level.height, level.width), click, level.grid)

    def deal_many(self, start: int, stop: int) -> tuple[Boards, Clicks]:
        """The boards and first clicks of the games from `start` up to `stop`."""
        return stacked([self.deal(game) for game in range(start, stop)])


def stacked(boards: Sequence[Board]) -> tuple[Boards, Clicks]:
    """Boards of one size, each with a first click, as two arrays."""
    clicks = np.array([board.first_click for board in boards], np.int64)
    return np.array([board.is_mine for board in boards]), clicks


def random_first_click(board: Board, rule: Rule, seed: int) -> Cell:
    """One of the cells where `rule` lets a game on this board start."""
    allowed = np.ones_like(board.is_mine) if rule is Rule.HARD else ~board.is_mine
    if rule is Rule.OPENING:
        allowed &= board.clues() == 0
    if not allowed.any():
        raise InputError(f"no cell of this board can be the first click under the {rule} rule")
    return Random(check_number("seed", seed)).choice(cells_where(allowed))


def _most_crowded(level: Level) -> Cell:
    """A cell with the most neighbours: the middle, unless the grid gives another more."""
    middle = level.height // 2, level.width // 2
    touching = count_around(np.ones((level.height, level.width), np.bool_), level.grid)
    most = divmod(int(touching.argmax()), level.width)
    return most if touching[most] > touching[middle] else middle


@lru_cache(16)  # a no-guess board takes two or three dealers, and only 0.1 ms
def _room_for_mines(level: Level, rule: Rule, first_click: Cell) -> int:
    return level.size - len(rule.kept_clear(level, first_click))


def check_number(name: str, number: int) -> int:
    """Return `number` as a plain integer, or raise if it cannot be a seed or a game's number."""
    if not isinstance(number, int | np.integer) or not 0 <= number < 2**63:
        raise InputError(f"the {name} must be a whole number from 0 to 2^63 - 1, not {number!r}")
    return int(number)


def mix(word: int) -> int:
    """SplitMix64's output function."""
    word = (word ^ word >> 30) * MIX_FACTORS[0] % _WORD
    word = (word ^ word >> 27) * MIX_FACTORS[1] % _WORD
    return word ^ word >> 31


def _draw_cells(state: int, size: int) -> Iterator[int]:
    low_bits = (1 << (size - 1).bit_length()) - 1
    while True:
        state = (state + GAMMA) % _WORD
        if (index := mix(state) & low_bits) < size:
            yield index
