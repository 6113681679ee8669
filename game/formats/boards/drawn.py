"""Boards that are drawn as a grid: `*` for a mine, ms_toollib's, and the Java game's `.mine`."""

import numpy as np

from mines.game.board import Board
from mines.game.errors import InputError
from mines.game.formats.text import arrays, toollib
from mines.game.formats.text.grid import find_grid
from mines.game.formats.text.parsing.dialects import CODES
from mines.game.formats.text.parsing.headers import without_grid_name
from mines.game.grid import SQUARE, agreed_grid

_BLANKS = frozenset(".-_ ")
_MINES = frozenset("*xXMm\U0001f4a3\U0001f4a5")


def read(text: str, grid: str | None = None) -> list[Board]:
    if document := toollib.parse(text):
        if "[real]" not in document.sections:
            raise InputError("the .board file has no [real] section, so it holds no board")
        return _board(document.sections["[real]"].rows, _MINES, document.mine_count, SQUARE)
    text, own_grid = without_grid_name(text)
    grid = agreed_grid(own_grid, grid)
    try:
        if array := arrays.find_array(text):
            # ms_toollib's -1 is a mine, though in a position it is a hidden cell.
            return _board(array.rows, _MINES | {CODES["-1"]}, None, grid)
        # A board may well have an edge of blanks, or one whose numbers count up.
        found = find_grid(text, "*.", is_crop=True)
    except InputError:
        return []
    total = found.total
    if total is not None and total == sum(row.lower().count("m") for row in found.rows):
        return [Board([[symbol in "Mm" for symbol in row] for row in found.rows], grid=grid)]
    return _board(found.rows, _MINES, total, grid)


def _board(
    rows: list[str], mine_marks: frozenset[str], total: int | None, grid: str
) -> list[Board]:
    """The board, unless this is rather a position: it has all of its numbers, or none."""
    symbols = set("".join(rows))
    marks = symbols & mine_marks
    if len(marks) != 1 or not symbols - marks <= {*_BLANKS, *"012345678"}:
        return []
    cells = np.array([list(row) for row in rows])
    board = Board(cells == marks.pop(), grid=grid)
    if symbols - mine_marks <= _BLANKS:
        agrees = "*" in symbols or "\U0001f4a3" in symbols
    else:
        numbers = np.where(np.isin(cells, list(_BLANKS)), "0", cells)
        agrees = bool((board.is_mine | (numbers == board.clues().astype(str))).all())
    return [board] if agrees and total in (None, board.mine_count) else []
