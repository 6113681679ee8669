"""What the commands that play games share: strategies, progress, and an orderly Ctrl-C."""

import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, redirect_stdout
from typing import TYPE_CHECKING, Any

from typer import Exit

from mines.cli.main import exit_code
from mines.cli.output import print_error, print_json, print_warnings, progress
from mines.cli.remedies import worded
from mines.cli.signals import INTERRUPTED, interrupts_held
from mines.game import InputError, LimitError
from mines.game.remedies import Action, Message

if TYPE_CHECKING:
    from mines.solvers.simulation.batch import Endings
    from mines.solvers.simulation.statistics import Totals
    from mines.solvers.strategies.table import Strategy

DEFAULT_LEVEL = "expert"
DEFAULT_STRATEGY = "best"


def load_strategies(
    names: Iterable[str], backend: str, timeout: float, no_reduce: bool, illegal: str = "stop"
) -> list["Strategy"]:
    """The strategies that the options name, each once."""
    from mines.solvers.strategies.classic import CountSettings
    from mines.solvers.strategies.player import OnIllegal
    from mines.solvers.strategies.table import Strategy

    counting = CountSettings(backend, timeout, not no_reduce)
    with redirect_stdout(sys.stderr):  # a user's module may print as it loads
        return [Strategy(name, counting, OnIllegal(illegal)) for name in dict.fromkeys(names)]


def counting_warnings(strategies: list["Strategy"]) -> list[str]:
    """A warning if options for counting were given that no strategy will use."""
    from mines.solvers.strategies.classic import CountSettings

    counting, usual = strategies[0].counting, CountSettings()
    if (counting.backend, counting.reduce) == (usual.backend, usual.reduce):
        return []
    if any(strategy.name == "csp" for strategy in strategies):
        return []
    return ["--backend and --no-reduce have no effect here: only the csp strategy uses them"]


def report_fallbacks(strategies: Sequence["Strategy"], totals: list["Totals"]) -> list[str]:
    """Print and return a warning for each strategy with games that passed the kernel's limits."""
    from mines.solvers.compiled.fallback import games_notice

    counts = [
        sum(int(each.fallbacks[index]) for each in totals) for index in range(len(strategies))
    ]
    found = [games_notice(s.name, n) for s, n in zip(strategies, counts, strict=True) if n]
    print_warnings(found)
    return found


@contextmanager
def noting_fallbacks(noted: list[str]) -> Iterator[None]:
    """Print each `FallbackWarning` as one of ours, and add it to `noted`."""
    import warnings

    from mines.solvers.compiled.fallback import FallbackWarning

    def show(message: Warning | str, category: type[Warning], *where: Any) -> None:
        if category is not FallbackWarning:
            return usual(message, category, *where)
        noted.append(str(message))
        return print_warnings(noted[-1:])

    with warnings.catch_warnings(action="always", category=FallbackWarning):
        usual, warnings.showwarning = warnings.showwarning, show  # type: ignore[assignment]
        yield


@contextmanager
def offering_to_lose() -> Iterator[None]:
    """For a command with `--illegal`: have the error for an illegal move point to that."""
    from mines.solvers.strategies.player import IllegalMoveError

    try:
        yield
    except IllegalMoveError as error:
        error.args = (Message(error.message.cause, Action.LOSE_ON_ILLEGAL, *error.remedies),)
        raise


def take_endings(
    batches: Generator[tuple[int, "Endings"], None, None],
    take: Callable[[int, "Endings"], None],
    games: int,
) -> bool:
    """Hand each batch to `take`, under a progress bar. Returns false if Ctrl-C cut that short."""
    try:
        # What a user's strategy prints must not get among the results.
        with redirect_stdout(sys.stderr), progress("Playing", games) as advance, closing(batches):
            for index, endings in batches:
                with interrupts_held():
                    take(index, endings)
                advance(endings.games)
    except KeyboardInterrupt:
        return False
    return True


def conclude(
    fields: dict[str, object] | None,
    warnings: list[str],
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
