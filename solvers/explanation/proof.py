"""What an explanation is made of."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from mines.game.grid import Cell


class Kind(IntEnum):
    """What a proof needs. A harder kind compares greater."""

    FLAG = 0  # no proof at all: the player's flag, taken on trust
    ONE_CLUE = 1
    TWO_CLUES = 2
    SEVERAL_CLUES = 3
    TOTAL = 4

    @property
    def label(self) -> str:
        return ("trusted flag", "one clue", "two clues", "several clues", "mine total")[self]


class Step(NamedTuple):
    """One argument, and every cell that it is a minimal proof of."""

    kind: Kind
    proves: dict[Cell, bool]  # for each cell, whether it is a mine
    clues: tuple[Cell, ...]
    uses: tuple[Cell, ...]
    text: str
    pattern: str | None = None


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why one cell is safe or a mine. The cells of one step differ in `cell` and `mine` alone."""

    cell: Cell
    mine: bool
    clues: tuple[Cell, ...]  # the open cells that the proof reads; it holds with no fewer
    uses: tuple[Cell, ...]  # cells explained earlier
    text: str
    kind: Kind
    pattern: str | None  # the usual name, such as "1-2-1"
    step: int  # counted from 1

    @property
    def uses_total(self) -> bool:
        return self.kind is Kind.TOTAL

    def to_json(self) -> dict[str, object]:
        return {
            "cell": self.cell,
            "mine": self.mine,
            "clues": self.clues,
            "uses": self.uses,
            "uses_total": self.uses_total,
            "text": self.text,
            "kind": self.kind.name.lower().replace("_", "-"),
            "pattern": self.pattern,
            "step": self.step,
        }


@dataclass(frozen=True)
class Hint:
    """One cell to act on, with just the steps that lead to it."""

    next: Explanation
    explanations: tuple[Explanation, ...]  # the steps it rests on, and last its own

    @property
    def kind(self) -> Kind:
        """The hardest kind of proof on the way."""
        return max(explanation.kind for explanation in self.explanations)

    def to_json(self) -> dict[str, object]:
        return {
            "hint": self.next.to_json(),
            "explanations": [explanation.to_json() for explanation in self.explanations],
        }
