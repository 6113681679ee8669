"""The game loop. A strategy's entry calls `play_to_guess` and `make_guess` in turns."""

from typing import Annotated

from mines.solvers.kernel.counting.counter import Counter
from mines.solvers.kernel.counting.field import Field, cell_at
from mines.solvers.kernel.playing.play import Referee, guess, is_over, play_safe_cells, start_game
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.kernel.runtime.workspace import ANY, Boards, CellList, Words, Workspace

WON, GUESSES, LOST_ON_SAFE, COLUMNS = range(4)
Results = Annotated[Words, ANY, COLUMNS]  # a row for each game


class Batch(Workspace):
    """How far a batch of games has got, so that it can go on after a count has failed."""

    field: Field
    counter: Counter
    referee: Referee
    game: int
    is_begun: bool
    status: int  # of the last count


def play_to_guess(batch: Batch, boards: Boards, first_clicks: CellList, results: Results) -> bool:
    """Play on, game after game, until a guess is needed. False at the end, or if a count fails."""
    field, counter, referee = batch.field, batch.counter, batch.referee
    while batch.game < len(boards):
        game = batch.game
        if not batch.is_begun:
            start_game(field, counter, referee, boards[game])
            guess(field, referee, cell_at(field, first_clicks[game, 0], first_clicks[game, 1]))
            batch.is_begun = True
        batch.status = play_safe_cells(field, counter, referee)
        if batch.status != Status.DONE or not is_over(field, referee):
            return batch.status == Status.DONE
        results[game, WON], results[game, LOST_ON_SAFE] = not referee.lost, referee.lost_on_safe
        batch.game, batch.is_begun = game + 1, False
    return False


def make_guess(batch: Batch, cell: int, results: Results) -> None:
    guess(batch.field, batch.referee, cell)
    results[batch.game, GUESSES] += 1
