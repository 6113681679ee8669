"""Our own record of a played game: the board and every move, as one JSON object.

{"mines_record": 1, "width": 3, "height": 1, "mine_cells": [[0, 2]], "first_click": [0, 0],
 "moves": [["flag", 0, 2], ["open", 0, 0]]}

Version 2 adds "grid". Version 3 adds "times", the seconds of each move, and has "grid" unless that
is square.
"""

import json
import re
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import Any, NamedTuple

from mines.game.board import Board
from mines.game.errors import InputError, LimitError
from mines.game.formats.base.source import check_version
from mines.game.game import Game
from mines.game.grid import SQUARE, Cell, cell_name, cells_where, check_cell, format_version
from mines.game.wording import counted

VERSION = 3
MAX_BYTES = 64 * 2**20  # room for a move on every cell of the largest board
_MOST_SECONDS = 10**12
_VERSION_KEY = "mines_record"
_OPENING = re.compile(r"^[ \t]*\{", re.M)
_KEYS = (_VERSION_KEY, "width", "height", "mine_cells", "first_click", "moves")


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

    def replay(self) -> Game:
        """The game after the last move."""
        game = Game(self.board)
        for move in self.moves:
            move.play(game)
        return game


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
    text = data.decode(json.detect_encoding(data), "ignore")
    return f'"{_VERSION_KEY}"' in text and _OPENING.search(text) is not None


def parse_record(data: bytes) -> Record:
    """The record that `data` holds. Anything amiss in it is an error."""
    document = _parse_document(data)
    width, height = document["width"], document["height"]
    if not _are_integers([width, height], 2):
        raise _damaged("its width and height must be whole numbers")
    mine_cells = [_parse_cell(entry, "each mine") for entry in _list_at(document, "mine_cells")]
    seen: set[Cell] = set()
    for cell in mine_cells:
        if cell in seen:
            raise _damaged(f"the mine at {cell_name(cell)} is listed twice")
        seen.add(cell)
    click = document["first_click"]
    first_click = None if click is None else _parse_cell(click, "the first click")
    try:
        board = Board.from_cells(
            width, height, mine_cells, first_click, document.get("grid", SQUARE)
        )
    except InputError as error:
        raise _damaged(str(error)) from None
    entries = enumerate(_list_at(document, "moves"), start=1)
    moves = tuple(_parse_move(entry, number, board) for number, entry in entries)
    return Record(board, moves, _parse_times(document, len(moves)) if "times" in document else ())


def _parse_times(document: dict[str, Any], count: int) -> tuple[float, ...]:
    times: list[Any] = _list_at(document, "times")
    if len(times) != count:
        raise _damaged(f"it has {counted(count, 'move')}, but {counted(len(times), 'time')}")
    for number, (before, time) in enumerate(pairwise([0, *times]), start=1):
        if type(time) not in (int, float) or not before <= time <= _MOST_SECONDS:
            raise _damaged(
                f"the time of move {number} must be a number of seconds, from {before} up"
            )
    return tuple(map(float, times))


def _parse_document(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise LimitError(f"a game record may have {MAX_BYTES // 2**20} MB at most")
    try:
        text = data.decode(json.detect_encoding(data), "replace")
        opening = _OPENING.search(text)  # a title or a fence may come first
        document, _ = json.JSONDecoder().raw_decode(text, opening.end() - 1 if opening else 0)
    except (ValueError, RecursionError):
        raise InputError("this is not a game record, or not a whole one: bad JSON") from None
    if not isinstance(document, dict) or _VERSION_KEY not in document:
        raise InputError(f'this is not a game record: it has no "{_VERSION_KEY}" key')
    check_version(document[_VERSION_KEY], VERSION, "the game record")
    added = {1: [], 2: ["grid"], 3: ["times", *({"grid"} & document.keys())]}
    keys = *_KEYS, *added[document[_VERSION_KEY]]
    if missing := [key for key in keys if key not in document]:
        raise _damaged(f'it has no "{missing[0]}"')
    if unknown := [key for key in document if key not in keys]:
        raise _damaged(f"it has an unknown key, {unknown[0][:40]!r}")
    return document


def _parse_move(entry: object, number: int, board: Board) -> Move:
    if (
        not isinstance(entry, list)
        or not _are_integers(entry[1:], 2)
        or entry[0] not in [*MoveKind]
    ):
        raise _damaged(f'move {number} must be ["open", "flag" or "chord", row, col]')
    try:
        return Move(MoveKind(entry[0]), check_cell((entry[1], entry[2]), board.width, board.height))
    except InputError as error:
        raise _damaged(f"in move {number}, {error}") from None


def _parse_cell(entry: Any, what: str) -> Cell:
    if not _are_integers(entry, 2):
        raise _damaged(f"{what} must be [row, col]")
    return entry[0], entry[1]


def _list_at(document: dict[str, Any], key: str) -> list[object]:
    entries = document[key]
    if not isinstance(entries, list):
        raise _damaged(f'"{key}" must be a list')
    return entries


def _are_integers(entry: object, length: int) -> bool:
    # By type, since JSON's true is an int to isinstance.
    return isinstance(entry, list) and [type(item) for item in entry] == [int] * length


def _damaged(cause: str) -> InputError:
    return InputError(f"the game record is damaged: {cause}")
