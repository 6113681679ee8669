"""What the commands that play many games share: progress, and an orderly Ctrl-C."""

import sys
from collections.abc import Callable, Sequence
from contextlib import closing, redirect_stdout

from typer import Exit

from mines.cli.main import exit_code
from mines.cli.output import print_error, print_json, progress
from mines.cli.remedies import worded
from mines.cli.signals import INTERRUPTED, interrupts_held
from mines.game import InputError, LimitError
from mines.game.remedies import Action, Message
from mines.solvers.simulation.batch import Endings
from mines.solvers.simulation.study import Batches, Study
from mines.solvers.strategies.player import IllegalMoveError


def play_study(
    study: Study,
    batches: Batches,
    save: Callable[[int, Endings], None] | None = None,
    offers_to_lose: bool = True,
) -> bool:
    """Count and save each batch, under a progress bar. Returns false if Ctrl-C cut that short."""
    bar = progress("Playing", study.games_in_all)
    try:
        # What a user's strategy prints must not get among the results.
        with redirect_stdout(sys.stderr), bar as advance, closing(batches):
            for index, endings in batches:
                with interrupts_held():  # so that no batch is half counted
                    if save:
                        save(index, endings)
                    study.totals[index].add(endings)
                advance(endings.games)
    except KeyboardInterrupt:
        return False
    except IllegalMoveError as error:
        if offers_to_lose:
            error.args = (Message(error.message.cause, Action.LOSE_ON_ILLEGAL, *error.remedies),)
        raise
    return True


def conclude(
    fields: dict[str, object] | None,
    warnings: Sequence[str | Message],
    save_plot: Callable[[], None] | None,
    finished: bool,
) -> None:
    """End a run: save its plot, and print its JSON `fields`, even if the plot cannot be saved."""
    failure, code = {}, 0 if finished else INTERRUPTED
    try:
        if save_plot:
            save_plot()
    except (InputError, LimitError) as error:
        print_error(error.message)
        failure, code = {"error": worded(error.message)}, exit_code(error)
    if fields is not None:
        print_json({**fields, "interrupted": not finished, **failure}, warnings)
    if code:
        raise Exit(code)
