"""What an explanation is made of."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from mines.game.grid import Cell
from mines.game.json_shape import JsonShape


class Kind(StrEnum):
    """What a proof needs. It equals its name in the JSON, and a harder kind compares greater.

    >>> Kind.TWO_CLUES == "two-clues", Kind.TWO_CLUES < Kind.TOTAL
    (True, True)
    """

    FLAG = "flag"  # no proof at all: the player's flag, taken on trust
    ONE_CLUE = "one-clue"
    TWO_CLUES = "two-clues"
    SEVERAL_CLUES = "several-clues"
    TOTAL = "total"

    @property
    def label(self) -> str:
        return {"flag": "trusted flag", "total": "mine total"}.get(self, self.replace("-", " "))

    # A string has all four comparisons already, so `total_ordering` would not replace them.
    def __lt__(self, other: str) -> bool:
        return _HARDNESS[self] < _HARDNESS[other]

    def __le__(self, other: str) -> bool:
        return _HARDNESS[self] <= _HARDNESS[other]

    def __gt__(self, other: str) -> bool:
        return _HARDNESS[self] > _HARDNESS[other]

    def __ge__(self, other: str) -> bool:
        return _HARDNESS[self] >= _HARDNESS[other]


_HARDNESS: dict[str, int] = {kind: rank for rank, kind in enumerate(Kind)}


class Step(NamedTuple):
    """One argument, and every cell that it is a minimal proof of."""

    kind: Kind
    proves: dict[Cell, bool]  # for each cell, whether it is a mine
    clues: tuple[Cell, ...]
    uses: tuple[Cell, ...]
    text: str
    pattern: str | None = None


@dataclass(frozen=True, slots=True)
class Explanation(JsonShape):
    """Why one cell is safe or a mine. The cells of one step differ in `cell` and `mine` alone."""

    cell: Cell
    mine: bool
    clues: tuple[Cell, ...]  # the open cells that the proof reads; it holds with no fewer
    uses: tuple[Cell, ...]  # cells explained earlier
    text: str
    kind: Kind
    pattern: str | None  # the usual name, such as "1-2-1"
    step: int  # counted from 1
    JSON_KEYS = "cell mine clues uses uses_total text kind pattern step"

    @property
    def uses_total(self) -> bool:
        return self.kind is Kind.TOTAL


@dataclass(frozen=True)
class Hint(JsonShape):
    """One cell to act on, with just the steps that lead to it."""

    next: Explanation
    explanations: tuple[Explanation, ...]  # the steps it rests on, and last its own
    JSON_KEYS = "hint=next explanations"

    @property
    def hardest(self) -> Explanation:
        """The last of the steps on the way that are of the hardest kind."""
        return max(reversed(self.explanations), key=lambda explanation: explanation.kind)

    @property
    def kind(self) -> Kind:
        return self.hardest.kind
