"""How a command gets its positions or boards: from a file, standard input or the clipboard."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated

from typer import Argument

from mines.cli import options
from mines.cli.options import READING, option
from mines.game import Board, InputError, MinesError
from mines.game.formats import request_of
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


@dataclass
class Reader:
    """The options that say how to read a position. Showing the warnings is up to the caller."""

    mine_count: options.MineCount = None
    trust_flags: options.TrustFlags = False
    dialect: options.Dialect = None
    size: options.Size = None
    crop: options.Crop = None
    grid: options.GridName = None

    def read(
        self, source: str | None, density: float | None = None, clipboard: bool = False
    ) -> Reading:
        """The position, with the settings that either the options or the input itself give."""
        from mines.solvers.reading import read

        if density is not None and self.mine_count is not None:
            raise InputError("give --mines or --density, not both")
        if density is not None and not 0 < density < 1:
            raise InputError(
                f"--density takes a share between 0 and 1, such as 0.2, not {density:g}"
            )
        cropped, data = _parse_crop(self.crop), load_source(source, clipboard)
        found = read(data, self.mine_count, self.dialect, cropped, self.grid, parse_size(self.size))
        if density is not None and found.position.mine_count is not None:
            raise InputError(
                f"the input gives a total of {found.position.mine_count} mines, which excludes "
                "--density; leave that out, or give --crop if this is part of a board"
            )
        trust_flags = self.trust_flags or found.trust_flags
        return replace(found, trust_flags=trust_flags, density=density or found.density)

    def read_all(
        self, sources: Iterable[str], density: float | None = None
    ) -> tuple[dict[str, Reading], list[Message]]:
        """Each source's reading by its name, and the warnings. Messages name their source."""
        readings = {}
        warnings: list[Message] = []
        for source in dict.fromkeys(sources):
            try:
                reading = self.read(source, density)
            except MinesError as error:
                if source != "-" and f" {source}" not in f" {error}":
                    error.args = (error.message.prefixed(f"{source}: "),)
                raise
            name = "standard input" if source == "-" else source
            readings[name] = reading
            warnings += [warning.prefixed(f"{name}: ") for warning in reading.warnings]
        return readings, warnings


def read_boards(
    source: str, grid: str | None, dialect: str | None, size: str | None
) -> list[Board]:
    """The boards of a board file, or that of a replay or a game record."""
    data = load_source(source)
    return find_boards(data, source, request_of(dialect=dialect, grid=grid, size=parse_size(size)))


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


def _parse_crop(text: str | None) -> tuple[str, ...] | None:
    """The sides that `--crop` names. None leaves it to the file."""
    if text is None:
        return None
    sides = tuple(text.lower().replace(",", " ").split())
    if not sides:
        raise InputError("--crop takes all, none, or a list of sides such as top,left")
    return () if sides == ("none",) else sides
