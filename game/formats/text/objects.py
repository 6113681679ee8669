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
from mines.game.formats.text.grid import find_grid
from mines.game.formats.text.parsing.cells import Grid, from_strings
from mines.game.formats.text.parsing.dialects import CODES, SYMBOLS, parse_dialect
from mines.game.formats.text.parsing.headers import names_total, without_grid_name
from mines.game.formats.text.parsing.lines import Line
from mines.game.formats.text.parsing.symbols import interpret
from mines.game.formats.text.rules import NoPositionError, parse_rules
from mines.game.grid import GRIDS, SQUARE, check_cell
from mines.game.remedies import Action, Message

RESTS_ON_READING = Message("it came from a picture that may be misread", Action.COMPARE_GRID)

_GRID_KEYS = ("position", "board", "game_board", "rows", "grid", "cells")
_TOTAL_KEYS = ("mine_count", "total_mines", "mines")  # these outrank any other name for the total


def read(text: str, request: Request) -> list[Reading]:
    document = load_document(text)
    if document is None:
        return []
    document = {key.lower(): value for key, value in document.items()} | document
    keys = [key for key in _GRID_KEYS if isinstance(document.get(key), list | str)]
    key = next((key for key in keys if str(document[key]).lower() not in GRIDS), None)
    if key is None and "rules" in document:
        raise NoPositionError(parse_rules(document))
    if key is None:
        raise InputError(_why_no_position(document))
    names = [
        name
        for name in (*_TOTAL_KEYS, *filter(names_total, document))
        if document.get(name) is not None
    ]
    total = whole_number(document[names[0]], names[0]) if names else None
    if request.cropped is None and document.get("cropped"):
        request = replace(request, cropped=tuple(map(str, as_list(document["cropped"], "cropped"))))
    if key != "grid" and isinstance(document.get("grid"), str) and document["grid"][:2].isalpha():
        request = request.on(document["grid"])
    rows = document[key]
    try:
        if isinstance(rows, str):
            rows, own_grid = without_grid_name(clean(rows))
            request = request.on(own_grid)
        grid = _grid(rows, "".join(parse_dialect(request.dialect)), request.grid in (None, SQUARE))
        grid = grid._replace(total=grid.total if total is None else total, is_sized=True)
        readings = interpret(grid, request, f'JSON, "{key}"')
    except InputError as error:
        raise InputError(error.message.prefixed(f'in the JSON\'s "{key}": ')) from None

    width, height = len(grid.rows[0]), len(grid.rows)
    sides = {"width": width, "height": height}
    if any(whole_number(document.get(key, side), key) != side for key, side in sides.items()):
        raise InputError(f'the JSON\'s "width" and "height" are not its grid\'s {width}x{height}')
    doubted = as_list(document.get("uncertain", []), "uncertain")
    uncertain = sorted({check_cell(cell(value, "uncertain"), width, height) for value in doubted})
    return [_with_settings(replace(r, uncertain=tuple(uncertain)), document) for r in readings]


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


def _grid(value: str | list[Any], symbols: str, is_square: bool) -> Grid:
    """In messages about it, each row counts as a line."""
    rows = clean(value).split() if isinstance(value, str) else value
    # minesweepr parts rows by any white space. Any other string is a text of its own.
    if isinstance(value, str) and not (rows[1:] and _are_plain_rows(rows, " " in value.strip())):
        return find_grid(clean(value), symbols, is_square=is_square)
    if all(isinstance(row, str) for row in rows):
        return from_strings(rows, [Line(number, row) for number, row in enumerate(rows, 1)])
    if all(isinstance(row, list) for row in rows):
        lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
        if grid := arrays.find_array(clean(f"[{lines}]")):
            return grid
    raise InputError("expected a list of rows")


def _are_plain_rows(pieces: list[str], has_spaces: bool) -> bool:
    if re.fullmatch(rf"{len(pieces[1])}x{len(pieces) - 1}(x[0-9]+)?", pieces[0]):  # their size
        return False
    if has_spaces and set(pieces) <= CODES.keys():  # such as -1 or 10
        return False
    return all(len(piece) == len(pieces[0]) > 1 and set(piece) <= SYMBOLS for piece in pieces)


def _why_no_position(document: dict[str, Any]) -> str:
    if "error" in document:
        return f"the JSON holds no position, only the error {quoted(str(document['error']))}"
    return 'the JSON holds no position: expected its rows under "position" or "board"'
