"""The lines that are no part of the grid.

One that touches the grid is refused, unless it is words, has another shape and holds no row.
"""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from mines.game.errors import InputError
from mines.game.formats.base.request import size_remedy
from mines.game.formats.base.source import quoted
from mines.game.formats.text.parsing.cells import Table, symbol_of, unframed
from mines.game.formats.text.parsing.dialects import AMBIGUOUS, CLUES, EMPTY, PLAIN, SYMBOLS, Hints
from mines.game.formats.text.parsing.lines import Line, has_words, rows_in
from mines.game.remedies import Action, Message
from mines.game.wording import counted

_COMMENT = re.compile(r"(?:#+|%+|//|;|[^\W\d_]{2}[,.:!]?)(?:\s|$)")  # or a short first word
_TITLE = re.compile(r"(?:[^\W\d_]|[ '])++(?:[.:!]|(?<=\w\w)\?)?")
_LABEL = re.compile(r' *"?[0-9]{1,4}\W')
_PIECE = re.compile(r"[^\s,;|\"'\[\]]+")
# Addresses, dates, times, odds, sizes, and the stars round a bold title.
_NO_CELLS = re.compile(
    r"https?://\S+|\b[0-9]{4}-[0-9]{2}-[0-9]{2}\b|\b[0-9]{1,2}(?::[0-9]{2})+\b|\b50/50\b"
    r"|(?<=\()[0-9]+x[0-9]+(?=\))|^\*\*(?=[A-Z][a-z]{2})|(?<=\w)\*\*$"
)


def neighbour_doubt(
    lines: list[Line], rows: list[Line], table: Table, hints: Hints
) -> Message | None:
    """Why one of the `lines` among or beside the `rows` of `table` may be another row."""
    delimiter = table.separator.strip(" ")
    known = {*CLUES, *PLAIN, *AMBIGUOUS, *hints.given, *table.symbols}
    for line, is_touching in _neighbours(lines, rows):
        if not (text := line.text.strip(" \t" + delimiter)):
            continue
        is_words = has_words(line.text, hints.given) or _COMMENT.match(line.text.lstrip())
        is_note = is_words and not is_touching and (" " in text or not delimiter)
        if not is_note and _has_shape(line, rows, table, hints):
            pieces = _PIECE.findall(text) if table.separator else line.compact
            piece = next((piece for piece in pieces if symbol_of(piece) not in known), text)
            cause = (
                f"{line.place(line.text.find(piece))}: the line has the shape of a row, but "
                f"{quoted(piece)} is not a cell. Correct it, or delete it if it is no row"
            )
            # The size would drop the line, so it is offered only for what reads as a title.
            is_title = is_words and not hints.size and _TITLE.fullmatch(text)
            remedy = size_remedy([table.size]) if is_title else Action.GIVE_DIALECT
            return Message(cause, remedy)
        if (is_touching and not is_words) or _holds_row(text, is_touching, table, known):
            return Message(
                f"{line.place(line.margin)}: {quoted(text)} could hold a row of the grid; if it "
                "does, write the row alone on its line; if not, delete the line"
            )
    return None


def check_alone(lines: list[Line], rows: list[Line], table: Table, hints: Hints) -> Table:
    """`table`, with a note of the other `lines`. Raises if they may hold a second grid."""
    own = set(rows)
    words = [line for line in lines if line.core and line not in own]
    stray = [line for line in rows_in(words) if not (hints.size and line.core.isdigit())]
    # A lone F is no title, nor a lone # a comment, if blanks make its line as long as a row.
    padded = [x for x in words if x.core in SYMBOLS and len(x.text) == len(rows[0].text)]
    for line in stray + padded:
        is_long = len(line.compact) >= table.size[0] or EMPTY in table.symbols
        if is_long or line in padded or stray[1:] or not CLUES.isdisjoint(line.text):
            raise InputError(
                f"line {line.number} could be a row, but is cut off from the grid that begins on "
                f"line {rows[0].number}; give one grid, with no words among its rows"
            )
    return table.noted(f"{counted(len(words), 'line')} of words skipped") if words else table


def _has_shape(line: Line, rows: list[Line], table: Table, hints: Hints) -> bool:
    """Whether `line` has as many fields or characters as one of the `rows`."""
    delimiter = table.separator.strip(" ")
    has_spaces = EMPTY in table.symbols or (EMPTY in hints.given and table.is_stripped)
    if unframed([*rows, line]) or (not delimiter and has_spaces and not unframed(rows)):
        return True  # it is in their frame; or spaces are cells, so a row may have any length
    if table.lines[-1].indent > rows[-1].indent and all(
        _LABEL.match(x.text) for x in (line, rows[-1])
    ):
        return True  # it has a label, as they have
    if line.core in table.symbols and hints.has_room(table.symbols):
        return True  # a lone # is no comment, if it could be a cell with blanks beside it
    if table.separator == " " and len(rows) == 1 and "  " in rows[0].text.strip():
        return True  # one row does not show whether its wider gaps are cells
    # A sheet fills a title's line with empty fields, which count only if they can be cells.
    margin = "" if hints.has_room(table.symbols) else delimiter + " "

    def shapes(text: str) -> set[int]:
        if delimiter:
            return {text.strip(margin).count(delimiter)}
        return {len(text.split())} if table.separator else {len(text.strip()), -len(text)}

    return any(shapes(line.text) & shapes(row.text) for row in rows)


def _neighbours(lines: list[Line], rows: list[Line]) -> Iterator[tuple[Line, bool]]:
    """The lines among the rows and the nearest around them, and whether each touches a row.

    It does if it is no further off than the rows are from each other. A wall keeps it apart.
    """
    own, lines = set(rows), [line for line in lines if line.role != "rule"]
    inside = [index for index, line in enumerate(lines) if line in own]
    yield from ((line, True) for a, b in pairwise(inside) for line in lines[a + 1 : b])
    spacing = max((b - a for a, b in pairwise(inside)), default=2)
    for side in lines[: inside[0]][::-1], lines[inside[-1] + 1 :]:
        for gap, line in enumerate(takewhile(lambda line: line.role != "wall", side), 1):
            yield line, gap <= spacing
            if line.core:
                break


def _holds_row(text: str, is_touching: bool, table: Table, known: set[str]) -> bool:
    """Whether a row stands among the words, or a word stands in place of one cell of a row."""
    width, marks = table.size[0], table.symbols - {*CLUES, EMPTY}
    text = _NO_CELLS.sub("\0", text[: 40 * width + 10_000])
    if table.separator:
        cells = [symbol_of(piece) for piece in _PIECE.findall(text.lstrip("#"))]
        count = sum(cell in known for cell in cells)
        is_long, is_marked = count >= max(2, width - 1), count > 1 and not marks.isdisjoint(cells)
        return (is_long or is_marked) if is_touching else (is_long and is_marked)
    at_its_ends = len(text) - len(text.strip("".join(known if width > 2 else {*CLUES, *marks})))
    if is_touching and " " not in text and at_its_ends >= width - 1 > 0:
        return True
    runs = re.findall(f"[{re.escape(''.join({*CLUES, *table.symbols, 'F'}))}]{{{width},}}", text)
    if is_touching:
        return any(len(run) == width or not marks.isdisjoint(run) for run in runs)
    return any(len(run) == width and not marks.isdisjoint(run) for run in runs)
