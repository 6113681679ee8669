"""What `mines solve` prints: the board, what is proven, the probabilities and the move."""

import sys
import textwrap
from collections.abc import Collection
from typing import TYPE_CHECKING

import numpy as np

from mines.cli.output import console, printable, text_width
from mines.cli.report import Move, how_to_get_probabilities
from mines.cli.solution import Solution
from mines.cli.views import board
from mines.cli.views.chances import large_number, two_digits
from mines.game import FLAG, HIDDEN
from mines.game.formats.base.reading import Reading
from mines.game.grid import Cell, cell_name, cells_where
from mines.game.remedies import Action, offers
from mines.game.wording import cell_names, percent
from mines.solvers.exact.analysis import Analysis

if TYPE_CHECKING:
    from mines.solvers.strategies.advice import Advice

_MOST_LISTED, _MOST_FIFTY_FIFTIES = 500, 10
_RISK_LEVELS, _CELLS_A_LEVEL = 3, 8  # in the list of the safest guesses
_SOLVED = "solved. It has exactly one solution, which the board shows."
_NOT_UNIQUE = "not unique. It has several solutions, which differ on the cells that are not proven."
_COMPLETE = "complete. No other cell follows from the position."
_PARTIAL = "cut short. The cells above are proven, and there may be more."
# Backgrounds from pale yellow to orange, each for the chances below its bound.
_HEAT = ((0.1, 230), (0.2, 229), (0.3, 222), (0.45, 221), (0.6, 215), (0.8, 214), (1.0, 208))


def print_solution(solution: Solution) -> None:
    reading = solution.reading
    if solution.reasons == "hint":
        from mines.cli.views.explanation import print_hint

        print_hint(reading.position, solution.hint, reading.uncertain)
        if solution.hint:
            for caution in _cautions(reading):
                console().print(caution)
            return
    else:
        analysis = solution.analysis
        _print_proven(reading, analysis, None if solution.searches else solution.safest)
        if solution.attempt.limit:
            _print_line("Proof", _COMPLETE if solution.attempt.complete else _PARTIAL, "yellow")
        if solution.attempt.limit and solution.wants_count:
            cause = solution.attempt.limit.message.cause
            _print_line("Probabilities", f"none, and no count of layouts: {cause}.", "yellow")
        else:
            _print_probabilities(analysis, solution.safest, list_safest=not solution.searches)
        if solution.is_unique is not None:
            _print_line("Puzzle", _SOLVED if solution.is_unique else _NOT_UNIQUE)
    if solution.reasons == "explain" and solution.explanations is not None:
        from mines.cli.views.explanation import print_explanations

        if solution.explanations or solution.attempt.complete:
            print_explanations(reading.position, solution.explanations)
    _print_move(reading, solution.analysis, solution.move, solution.advice)


def print_conflict(reading: Reading, cells: Collection[Cell]) -> None:
    """The grid that was read, when it has no layout."""
    _print_description(reading)
    board.print_board(reading.position, highlight=cells, uncertain=reading.uncertain)
    _print_key({"[ ] in conflict": cells, "( ) read with doubt": reading.uncertain})


def _print_proven(reading: Reading, analysis: Analysis, move: Move | None) -> None:
    """The board with `move` marked on it, and the lists of proven cells."""
    position, safe, mines = analysis.position, analysis.safe, analysis.certain_mines
    marked = [move.cell] if move else []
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
    console().print()
    _print_cells("Safe", safe, "green")
    _print_cells("Certain mines", mines - right_flags, "red", "none unflagged" if mines else "none")
    if right_flags:
        _print_cells("Certain mines, flagged", right_flags, "red")
    if analysis.wrong_flags:
        _print_cells("Wrong flags", analysis.wrong_flags, "yellow")


def _print_probabilities(analysis: Analysis, move: Move | None, list_safest: bool) -> None:
    """The count, and the chance of a mine on each cell that is not proven."""
    if not analysis.has_probabilities:
        _print_line("Probabilities", how_to_get_probabilities(analysis.position))
        return
    if analysis.layouts is not None:
        _print_line("Layouts", large_number(analysis.layouts, 15, 4, "about "))
    else:
        _print_line("Density", f"{float(analysis.density or 0):g}, in place of a mine total")
    chances = analysis.probabilities
    if not ((chances > 0) & (chances < 1)).any():
        return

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
    board.print_grid(analysis.position, title, tile, move.cell if move else (0, 0))
    if list_safest and not analysis.safe:
        _print_safest(analysis)


