"""Our own forms of a board, as text and as JSON. Both keep the first click, and may hold several.

mines-board 1
3x2x1
first-click 1,2
*..
...

In version 2 a grid follows the size, as in `3x2x1 hex`.
"""

import re

import numpy as np

from mines.game.board import Board
from mines.game.errors import InputError
from mines.game.formats.base.documents import load_document
from mines.game.formats.base.source import check_version, quoted
from mines.game.grid import SQUARE, check_size, format_version

VERSION = 2

_START = re.compile(r"^[ \t]*mines-board[ \t]+([0-9]{1,9})[ \t]*$", re.M | re.I)
_SIZE = re.compile(r"([0-9]{1,9})x([0-9]{1,9})x([0-9]{1,9})(?:\s+(\S+))?", re.I)
_FIRST_CLICK = re.compile(r"first-click\s+([0-9]{1,9}),\s*([0-9]{1,9})", re.I)


def is_declared(text: str) -> bool:
    return _START.search(text) is not None


def read(text: str) -> list[Board]:
    title, *parts = _START.split(text)
    boards = []
    line = title.count("\n") + 1
    for version, body in zip(parts[::2], parts[1::2], strict=True):
        check_version(int(version), VERSION, "the board")
        boards.append(_board(body, line, int(version)))
        line += body.count("\n")
    return boards


def read_json(text: str) -> list[Board]:
    """The JSON that `mines generate` prints, or one board out of it."""
    if not (document := load_document(text)):
        return []
    from mines.game.formats.base.schemas import BoardFields, BoardList

    listed = [document] if "mine_cells" in document else BoardList.of(document).boards
    return [BoardFields.of(fields).board() for fields in listed]


def write(board: Board) -> bytes:
    lines = [f"mines-board {format_version(board.grid)}", str(board.level)]
    if board.first_click is not None:
        lines.append("first-click {},{}".format(*board.first_click))
    lines += map("".join, np.where(board.is_mine, "*", ".").tolist())
    return "\n".join([*lines, ""]).encode()


def _board(body: str, start: int, version: int) -> Board:
    lines = [
        (number, line)
        for number, line in enumerate(body.split("\n"), start)
        if line.strip() and not line.lstrip().startswith("```")
    ]
    if not lines or not (size := _SIZE.fullmatch(lines.pop(0)[1].strip())):
        raise InputError(f"line {start} must be followed by the size, as WIDTHxHEIGHTxMINES")
    if version > 1 and not size[4]:
        raise InputError(f"the board at line {start} is in version 2, but no grid follows its size")
    width, height, mine_count = map(int, size.groups()[:3])
    check_size(width, height)
    first_click = None
    if lines and (click := _FIRST_CLICK.fullmatch(lines[0][1].strip())):
        first_click = int(click[1]), int(click[2])
        del lines[0]
    rows = [_row(line, number, width) for number, line in lines]
    if len(rows) != height:
        raise InputError(f"the board at line {start} has {len(rows)} rows, but says {height}")
    board = Board(rows, first_click, size[4] or SQUARE)
    if board.mine_count != mine_count:
        raise InputError(
            f"the board at line {start} has {board.mine_count} mines, but says {mine_count}"
        )
    return board


def _row(line: str, number: int, width: int) -> list[bool]:
    row = line.strip()
    if stray := re.search(r"[^.*]", row):
        raise InputError(
            f"line {number}, column {line.index(row) + stray.end()}: unexpected "
            f"{quoted(stray[0])}; use '*' for a mine and '.' for any other cell"
        )
    if len(row) != width:
        raise InputError(f"line {number} has {len(row)} cells, but the board is {width} wide")
    return [symbol == "*" for symbol in row]
