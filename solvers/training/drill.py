"""A drill: a position with the easier steps taken, and the marking of an answer to it."""

from dataclasses import dataclass
from random import Random

import numpy as np

from mines.game import FLAG, HIDDEN, InputError, Position
from mines.game.grid import Cell, cell_name, cells_where, count_around, require_square
from mines.game.json_shape import JsonShape
from mines.game.position import check_unopened
from mines.game.wording import counted, percent, points
from mines.solvers.compiled.estimates import CLOSE_ENOUGH
from mines.solvers.compiled.studying import Rival
from mines.solvers.exact.analysis import analyze
from mines.solvers.exact.reduce import evident_mines
from mines.solvers.explanation import Explanation, Hint, Kind, steps_to
from mines.solvers.limits import DEFAULT_TIMEOUT, Deadline
from mines.solvers.strategies.advice import advise

GUESS = "guess"
TOPICS = {  # with their titles, from the easiest
    "one-clue": "One clue",
    "1-1": "The 1-1 pattern",
    "1-2": "The 1-2 pattern",
    "1-2-1": "The 1-2-1 pattern",
    "1-2-2-1": "The 1-2-2-1 pattern",
    "two-clues": "Other pairs of clues",
    "several-clues": "Several clues",
    "total": "The mine total",
    GUESS: "The best guess",
}
_SMALLEST_WINDOW = 8  # cells along a side, so that the window does not point at the answer


@dataclass(frozen=True)
class Window:
    """The part of the board that a drill needs."""

    top: int
    left: int
    height: int
    width: int


@dataclass(frozen=True)
class Marking:
    """What an answer to a drill is worth."""

    is_right: bool
    text: str
    move: Cell  # the drill's own answer
    proof: Hint | None = None  # of that move, after a wrong answer
    win_lost: float | None = None  # the chance of winning that a guess gives away


@dataclass(frozen=True)
class Drill(JsonShape):
    topic: str
    position: Position  # the whole board, with the mines that easier steps prove flagged
    safe: frozenset[Cell]
    certain_mines: frozenset[Cell]
    proof: Hint | None  # the easiest way to a safe cell, or to `missed_mine`
    guesses: tuple[Rival, ...]  # where no cell is safe; the best one first
    window: Window
    missed_mine: Cell | None = None  # one that the player opened. The drill then asks for a mine.
    JSON_KEYS = """
        topic position mine_count prompt window safe certain_mines explanations guesses
        missed_mine"""

    @property
    def mine_count(self) -> int:
        return self.position.mine_count or 0

    @property
    def move(self) -> Cell:
        """The drill's own answer. Any other proven cell is as right."""
        return self.proof.next.cell if self.proof else self.guesses[0].cell

    @property
    def action(self) -> str:
        return "flag" if self.missed_mine else "open"

    @property
    def explanations(self) -> tuple[Explanation, ...]:
        return self.proof.explanations if self.proof else ()

    @property
    def prompt(self) -> str:
        left = counted(self.mine_count - len(cells_where(self.position.cells == FLAG)), "mine")
        if self.topic == GUESS:
            return f"No cell is safe. With {left} left to find, which guess wins most often?"
        wanted = "other cell must be a mine" if self.missed_mine else "cell is safe"
        if self.topic == Kind.TOTAL:
            return f"With {left} left to find, which {wanted}?"
        return f"Every flag is right. Which {wanted}?"

    def answer(
        self, cell: Cell, mine: bool = False, timeout: float | Deadline = DEFAULT_TIMEOUT
    ) -> Marking:
        """Mark the opening of `cell`. With `mine`, or if a mine is asked for, mark a flag on it."""
        mine = mine or bool(self.missed_mine)
        [cell] = check_unopened(self.position, [cell])
        name, is_flagged = cell_name(cell), self.position.cells[cell] == FLAG
        if self.guesses and not mine:
            return self._score(cell, timeout)
        fact = "is not proven either way"
        if cell in self.safe:
            fact = "is safe"
        elif cell in self.certain_mines:
            fact = "has its flag already" if is_flagged else "is a mine"
        if cell in (self.certain_mines if mine else self.safe) and not is_flagged:
            return Marking(True, f"Right: {name} {fact}.", self.move)
        text = f"No: {name} {fact}. The cell to {self.action} is {cell_name(self.move)}."
        return Marking(False, text, self.move, self.proof)

    def _score(self, cell: Cell, timeout: float | Deadline) -> Marking:
        advice = advise(self.position, timeout=timeout, cells=[cell])
        best, own = advice.guesses[0], next(g for g in advice.guesses if g.cell == cell)
        if own is best:
            text = f"Right: {cell_name(cell)} has a risk of {percent(own.probability)}."
            parts = [text, own.win_text, advice.reason]
            return Marking(True, " ".join(filter(None, parts)), best.cell, None, 0.0)
        if best.win_estimate is None or own.win_estimate is None:
            return Marking(False, advice.cell_reasons[0], best.cell)
        lost = max(best.win_estimate - own.win_estimate, 0.0)
        verdict = "Good enough" if lost < CLOSE_ENOUGH else "No"
        cost = "nothing" if not lost else points(lost)
        estimated = "an estimated " if lost and own.win_chance is None else ""
        text = f"{verdict}: it gives away {estimated}{cost}. {advice.cell_reasons[0]}"
        return Marking(lost < CLOSE_ENOUGH, text, best.cell, None, lost)


