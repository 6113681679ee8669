"""The bodies of responses. `tools/page_types.py` writes the page's `types.js` from them."""

from typing import Literal

from pydantic import BaseModel, Field

from mines.game import LimitError
from mines.game.grid import Cell
from mines.game.remedies import Message
from mines.solvers.exact.safest import NoMove
from mines.solvers.review.economy import CostlyPlace, UseCount, UsedClick
from mines.solvers.review.habits import Habits, Missed, Spent
from mines.solvers.review.stats import Stats
from mines.solvers.training.drill import Window
from mines.solvers.training.tips import Tip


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
    def of(cls, text: str | Message) -> "Notice":
        message = Message.of(text)
        remedies = [Remedy(action=r.action.name, choices=list(r.choices)) for r in message.remedies]
        return cls(cause=message.cause, remedies=remedies)


class Failure(Answer):
    notice: Notice
    error: str = Field(description="A message that is fit to show to a user.")
    kind: Literal["input", "refused", "no-answer", "limit"]


class Status(Answer):
    levels: dict[str, str]
    strategies: list[str]
    backends: list[str] = Field(description="Those that are installed.")
    missing_backends: dict[str, str] = Field(description="For each of the others, how to get it.")
    timeout: float
    max_side: int
    max_json_bytes: int
    max_file_bytes: int


class Identity(Answer):
    """Whether a file holds a played game, by its content."""

    is_game: bool = Field(description="A replay or a record, for review. Else it is for read.")


class Reading(Answer):
    """The position in a screenshot or a text."""

    rows: list[str]
    mine_count: int | None
    cropped: list[str]
    uncertain: list[Cell]
    description: str
    warnings: list[str]
    notices: list[Notice] = Field(description="The warnings again.")
    trust_flags: bool = Field(description="With density, a setting that the page has saved.")
    density: float | None
    picture: str | None = Field(description="A screenshot's cells, edge to edge, as a data URL.")
    counted_total: int | None = Field(description="By a counter; it holds if no side is cropped.")
    usual_total: int | None = Field(description="Of a board of a screenshot's size, to offer.")


class Conflict(BaseModel):
    message: str
    notice: Notice
    cells: list[Cell] = Field(description="Empty if only the mine total is at fault.")


class Risk(BaseModel):
    cell: Cell
    probability: float


class Analysis(Answer):
    """Safe cells, certain mines and probabilities; or the clues that conflict.

    At a limit the failure also has these fields, with the cells that are proven.
    """

    layouts: str | None = Field(description="A decimal of any length; null without a total.")
    safe: list[Cell] = []
    certain_mines: list[Cell] = []
    wrong_flags: list[Cell] = []
    probabilities: list[list[float | None]] | None = None
    conflict: Conflict | None = None
    best: Risk | None = Field(
        default=None,
        description="A safe cell, or with a density the safest. With a total, see advise.",
    )
    no_move: NoMove | None = Field(default=None, description="Why there is no move to make.")
    complete: bool = Field(default=True, description="Whether no more cells can be proven.")
    backend: str | None = None
    seconds: float | None = Field(default=None, description="The CPU time of the backend.")


class UncountedError(LimitError):
    """A limit was reached. Its arguments are the message and an `Analysis` of what is proven."""


class Constraint(BaseModel):
    clue: Cell
    cells: list[Cell]
    mine_count: int


class Component(BaseModel):
    groups: list[list[Cell]] = Field(description="Cells that the same clues count.")
    constraints: list[Constraint] = Field(description="Without the settled cells.")


class Model(Answer):
    """The constraints, and the components that are left when single clues have been used."""

    variables: list[Cell]
    constraints: list[Constraint]
    settled_safe: list[Cell] = Field(description="With settled_mines, what single clues settle.")
    settled_mines: list[Cell]
    components: list[Component]


class Outcome(BaseModel):
    clue: int
    chance: float = Field(description="That the cell is safe and shows this clue.")
    safe_cells: int
    next_risk: float | None = Field(description="The lowest, if another guess follows at once.")
    fifty_fifty: bool
    text: str = Field(description="What follows, in words.")


class Guess(BaseModel):
    cell: Cell
    probability: float
    progress: float = Field(description="The chance that it is safe and a safe move follows.")
    win_chance: float | None = Field(description="Exact, where the endgame search reaches.")
    win_estimate: float | None = Field(description="That, or else an estimate if it is checked.")
    outcomes: list[Outcome]


