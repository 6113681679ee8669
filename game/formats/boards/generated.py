"""The JSON that `mines generate` prints, or one board out of it."""

from mines.game.board import Board
from mines.game.formats.base.documents import load_document


def read(text: str) -> list[Board]:
    if not (document := load_document(text)):
        return []
    from mines.game.formats.base.schemas import BoardFields, BoardList

    listed = [document] if "mine_cells" in document else BoardList.of(document).boards
    return [BoardFields.of(fields).board() for fields in listed]
