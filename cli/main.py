"""The `mines` command: its table of subcommands, and the one place where errors become exits."""

import errno
import functools
import os
import traceback
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from mines.cli.ending import conclude
from mines.cli.options import spread_groups
from mines.cli.output import option_warnings, print_json, print_warnings, show_solver_notices
from mines.cli.streams import guarded_streams, outlast_the_output
from mines.game import LimitError, MinesError
from mines.game.errors import FaultError

# Each is the function of that name, in the module of that name in commands/.
COMMANDS = {
    "solve": "Find a position's safe cells, its probabilities and the move to make.",
    "check": "Run every backend on each position, and compare their answers.",
    "compare": "Time the backends on the same positions.",
    "export": "Write a position's constraints for other solvers.",
    "model": "Show a position as a constraint problem.",
    "bench": "Measure the win rates and CPU times of strategies.",
    "dataset": "Save the positions of played games, to train an agent on.",
    "openings": "Compare first clicks.",
    "play": "Watch a strategy play one game.",
    "generate": "Make boards, also ones that never force a guess.",
    "rate": "Say how hard a board is.",
    "review": "Judge each click of a played game, or find the habits in many.",
    "drills": "Set positions to practise on, by topic or from your own mistakes.",
    "serve": "Open the page, to analyse, play and review.",
}


def reporting_errors(command: Callable[..., None]) -> Callable[..., None]:
    """Wrap a command so that any error ends it with one message and its exit code."""

    @functools.wraps(command)
    def run(**options: Any) -> None:
        if any(isinstance(value, Path) for value in options.values()):  # it has a file to save
            outlast_the_output()
        try:
            command(**options)
        except (typer.Exit, typer.TyperException):
            raise
        except Exception as error:
            conclude({} if options.get("as_json") else None, failure=_as_ours(error))

    return run


def _as_ours(error: Exception) -> MinesError:
    if isinstance(error, MinesError):
        return error
    code = error.errno if isinstance(error, OSError) else None
    if isinstance(error, MemoryError) or code == errno.ENOMEM:
        return LimitError("the machine ran out of memory")
    if code == errno.ENOSPC:
        return LimitError("the disk is full")
    cause = " ".join(f"unexpected {type(error).__name__}: {error}".split())
    if os.environ.get("MINES_TRACEBACK"):
        traceback.print_exception(error)
        return FaultError(cause)
    return FaultError(f"{cause:.300}; set MINES_TRACEBACK=1 to see where")


class _BareSwitches:
    """In --help, Typer would write <bool> after each option that takes no value."""

    def get_params(self, ctx: Any) -> list[Any]:
        params: list[Any] = super().get_params(ctx)  # type: ignore[misc]
        for param in params:
            if getattr(param, "is_flag", False):
                param.metavar = ""
        return params


class Group(_BareSwitches, TyperGroup):
    """Lists the commands by their summaries, and imports only the one that is run."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands = {name: Command(name, help=summary) for name, summary in COMMANDS.items()}

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name, _, rest = super().resolve_command(ctx, args)
        return name, name and load_command(name), rest


class Command(_BareSwitches, TyperCommand):
    """With --json, even a mistake in the options gives a document."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        as_json = "--json" in args and any(option.name == "as_json" for option in self.params)
        try:
            option_warnings[:] = self._repeated_options(ctx, args)
            print_warnings(option_warnings)
            return super().parse_args(ctx, args)
        except typer.TyperException as error:
            if as_json:
                print_json({"error": error.format_message()})
            raise

    def _repeated_options(self, ctx: Any, args: list[str]) -> list[str]:
        """A warning for each that takes one value. The last counts, so a script can override."""
        values, _, given = self.make_parser(ctx).parse_args([*args])
        warnings = []
        for option in self.params:
            if given.count(option) > 1 and isinstance(last := values[str(option.name)], str):
                if option.name == "backend":  # whoever names two expects a comparison
                    ctx.fail(f"{self.name} takes one --backend; bench and compare take several")
                warnings.append(f"{option.opts[0]} takes one value, so only {last!r} is used")
        return warnings


def load_command(name: str) -> Any:
    function = getattr(import_module(f"mines.cli.commands.{name}"), name)
    alone = typer.Typer(add_completion=False)
    alone.command(name, cls=Command)(reporting_errors(spread_groups(function)))
    return typer.main.get_command(alone)


app = typer.Typer(
    cls=Group,
    help="An exact Minesweeper solver. Cells are (row, col), counted from 0.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from mines.solvers.release import RELEASE

        print(f"mines {RELEASE}")
        raise typer.Exit


Version = Annotated[
    bool, typer.Option("--version", help="Show the version and exit.", callback=_show_version)
]


@app.callback()
def prepare(version: Version = False) -> None:
    show_solver_notices()


def main() -> None:
    with guarded_streams():
        app(prog_name="mines")
