"""ms_toollib's `.board` text: settings, then the mines under [real] and a position under [view]."""

import re
from dataclasses import replace

from mines.game.errors import InputError
from mines.game.formats.base.reading import Reading
from mines.game.formats.base.request import Request
from mines.game.formats.text.parsing.cells import Table, table_of
from mines.game.formats.text.parsing.lines import Line, has_words, numbered_lines
from mines.game.formats.text.positions import interpret

_SIGNATURE = re.compile(r"# ?MINESWEEPER-BOARD v([0-9]{1,9})\.", re.I)
_SETTING = re.compile(r"(rows|columns|mines) *: *([0-9]{1,9})", re.I)
_SECTIONS = ("[real]", "[view]")
_DIALECT = "X=exploded,#=flag,@=hidden,\u2b1c=hidden,\U0001f4a3=hidden"


def read(text: str, request: Request) -> list[Reading]:
    if not (document := parse(text)):
        return []
    if "[view]" not in document:
        raise InputError("the .board file has no [view] section")
    return interpret(document["[view]"], replace(request, dialect=_DIALECT), "ms_toollib .board")


def parse(text: str) -> dict[str, Table] | None:
    """The table of each section."""
    if not (signature := _SIGNATURE.search(text)):
        return None
    if int(signature[1]) > 0:
        raise InputError(f"the .board file is in version {signature[1]}; only 0 is known")
    settings: dict[str, int] = {}
    sections: dict[str, list[Line]] = {}
    rows: list[Line] | None = None
    for line in numbered_lines(text):
        content = line.text.strip()
        if content.lower() in _SECTIONS:
            rows = sections[content.lower()] = []
        elif rows is not None and content.strip("`") and not has_words(content):
            rows.append(line)
        elif setting := _SETTING.fullmatch(content):
            settings[setting[1].lower()] = int(setting[2])
    for key in ("rows", "columns", "mines"):
        if key not in settings:
            raise InputError(f"the .board file lacks a line '{key}: NUMBER'")
    size = settings["columns"], settings["rows"]
    if not sections:
        raise InputError("the .board file has neither a [real] nor a [view] section")
    return {
        name: _section(name, lines, size, settings["mines"]) for name, lines in sections.items()
    }


def _section(name: str, lines: list[Line], size: tuple[int, int], total: int) -> Table:
    rows = ["".join(line.text.split()) for line in lines]
    if len(rows) != size[1] or not rows or len(table_of(rows, lines).rows[0]) != size[0]:
        raise InputError(f"{name} of the .board file is not {size[1]} rows of {size[0]} cells")
    return Table(rows, lines, total=total)