def topic_of(proof: Hint) -> str:
    pattern = proof.hardest.pattern
    return pattern if pattern and pattern in TOPICS else proof.kind.value


def drill_at(
    position: Position, timeout: float | Deadline = DEFAULT_TIMEOUT, missed_mine: Cell | None = None
) -> Drill | None:
    """The drill that a position with a mine total holds, whatever its player has flagged.

    None if the game is won, or if it needs a guess that cannot be scored.
    """
    require_square(position.grid, "a drill")
    if position.mine_count is None:
        raise InputError("a drill needs the mine total of a whole board")
    deadline = Deadline(timeout)
    evident = cells_where(evident_mines(position, trust_flags=False))
    position = _with_flags(position, [cell for cell in evident if cell != missed_mine])
    known = analyze(position, timeout=deadline, trust_flags=True)
    mines = known.certain_mines
    if missed_mine and missed_mine not in mines:
        raise InputError(f"{cell_name(missed_mine)} is no provable mine")
    if not known.safe and not missed_mine:
        position = _with_flags(position, list(mines))
        is_won = HIDDEN not in position.cells
        guesses = () if is_won else advise(position, timeout=deadline).guesses
        if is_won or any(guess.win_estimate is None for guess in guesses):
            return None
        is_frontier = (position.cells == HIDDEN) & (count_around(position.cells >= 0) > 0)
        window = _window(position, [*cells_where(is_frontier), guesses[0].cell], 2)
        return Drill(GUESS, position, known.safe, mines, None, guesses, window)
    wanted = frozenset([missed_mine]) if missed_mine else known.safe
    taken, proof = steps_to(wanted, known, deadline)
    position = _with_flags(position, taken)
    if proof.kind == Kind.TOTAL:
        window = _window(position, cells_where(position.cells == HIDDEN), 2)
    else:
        # A step names two of a pattern's clues, and a long pattern goes on for two more.
        margin = 3 if proof.hardest.pattern in ("1-2-1", "1-2-2-1") else 1
        clues = [clue for step in proof.explanations for clue in step.clues]
        window = _window(position, clues, margin)
    return Drill(topic_of(proof), position, known.safe, mines, proof, (), window, missed_mine)


def _with_flags(position: Position, mines: list[Cell]) -> Position:
    cells = np.maximum(position.cells, HIDDEN)
    for cell in mines:
        cells[cell] = FLAG
    return Position(cells, position.mine_count)


def _window(position: Position, cells: list[Cell], margin: int) -> Window:
    """A window on `cells` and a margin. If it has room to spare, they lie anywhere within it."""
    random, spans = Random(str(cells)), []
    for along, side in zip(zip(*cells, strict=True), position.cells.shape, strict=True):
        start, stop = max(min(along) - margin, 0), min(max(along) + margin + 1, side)
        length = min(max(stop - start, _SMALLEST_WINDOW), side)
        spans.append((random.randint(max(stop - length, 0), min(start, side - length)), length))
    (top, height), (left, width) = spans
    return Window(top, left, height, width)
