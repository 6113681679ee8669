"""Lists of rows, as JSON, Python and NumPy print them. ms_toollib's and LeetCode's are such."""

import re

from mines.game.errors import InputError, LimitError
from mines.game.formats.base.reading import Reading
from mines.game.formats.base.request import Request
from mines.game.formats.text.parsing.cells import Grid, from_strings, from_tokens
from mines.game.formats.text.parsing.headers import without_grid_name
from mines.game.formats.text.parsing.lines import Line
from mines.game.formats.text.parsing.markup import plain_lines
from mines.game.formats.text.parsing.outside import account_for
from mines.game.formats.text.parsing.symbols import interpret
from mines.game.grid import MAX_SIDE

# At the start of a line, or after `board =` or `array(`, a bracket and then a cell or a row.
_START = re.compile(
    r"""(?:^|[=(:`>])[ \t]{0,99}(\[)\s{0,999}(?:\[|["'0-9?-]|[A-Za-z.#*][, ]+\S[, \]])""", re.M
)
_ROW = re.compile(r"\[([^\[\]]*)\]")
_TOKEN = re.compile(r""""[^"\n]*"|'[^'\n]*'|[^\s,]+""")
_BETWEEN_ROWS = " \t\n,>"


def read(text: str, request: Request) -> list[Reading]:
    if "[" not in text:
        return []
    text, own_grid = without_grid_name(text)
    grid = find_array(text)
    return interpret(grid, request.on(own_grid), "array") if grid else []


def find_array(text: str) -> Grid | None:
    starts = _START.finditer(text) if "[" in text else ()
    start = next((match.start(1) for match in starts if not _is_no_array(text, match)), None)
    if start is None:
        return None
    whole = Line(1, text)
    rows, end, is_nested = _rows(whole, start)
    grid = _cells(rows)._replace(is_sized=True)
    # With its characters blanked, the array leaves the other lines their numbers.
    rest = text[:start] + re.sub(r"[^\n]", " ", text[start:end]) + text[end:]
    outside = [line for line in plain_lines(rest) if not line.is_empty]
    near = range(rows[0].number - 2, rows[-1].number + 3)
    beside = [] if is_nested else [line for line in outside if line.number in near]
    return account_for(outside, beside, grid)._replace(notes=())


def _cells(rows: list[Line]) -> Grid:
    tokens = [_tokens(row) for row in rows]
    if len(rows) == 1 and tokens[0] and all(token[0] in "\"'" for token in tokens[0]):
        strings = [token[1:-1] for token in tokens[0]]
        if any(len(string) > 1 for string in strings):  # each is a row
            return from_strings(strings, rows * len(strings))
    return from_tokens(tokens, rows, "a list a row")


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
        rows.append(Line(number, row[1], begin - text.rfind("\n", 0, begin)))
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