class Advice(Answer):
    """The guess to make and its rivals. While a cell is safe there are none, but for `cells`."""

    guesses: list[Guess] = Field(default=[], description="The recommended one first.")
    safest: Cell | None = None
    reason: str | None = Field(default=None, description="Why the first is not the safest.")
    comparisons: list[str] = Field(
        default=[],
        description="Of the first with a close rival, and then with each cell that was asked "
        "about, other than itself and the safest.",
    )
    caveat: str | None = Field(default=None, description="Why a guess has no estimate.")
    cell_reasons: list[str] = Field(default=[], description="One for each cell asked about.")
    fifty_fifties: list[list[Cell]] = []
    dead_cells: list[Cell] = []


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
    """The proof of one cell, or of the easiest one."""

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
    """Every backend's answer and time, and whether they agree."""

    agree: bool
    complete: bool
    backends: list[Run]
    confirmation: Confirmation | None
    disagreements: list[Disagreement]


class Choice(Answer):
    """The cells that a built-in strategy opens now."""

    cells: list[Cell]
    warnings: list[str] = Field(description="One says so if a guess is not the strategy's own.")


class Rating(Answer):
    """A board's 3BV, and its difficulty or that it needs a guess."""

    first_click: Cell
    three_bv: int
    zini: int | None
    no_guess: bool
    difficulty: str | None
    hardest_proof: str | None
    steps: dict[str, int] = Field(description="How many of each kind of proof.")
    cells_left: int = Field(description="The safe cells that logic does not reach.")


class Layout(BaseModel):
    width: int
    height: int
    mine_cells: list[Cell]
    first_click: Cell


class Boards(Answer):
    """The boards in a file, a text or a link. One with no first click gets its best opening."""

    boards: list[Layout]


class Deal(Layout, Answer):
    """A board for a first click."""

    seed: int
    three_bv: int
    rating: Rating | None = Field(description="Of a no-guess board.")


class Click(Risk):
    safe_cell_existed: bool
    verdict: str
    action: str
    seconds: float | None
    hit_mine: bool
    label: str = Field(description="The verdict in a word or two.")
    text: str
    chance_text: str | None
    best_guess: Risk | None
    safe_cell: Proof | None
    proof: Proof | None
    is_fifty_fifty: bool
    is_mistake: bool = Field(description="Whether the position before it makes a drill.")
    win_estimate: float | None = Field(description="The chance of winning before the click.")
    is_exact: bool
    recommended: Cell | None
    win_lost: float | None = Field(description="The chance given away against that cell.")


class Split(BaseModel):
    """Estimates. The result is `start` less `mistakes` plus `luck`."""

    start: float
    mistakes: float
    luck: float


class Review(Answer):
    """The verdict on each click of a replay or a game record."""

    width: int
    height: int
    mine_count: int
    mine_cells: list[Cell]
    won: bool
    outcome: Literal["won", "lost", "unfinished"]
    summary: str
    survival_chance: float
    stats: Stats
    final_estimate: float | None
    split: Split | None
    caveat: str | None
    clicks: list[Click] = Field(description="Those that opened something.")
    other_clicks: list[UsedClick]
    click_uses: list[UseCount]
    costly_places: list[CostlyPlace]
    habits: Habits = Field(description="Of this game alone, to send to /api/habits.")
    changes: list[list[tuple[int, int, str]]] = Field(
        description="Row, column and new symbol of each cell that changed before each click, "
        "starting from a hidden board; and last, of those that changed before the end."
    )
    warnings: list[str]


class Line(BaseModel):
    label: str
    text: str


class HabitSummary(Answer):
    """The habits that several reviewed games show."""

    games: int
    won: int
    lines: list[Line] = Field(description="The totals in words.")
    missed: list[Missed]
    time: list[Spent]


class Drill(BaseModel):
    topic: str
    position: list[str] = Field(description="The whole board, with the known mines flagged.")
    mine_count: int
    prompt: str
    window: Window
    safe: list[Cell]
    certain_mines: list[Cell]
    explanations: list[Explanation]
    guesses: list[Guess]


class Drills(Answer):
    """Positions to practise on: of a topic, or from a player's own mistakes."""

    drills: list[Drill]
    topics: dict[str, str] = Field(description="Each one's title, from the easiest.")


class Marking(Answer):
    """Whether a click is a right answer to a drill."""

    is_right: bool
    text: str
    move: Cell = Field(description="The drill's own answer.")
    proof: Proof | None = Field(description="Of that move, after a wrong answer.")
    win_lost: float | None = Field(description="The chance of winning that a guess gives away.")


class Help(Answer):
    """Tips that each give away more: whether a guess is needed, where to look, why, the move."""

    tips: list[Tip]
    move: Cell | None
    proof: Proof | None = Field(description="What the third tip words, if the move is safe.")
