"""The game loop. A strategy's entry calls `play_to_guess` and `make_guess` in turns."""

from typing import Annotated

from mines.solvers.kernel.counting.field import Field, cell_at
from mines.solvers.kernel.counting.ledger import Ledger
from mines.solvers.kernel.playing.play import Table, guess, is_over, play_safe_cells, start_game
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.kernel.runtime.workspace import ANY, Boards, CellList, Words, Workspace

WON, GUESSES, LOST_ON_SAFE, COLUMNS = range(4)
Sheet = Annotated[Words, ANY, COLUMNS]  # a row for each game


class Match(Workspace):
    """How far a batch of games has got, so that it can go on after a count has failed."""

    field: Field
    ledger: Ledger
    table: Table
    game: int
    is_begun: bool
    status: int  # of the last count


def play_to_guess(match: Match, boards: Boards, first_clicks: CellList, sheet: Sheet) -> bool:
    """Play on, game after game, until a guess is needed. False at the end, or if a count fails."""
    field, ledger, table = match.field, match.ledger, match.table
    while match.game < len(boards):
        game = match.game
        if not match.is_begun:
            start_game(field, ledger, table, boards[game])
            guess(field, table, cell_at(field, first_clicks[game, 0], first_clicks[game, 1]))
            match.is_begun = True
        match.status = play_safe_cells(field, ledger, table)
        if match.status != Status.DONE or not is_over(field, table):
            return match.status == Status.DONE
        sheet[game, WON], sheet[game, LOST_ON_SAFE] = not table.lost, table.lost_on_safe
        match.game, match.is_begun = game + 1, False
    return False


def make_guess(match: Match, cell: int, sheet: Sheet) -> None:
    guess(match.field, match.table, cell)
    sheet[match.game, GUESSES] += 1
