"""The `mines` command: its table of subcommands, and the one place where errors become exits."""

import functools
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import typer

from mines.cli.output import print_error, print_json, show_solver_notices
from mines.game import InputError, LimitError, MinesError

COMMANDS = (
    "solve",
    "check",
    "compare",
    "export",
    "bench",
    "openings",
    "play",
    "generate",
    "rate",
    "review",
    "serve",
)


def exit_code(error: MinesError) -> int:
    """2 for bad input, 3 for a limit, and 1 where the answer is no."""
    if isinstance(error, InputError):
        return 2
    return 3 if isinstance(error, LimitError) else 1


def reporting_errors(command: Callable[..., None]) -> Callable[..., None]:
    """Wrap a command so that each of our errors ends it with one message and its exit code."""

    @functools.wraps(command)
    def run(**options: Any) -> None:
        try:
            try:
                command(**options)
            except MemoryError:
                raise LimitError("the machine ran out of memory") from None
        except MinesError as error:
            print_error(str(error))
            if options.get("as_json"):
                print_json({"error": str(error)})
            raise typer.Exit(exit_code(error)) from None

    return run


app = typer.Typer(
    help="An exact Minesweeper solver. Cells are (row, col), counted from 0.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for name in COMMANDS:
    if find_spec(f"mines.cli.commands.{name}"):
        module = import_module(f"mines.cli.commands.{name}")
        app.command(name)(reporting_errors(getattr(module, name)))


@app.callback()
def prepare() -> None:
    show_solver_notices()


def main() -> None:
    app(prog_name="mines")
