"""JSON objects that hold a position: our own answer, and minesweepr's request."""

import json
import re
from dataclasses import replace
from typing import Any

from mines.game.errors import InputError
from mines.game.formats.base.documents import as_list, cell, load_document, whole_number
from mines.game.formats.base.reading import Reading
from mines.game.formats.base.request import Request
from mines.game.formats.base.source import clean, quoted
from mines.game.formats.text import arrays
from mines.game.formats.text.grid import find_tables
from mines.game.formats.text.parsing.cells import Table
from mines.game.formats.text.parsing.dialects import Hints
from mines.game.formats.text.parsing.headers import TOTAL_NAME
from mines.game.formats.text.positions import hints_of, interpret
from mines.game.formats.text.rules import NoPositionError, parse_rules
from mines.game.grid import GRIDS, agreed_grid, check_cell
from mines.game.remedies import Action, Message

RESTS_ON_READING = Message("it came from a picture that may be misread", Action.COMPARE_GRID)

_GRID_KEYS = ("position", "board", "game_board", "rows", "grid", "cells")
_TOTAL_KEYS = ("mine_count", "total_mines", "mines")  # these outrank any other name for the total


def read(text: str, request: Request) -> list[Reading]:
    if (document := load_document(text)) is None:
        return []
    document = {key.lower(): value for key, value in document.items()} | document
    key = _rows_key(document)
    if key is None and "rules" in document:
        raise NoPositionError(parse_rules(document))
    if key is None:
        raise InputError(_why_no_position(document))
    if request.cropped is None and document.get("cropped"):
        request = replace(request, cropped=tuple(map(str, as_list(document["cropped"], "cropped"))))
    try:
        tables = tables_in(document, hints_of(request))
        readings = [r for table in tables for r in interpret(table, request, f'JSON, "{key}"')]
    except InputError as error:
        raise InputError(error.message.prefixed(f'in the JSON\'s "{key}": ')) from None

    width, height = readings[0].position.width, readings[0].position.height
    sides = {"width": width, "height": height}
    if any(whole_number(document.get(key, side), key) != side for key, side in sides.items()):
        raise InputError(f'the JSON\'s "width" and "height" are not its grid\'s {width}x{height}')
    doubted = as_list(document.get("uncertain", []), "uncertain")
    uncertain = sorted({check_cell(cell(value, "uncertain"), width, height) for value in doubted})
    return [_with_settings(replace(r, uncertain=tuple(uncertain)), document) for r in readings]


def tables_in(document: dict[str, Any], hints: Hints) -> list[Table]:
    """The rows that a JSON object holds, with its total and its grid."""
    if (key := _rows_key(document)) is None:
        return []
    names = [*_TOTAL_KEYS, *filter(re.compile(TOTAL_NAME, re.I).fullmatch, document)]
    totals = [whole_number(document[n], n) for n in names if document.get(n) is not None][:1]
    grid = document.get("grid")
    grid = grid if key != "grid" and isinstance(grid, str) and grid[:2].isalpha() else None
    tables = _tables(document[key], hints._replace(may_count=hints.may_count or grid is not None))
    return [
        table._replace(
            total=totals[0] if totals else table.total,
            fields=table.fields._replace(grid=agreed_grid(grid, table.fields.grid))
            if grid
            else table.fields,
        )
        for table in tables
    ]


def _rows_key(document: dict[str, Any]) -> str | None:
    keys = [key for key in _GRID_KEYS if isinstance(document.get(key), list | str)]
    return next((key for key in keys if str(document[key]).lower() not in GRIDS), None)


def _with_settings(reading: Reading, document: dict[str, Any]) -> Reading:
    for key in "trust_flags", "rests_on_reading":
        if not isinstance(document.get(key, False), bool):
            raise InputError(f'in the JSON, "{key}" must be true or false')
    trust_flags, density = document.get("trust_flags", False), document.get("density")
    if document.get("rests_on_reading"):
        reading = replace(reading, warnings=(*reading.warnings, RESTS_ON_READING))
    if reading.position.mine_count is not None:
        density = None
    if density is not None and not (isinstance(density, float) and 0 < density < 1):
        raise InputError('in the JSON, "density" must be above 0 and below 1, such as 0.2')
    return replace(reading, trust_flags=trust_flags, density=density)


def _tables(value: str | list[Any], hints: Hints) -> list[Table]:
    """In messages about them, each row counts as a line."""
    if isinstance(value, str):
        # The quotes show where the rows end, unless those begin on a line of their own.
        return find_tables(clean(value), hints._replace(is_framed=not value.startswith("\n")))
    if all(isinstance(row, str) for row in value):
        return [arrays.from_strings(value, hints)]
    if all(isinstance(row, list) for row in value):
        rows = ",\n".join(json.dumps(row, ensure_ascii=False) for row in value)
        if table := arrays.find_array(clean(f"[{rows}]"), hints):
            return [table]
    raise InputError("expected a list of rows")


def _why_no_position(document: dict[str, Any]) -> str:
    if "error" in document:
        return f"the JSON holds no position, only the error {quoted(str(document['error']))}"
    return 'the JSON holds no position: expected its rows under "position" or "board"'
