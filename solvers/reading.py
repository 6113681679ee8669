"""Picks among a file's possible readings by their consistency."""

from collections.abc import Iterable

from mines.game import LimitError, Position
from mines.game.formats import Reading, read_bytes, read_text, request_of
from mines.game.formats.choice import choose_reading
from mines.solvers.exact.conflict import has_layout

_SECONDS_A_READING = 5


def read(
    content: bytes | str,
    mine_count: int | None = None,
    dialect: str | None = None,
    cropped: Iterable[str] | None = None,
    grid: str | None = None,
    size: tuple[int, int] | None = None,
) -> Reading:
    """The position in a picture or a text, with how it was read and every doubt about it.

    `mine_count` and `cropped` override the content's own; `cropped=()` says that the board is
    whole. The position may have no layout. Raises InputError where a text has two meanings.
    """
    request = request_of(mine_count, dialect, cropped, grid, size)
    if isinstance(content, str):
        return choose_reading(read_text(content, request), _may_fit)
    return choose_reading(read_bytes(content, request), _may_fit)


def _may_fit(position: Position, trust_flags: bool) -> bool:
    try:
        return has_layout(position, trust_flags, _SECONDS_A_READING)
    except LimitError:
        return True  # a reading is given up only on proof
