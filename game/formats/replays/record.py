"""Our own record of a played game: the board and every move, as one JSON object.

{"mines_record": 1, "width": 3, "height": 1, "mine_cells": [[0, 2]], "first_click": [0, 0],
 "moves": [["flag", 0, 2], ["open", 0, 0]]}

Version 2 adds "grid". Version 3 adds "times", the seconds of each move, and has "grid" unless that
is square.
"""

import json
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import Any, NamedTuple

from mines.game.board import Board
from mines.game.errors import InputError, LimitError, prefixing
from mines.game.formats.base.documents import load_document
from mines.game.formats.base.source import check_version
from mines.game.game import Game
from mines.game.grid import SQUARE, Cell, cell_name, cells_where, check_cell, format_version
from mines.game.wording import counted

VERSION = 3
MAX_BYTES = 64 * 2**20  # room for a move on every cell of the largest board
_VERSION_KEY = "mines_record"


class MoveKind(StrEnum):
    OPEN = "open"
    FLAG = "flag"  # puts a flag on, or takes it off
    CHORD = "chord"


class Move(NamedTuple):
    action: MoveKind
    cell: Cell

    def play(self, game: Game) -> list[Cell]:
        """Make this move. Returns the safe cells that it opened."""
        if self.action == MoveKind.FLAG:
            game.flag(self.cell)
            return []
        return game.open(self.cell) if self.action == MoveKind.OPEN else game.chord(self.cell)


@dataclass(frozen=True)
class Record:
    """A game, finished or not. As in a real one, a move may do nothing."""

    board: Board
    moves: tuple[Move, ...]
    times: tuple[float, ...] = ()  # the seconds of each move, if they were kept


def write_record(record: Record) -> bytes:
    board = record.board
    document = {
        _VERSION_KEY: VERSION if record.times else format_version(board.grid),
        "width": board.width,
        "height": board.height,
        **({} if board.grid == SQUARE else {"grid": board.grid}),
        "mine_cells": cells_where(board.is_mine),
        "first_click": board.first_click,
        "moves": [(action, int(row), int(col)) for action, (row, col) in record.moves],
        **({"times": record.times} if record.times else {}),
    }
    return json.dumps(document).encode() + b"\n"


def is_record(data: bytes) -> bool:
    """Whether `data` claims to be a record. It may still be a damaged one."""
    return f'"{_VERSION_KEY}"' in _text(data)


def parse_record(data: bytes) -> Record:
    """The record that `data` holds. Anything amiss in it is an error."""
    if len(data) > MAX_BYTES:
        raise LimitError(f"a game record may have {MAX_BYTES // 2**20} MB at most")
    with prefixing("this is not a game record, or not a whole one: ", InputError):
        document = load_document(_text(data)) or {}
    if _VERSION_KEY not in document:
        raise InputError(f'this is not a game record: it has no "{_VERSION_KEY}" key')
    check_version(document[_VERSION_KEY], VERSION, "the game record")
    with prefixing("the game record is damaged: ", InputError):
        return _record(document)


def _record(document: dict[str, Any]) -> Record:
    from mines.game.formats.base.schemas import RecordFields

    fields = RecordFields.of(document, lead="")
    for key, version in ("grid", 2), ("times", 3):
        if fields.mines_record < version and key in document:
            raise InputError(f"there is an unknown key, {key!r}")
        if fields.mines_record == version and key not in document:
            raise InputError(f'there is no "{key}"')
    if repeated := [cell for cell, count in Counter(fields.mine_cells).items() if count > 1]:
        raise InputError(f"the mine at {cell_name(repeated[0])} is listed twice")
    board, moves, times = fields.board(), [], fields.times
    for number, (action, row, col) in enumerate(fields.moves, start=1):
        try:
            moves.append(Move(MoveKind(action), check_cell((row, col), board.width, board.height)))
        except InputError as error:
            raise InputError(f"in move {number}, {error}") from None
    if "times" in document and len(times) != len(moves):
        raise InputError(f"it has {counted(len(moves), 'move')}, but {counted(len(times), 'time')}")
    if early := [number for number, (a, b) in enumerate(pairwise(times), start=2) if b < a]:
        raise InputError(f"the time of move {early[0]} is less than that of the move before")
    return Record(board, tuple(moves), tuple(times))


def _text(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")
