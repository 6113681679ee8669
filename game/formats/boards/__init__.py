"""Files that hold a board: where the mines are, and perhaps the first click."""

from collections.abc import Callable
from typing import NamedTuple

from mines.game.board import Board
from mines.game.errors import InputError, check_choice
from mines.game.formats.base.request import Request
from mines.game.formats.base.source import clean, decode, is_image
from mines.game.formats.boards import discord, drawn, link, mbf, native, tatham
from mines.game.grid import SQUARE, agreed_grid, require_square
from mines.game.remedies import Action, Message


class BoardFormat(NamedTuple):
    write: Callable[[Board], bytes]
    suffix: str  # of a file in this format
    keeps_first_click: bool
    holds_several: bool  # boards written one after another are read back one by one
    binary: bool = False
    keeps_grid: bool = False
    warning: Callable[[Board], str | None] = lambda board: None  # if its receiver would refuse it


BOARD_FORMATS = {
    "text": BoardFormat(
        native.write, ".txt", keeps_first_click=True, holds_several=True, keeps_grid=True
    ),
    "mbf": BoardFormat(mbf.write, ".mbf", False, holds_several=False, binary=True),
    "hex": BoardFormat(mbf.write_hex, ".hex", keeps_first_click=False, holds_several=False),
    "tatham": BoardFormat(
        tatham.write, ".id", keeps_first_click=True, holds_several=True, warning=tatham.warning
    ),
    "discord": BoardFormat(
        discord.write, ".md", keeps_first_click=True, holds_several=False, warning=discord.warning
    ),
}
# Each gives no board for text that is not in its format, and raises for text that is but is broken.
_TEXT_READERS = (
    native.read,
    native.read_json,
    link.read_ours,
    link.read_others,
    discord.read,
    tatham.read,
)


def only_board(boards: list[Board]) -> Board:
    first, *others = boards
    if others:
        raise InputError(f"the input holds {1 + len(others)} boards; give one at a time")
    return first


def parse_boards(data: bytes, name: str = "", request: Request | None = None) -> list[Board]:
    """Every board in `data`, of which there is at least one."""
    request = request or Request()
    return [as_requested(board, request) for board in _boards(data, name, request)]


def as_requested(board: Board, request: Request) -> Board:
    """The same mines on the grid that the user names, unless the board came with its own."""
    request.check_size(board.width, board.height)
    grid = agreed_grid(None if board.grid == SQUARE else board.grid, request.grid)
    return board if grid == board.grid else Board(board.is_mine, board.first_click, grid)


def _boards(data: bytes, name: str, request: Request) -> list[Board]:
    if mbf.is_mbf(data):
        return [mbf.read(data)]
    if is_image(data):
        cause = "a screenshot does not show where the mines are"
        raise InputError(Message(cause, Action.SOLVE_POSITION))
    try:
        text = clean(decode(data))
    except InputError:
        if name.lower().endswith((".mbf", ".abf")):
            return [mbf.read(data)]
        raise
    for read in _TEXT_READERS:
        if boards := read(text):
            return boards
    # A dialect says that digits and letters are marks.
    if request.dialect is None and (boards := mbf.read_hex(text)):
        return boards
    if boards := drawn.read(text, request):
        return boards
    cause = (
        "the input is not a board. Give MBF (binary or hex), a Tatham game ID, a grid with '*' "
        "for each mine, a generated board or a replay"
    )
    raise InputError(Message(cause, Action.GIVE_DIALECT))


def declares_board(text: str) -> bool:
    """Whether `text` has a sign that only a board has. It may still be a damaged one."""
    return any(format.is_declared(text) for format in (native, discord, link))


def write_board(board: Board, format: str) -> bytes:
    """`board` as a file in one of `BOARD_FORMATS`."""
    check_choice("format", format, BOARD_FORMATS)
    check_keeps_grid(format, board.grid)
    return BOARD_FORMATS[format].write(board)


def check_keeps_grid(format: str, grid: str) -> None:
    if not BOARD_FORMATS[format].keeps_grid:
        spelled = "hex (MBF in hexadecimal)" if format == "hex" else format
        require_square(grid, f"the {spelled} format")
