"""Finds the format of a position, and reads it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from os import PathLike

from mines.game.errors import InputError, MinesError
from mines.game.formats.base.reading import Reading
from mines.game.formats.base.request import Request
from mines.game.formats.base.source import clean, decode, is_image, load_file
from mines.game.formats.text import arrays, grid, objects, share_link, toollib, view
from mines.game.formats.text.parsing.dialects import parse_dialect

# Each gives no reading for text that is not in its format. The last takes anything, or raises.
_TEXT_READERS = (objects.read, share_link.read, toollib.read, view.read, arrays.read, grid.read)


def read_file(path: str | PathLike[str], mine_count: int | None = None) -> list[Reading]:
    """What the file at `path` could mean."""
    return read_bytes(load_file(path), mine_count)


def read_bytes(
    data: bytes,
    mine_count: int | None = None,
    dialect: str | None = None,
    cropped: Iterable[str] | None = None,
) -> list[Reading]:
    """What a picture or an encoded text could mean. The other arguments override the data."""
    if is_image(data):
        return _read_picture(data, _request(mine_count, dialect, cropped))
    try:
        text = decode(data)
    except InputError as error:
        raise _explained(error, data) from None
    return read_text(text, mine_count, dialect, cropped)


def read_text(
    text: str,
    mine_count: int | None = None,
    dialect: str | None = None,
    cropped: Iterable[str] | None = None,
) -> list[Reading]:
    """What `text` could mean. The other arguments override it."""
    if not isinstance(text, str):
        raise InputError(f"expected text, not {type(text).__name__}")
    request = _request(mine_count, dialect, cropped)
    text = clean(text)
    try:
        return next(readings for read in _TEXT_READERS if (readings := read(text, request)))
    except InputError as error:
        raise _explained(error, text.encode(errors="replace")) from None


def _request(mine_count: int | None, dialect: str | None, cropped: Iterable[str] | None) -> Request:
    parse_dialect(dialect)  # a mistake in it is reported even if the file does not need it
    sides = (cropped,) if isinstance(cropped, str) else cropped
    return Request(mine_count, dialect, None if sides is None else tuple(sides))


def _read_picture(data: bytes, request: Request) -> list[Reading]:
    from mines.game.formats.screenshot import read_screenshot

    def as_requested(seen: Reading) -> Reading:
        cells, total, sides = seen.position.cells, seen.position.mine_count, seen.position.cropped
        reading = request.reading(cells, seen.description, total, sides)
        # Advice to give the total is no news to a user who did.
        kept = [
            text for text in seen.warnings if request.mine_count is None or "--mines" not in text
        ]
        return replace(reading, uncertain=seen.uncertain, warnings=(*kept, *reading.warnings))

    return [as_requested(seen) for seen in read_screenshot(data)]


def _explained(error: InputError, data: bytes) -> InputError:
    """`error`, unless the trouble is that `data` holds a board."""
    from mines.game.formats.boards import parse_boards

    with suppress(MinesError):
        parse_boards(data)
        return InputError(
            "the input is a board, which shows where the mines are, not a position that a player "
            "sees; `mines play` and `mines rate` read boards"
        )
    return error
