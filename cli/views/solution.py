"""What `mines solve` prints: the board, the move, what is proven, and the probabilities."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

import numpy as np

from mines.cli.output import console, showable
from mines.cli.report import how_to_get_probabilities
from mines.cli.views import board
from mines.cli.views.chances import large_number, two_digits
from mines.cli.views.guesses import print_guesses
from mines.cli.views.lines import print_cells, print_line
from mines.game import FLAG, HIDDEN
from mines.game.formats.base.reading import Reading
from mines.game.grid import Cell, cell_name, cells_where
from mines.game.wording import cell_names, counted, percent
from mines.solvers.backends import can_prove
from mines.solvers.efficiency import ClickAdvice
from mines.solvers.exact.analysis import Analysis
from mines.solvers.exact.count import Statistics
from mines.solvers.exact.safest import Move, NoMove
from mines.solvers.solving import Solution

if TYPE_CHECKING:
    from mines.solvers.explanation import Hint
    from mines.solvers.training.tips import Tip

_RISK_LEVELS, _CELLS_A_LEVEL = 3, 8  # in the list of the safest guesses
_SOLVED = "solved. It has exactly one solution, which the board shows."
_NOT_UNIQUE = "not unique. It has several solutions, which differ on the cells that are not proven."
_COMPLETE = "complete. No other cell follows from the position."
_PARTIAL = "cut short. The cells above are proven, and there may be more."
_NO_MOVE = {
    NoMove.DOUBTED: "none yet, since the cells to open may be open already.",
    NoMove.NEEDS_PROBABILITIES: "none is proven, and a guess needs probabilities.",
    NoMove.BEYOND_CROP: "none in this part of the board.",
    NoMove.WON: "none, the game is won.",
}
# Backgrounds from pale yellow to orange, each for the chances below its bound.
_HEAT = ((0.1, 230), (0.2, 229), (0.3, 222), (0.45, 221), (0.6, 215), (0.8, 214), (1.0, 208))


def print_solution(
    solution: Solution,
    cells: Sequence[Cell],
    details: bool,
    move_only: bool = False,
    clicks: ClickAdvice | None = None,
) -> None:
    """`cells` are the player's own, to compare with the move. Safe `clicks` take its place."""
    marked = [solution.move.cell] if isinstance(solution.move, Move) else []
    text = _move_text(solution.analysis, solution.move)
    if clicks and marked and solution.analysis.safe:
        marked, text = [cell for _, cell in clicks.clicks], clicks.text[0].lower() + clicks.text[1:]
    if not move_only:
        _print_board(solution.reading, solution.analysis, marked)
    _print_move(solution, text, cells)
    if not move_only:
        _print_findings(solution, details)
    if solution.advice:
        print_guesses(solution.analysis, solution.advice, cells, details)


def print_ending(solution: Solution, details: bool) -> None:
    """The proofs, if there are any to show, and what `--details` would add."""
    analysis, steps = solution.analysis, solution.explanations
    if steps or (steps is not None and analysis.complete):
        from mines.cli.views.explanation import print_explanations

        print_explanations(analysis.position, steps)
    if not details and _has_risks(analysis):
        more = "every cell's risk" + (", and what a guess may show" if solution.advice else "")
        console().print(f"\n--details adds {more}.", style="dim")


def print_hint(reading: Reading, hint: "Hint | None") -> None:
    from mines.cli.views import explanation

    explanation.print_hint(reading.position, hint, reading.uncertain)
    for caution in _cautions(reading) if hint else []:
        console().print(caution)


def print_tips(reading: Reading, tips: "Sequence[Tip]") -> None:
    """The board, with only the cells marked that the last tip points at."""
    board.print_board(reading.position, highlight=tips[-1].cells, uncertain=reading.uncertain)
    for number, tip in enumerate(tips, start=1):
        print_line(f"Tip {number}", tip.text)
    for caution in _cautions(reading):
        console().print(caution)


def print_conflict(reading: Reading, cells: Collection[Cell]) -> None:
    """The grid that was read, when it has no layout."""
    _print_description(reading)
    board.print_board(reading.position, highlight=cells, uncertain=reading.uncertain)
    _print_key({"[ ] in conflict": cells, "( ) read with doubt": reading.uncertain})


def _print_board(reading: Reading, analysis: Analysis, marked: list[Cell]) -> None:
    position, safe, mines = analysis.position, analysis.safe, analysis.certain_mines
    right_flags = mines.intersection(cells_where(position.cells == FLAG))
    _print_description(reading)
    board.print_board(
        position, safe=safe, mines=mines, highlight=marked, uncertain=reading.uncertain
    )
    _print_key(
        {
            "S safe": safe - analysis.wrong_flags,
            "M mine": mines - right_flags,
            "X wrong flag": analysis.wrong_flags,
            "[ ] the move": marked,
            "( ) read with doubt": reading.uncertain,
        }
    )


