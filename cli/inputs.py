"""How a command gets its positions or boards: from a file, standard input or the clipboard."""

import sys
from collections.abc import Iterable
from typing import Annotated

from typer import Argument

from mines.cli.options import READING, option
from mines.game import Board, InputError, MinesError, Position
from mines.game.formats.base.reading import Reading
from mines.game.formats.base.request import parse_size
from mines.game.formats.base.source import load_file, load_stream
from mines.game.formats.detect import find_boards
from mines.game.remedies import Message

_FILE_HELP = "Position text, a screenshot, a board with a first click, or - for standard input."
File = Annotated[str, Argument(metavar="FILE", help=_FILE_HELP)]
OptionalFile = Annotated[str | None, Argument(metavar="FILE", help=_FILE_HELP)]
Files = Annotated[list[str], Argument(metavar="FILE...", help=_FILE_HELP)]
OptionalFiles = Annotated[list[str] | None, Argument(metavar="FILE...", help=_FILE_HELP)]
Clipboard = Annotated[
    bool,
    option(READING, "--clipboard", "Read the text or picture on the clipboard, in place of FILE."),
]


def read_position(
    source: str | None,
    mine_count: int | None = None,
    dialect: str | None = None,
    crop: str | None = None,
    density: float | None = None,
    clipboard: bool = False,
    grid: str | None = None,
    size: str | None = None,
) -> Reading:
    """The position that the reading options name. Showing its warnings is up to the caller."""
    from mines.solvers.reading import read

    if density is not None and mine_count is not None:
        raise InputError("give --mines or --density, not both")
    if density is not None and not 0 < density < 1:
        raise InputError(f"--density takes a share between 0 and 1, such as 0.2, not {density:g}")
    cropped = parse_crop(crop)
    reading = read(
        load_source(source, clipboard), mine_count, dialect, cropped, grid, parse_size(size)
    )
    if density is not None and reading.position.mine_count is not None:
        raise InputError(
            f"the input gives a total of {reading.position.mine_count} mines, which excludes "
            "--density; leave that out, or give --crop if this is part of a board"
        )
    return reading


def read_positions(
    sources: Iterable[str],
    mine_count: int | None,
    dialect: str | None,
    crop: str | None,
    density: float | None = None,
    grid: str | None = None,
    size: str | None = None,
) -> tuple[dict[str, Position], list[Message]]:
    """Each source's position by its name, and the warnings. Messages name their source."""
    positions = {}
    warnings: list[Message] = []
    for source in dict.fromkeys(sources):
        try:
            reading = read_position(
                source, mine_count, dialect, crop, density, grid=grid, size=size
            )
        except MinesError as error:
            raise naming(source, error) from None
        name = "standard input" if source == "-" else source
        positions[name] = reading.position
        warnings += [warning.prefixed(f"{name}: ") for warning in reading.warnings]
    return positions, warnings


def naming(source: str, error: MinesError) -> MinesError:
    """`error`, with the name of its source in front unless it has it already."""
    if source != "-" and f" {source}" not in f" {error}":
        error.args = (error.message.prefixed(f"{source}: "),)
    return error


def read_boards(
    source: str, grid: str | None = None, dialect: str | None = None, size: str | None = None
) -> list[Board]:
    """The boards of a board file, or that of a replay or a game record."""
    return find_boards(load_source(source), source, grid, dialect, parse_size(size))


def load_source(source: str | None, clipboard: bool = False) -> bytes:
    """The bytes of a file, of standard input for `-`, or of the clipboard."""
    if clipboard and source is not None:
        raise InputError("give FILE or --clipboard, not both")
    if clipboard:
        from mines.cli.clipboard import paste

        return paste()
    if source is None:
        raise InputError("give a FILE, - for standard input, or --clipboard")
    if source != "-":
        return load_file(source)
    if sys.stdin is None:
        raise InputError("standard input is closed")
    return load_stream(sys.stdin.buffer)


def parse_crop(text: str | None) -> tuple[str, ...] | None:
    """The sides that `--crop` names. None leaves it to the file."""
    if text is None:
        return None
    sides = tuple(text.lower().replace(",", " ").split())
    if not sides:
        raise InputError("--crop takes all, none, or a list of sides such as top,left")
    return () if sides == ("none",) else sides
