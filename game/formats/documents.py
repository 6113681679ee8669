"""JSON objects: our own reports, and other programs' requests."""

import json
from typing import Any

from mines.game.errors import InputError
from mines.game.formats.source import check_version
from mines.game.grid import Cell

JSON_FORMAT = 1


def load_document(text: str) -> dict[str, Any] | None:
    """The JSON object that `text` is, or None if it does not begin as one."""
    if not text.lstrip().startswith("{"):
        return None
    try:
        document: dict[str, Any] = json.loads(text)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{where}: not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError("the JSON is nested too deeply, or has a number too long") from None
    check_version(document.get("format", JSON_FORMAT), JSON_FORMAT, "the JSON")
    return document


def whole_number(value: object, key: str) -> int:
    if type(value) is not int:
        raise InputError(f'in the JSON, "{key}" must be a whole number')
    return value


def listed(value: object, key: str) -> list[Any]:
    if not isinstance(value, list):
        raise InputError(f'in the JSON, "{key}" must be a list')
    return value


def cell(value: object, key: str) -> Cell:
    match value:
        case [int(row), int(col)]:
            return row, col
    raise InputError(f'in the JSON, a cell of "{key}" must be [row, col]')