def _print_findings(solution: Solution, details: bool) -> None:
    """The proven cells, the count, and the risks."""
    analysis, limit = solution.analysis, solution.analysis.limit
    mines = analysis.certain_mines
    flagged = mines.intersection(cells_where(analysis.position.cells == FLAG))
    console().print()
    print_cells("Safe", analysis.safe, "green")
    print_cells("Certain mines", mines - flagged, "red", "none unflagged" if mines else "none")
    if flagged and details:
        print_cells("Certain mines, flagged", flagged, "red")
    if analysis.wrong_flags:
        print_cells("Wrong flags", analysis.wrong_flags, "yellow")
    if limit:
        print_line("Proof", _COMPLETE if analysis.complete else _PARTIAL, "yellow")
    if limit and solution.wants_count:
        cause = limit.message.cause
        print_line("Probabilities", f"none, and no count of layouts: {cause}.", "yellow")
    elif not analysis.has_probabilities:
        print_line("Probabilities", how_to_get_probabilities(analysis.position))
    elif analysis.layouts is not None:
        print_line("Layouts", large_number(analysis.layouts, 15, 4, "about "))
    else:
        print_line("Density", f"{float(analysis.density or 0):g}, in place of a mine total")
    if analysis.statistics and can_prove(solution.backend) and not solution.wants_count:
        print_line("Proven by", f"{showable(solution.backend)}, without a count.")
    elif analysis.statistics:
        print_line("Counted by", _work_text(solution.backend, analysis.statistics))
    if solution.is_unique is not None:
        print_line("Puzzle", _SOLVED if solution.is_unique else _NOT_UNIQUE)
    if _has_risks(analysis) and details:
        _print_risks(analysis, solution.move)
    if _has_risks(analysis) and not (analysis.safe or solution.advice):
        _print_safest(analysis)


def _work_text(backend: str, statistics: Statistics) -> str:
    name = showable(backend)
    if not statistics.components:
        return f"{name}, which was left with nothing to count."
    variables = counted(statistics.variables, "variable")
    constraints = counted(statistics.constraints, "constraint")
    components = counted(statistics.components, "component")
    text = f"{name}, on {variables} and {constraints} in {components}"
    if statistics.decisions is None or statistics.conflicts is None:
        return f"{text}."
    decisions = counted(statistics.decisions, "decision")
    return f"{text}: {decisions}, {counted(statistics.conflicts, 'conflict')}."


def _has_risks(analysis: Analysis) -> bool:
    """Whether some cell is neither safe nor a mine, and has a probability."""
    if not analysis.has_probabilities:
        return False
    return bool(((analysis.probabilities > 0) & (analysis.probabilities < 1)).any())


def _print_risks(analysis: Analysis, move: Move | NoMove) -> None:
    chances = analysis.probabilities

    def tile(cell: Cell) -> board.Tile:
        if np.isnan(chance := float(chances[cell])):
            return board.Tile(" . ", "dim")
        if chance in (0, 1):
            return board.Tile(*((" M ", board.MINE_STYLE) if chance else (" S ", board.SAFE_STYLE)))
        colour = next(colour for bound, colour in _HEAT if chance < bound)
        return board.Tile(f"{two_digits(chance):>2} ", f"color(16) on color({colour})")

    title = "Chance of a mine, in percent"
    if ((chances > 0.99) & (chances < 1)).any():
        title += "; 99 stands for anything from there to nearly certain"
    console().print()
    board.print_grid(
        analysis.position, title, tile, move.cell if isinstance(move, Move) else (0, 0)
    )


def _print_move(solution: Solution, text: str, cells: Sequence[Cell]) -> None:
    reading, analysis, advice = solution.reading, solution.analysis, solution.advice
    sentences = [text]
    if advice and advice.guesses[0].win_text:
        sentences.append(advice.guesses[0].win_text)
    console().print()
    print_line("Move", " ".join(sentences + _cautions(reading)), "bright_cyan")
    if advice:
        for label, said in ("Why", advice.reason), *(("Rival", c) for c in advice.comparisons):
            if said:
                print_line(label, said)
        if advice.caveat:
            print_line("Note", f"{advice.caveat}.", "yellow")
    elif analysis.has_probabilities:
        for cell in cells:
            risk = percent(analysis.probability(cell))
            print_line("Rival", f"the chance of a mine at {cell_name(cell)} is {risk}.")


def _cautions(reading: Reading) -> list[str]:
    """What must stand next to a move, since the warnings are far above it or on another stream."""
    cautions = []
    if reading.uncertain:
        cautions.append("First check the cells in ( ), which were read with doubt.")
    if reading.is_disturbed:
        cautions.append("This rests on how the picture was read: compare the grid with your game.")
    return cautions


def _move_text(analysis: Analysis, move: Move | NoMove) -> str:
    if isinstance(move, NoMove):
        return _NO_MOVE[move]
    cells = analysis.position.cells
    name = cell_name(move.cell)
    action = f"open {name}" if cells[move.cell] == HIDDEN else f"unflag {name} and open it"
    if move.probability == 0:
        return f"{action}, which is safe."
    return f"{action}. It is a guess: the chance of a mine is {percent(move.probability)}."


def _print_safest(analysis: Analysis) -> None:
    chances = analysis.probabilities
    console().print("\nSafest guesses", style="bold")
    for chance in np.unique(chances[chances < 1])[:_RISK_LEVELS].tolist():
        console().print(
            f"{percent(chance):>7}  {cell_names(cells_where(chances == chance), _CELLS_A_LEVEL)}"
        )


def _print_description(reading: Reading) -> None:
    print_line("Read as", showable(reading.description))


def _print_key(marks: dict[str, Collection[Cell]]) -> None:
    used = [meaning for meaning, cells in marks.items() if cells]
    console().print("  ".join(["? hidden", "F flag", *used]), style="dim")
