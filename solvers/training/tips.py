"""Help in four tips, each of which gives away more than the one before.

They say whether a guess is needed, where to look, why, and last what to open.
"""

from dataclasses import dataclass

from mines.game import FLAG, Position
from mines.game.grid import Cell, cell_name
from mines.game.wording import listed, percent
from mines.solvers.exact.safest import Move, NoMove
from mines.solvers.explanation import Hint, Kind, easiest
from mines.solvers.limits import Deadline
from mines.solvers.solving import Solution
from mines.solvers.strategies.advice import Advice

_FIRST_LABEL = "Is a guess needed?"
_MOST_CLUES_NAMED, _CANDIDATES = 6, 3
_HOW_HARD = {
    Kind.ONE_CLUE: "One clue at a time is enough.",
    Kind.TWO_CLUES: "It takes two clues together.",
    Kind.SEVERAL_CLUES: "It takes several clues together.",
    Kind.TOTAL: "It takes the number of mines that are left.",
}
_NO_MOVE = {
    NoMove.DOUBTED: "The cells to open were read with doubt, so check them against your game.",
    NoMove.NEEDS_PROBABILITIES: "Nothing is safe, and a guess needs the mine total or a density.",
    NoMove.BEYOND_CROP: "Nothing is left to open in this part of the board.",
    NoMove.WON: "Nothing is left to open: the game is won.",
}


@dataclass(frozen=True)
class Tip:
    label: str  # what a player asks for, to be given this tip
    text: str
    cells: tuple[Cell, ...] = ()  # those that it points at


@dataclass(frozen=True)
class Help:
    """Tips that each give away more: whether a guess is needed, where to look, why, the move."""

    tips: tuple[Tip, ...]  # four, or only one if there is no move
    move: Cell | None = None  # to open
    proof: Hint | None = None  # that it is safe, which the third tip words


def graded_help(solution: Solution, deadline: Deadline) -> Help:
    """Tips that lead to the easiest safe cell, or else to the solution's guess."""
    reading, analysis = solution.reading, solution.analysis
    safe = frozenset(analysis.safe_to_play()).difference(reading.uncertain)
    if proof := easiest(analysis, safe, reading.trust_flags, deadline):
        return _towards_safe_cell(reading.position, proof)
    if isinstance(solution.move, Move):
        return _towards_guess(reading.position, solution.move, solution.advice)
    if analysis.limit:
        raise analysis.limit
    return Help((Tip(_FIRST_LABEL, _NO_MOVE[solution.move]),))


def _towards_guess(position: Position, move: Move, advice: Advice | None) -> Help:
    candidates, why = [move.cell], "No cell has a lower risk."
    if advice:
        candidates = sorted(guess.cell for guess in advice.guesses[:_CANDIDATES])
        why = f"{advice.guesses[0].win_text} {advice.reason or why}".strip()
    look = f"Weigh up {listed([cell_name(cell) for cell in candidates])}."
    risk = f"{cell_name(move.cell)} has a risk of {percent(move.probability)}."
    tips = (
        Tip(_FIRST_LABEL, "A guess is needed: no cell is provably safe."),
        Tip("Where to look", look, tuple(candidates)),
        Tip("Show why", f"{risk} {why}", (move.cell,)),
        _move_tip(position, move.cell),
    )
    return Help(tips, move.cell)


def _towards_safe_cell(position: Position, proof: Hint) -> Help:
    goal = proof.next
    clues = tuple(sorted({*proof.hardest.clues, *goal.clues}))
    names = listed([f"the {position.cells[clue]} at {cell_name(clue)}" for clue in clues])
    if not 0 < len(clues) <= _MOST_CLUES_NAMED:
        names = f"the clues around {cell_name(clues[0])}" if clues else "the whole board"
    steps = {step.step: step.text for step in proof.explanations if step.kind != Kind.FLAG}
    tips = (
        Tip(_FIRST_LABEL, "No guess is needed: a cell is provably safe."),
        Tip("Where to look", f"Look at {names}. {_HOW_HARD[proof.kind]}", clues),
        Tip("Show why", " ".join(steps.values()), clues),
        _move_tip(position, goal.cell),
    )
    return Help(tips, goal.cell, proof)


def _move_tip(position: Position, cell: Cell) -> Tip:
    action = "Take the flag off and open" if position.cells[cell] == FLAG else "Open"
    return Tip("Show the move", f"{action} {cell_name(cell)}.", (cell,))
