"""Picks among a file's possible readings by their consistency."""

from collections.abc import Iterable

from mines.game.formats import read_text
from mines.game.formats.reading import Reading
from mines.game.formats.source import decode


def read(
    content: bytes | str,
    mine_count: int | None = None,
    dialect: str | None = None,
    cropped: Iterable[str] | None = None,
) -> Reading:
    return read_text(content if isinstance(content, str) else decode(content), mine_count)[0]
