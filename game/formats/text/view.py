"""The board that our commands print, with its heading, rulers and marks."""

import re
from dataclasses import replace
from itertools import islice

from mines.game.errors import InputError
from mines.game.formats.base.reading import Reading
from mines.game.formats.base.request import Request
from mines.game.formats.base.source import quoted
from mines.game.formats.text.parsing.lines import Line, numbered_lines
from mines.game.formats.text.positions import to_cells
from mines.game.grid import GRIDS, Cell, check_size
from mines.game.remedies import Action, Message

_HEADING = re.compile(
    r"(?P<width>[0-9]{1,9})x(?P<height>[0-9]{1,9})(?: (?P<grid>[a-z]{1,40}))?, "
    r"(?:no mine total|(?P<total>[0-9]{1,9}) mines?|cropped: (?P<sides>[a-z]+(?:, [a-z]+){0,3}))"
    r"(?P<part> \(only rows .*)?",
    re.I,
)
_RULER = re.compile(rf"[0-9]{{1,3}}(?: +[0-9]{{1,3}}){{0,999}}(?: +(?P<grid>{'|'.join(GRIDS)}))?")
_ROW = re.compile(r"([0-9]{1,3}) \|(.*)")
_TILE = re.compile(r"\((\S)\)|\[(\S)\]|(\S)")
_FIRST_ROW = re.compile(r"^[ \t>]*0 \|", re.M)
_MEANINGS = (
    {".": "blank", "0": "blank"} | dict.fromkeys("?HSM", "hidden") | dict.fromkeys("FX", "flag")
)
_SYMBOLS = frozenset([*_MEANINGS, *"12345678"])
_MARGIN = " \t>"


def read(text: str, request: Request) -> list[Reading]:
    if "0 |" not in text or not _FIRST_ROW.search(text):
        if "(only rows " in text:
            raise _only_a_part()
        return []
    lines = [_trimmed(line) for line in numbered_lines(text) if line.text.strip(_MARGIN)]
    headings = [
        (i, found) for i, line in enumerate(lines) if (found := _HEADING.fullmatch(line.text))
    ]
    if not headings:
        return _without_heading(lines, request)
    readings = [_reading(heading, lines[i + 1 :], request) for i, heading in headings]
    if len({reading.position for reading in readings}) > 1:
        raise InputError(f"the input holds {len(readings)} printed boards; give one at a time")
    return readings[:1]


def _only_a_part() -> InputError:
    return InputError(Message("this view shows only part of a large board", Action.USE_JSON))


def _trimmed(line: Line) -> Line:
    text = line.text.lstrip(_MARGIN)
    return Line(line.number, text.rstrip(), len(line.text) - len(text))


def _reading(heading: re.Match[str], lines: list[Line], request: Request) -> Reading:
    if heading["part"]:
        raise _only_a_part()
    width, height = int(heading["width"]), int(heading["height"])
    check_size(width, height)
    rows, uncertain = _rows(lines)
    if len(rows) != height or any(len(row) != width for row in rows):
        raise InputError(f"the printed board is not the {width}x{height} that its heading says")
    total = None if heading["total"] is None else int(heading["total"])
    sides = heading["sides"].lower().split(", ") if heading["sides"] else []
    if request.cropped is None:
        request = replace(request, cropped=tuple(sides))
    request = request.on(heading["grid"]).on(_ruler_grid(lines))
    reading = request.reading(to_cells(rows, _MEANINGS), "printed board", total)
    return replace(reading, uncertain=uncertain)


def _without_heading(lines: list[Line], request: Request) -> list[Reading]:
    """Other programs rule their grids alike, so this must look just like one of ours."""
    start = next((i for i, line in enumerate(lines) if _RULER.fullmatch(line.text)), len(lines))
    try:
        rows, uncertain = _rows(lines[start:])
    except InputError:
        return []
    symbols = set("".join(rows))
    if any(re.search(rf"\b{len(rows)} \|", line.text) for line in lines):
        return []  # words cut it short
    if len(set(map(len, rows))) != 1:
        return []
    grid = _ruler_grid(lines[start:])
    if not grid and (symbols & set("0H") or not symbols & set("?SM")):
        return []
    reading = request.on(grid).reading(to_cells(rows, _MEANINGS), "printed board")
    return [replace(reading, uncertain=uncertain)]


def _ruler_grid(lines: list[Line]) -> str | None:
    ruler = _RULER.fullmatch(lines[0].text)
    return ruler["grid"] if ruler else None


def _rows(lines: list[Line]) -> tuple[list[str], tuple[Cell, ...]]:
    """The rows under the first ruler, joined across bands, and the cells in ( )."""
    rows: list[str] = []
    uncertain = []
    cols, row = range(0), 0
    for line in lines:
        if _RULER.fullmatch(line.text) and int(line.text.split()[0]) == cols.stop:
            cols, row = range(cols.stop, cols.stop + len(re.findall("[0-9]+", line.text))), 0
            continue
        if not (labelled := _ROW.fullmatch(line.text)):
            break
        tiles = list(islice(_TILE.finditer(line.text, labelled.start(2)), len(cols) + 1))
        if int(labelled[1]) != row or len(tiles) != len(cols):
            raise InputError(f"line {line.number} should be row {row}, with {len(cols)} cells")
        if row == len(rows):
            rows.append("")
        rows[row] += "".join(_symbol(tile, line) for tile in tiles)
        uncertain += [(row, col) for col, tile in zip(cols, tiles, strict=True) if tile[1]]
        row += 1
    return rows, tuple(sorted(uncertain))


def _symbol(tile: re.Match[str], line: Line) -> str:
    symbol = (tile[1] or tile[2] or tile[3]).upper()
    if symbol not in _SYMBOLS:
        raise InputError(f"{line.place(tile.start())}: unexpected {quoted(tile[0])} in the board")
    return symbol
