"""JSON objects that hold a position: our own answer, and minesweepr's request."""

import json
import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from mines.game.errors import InputError, prefixing
from mines.game.formats.base.documents import load_document
from mines.game.formats.base.reading import Reading
from mines.game.formats.base.request import Request
from mines.game.formats.base.source import clean, quoted
from mines.game.formats.text import arrays
from mines.game.formats.text.parsing.cells import Table
from mines.game.formats.text.parsing.dialects import Hints
from mines.game.formats.text.parsing.headers import TOTAL_NAME
from mines.game.formats.text.parsing.tables import find_tables
from mines.game.formats.text.positions import hints_of, interpret
from mines.game.formats.text.rules import NoPositionError, parse_rules
from mines.game.grid import GRIDS, agreed_grid, check_cell
from mines.game.remedies import Action, Message

if TYPE_CHECKING:
    from mines.game.formats.base.schemas import PositionFields

RESTS_ON_READING = Message("it came from a picture that may be misread", Action.COMPARE_GRID)

_ROWS_KEYS = ("position", "board", "game_board", "rows", "grid", "cells")
_TOTAL_KEYS = ("mine_count", "total_mines", "mines")  # these outrank any other name for the total
_SIDES = {"w": "width", "cols": "width", "columns": "width", "h": "height", "rows": "height"}


def read(text: str, request: Request) -> list[Reading]:
    if (document := load_document(text)) is None:
        return []
    document = {key.lower(): value for key, value in document.items()} | document
    key = _rows_key(document)
    if key is None and "rules" in document:
        raise NoPositionError(parse_rules(document))
    if key is None:
        raise InputError(_why_no_position(document))
    fields = _fields(document)
    if request.cropped is None and fields.cropped:
        request = replace(request, cropped=tuple(fields.cropped))
    with prefixing(f'in the JSON\'s "{key}": ', InputError):
        tables = tables_in(document, hints_of(request))
        readings = [r for table in tables for r in interpret(table, request, f'JSON, "{key}"')]
    width, height = tables[0].size
    return [
        replace(
            reading,
            uncertain=tuple(sorted({check_cell(cell, width, height) for cell in fields.uncertain})),
            warnings=reading.warnings + ((RESTS_ON_READING,) if fields.rests_on_reading else ()),
            trust_flags=fields.trust_flags,
            density=fields.density if reading.position.mine_count is None else None,
        )
        for reading in readings
    ]


def tables_in(document: dict[str, Any], hints: Hints) -> list[Table]:
    """The rows that a JSON object holds, with its total and its grid."""
    if (key := _rows_key(document)) is None:
        return []
    fields, grid = _fields(document), document.get("grid")
    grid = grid if key != "grid" and isinstance(grid, str) and grid[:2].isalpha() else None
    tables = []
    for table in _tables(document[key], hints._replace(may_count=hints.may_count or bool(grid))):
        own = (
            table.fields._replace(grid=agreed_grid(grid, table.fields.grid))
            if grid
            else table.fields
        )
        total = table.total if fields.mine_count is None else fields.mine_count
        tables.append(table._replace(total=total, fields=own))
    width, height = tables[0].size
    if fields.width not in (None, width) or fields.height not in (None, height):
        raise InputError(f'the "width" and "height" are not the grid\'s {width}x{height}')
    return tables


def _fields(document: dict[str, Any]) -> "PositionFields":
    from mines.game.formats.base.schemas import PositionFields

    names = [*_TOTAL_KEYS, *filter(re.compile(TOTAL_NAME, re.I).fullmatch, document)]
    total = next((document[name] for name in names if document.get(name) is not None), None)
    sides = {side: document[k] for k, side in _SIDES.items() if type(document.get(k)) is int}
    return PositionFields.of(sides | document | {"mine_count": total})


def _rows_key(document: dict[str, Any]) -> str | None:
    keys = [key for key in _ROWS_KEYS if isinstance(document.get(key), list | str)]
    return next((key for key in keys if str(document[key]).lower() not in GRIDS), None)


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
