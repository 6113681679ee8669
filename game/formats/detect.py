"""Finds out what an input holds, and makes of it the position, boards or game that is wanted.

A game gives its board, and a board gives the position after its first click. Any other mismatch
is an error, whose remedy says what the input is good for.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from mines.game.board import Board
from mines.game.errors import InputError, MinesError
from mines.game.formats.base.reading import Reading
from mines.game.formats.base.request import Request, Size, checked_size
from mines.game.formats.base.source import clean, decode, is_image
from mines.game.formats.boards import as_requested, declares_board, only_board, parse_boards
from mines.game.formats.replay_files import is_replay, parse_replay
from mines.game.formats.replays.record import is_record, parse_record
from mines.game.formats.replays.replay import Replay
from mines.game.formats.text import (
    arrays,
    minesweepr_link,
    objects,
    page_address,
    puzz_link,
    share_link,
    toollib,
    view,
)
from mines.game.formats.text.parsing.dialects import parse_dialect
from mines.game.formats.text.parsing.tables import find_tables
from mines.game.formats.text.positions import hints_of, interpret
from mines.game.game import Game
from mines.game.grid import SQUARE, cell_name, grid_named, require_square
from mines.game.remedies import Action, Message

_AS_IT_IS = Request()
_OTHER_GRID = re.compile(r"\b(?:hex(?:agon(?:s|al)?)?|torus|toroidal|knights?)\b", re.I)


def _read_characters(text: str, request: Request) -> list[Reading]:
    tables = find_tables(text, hints_of(request))
    return [reading for table in tables for reading in interpret(table, request, "text grid")]


# Each gives no reading for text that is not in its format. The last takes anything, or raises.
_TEXT_READERS = (
    objects.read,
    share_link.read,
    puzz_link.read,
    minesweepr_link.read,
    page_address.read,
    toollib.read,
    view.read,
    arrays.read,
    _read_characters,
)
_SQUARE_READERS = (
    share_link.read,
    puzz_link.read,
    page_address.read,
    toollib.read,
)


def request_of(
    mine_count: int | None = None,
    dialect: str | None = None,
    cropped: Iterable[str] | None = None,
    grid: str | None = None,
    size: Size | None = None,
) -> Request:
    """What the user says about an input. A mistake is reported even if the input has no need."""
    parse_dialect(dialect)
    sides = (cropped,) if isinstance(cropped, str) else cropped
    grid = None if grid is None else grid_named(grid)
    size = None if size is None else checked_size(size)
    return Request(mine_count, dialect, None if sides is None else tuple(sides), grid, size)


def read_bytes(data: bytes, request: Request = _AS_IT_IS) -> list[Reading]:
    """What a picture or an encoded text could mean."""
    if is_image(data):
        return [_read_picture(data, request)]
    try:
        text = decode(data)
    except InputError as error:
        _refuse_game(data)
        return _read_as_board(data, request, error)
    return read_text(text, request)


def read_text(text: str, request: Request = _AS_IT_IS) -> list[Reading]:
    """What `text` could mean."""
    if not isinstance(text, str):
        raise InputError(f"expected text, not {type(text).__name__}")
    text = clean(text)
    data = text.encode(errors="replace")
    _refuse_game(data)
    if declares_board(text):  # its rows could pass for a position's
        return [_after_first_click(parse_boards(data, request=request), request)]
    try:
        read, readings = next((r, found) for r in _TEXT_READERS if (found := r(text, request)))
    except InputError as error:
        if error.message.offers(Action.CHOOSE_SIZE):
            raise
        return _read_as_board(data, request, error)
    if read in _SQUARE_READERS:
        require_square(readings[0].position.grid, "the input's format")
    is_square = request.grid is None and readings[0].position.grid == SQUARE
    if is_square and read not in _SQUARE_READERS and (word := _OTHER_GRID.search(text)):
        cause = f"the text says {word[0]!r}, so it may not be on a square grid"
        raise InputError(Message(cause, Action.NAME_GRID))
    return readings


def find_boards(data: bytes, name: str = "", request: Request = _AS_IT_IS) -> list[Board]:
    """The boards of a board file, or that of a played game, from the click that started it."""
    if not is_replay(data):
        return parse_boards(data, name, request)
    if is_record(data) and (board := parse_record(data).board).first_click:
        return [as_requested(board, request)]
    replay = parse_replay(data, name)
    start = next((turn.cell for turn in replay.turns[:1] if not replay.hits_mine(turn)), None)
    return [as_requested(Board(replay.board.is_mine, start, replay.board.grid), request)]


def find_replay(data: bytes, name: str = "") -> Replay:
    """The game in a replay or a record."""
    try:
        return parse_replay(data, name)
    except InputError as error:
        if is_replay(data):
            raise
        raise _not_a_game(data) or error from None


def _read_picture(data: bytes, request: Request) -> Reading:
    from mines.game.formats.screenshot import read_screenshot

    require_square(request.grid or SQUARE, "reading a screenshot")
    seen = read_screenshot(data, is_whole=request.cropped == ())
    cells, total, sides = seen.position.cells, seen.position.mine_count, seen.position.cropped
    asked = request.reading(cells, seen.description, total, sides)
    # Advice to give the total is no news to a user who did, and no use on a crop.
    wants_total = request.mine_count is None and not asked.position.cropped
    kept = [text for text in seen.warnings if wants_total or not text.offers(Action.GIVE_TOTAL)]
    warnings = *kept, *asked.warnings
    return replace(seen, position=asked.position, description=asked.description, warnings=warnings)


def _refuse_game(data: bytes) -> None:
    if is_replay(data):
        raise InputError(Message("the input is a played game, not a position", Action.REVIEW_GAME))


def _read_as_board(data: bytes, request: Request, error: InputError) -> list[Reading]:
    """For `data` that is no position. Raises `error` if it is no board either."""
    try:
        boards = parse_boards(data, request=replace(request, dialect=None))
    except MinesError:
        raise error from None
    return [_after_first_click(boards, request)]


def _after_first_click(boards: list[Board], request: Request) -> Reading:
    board = only_board(boards)
    if board.first_click is None or board.is_mine[board.first_click]:
        start = "its first click is a mine" if board.first_click else "it has no first click"
        cause = (
            "the input is a board, which shows where the mines are, not a position that a player "
            f"sees, and {start}"
        )
        raise InputError(Message(cause, Action.PLAY_BOARD)) from None
    game = Game(board)
    game.open(board.first_click)
    description = f"a board, after its first click at {cell_name(board.first_click)}"
    return request.on(board.grid).reading(game.position.cells, description, board.mine_count)


def _not_a_game(data: bytes) -> InputError | None:
    """The error for `data` that is a board or a position."""
    if is_image(data):
        return InputError(Message("this is a picture, not a replay", Action.SOLVE_POSITION))
    with suppress(MinesError):
        parse_boards(data)
        return InputError(Message("this is a board, not a replay", Action.PLAY_BOARD))
    with suppress(MinesError):
        read_bytes(data)
        return InputError(Message("this is a position, not a replay", Action.SOLVE_POSITION))
    return None
