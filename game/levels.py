"""Board sizes, and the rules for the first click."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from mines.game.errors import InputError, check_choice
from mines.game.grid import SQUARE, Cell, agreed_grid, check_grid, check_size, neighbours, with_grid


@dataclass(frozen=True)
class Level:
    """The size of a board, its mine total and its grid."""

    width: int
    height: int
    mine_count: int
    grid: str = SQUARE

    def __post_init__(self) -> None:
        check_size(self.width, self.height)
        object.__setattr__(self, "grid", check_grid(self.grid, self.width, self.height))
        if not 0 <= self.mine_count < self.size:
            raise InputError(
                f"a {self.width}x{self.height} board takes 0 to {self.size - 1} mines, "
                f"not {self.mine_count}"
            )

    @classmethod
    def parse(cls, text: str, grid: str | None = None) -> "Level":
        """A level from its name or `WIDTHxHEIGHTxMINES`, either of which a grid may follow."""
        word, _, own = " ".join(str(text).lower().split()).partition(" ")
        if size := re.fullmatch(r"([0-9]{1,9})x([0-9]{1,9})x([0-9]{1,9})", word):
            return cls(int(size[1]), int(size[2]), int(size[3]), agreed_grid(own, grid))
        if word not in LEVELS:
            check_choice("level", text, LEVELS, "give WIDTHxHEIGHTxMINES, such as 30x20x130")
        return replace(LEVELS[word], grid=agreed_grid(own, grid))

    @property
    def size(self) -> int:
        """The number of cells."""
        return self.width * self.height

    @property
    def name(self) -> str:
        """The level's usual name, or else its size; with the grid, unless that is square."""
        square = replace(self, grid=SQUARE)
        name = next((name for name, level in LEVELS.items() if level == square), str(square))
        return with_grid(name, self.grid)

    @property
    def label(self) -> str:
        """The name with the size, since programs differ on what "intermediate" is."""
        return self.name if self.name == str(self) else f"{self.name.split()[0]} ({self})"

    def __str__(self) -> str:
        return with_grid(f"{self.width}x{self.height}x{self.mine_count}", self.grid)


LEVELS = {
    "beginner": Level(9, 9, 10),
    "intermediate": Level(15, 13, 40),
    "intermediate16": Level(16, 16, 40),
    "expert": Level(30, 16, 99),
}


class Rule(StrEnum):
    """What the first click is promised."""

    SAFE = "safe"  # never a mine
    OPENING = "opening"  # a 0
    HARD = "hard"  # nothing

    @classmethod
    def parse(cls, text: str) -> "Rule":
        return cls(check_choice("rule", text, cls))

    def default_click(self, level: Level) -> Cell:
        """The corner, which is likeliest to be a 0; or, where a 0 is promised, further in."""
        if self is Rule.OPENING:
            return min(3, (level.height - 1) // 2), min(3, (level.width - 1) // 2)
        return 0, 0

    def kept_clear(self, level: Level, first_click: Cell) -> list[Cell]:
        """The cells that may hold no mine."""
        if self is Rule.HARD:
            return []
        if self is Rule.SAFE:
            return [first_click]
        return [first_click, *neighbours(first_click, level.width, level.height, level.grid)]
