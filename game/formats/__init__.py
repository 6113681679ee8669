"""Readers and writers of the files that players exchange."""

import re
from os import PathLike
from pathlib import Path

from mines.game.formats.reading import Reading
from mines.game.position import FLAG, HIDDEN, Position

_CELLS = {"?": HIDDEN, "H": HIDDEN, "F": FLAG} | {str(clue): clue for clue in range(9)}


def read_text(text: str, mine_count: int | None = None) -> list[Reading]:
    """What `text` could mean, likeliest first."""
    rows = text.split()
    if header := re.fullmatch(r"\d+x\d+x(\d+)", rows[0]):
        rows.pop(0)
        mine_count = int(header[1]) if mine_count is None else mine_count
    cells = [[_CELLS[symbol] for symbol in row] for row in rows]
    return [Reading(Position(cells, mine_count), "position text")]


def read_file(path: str | PathLike[str], mine_count: int | None = None) -> list[Reading]:
    """What the file at `path` could mean, likeliest first."""
    return read_text(Path(path).read_text(), mine_count)


def certain_position(readings: list[Reading]) -> Position:
    """The one position that `readings` allow."""
    return readings[0].position
