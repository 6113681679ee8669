"""The options that several commands share, each defined once.

Options that go together are the fields of a dataclass. A command takes such a *group* as one
parameter, and the user sees its fields as ordinary options.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Context, Option

from mines.game import InputError
from mines.game.grid import GRIDS, Cell
from mines.game.levels import LEVELS, Rule
from mines.game.storage import check_writable
from mines.game.wording import listed

# The panels of --help.
READING = "Reading a position"
COUNTING = "Counting"
PLAYING = "Playing"
OUTPUT = "Output"


def option(panel: str, name: str, text: str, metavar: str | None = None) -> object:
    return Option(name, help=text, metavar=metavar, rich_help_panel=panel)


MineCount = Annotated[
    int | None,
    option(READING, "--mines", "The mine total, flags included. Overrides the file's.", "N"),
]
TrustFlags = Annotated[
    bool, option(READING, "--trust-flags", "Take flags as mines, not as hidden cells.")
]
Dialect = Annotated[
    str | None,
    option(READING, "--dialect", "What the marks of a text grid mean, such as .=hidden.", "MARKS"),
]
Size = Annotated[
    str | None,
    option(READING, "--size", "The grid's size, where the text leaves it open.", "WIDTHxHEIGHT"),
]
Crop = Annotated[
    str | None,
    option(
        READING,
        "--crop",
        "The sides on which the board goes on: all, none, or a list such as top,left.",
        "SIDES",
    ),
]
GridName = Annotated[
    str | None,
    option(
        READING,
        "--grid",
        f"Which cells are neighbours: {', '.join(GRIDS)}. By default the input's own, or square.",
        "NAME",
    ),
]
Density = Annotated[
    float | None,
    option(READING, "--density", "The share of cells that are mines, in place of a total.", "0..1"),
]

_BACKENDS = "sweep, dfs, cpsat, pysat, ganak or package.module:object"
Backend = Annotated[
    str,
    option(
        COUNTING,
        "--backend",
        f"The counter: {_BACKENDS}. Options follow a name, as in dfs,order=row.",
        "NAME",
    ),
]
Backends = Annotated[
    list[str] | None,
    option(COUNTING, "--backend", f"compiled, {_BACKENDS}. May be repeated.", "NAME"),
]
Timeout = Annotated[
    float, option(COUNTING, "--timeout", "Give up on a position after this long.", "SECONDS")
]
NoReduce = Annotated[
    bool, option(COUNTING, "--no-reduce", "Skip propagation and the grouping of cells.")
]

_LEVELS = f"{', '.join(level.label for level in LEVELS.values())} or WIDTHxHEIGHTxMINES"
LevelName = Annotated[str, option(PLAYING, "--level", f"{_LEVELS}.", "LEVEL")]
LevelNames = Annotated[
    list[str] | None, option(PLAYING, "--level", f"{_LEVELS}. May be repeated.", "LEVEL")
]
FirstClickRule = Annotated[
    Rule,
    option(
        PLAYING, "--rule", "The first click is never a mine (safe), a 0 (opening), or any (hard)."
    ),
]
FirstClick = Annotated[
    str | None,
    option(
        PLAYING,
        "--first-click",
        "A cell, or random. By default 0,0, and 3,3 under the opening rule.",
        "ROW,COL",
    ),
]
Seed = Annotated[int, option(PLAYING, "--seed", "Picks the series of boards.", "N")]
_STRATEGIES = (
    "best (the default on a square grid), safest (on any other), csp, equation, single-point "
    "or package.module:function"
)
Strategy = Annotated[str | None, option(PLAYING, "--strategy", f"{_STRATEGIES}.", "NAME")]
Strategies = Annotated[
    list[str] | None, option(PLAYING, "--strategy", f"{_STRATEGIES}. May be repeated.", "NAME")
]
Illegal = Annotated[
    Literal["stop", "lose"],
    option(PLAYING, "--illegal", "An illegal move stops the run, or loses its game."),
]
Games = Annotated[
    int | None, option(PLAYING, "--games", "How many to play: 1,000, or all of --boards.", "N")
]
NoGuess = Annotated[
    bool, option(PLAYING, "--no-guess", "Only boards that logic alone clears from the first click.")
]
Boards = Annotated[
    str | None, option(PLAYING, "--boards", "Play the boards of this file, in order.", "FILE")
]
Jobs = Annotated[
    int | None, option(PLAYING, "--jobs", "How many cores to use. By default, all.", "N")
]

# A command must call this parameter `as_json`: that is how its errors become JSON too.
Json = Annotated[bool, option(OUTPUT, "--json", "Print one JSON document.")]
Csv = Annotated[Path | None, option(OUTPUT, "--csv", "Save a row for each game.", "OUT")]
Plot = Annotated[Path | None, option(OUTPUT, "--plot", "Save a plot, as .png or .svg.", "OUT")]
Output = Annotated[
    Path | None, option(OUTPUT, "--output", "Save to a file, in place of printing.", "OUT")
]
Force = Annotated[bool, option(OUTPUT, "--force", "Overwrite files that exist.")]


@dataclass
class Counting:
    backend: Backend = "sweep"
    timeout: Timeout = 60
    no_reduce: NoReduce = False


def spread_groups(command: Callable[..., None]) -> Callable[..., None]:
    """`command` as Typer needs it: with a parameter for each field of its groups."""
    groups: dict[str, Any] = {}
    spread: list[Parameter] = []
    for name, parameter in signature(command).parameters.items():
        if is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
        spread += signature(groups[name]).parameters.values() if name in groups else [parameter]

    @wraps(command)
    def run(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{field.name: given.pop(field.name) for field in fields(group)})
        command(**given)

    vars(run)["__signature__"] = Signature([p.replace(kind=p.KEYWORD_ONLY) for p in spread])
    return run


def check_outputs(force: bool, **paths: Path | None) -> None:
    """Raise, before any work is done, unless the options of these names can save their files."""
    given = {name: path for name, path in paths.items() if path}
    for name, path in given.items():
        if name == "plot" and path.suffix.lower() not in (".png", ".svg"):
            raise InputError(f"cannot plot to {path}: the name must end in .png or .svg")
        if name != "checkpoint":  # which is meant to be there already
            check_writable(path, force)
    if len({path.resolve() for path in given.values()}) < len(given):
        names = listed([f"--{name}" for name in paths])
        raise InputError(f"{names} must each name a file of its own")


def is_given(context: Context, parameter: str) -> bool:
    """Whether the user typed an option, even if only with its default."""
    source = context.get_parameter_source(parameter)
    return source is not None and source.name != "DEFAULT"


def parse_cell(text: str, flag: str = "--first-click") -> Cell:
    """The cell that an option's ROW,COL names."""
    match = re.fullmatch(r"\s*\(?\s*(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})\s*\)?\s*", text)
    if not match:
        raise InputError(f"{flag} takes ROW,COL, such as 3,3, not {text!r}")
    return int(match[1]), int(match[2])


def parse_first_click(text: str | None) -> Cell | str | None:
    """The first click as the library takes it: a cell, "random", or None for the usual one."""
    if text is None:
        return None
    return "random" if text.strip().lower() == "random" else parse_cell(text)
