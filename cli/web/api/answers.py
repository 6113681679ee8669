"""The bodies of responses. `static/js/types.js` declares the same shapes for the page."""

from typing import Literal

from pydantic import BaseModel, Field

from mines.game import LimitError
from mines.game.grid import Cell
from mines.game.remedies import Message


class Answer(BaseModel):
    format: Literal[1] = 1


class Remedy(BaseModel):
    action: str = Field(description="Such as ALLOW_MORE_TIME or CHOOSE_DIALECT.")
    choices: list[str]


class Notice(BaseModel):
    """An error or a warning, for a client that words the remedies itself."""

    cause: str
    remedies: list[Remedy]

    @classmethod
    def of(cls, text: str) -> "Notice":
        message = text if isinstance(text, Message) else Message(text)
        remedies = [Remedy(action=r.action.name, choices=list(r.choices)) for r in message.remedies]
        return cls(cause=message.cause, remedies=remedies)


class Failure(Answer):
    notice: Notice
    error: str = Field(description="A message that is fit to show to a user.")
    kind: Literal["input", "refused", "no-answer", "limit"]


class Status(Answer):
    levels: dict[str, str]
    strategies: list[str]
    timeout: float
    max_side: int
    max_json_bytes: int
    max_file_bytes: int
    compiling: list[str] = Field(default=[], description="Always empty.", deprecated=True)


class Identity(Answer):
    is_game: bool = Field(description="A replay or a record, for review. Else it is for read.")


class Reading(Answer):
    rows: list[str]
    mine_count: int | None
    cropped: list[str]
    uncertain: list[Cell]
    description: str
    warnings: list[str]
    notices: list[Notice] = Field(description="The warnings again.")
    trust_flags: bool = Field(description="With density, what an address of the page holds.")
    density: float | None


class Conflict(BaseModel):
    message: str
    notice: Notice
    cells: list[Cell] = Field(description="Empty if only the mine total is at fault.")


class Risk(BaseModel):
    cell: Cell
    probability: float


class Analysis(Answer):
    layouts: str | None = Field(description="A decimal of any length; null without a total.")
    safe: list[Cell] = []
    certain_mines: list[Cell] = []
    wrong_flags: list[Cell] = []
    probabilities: list[list[float | None]] | None = None
    conflict: Conflict | None = None
    best: Risk | None = Field(default=None, description="A safe cell. For a guess, see advise.")
    complete: bool = Field(default=True, description="Whether no more cells can be proven.")


class UncountedError(LimitError):
    """A limit was reached. Its arguments are the message and an `Analysis` of what is proven."""


class Guess(BaseModel):
    cell: Cell
    probability: float
    progress: float = Field(description="The chance that it is safe and a safe move follows.")
    win_chance: float | None


class Advice(Answer):
    guesses: list[Guess] = Field(description="The recommended one first.")
    reason: str | None
    fifty_fifties: list[list[Cell]]
    dead_cells: list[Cell]


class Explanation(BaseModel):
    cell: Cell
    mine: bool
    clues: list[Cell]
    uses: list[Cell]
    uses_total: bool
    text: str
    kind: str
    pattern: str | None
    step: int


class Proof(BaseModel):
    hint: Explanation
    explanations: list[Explanation] = Field(description="The steps it rests on, then its own.")


class Hint(Answer):
    proof: Proof | None = Field(description="Null if nothing is proven.")


class ProvenCells(BaseModel):
    safe: int
    certain_mines: int
    complete: bool


class Run(BaseModel):
    backend: str
    status: Literal["answered", "no-layout", "limit"]
    seconds: float
    layouts: str | None
    message: str | None
    proven: ProvenCells | None = Field(description="By an engine that could not count.")


class Confirmation(BaseModel):
    seconds: float
    cells: int
    limit: str | None


class Disagreement(BaseModel):
    backends: tuple[str, str]
    cell: Cell | None
    values: tuple[str, str]
    text: str


class Check(Answer):
    agree: bool
    complete: bool
    backends: list[Run]
    confirmation: Confirmation | None
    disagreements: list[Disagreement]


class Choice(Answer):
    cells: list[Cell]
    warnings: list[str] = Field(description="One says so if a guess is not the strategy's own.")


class Deal(Answer):
    width: int
    height: int
    mine_cells: list[Cell]
    first_click: Cell
    seed: int


class Click(Risk):
    safe_cell_existed: bool
    verdict: str
    action: str
    seconds: float | None
    hit_mine: bool
    text: str
    best_guess: Risk | None
    safe_cell: Proof | None
    proof: Proof | None


class Review(Answer):
    width: int
    height: int
    mine_count: int
    mine_cells: list[Cell]
    won: bool
    outcome: Literal["won", "lost", "unfinished"]
    summary: str
    survival_chance: float
    clicks: list[Click]
    changes: list[list[tuple[int, int, str]]] = Field(
        description="Row, column and new symbol of each cell that changed before each click, "
        "starting from a hidden board; and last, of those that changed before the end."
    )
    warnings: list[str]
