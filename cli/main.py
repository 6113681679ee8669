"""The `mines` command: its table of subcommands, and the one place where errors become exits."""

import _thread
import functools
import os
import sys
import threading
from collections.abc import Callable
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperCommand

from mines.cli.output import print_error, print_json, show_solver_notices
from mines.cli.remedies import worded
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
CLOSED_PIPE = 141  # as a shell reports it; 1 would say that the answer is no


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
            print_error(error.message)
            if options.get("as_json"):
                print_json({"error": worded(error.message)})
            raise typer.Exit(exit_code(error)) from None
        except BrokenPipeError:
            # Python flushes on its way out, which would fail once more.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise typer.Exit(CLOSED_PIPE) from None

    return run


class Command(TyperCommand):
    """With --json, even a mistake in the options gives a document."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        as_json = "--json" in args and any(option.name == "as_json" for option in self.params)
        try:
            return super().parse_args(ctx, args)
        except typer.TyperException as error:
            if as_json:
                print_json({"error": error.format_message()})
            raise


app = typer.Typer(
    help="An exact Minesweeper solver. Cells are (row, col), counted from 0.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for name in COMMANDS:
    module = import_module(f"mines.cli.commands.{name}")
    app.command(name, cls=Command)(reporting_errors(getattr(module, name)))


@app.callback()
def prepare() -> None:
    show_solver_notices()


def keep_interrupt(unraisable: "sys.UnraisableHookArgs") -> None:
    """Raise again a Ctrl-C that landed in one of the compiler's callbacks, which cannot raise."""
    if unraisable.exc_type is KeyboardInterrupt:
        threading.Timer(0.05, _thread.interrupt_main).start()
    else:
        sys.__unraisablehook__(unraisable)


def main() -> None:
    sys.unraisablehook = keep_interrupt
    app(prog_name="mines")
