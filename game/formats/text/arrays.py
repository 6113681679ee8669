"""Lists of rows, as JSON, Python and NumPy print them. ms_toollib's and LeetCode's are such."""

import re
from itertools import pairwise

from mines.game.errors import InputError, LimitError
from mines.game.formats.base.reading import Reading
from mines.game.formats.base.request import Request, size_remedy
from mines.game.formats.text.parsing.cells import Table, table_of
from mines.game.formats.text.parsing.dialects import Hints
from mines.game.formats.text.parsing.headers import without_fields
from mines.game.formats.text.parsing.lines import Line
from mines.game.formats.text.parsing.markup import plain_lines, without_rules
from mines.game.formats.text.parsing.outside import check_alone, neighbour_doubt
from mines.game.formats.text.parsing.tables import only_table
from mines.game.formats.text.positions import hints_of, interpret
from mines.game.grid import MAX_SIDE
from mines.game.remedies import Message

# At the start of a line, or after `board =` or `array(`, a bracket and then a cell or a row.
_START = re.compile(
    r"""(?:^|[=(:`>])[ \t]{0,99}(\[)\s{0,999}(?:\[|["'0-9?-]|(?i:true|false)\b"""
    r"|[^\s\[\]][, ]+\S[, \]])",
    re.M,
)
_ROW = re.compile(r"\[([^\[\]]*)\]")
_TOKEN = re.compile(r""""[^"\n]*"|'[^'\n]*'|[^\s,]+|(?:^|(?<=,))(?=\s*,)""")  # or left out
_BETWEEN_ROWS = " \t\n,>"


def read(text: str, request: Request) -> list[Reading]:
    table = find_array(text, hints_of(request))
    return interpret(table, request, "array") if table else []


def find_array(text: str, hints: Hints) -> Table | None:
    starts = _START.finditer(text) if "[" in text else ()
    start = next((match.start(1) for match in starts if not _is_no_array(text, match)), None)
    if start is None:
        return None
    whole = Line(1, text)
    rows, end, is_nested = _rows(whole, start)
    table = _cells(rows, hints)
    # With its characters blanked, the array leaves the other lines their numbers.
    blanked = re.sub(r"[^\n]+", lambda line: " " * len(line[0][:MAX_SIDE]), text[start:end])
    rest = text[:start].rstrip("> ").ljust(start) + blanked + text[end:]
    around, fields = without_fields(plain_lines(rest, hints))
    span = range(rows[0].number, rows[-1].number + 1)
    lines = sorted([*(line for line in around if line.core or line.number not in span), *rows])
    lines = without_rules(lines, hints)
    listed = table._replace(separator="," if "," in rows[0].text else " ")
    if not is_nested and len(rows) == len(table.rows):  # or outer brackets give the extent
        _check_together(rows, table, hints)
        if doubt := neighbour_doubt(lines, rows, listed, hints):
            raise InputError(doubt)
    check_alone(lines, rows, listed, hints)
    return table._replace(separator="", fields=fields)


def _check_together(rows: list[Line], table: Table, hints: Hints) -> None:
    """Raise if some of the rows stand further apart than the others."""
    steps = [below.number - above.number for above, below in pairwise(rows)]
    if len(set(steps)) > 1 and hints.size != table.size:
        start = rows[steps.index(max(steps)) + 1].number
        cause = f"the rows from line {start} stand apart, and could be a second array"
        raise InputError(Message(f"{cause}, or more of this one", size_remedy([table.size])))


def from_strings(rows: list[str], hints: Hints) -> Table:
    """The table whose rows are strings in a list. In messages, each counts as a line."""
    lines = [Line(n, row, role="row" if row.strip() else "") for n, row in enumerate(rows, 1)]
    if all(line.compact == line.text for line in lines) or not any(line.core for line in lines):
        return table_of(rows, lines)
    return only_table(lines, hints._replace(is_framed=True))


def _cells(rows: list[Line], hints: Hints) -> Table:
    tokens = [_tokens(row) for row in rows]
    if len(rows) == 1 and tokens[0] and all(token[:1] in ('"', "'") for token in tokens[0]):
        strings = [token[1:-1] for token in tokens[0]]
        if any(len(string) > 1 for string in strings):  # each is a row
            return from_strings(strings, hints)
    return table_of(tokens, rows, ",")


def _is_no_array(text: str, start: re.Match[str]) -> bool:
    """Such as the title `[2026] my game`, or cells in boxes: `[1][2][1]`."""
    near = text[start.start(1) : start.end() + 99]
    return re.match(r"\[[^\[\],\n]*\] *\(?\w|\[.\] *\[.\]", near) is not None


def _rows(whole: Line, start: int) -> tuple[list[Line], int, bool]:
    """The innermost lists, where they end, and whether one list holds them all.

    Anything but commas between them, or a list left open, is an error.
    """
    text = whole.text
    is_nested = text[start + 1 : start + 1001].lstrip().startswith("[")
    end = start + is_nested
    rows: list[Line] = []
    number, counted = 1, 0
    while True:
        begin = _skip(text, end)
        if not (row := _ROW.match(text, begin)):
            break
        if len(rows) == MAX_SIDE:
            raise LimitError(f"the array has over {MAX_SIDE} rows, which is the limit")
        number += text.count("\n", counted, begin)
        rows.append(Line(number, row[1], begin - text.rfind("\n", 0, begin), "row"))
        end, counted = row.end(), begin
    if not rows or text.startswith("[", begin) or (is_nested and not text.startswith("]", begin)):
        raise InputError(f"{whole.place(begin)}: expected a row in [ ] or the end of the array")
    if (more := _START.search(text, begin)) and not _is_no_array(text, more):
        raise InputError(f"{whole.place(more.start(1))}: a second array; give one at a time")
    return rows, end, is_nested


def _skip(text: str, index: int) -> int:
    gap = re.compile(f"[{_BETWEEN_ROWS}]*").match(text, index)
    return gap.end() if gap else index


def _tokens(row: Line) -> list[str]:
    if row.text.count(",") > MAX_SIDE or len(row.text) > (MAX_SIDE + 50) * MAX_SIDE:
        raise LimitError(f"{row.place(0)}: the list has over {MAX_SIDE} items, which is the limit")
    return _TOKEN.findall(row.text)
