"""How a command ends: with its JSON document, the error if there is one, and an exit code."""

from collections.abc import Callable, Iterable, Mapping

from typer import Exit

from mines.cli.output import print_json, print_note
from mines.cli.remedies import worded
from mines.cli.signals import INTERRUPTED
from mines.game.errors import FaultError, InputError, LimitError, MinesError
from mines.game.remedies import Message

_EXIT_CODES = {InputError: 2, LimitError: 3, FaultError: 4, MinesError: 1}  # 1: the answer is no


def conclude(
    fields: Mapping[str, object] | None,
    warnings: Iterable[str | Message] = (),
    failure: MinesError | None = None,
) -> None:
    """Print the JSON, if there are `fields`. A `failure` joins them, and ends the command."""
    error = {"error": worded(failure.message)} if failure else {}
    if fields is not None:
        print_json({**fields, **error}, warnings)
    if failure:
        print_note(f"error: {error['error']}")
        raise Exit(next(code for kind, code in _EXIT_CODES.items() if isinstance(failure, kind)))


def conclude_run(
    fields: dict[str, object] | None,
    warnings: Iterable[str | Message],
    finished: bool,
    save_plot: Callable[[], None] | None = None,
    failure: MinesError | None = None,
) -> None:
    """End a long run. Its results are given even after Ctrl-C, or if its plot cannot be saved."""
    try:
        if save_plot:
            save_plot()
    except (InputError, LimitError) as error:
        if failure:  # which matters more than the plot
            print_note(f"error: {worded(error.message)}")
        failure = failure or error
    conclude(fields and fields | {"interrupted": not finished}, warnings, failure)
    if not finished:
        raise Exit(INTERRUPTED)
