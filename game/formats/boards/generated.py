"""The JSON that `mines generate` prints, or one board out of it."""

from mines.game.board import Board
from mines.game.errors import InputError
from mines.game.formats.base.documents import as_list, cell, load_document, whole_number
from mines.game.grid import SQUARE


def read(text: str) -> list[Board]:
    document = load_document(text) or {}
    if "mine_cells" in document:
        return [_board(document)]
    return [_board(fields) for fields in as_list(document.get("boards", []), "boards")]


def _board(fields: object) -> Board:
    if not isinstance(fields, dict):
        raise InputError('in the JSON, each of the "boards" must be an object')
    start = fields.get("first_click")
    return Board.from_cells(
        whole_number(fields.get("width"), "width"),
        whole_number(fields.get("height"), "height"),
        [cell(mine, "mine_cells") for mine in as_list(fields.get("mine_cells"), "mine_cells")],
        None if start is None else cell(start, "first_click"),
        fields.get("grid", SQUARE),
    )
