"""A board's rating, and how it was made, in a line."""

from mines.game import Board
from mines.game.grid import Cell, cell_name
from mines.game.wording import counted
from mines.solvers.generation import Generated, Rating

_METHODS = {
    "dealt": "dealt at random",
    "rejection": "made by rejection sampling (uniform)",
    "repair": "made by repair (not uniform)",
}
_NEEDS = {
    "ONE_CLUE": "one clue at a time is enough",
    "TWO_CLUES": "needs two clues together",
    "SEVERAL_CLUES": "needs more than two clues together",
    "TOTAL": "needs the mine total",
}


def generated_line(made: Generated) -> str:
    if made.rating:
        return f"{rating_line(made.rating)}; {_METHODS[made.method]}"
    facts = _facts(made.board, made.board.first_click, made.three_bv)
    link = "so" if made.method == "dealt" else "and"
    return f"{facts}; {_METHODS[made.method]}, {link} it may need a guess"


def rating_line(rating: Rating) -> str:
    return f"{_facts(rating.board, rating.first_click, rating.three_bv)}, {_verdict(rating)}"


def _facts(board: Board, first_click: Cell | None, three_bv: int) -> str:
    start = f" from {cell_name(first_click)}" if first_click else ""
    return f"{board.level}{start}: 3BV {three_bv}"


def _verdict(rating: Rating) -> str:
    if rating.hardest_kind:
        verdict = f"no guess, {rating.difficulty} ({_NEEDS[rating.hardest_kind.name]})"
        steps = ", ".join(f"{name} {count}" for name, count in rating.steps.items() if count)
        return f"{verdict}; steps: {steps}" if steps else verdict
    if rating.board.is_mine[rating.first_click]:
        return "lost at once (the first click is a mine)"
    return f"needs a guess (logic leaves {counted(rating.cells_left, 'safe cell')} unopened)"
