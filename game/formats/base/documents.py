"""JSON objects: our own reports, and other programs' requests."""

import json
import re
from typing import Any

from mines.game.board import Board
from mines.game.errors import InputError
from mines.game.formats.base.source import check_version
from mines.game.grid import SQUARE, format_version
from mines.game.position import Position

JSON_FORMAT = 1
_NEWEST_FORMAT = 2

_START = re.compile(r"^[ \t]*(\{)", re.M)


def load_document(text: str) -> dict[str, Any] | None:
    """The JSON object in `text`, if one begins a line. A title or a fence may come before it."""
    if "{" not in text or not (start := _START.search(text)):
        return None
    try:
        found, end = json.JSONDecoder().raw_decode(text, start.start(1))
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{where}: not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError("the JSON is nested too deeply, or has a number too long") from None
    if _START.search(text, end):
        raise InputError("the input holds several JSON documents; give one at a time")
    document: dict[str, Any] = found
    version = document.get("format", 1)
    version = int(version) if isinstance(version, float) and version.is_integer() else version
    check_version(version, _NEWEST_FORMAT, "the JSON")
    if version > 1 and "grid" not in document:
        raise InputError('the JSON is in version 2 of its format, but has lost its "grid"')
    return document


def grid_fields(grid: str) -> dict[str, object]:
    """What an object that holds a position or a board says of its grid."""
    return {} if grid == SQUARE else {"format": format_version(grid), "grid": grid}


def size_fields(shown: Board | Position) -> dict[str, object]:
    sides = {"width": shown.width, "height": shown.height}
    return {**sides, **grid_fields(shown.grid), "mine_count": shown.mine_count}
