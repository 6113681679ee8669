"""The guesses that `solve` compared, and the clues that each may show."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from mines.cli.output import console
from mines.cli.views.lines import print_cells
from mines.cli.views.table import print_table
from mines.game.grid import Cell, cell_name
from mines.game.wording import percent
from mines.solvers.exact.analysis import Analysis

if TYPE_CHECKING:
    from mines.solvers.compiled.studying import Rival
    from mines.solvers.strategies.advice import Advice

_MOST_FIFTY_FIFTIES = 10


def print_guesses(
    analysis: Analysis, advice: "Advice", own: Collection[Cell], details: bool
) -> None:
    screen, (move, *rivals) = console(), advice.guesses
    rows = [
        [
            cell_name(guess.cell),
            percent(analysis.probability(guess.cell)),
            percent(guess.progress),
            *_win_columns(guess),
            "your cell" if guess.cell in own else "",
        ]
        for guess in advice.guesses
    ]
    screen.print()
    has_wins = any(guess.win_estimate is not None for guess in advice.guesses)
    header = ["Guess", "mine", "safe move next", "win" if has_wins else "", "", ""]
    print_table(header, rows, "<>>><<", ["bright_cyan", *(None for _ in rivals)])
    for cells in advice.fifty_fifties[:_MOST_FIFTY_FIFTIES]:
        print_cells("Forced 50/50", cells, "yellow")
    if (more := len(advice.fifty_fifties) - _MOST_FIFTY_FIFTIES) > 0:
        screen.print(f"and {more:,} more; --json lists all")
    if details and advice.dead_cells:
        print_cells("Dead cells, whose clue is known already", advice.dead_cells, "")
    if details:
        compared = [guess for guess in rivals if guess.cell in own or guess is advice.safest]
        rows = [row for guess in (move, *compared) for row in _outcome_rows(guess)]
        screen.print()
        print_table(["Guess", "shows", "chance", "and then"], rows, "<>><")


def _win_columns(guess: "Rival") -> list[str]:
    if guess.win_estimate is None:
        return ["", ""]
    return [percent(guess.win_estimate), "estimate" if guess.win_chance is None else "exact"]


def _outcome_rows(guess: "Rival") -> list[list[str]]:
    rows = [[str(o.clue), percent(o.chance), o.text] for o in guess.outcomes]
    if guess.probability:
        rows.append(["mine", percent(guess.probability), "the game is lost"])
    return [["" if index else cell_name(guess.cell), *row] for index, row in enumerate(rows)]
