"""JSON objects that hold a position: what `mines solve --json` prints, and minesweepr's request."""

import json
from dataclasses import replace
from typing import Any

from mines.game.errors import InputError
from mines.game.formats.base.documents import as_list, cell, load_document, whole_number
from mines.game.formats.base.reading import Reading
from mines.game.formats.base.request import Request
from mines.game.formats.base.source import clean, quoted
from mines.game.formats.text import arrays
from mines.game.formats.text.parsing.cells import Grid, checked
from mines.game.formats.text.parsing.lines import Line
from mines.game.formats.text.parsing.symbols import interpret
from mines.game.grid import check_cell

_GRID_KEYS = ("position", "board", "game_board", "rows", "grid", "cells")
_TOTAL_KEYS = ("mine_count", "total_mines", "mines")


def read(text: str, request: Request) -> list[Reading]:
    document = load_document(text)
    if document is None:
        return []
    key = next((key for key in _GRID_KEYS if isinstance(document.get(key), list | str)), None)
    if key is None:
        raise InputError(_why_no_position(document))
    totals = [whole_number(document[k], k) for k in _TOTAL_KEYS if document.get(k) is not None]
    if request.cropped is None and document.get("cropped"):
        request = replace(request, cropped=tuple(map(str, as_list(document["cropped"], "cropped"))))
    try:
        grid = _grid(document[key])
        readings = interpret(grid, request, f'JSON, "{key}"', totals[0] if totals else None)
    except InputError as error:
        raise InputError(f'in the JSON\'s "{key}": {error}') from None

    width, height = len(grid.rows[0]), len(grid.rows)
    sides = {"width": width, "height": height}
    if any(whole_number(document.get(key, side), key) != side for key, side in sides.items()):
        raise InputError(f'the JSON\'s "width" and "height" are not its grid\'s {width}x{height}')
    doubted = as_list(document.get("uncertain", []), "uncertain")
    uncertain = sorted({check_cell(cell(value, "uncertain"), width, height) for value in doubted})
    return [replace(reading, uncertain=tuple(uncertain)) for reading in readings]


def _grid(value: str | list[Any]) -> Grid:
    """In messages about it, each row counts as a line."""
    rows = clean(value).split() if isinstance(value, str) else value
    if all(isinstance(row, str) for row in rows):
        return checked(rows, [Line(number, row) for number, row in enumerate(rows, 1)])
    if all(isinstance(row, list) for row in rows):
        lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
        if grid := arrays.find_array(clean(f"[{lines}]")):
            return grid
    raise InputError("expected a list of rows")


def _why_no_position(document: dict[str, Any]) -> str:
    if "error" in document:
        return f"the JSON holds no position, only the error {quoted(str(document['error']))}"
    if "rules" in document:
        return (
            'the JSON holds minesweepr\'s "rules", which do not say where cells are; give "board"'
        )
    if "mines_record" in document:
        return "the JSON is the record of a game, not a position; `mines review` reads it"
    return 'the JSON holds no position: expected its rows under "position" or "board"'