def _print_move(
    reading: Reading, analysis: Analysis, move: Move | None, advice: "Advice | None"
) -> None:
    if advice:
        _print_guesses(analysis, advice)
    console().print()
    text = " ".join([_move_text(analysis, move, reading.uncertain), *_cautions(reading)])
    _print_line("Move", text, "bright_cyan")
    if advice and advice.reason:
        _print_line("Why", advice.reason)


def _cautions(reading: Reading) -> list[str]:
    """What must stand next to a move, since the warnings are far above it or on another stream."""
    cautions = []
    if reading.uncertain:
        cautions.append("First check the cells in ( ), which were read with doubt.")
    if any(offers(warning, Action.COMPARE_GRID) for warning in reading.warnings):
        cautions.append("This rests on how the picture was read: compare the grid with your game.")
    return cautions


def _print_guesses(analysis: Analysis, advice: "Advice") -> None:
    rows = [("Guess", "mine", "safe move next", "win")]
    for guess in advice.guesses:
        chances = analysis.probability(guess.cell), guess.progress, guess.win_chance
        mine, progress, win = ("-" if chance is None else percent(chance) for chance in chances)
        rows.append((cell_name(guess.cell), mine, progress, win))
    is_solved = any(guess.win_chance is not None for guess in advice.guesses)
    screen = console()
    screen.print()
    for number, (cell, mine, progress, win) in enumerate(rows):
        line = f"{cell:<9} {mine:>6}  {progress:>14}" + (f"  {win:>6}" if is_solved else "")
        screen.print(line, style={0: "bold", 1: "bright_cyan"}.get(number))
    for cells in advice.fifty_fifties[:_MOST_FIFTY_FIFTIES]:
        _print_cells("Forced 50/50", cells, "yellow")
    if (more := len(advice.fifty_fifties) - _MOST_FIFTY_FIFTIES) > 0:
        screen.print(f"and {more:,} more; --json lists all")
    if advice.dead_cells:
        _print_cells("Dead cells, whose clue is known already", advice.dead_cells, "")


def _move_text(analysis: Analysis, move: Move | None, uncertain: Collection[Cell]) -> str:
    cells = analysis.position.cells
    if move is None:
        unopened = set(cells_where(cells < 0)) - analysis.certain_mines if uncertain else set()
        if (choices := analysis.safe or unopened) and choices.issubset(uncertain):
            return "none yet, since the cells to open may be open already."
        if len(analysis.certain_mines) < np.count_nonzero(cells < 0):
            return "none is proven, and a guess needs probabilities."
        if analysis.position.cropped:
            return "none in this part of the board."
        return "none, the game is won."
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
    # This alone may quote the user's characters, which the terminal may not be able to show.
    encoding = sys.stdout.encoding or "ascii"
    shown = printable(reading.description).encode(encoding, "backslashreplace").decode(encoding)
    _print_line("Read as", shown)


def _print_key(marks: dict[str, Collection[Cell]]) -> None:
    used = [meaning for meaning, cells in marks.items() if cells]
    console().print("  ".join(["? hidden", "F flag", *used]), style="dim")


def _print_cells(label: str, cells: Collection[Cell], colour: str, nothing: str = "none") -> None:
    rest = "; --json lists all" if len(cells) > _MOST_LISTED else ""
    _print_line(label, cell_names(cells, _MOST_LISTED) + rest or nothing, colour)


def _print_line(label: str, text: str, colour: str = "") -> None:
    screen = console()
    start = f"{label}:"
    lines = textwrap.fill(
        text,
        text_width(),
        initial_indent=f"{start} ",
        subsequent_indent="  ",
        break_on_hyphens=False,
    )
    screen.print(start, style=f"bold {colour}", end="")
    screen.print(lines.removeprefix(start))
