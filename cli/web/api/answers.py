"""The bodies of responses, where they are more than a value of the library.

`game/json_shape.py` turns each into JSON, and `server/schema.py` describes its type.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from mines.cli.report import Findings
from mines.game import HIDDEN, Constraint, LimitError, Position, formats
from mines.game.grid import Cell, cells_where
from mines.game.json_shape import JsonShape
from mines.game.remedies import Message
from mines.solvers import explanation, modelling, review
from mines.solvers.generation import rating
from mines.solvers.review.habits import Habits
from mines.solvers.strategies import advice
from mines.solvers.training.drill import Drill


class Remedy(NamedTuple):
    action: str  # such as ALLOW_MORE_TIME or CHOOSE_DIALECT
    choices: tuple[str, ...]


class Notice(NamedTuple):
    """An error or a warning, for a client that words the remedies itself."""

    cause: str
    remedies: list[Remedy]

    @classmethod
    def of(cls, text: str | Message) -> "Notice":
        message = Message.of(text)
        return cls(message.cause, [Remedy(r.action.name, r.choices) for r in message.remedies])


class Failure(NamedTuple):
    notice: Notice
    error: str  # fit to show to a user
    kind: Literal["input", "refused", "no-answer", "limit"]


class Status(NamedTuple):
    """The choices and limits of this server."""

    levels: dict[str, str]
    strategies: list[str]
    backends: list[str]  # those that are installed
    missing_backends: dict[str, str]  # for each of the others, how to get it
    timeout: float
    max_side: int
    max_json_bytes: int
    max_file_bytes: int


class Identity(NamedTuple):
    """Whether a file holds a played game, for `review`. If not, it is for `read`."""

    is_game: bool


@dataclass
class Reading(JsonShape):
    """The position in a screenshot or a text. `notices` are the warnings again."""

    JSON_KEYS = """
        rows=found.position mine_count=found.position.mine_count cropped=found.position.cropped
        uncertain description=found.description warnings notices trust_flags=found.trust_flags
        density=found.density picture counted_total=found.counted_total
        usual_total=found.usual_total"""
    found: formats.Reading
    uncertain: list[Cell]
    warnings: list[str]
    notices: list[Notice]
    picture: str | None  # a screenshot's cells, edge to edge, as a data URL


class Conflict(NamedTuple):
    message: str
    notice: Notice
    cells: tuple[Cell, ...]  # empty if only the mine total is at fault


@dataclass
class Analysis(JsonShape):
    """Safe cells, certain mines and probabilities; or the clues that conflict.

    `best` is a safe cell, or with a density the safest; with a total, `advise` gives the guess.
    At a limit the failure also has these fields, with the cells that are proven.
    """

    JSON_KEYS = "**findings conflict seconds"
    findings: Findings
    conflict: Conflict | None = None
    seconds: float | None = None  # the CPU time of the backend


class UncountedError(LimitError):
    """A limit was reached. Its arguments are the message and an `Analysis` of what is proven."""


class Component(NamedTuple):
    groups: tuple[tuple[Cell, ...], ...]  # cells that the same clues count
    constraints: list[Constraint]  # without the settled cells


@dataclass
class Model(JsonShape):
    """The constraints, and the components that are left when single clues have been used."""

    JSON_KEYS = "**found components"
    found: modelling.Model
    components: list[Component]


@dataclass
class Advice(JsonShape):
    """The guess to make and its rivals. While a cell is safe there are none, but for `cells`."""

    JSON_KEYS = "**found safest"
    found: advice.Advice = advice.NO_ADVICE
    safest: Cell | None = None


class Hint(NamedTuple):
    """The proof of one cell, or of the easiest one. It is null if nothing is proven."""

    proof: explanation.Hint | None


class Choice(NamedTuple):
    """The cells that a strategy opens now. A warning says if a guess is not the strategy's own."""

    cells: list[Cell]
    warnings: list[str]


class EfficientClicks(NamedTuple):
    """What to do before looking again, to clear the board in few clicks, and what that saves."""

    clicks: list[tuple[str, int, int]]  # open, flag or chord, and a row and a column
    text: str


@dataclass
class Rating(JsonShape):
    """A board's 3BV, and its difficulty or that it needs a guess."""

    JSON_KEYS = "format **found zini=found.zini"
    found: rating.Rating
    format: Literal[1] = 1  # it has this within a deal too


@dataclass
class Layout:
    width: int
    height: int
    mine_cells: list[Cell]
    first_click: Cell


class Boards(NamedTuple):
    """The boards in a file, a text or a link. One with no first click gets its best opening."""

    boards: list[Layout]


@dataclass
class Deal(Layout):
    """A board for a first click. One that needs no guess has its rating."""

    seed: int
    three_bv: int
    rating: Rating | None


@dataclass
class Review(JsonShape):
    """The verdict on each click of a replay or a game record. `habits` is for /api/habits."""

    JSON_KEYS = "**found mine_cells habits=found.habits changes warnings=found.warnings"
    found: review.Review

    @property
    def mine_cells(self) -> list[Cell]:
        return cells_where(self.found.board.is_mine)

    @property
    def changes(self) -> list[list[tuple[int, int, str]]]:
        """Row, column and new symbol of each cell that changed before each click, or the end."""
        start = Position(np.full(self.found.board.is_mine.shape, HIDDEN))
        positions = [start, *(click.position for click in self.found.clicks), self.found.final]
        changes = []
        for before, after in pairwise(positions):
            rows, changed = after.rows(), cells_where(before.cells != after.cells)
            changes.append([(row, col, rows[row][col]) for row, col in changed])
        return changes


class Line(NamedTuple):
    label: str
    text: str


@dataclass
class HabitSummary(JsonShape):
    """The habits that several reviewed games show. `lines` are the totals in words."""

    JSON_KEYS = "games=found.games won=found.won lines missed=found.missed time=found.time"
    found: Habits
    lines: list[Line]


class Drills(NamedTuple):
    """Positions to practise on: of a topic, or from a player's own mistakes."""

    drills: list[Drill]
    topics: dict[str, str]  # each one's title, from the easiest
