"""The bodies of requests, and the limits on them."""

from collections.abc import Collection
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    model_validator,
)

from mines.game import FLAG, HIDDEN, InputError, LimitError, Position
from mines.game.grid import SQUARE, require_square
from mines.game.levels import Rule
from mines.solvers.backends import BACKENDS
from mines.solvers.review.habits import Habits
from mines.solvers.strategies import STRATEGIES
from mines.solvers.training.dealing import DEFAULT_LEVEL

MAX_SIDE = 200  # a browser copes with no more cells than that
MAX_JSON_BYTES = 200_000
MAX_FILE_BYTES = 20_000_000

Side = Literal["top", "bottom", "left", "right"]
Row = Annotated[str, Field(pattern=r"^[0-8?HF]+$", max_length=MAX_SIDE)]
Word = Annotated[str, Field(max_length=300)]
GivenCell = tuple[StrictInt, StrictInt]
Start = GivenCell | Literal["random"]
_TO_CELLS = bytes.maketrans(
    b"F?H012345678", np.array([FLAG, HIDDEN, HIDDEN, *range(9)], np.int8).tobytes()
)


def check_fits_page(width: int, height: int, grid: str = SQUARE) -> None:
    require_square(grid, "the page", "the command line takes the others")
    if max(width, height) > MAX_SIDE:
        raise LimitError(
            f"the board is {width}x{height}, and the page takes up to {MAX_SIDE}x{MAX_SIDE}; "
            "the command line takes larger ones"
        )


def _built_in(kind: str, names: Collection[str]) -> AfterValidator:
    def checked(name: str) -> str:
        # Any other name could be module:function, which would import and run that code.
        if ":" in name or name.partition(",")[0] not in names:  # options may follow a comma
            raise InputError(f"only a built-in {kind} is allowed: {', '.join(names)}")
        return name

    return AfterValidator(checked)


def _one_of(names: Collection[str], default: str) -> Any:
    return Field(default, json_schema_extra={"enum": [*names]})


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    timeout: float | None = Field(
        default=None, gt=0, strict=True, description="Seconds, up to the server's limit."
    )


class PositionQuestion(Question):
    rows: list[Row] = Field(min_length=1, max_length=MAX_SIDE, description="Position text.")
    mine_count: StrictInt | None = None
    cropped: list[Side] = Field(default=[], max_length=4)

    def position(self) -> Position:
        cells = [np.frombuffer(row.encode().translate(_TO_CELLS), np.int8) for row in self.rows]
        return Position(cells, self.mine_count, self.cropped)

    @model_validator(mode="after")
    def _is_a_position(self) -> Self:
        self.position()  # so that a bad one is refused before it takes a worker
        return self


class FlagsQuestion(PositionQuestion):
    trust_flags: StrictBool = False
    uncertain: list[GivenCell] = Field(default=[], description="Never given as the move.")

    @model_validator(mode="after")
    def _doubts_only_its_own_cells(self) -> Self:
        height, width = len(self.rows), len(self.rows[0])
        self.uncertain = [(r, c) for r, c in self.uncertain if 0 <= r < height and 0 <= c < width]
        return self


class CountQuestion(FlagsQuestion):
    density: float | None = Field(None, strict=True, description="In place of a mine total.")


class AnalysisQuestion(CountQuestion):
    backend: Annotated[str, _built_in("backend", BACKENDS)] = _one_of(BACKENDS, "sweep")


class HintQuestion(FlagsQuestion):
    cell: GivenCell | None = Field(None, description="By default, the easiest to prove.")


class AdviceQuestion(FlagsQuestion):
    cells: list[GivenCell] = Field(default=[], description="To score beside the guesses.")


class ChoiceQuestion(PositionQuestion):
    strategy: Annotated[str, _built_in("strategy", STRATEGIES)] = _one_of(STRATEGIES, "best")


class DealQuestion(Question):
    level: str = Field(max_length=40, description="A name, or WIDTHxHEIGHTxMINES.")
    first_click: Start
    rule: Rule = Rule.OPENING
    no_guess: StrictBool = False
    difficulty: Literal["easy", "medium", "hard"] | None = Field(
        None, description="Implies no_guess."
    )
    hard_steps: StrictInt = Field(0, description="The fewest several-clue steps. Implies no_guess.")
    no_mine_total: StrictBool = Field(False, description="No step needs it. Implies no_guess.")
    method: Literal["rejection", "repair"] | None = Field(None, description="Implies no_guess.")
    three_bv: tuple[StrictInt | None, StrictInt | None] | None = Field(
        None, description="The least and the most."
    )
    seed: StrictInt | None = Field(None, description="By default, a random one.")


class RatingQuestion(Question):
    width: StrictInt
    height: StrictInt
    mine_cells: list[GivenCell]
    first_click: Start | None = Field(None, description="By default, the best opening.")
    rule: Rule = Field(Rule.SAFE, description="With seed, what picks a random first click.")
    seed: StrictInt = 0


class MistakeQuestion(PositionQuestion):
    missed_mine: GivenCell | None = Field(None, description="A provable mine, to be asked for.")


class DrillsQuestion(Question):
    topic: str | None = Field(None, max_length=40)
    count: StrictInt = Field(1, ge=0, le=100)
    seed: StrictInt | None = Field(None, description="By default, a random one.")
    level: str = Field(DEFAULT_LEVEL, max_length=40)
    positions: list[MistakeQuestion] | None = Field(
        None, description="In place of a topic, the position before each of a player's mistakes."
    )


class AnswerQuestion(MistakeQuestion):
    cell: GivenCell
    mine: StrictBool = Field(False, description="The player flagged the cell, and did not open it.")


class HabitsQuestion(Question):
    games: list[Habits] = Field(description="The `habits` of each review.")


class FileQuestion(Question):
    """A file, which is the whole body. The rest comes from the query."""

    data: bytes


class ReadingQuestion(FileQuestion):
    dialect: Word | None = None
    size: Word | None = None  # WIDTHxHEIGHT


class ReviewQuestion(FileQuestion):
    name: Word = ""  # it hints at the format
