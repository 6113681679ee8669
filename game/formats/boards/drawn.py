"""Boards that are drawn as a grid: `*` for a mine, 0 and 1, ms_toollib's, and Hill's `.mine`."""

import numpy as np

from mines.game.board import Board
from mines.game.errors import InputError
from mines.game.formats.base.documents import load_document
from mines.game.formats.base.request import Request, size_remedy
from mines.game.formats.base.source import quoted
from mines.game.formats.text import arrays, objects, toollib
from mines.game.formats.text.parsing.cells import Table
from mines.game.formats.text.parsing.dialects import (
    BLANKS,
    CLUES,
    CODES,
    EMPTY,
    PLAIN,
    parse_dialect,
    symbol_name,
)
from mines.game.formats.text.parsing.tables import NoRowsError, find_tables
from mines.game.formats.text.positions import check_symbols, hints_of, lost_edges, only_total
from mines.game.grid import SQUARE, cell_name, cells_where
from mines.game.remedies import Action, Message, Remedy

_BLANKS = BLANKS | {"0", CODES["false"]}
_MINES = frozenset(["*", "\U0001f4a3", CODES["true"]])
# These are mines only if numbers bear that out. ms_toollib's -1 is a hidden cell in a position.
_POSSIBLE_MINES = frozenset([*"xXMm\U0001f4a5", CODES["-1"]])


def read(text: str, request: Request) -> list[Board]:
    if document := toollib.parse(text):
        if "[real]" not in document:
            raise InputError("the .board file has no [real] section, so it holds no board")
        return [_board(document["[real]"], Request())]
    hints = hints_of(request, is_board=True)
    try:
        if (fields := load_document(text)) is not None:
            tables = objects.tables_in(fields, hints)
        else:
            tables = (
                [array] if (array := arrays.find_array(text, hints)) else find_tables(text, hints)
            )
    except NoRowsError:
        return []
    boards, faults = [], []
    for table in tables:
        try:
            boards.append(_board(table, request.on(table.fields.grid)))
        except InputError as error:
            faults.append(error)
    if boards[1:]:
        cause = "the first line of numbers may be a header or a row"
        raise InputError(Message(cause, size_remedy(table.size for table in tables)))
    if faults and not boards:
        raise faults[0]
    return boards


def _board(table: Table, request: Request) -> Board:
    """The board, unless this is rather a position. A board has all of its numbers, or none."""
    given, total = parse_dialect(request.dialect), only_total(table, request)
    cells = np.array([list(row) for row in table.rows])
    if total is not None and total == np.isin(cells, ["M", "m"]).sum() > 0:
        return Board(np.isin(cells, ["M", "m"]), table.fields.first_click, request.grid or SQUARE)
    mines, blanks = _marks(table, given)
    if EMPTY in table.symbols and (refusal := lost_edges(table)):
        raise InputError(refusal)
    board = Board(np.isin(cells, list(mines)), table.fields.first_click, request.grid or SQUARE)
    if table.symbols - mines - blanks:
        numbers = np.where(np.isin(cells, list(blanks)), "0", cells)
        if wrong := cells_where(~board.is_mine & (numbers != board.clues().astype(str))):
            raise _not_a_board(f"cell {cell_name(wrong[0])} does not count the mines around it")
    if total not in (None, board.mine_count):
        raise _not_a_board(f"it shows {board.mine_count} mines, but says {total}")
    return board


def _marks(table: Table, given: dict[str, str]) -> tuple[set[str], set[str]]:
    """The marks of the mines, and those of the cells that show neither a mine nor a number."""
    named = table.symbols & given.keys()
    rest = table.symbols - named
    mines = {symbol for symbol in named if given[symbol] in ("flag", "exploded")}
    if unopened := sorted((rest & PLAIN.keys()) - _BLANKS - _MINES - _POSSIBLE_MINES):
        mark = quoted(symbol_name(unopened[0]))
        raise _not_a_board(f"{mark} is a hidden cell or a flag", Action.GIVE_DIALECT)
    check_symbols(
        table, {*named, *CLUES, *_BLANKS, *_MINES, *_POSSIBLE_MINES}, "'*' for a mine or '.'"
    )
    found = rest & (_MINES | _POSSIBLE_MINES)
    if not (mines or found) and rest <= {"0", "1"}:
        found = rest & {"1"}
    elif len(found) == 1 and found <= _POSSIBLE_MINES and rest.isdisjoint("12345678"):
        mark = symbol_name(min(found))
        raise _not_a_board(
            f"{mark!r} may be a hidden cell", Remedy(Action.CHOOSE_DIALECT, (f"{mark}=mine",))
        )
    if len(found) > 1 or len(rest & _BLANKS) > 1 or not (mines or found):
        raise _not_a_board(
            "a board has one mark for a mine, and one for a blank", Action.GIVE_DIALECT
        )
    return mines | found, (named - mines) | (rest & _BLANKS)


def _not_a_board(cause: str, *remedies: Remedy | Action) -> InputError:
    return InputError(
        Message(f"the input is not a board: {cause}", *remedies, Action.SOLVE_POSITION)
    )
