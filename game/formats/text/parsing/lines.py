"""Finding the lines of a grid among titles, fences and borders, and the header above them."""

import re
from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from mines.game.errors import InputError, LimitError
from mines.game.formats.base.emoji import without_emoji_names
from mines.game.formats.base.source import quoted
from mines.game.grid import MAX_SIDE, check_size

MAX_LINES = 20 * MAX_SIDE
MAX_LINE_LENGTH = 3 * MAX_SIDE * MAX_SIDE  # a whole board may sit on one line
DELIMITERS = ",;|\t"

_HEADER = re.compile(r"([0-9]{1,9}) ?[x\u00d7] ?([0-9]{1,9}) ?[x\u00d7/] ?([0-9]{1,9})", re.I)
_QUOTING = re.compile(r"(?:[ \t]*>)*(?:[ \t]*`+)?")
_FENCE = re.compile(r"\s*(?:`{3,}|~{3,})\w*\s*")
_BORDER = re.compile(r"[\s|:+=\-\u2500-\u257f]*")
_BORDER_SIGN = re.compile(r"\+-|==|[\u2500\u2501\u2550]|\|[ :]*--+[ :]*\|[ :]*--")
_BARS = str.maketrans("\u2502\u2503\u2551\u00a6", "||||")
_WORD = re.compile(r"[^\W\d_]{3}|[^\W\d_a-zA-Z]{2}")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?: [0-9:]{5,8})?")
_SEPARATOR = re.compile(r"[\s,;|]")
_PIECE = re.compile(r'[^\s,;|"]+')
_CELL = re.compile(r"[0-8?HF.]|1[01]|-[12]")
_ROW = re.compile(r"[0-8?HFx.#*-]{2,}")
_CELL_LETTERS = frozenset("hfmxebuio")


class Line(NamedTuple):
    """A piece of the input that knows where it came from."""

    number: int
    text: str
    indent: int = 0  # the characters before it on its line

    def place(self, index: int) -> str:
        """Where `text[index]` is, as messages say it."""
        *before, last = self.text[:index].split("\n")
        column = len(last) + (0 if before else self.indent) + 1
        return f"line {self.number + len(before)}, column {column}"

    @property
    def is_empty(self) -> bool:
        return not self.text.strip(DELIMITERS + ' "')


class Header(NamedTuple):
    """Hill's `WIDTHxHEIGHTxMINES`."""

    line: Line
    width: int
    height: int
    mine_count: int


class Block(NamedTuple):
    lines: list[Line]  # those of the grid, empty ones included
    header: Header | None
    skipped: list[int]  # the numbers of the lines of prose around it


def numbered_lines(text: str) -> list[Line]:
    text = text.rstrip("\n")
    if text.count("\n") > MAX_LINES:
        raise LimitError(
            f"the text has over {MAX_LINES} lines; a board has at most {MAX_SIDE} rows"
        )
    lines = [Line(number, line) for number, line in enumerate(text.split("\n"), 1)]
    if len((longest := max(lines, key=lambda line: len(line.text))).text) > MAX_LINE_LENGTH:
        raise LimitError(f"line {longest.number} is longer than any board")
    return lines


def find_block(text: str, symbols: str = "") -> Block:
    """The one grid in `text`. `symbols` are cells, even if they look like words."""
    lines = [_unquoted(line) for line in numbered_lines(text) if not _is_decoration(line.text)]
    if sum(not line.is_empty for line in lines) > 2 * MAX_SIDE:
        raise LimitError(f"the text has too many lines; a board has at most {MAX_SIDE} rows")
    letters = _CELL_LETTERS.union(symbols.lower())
    prose = _prose(lines, letters)
    rows = [i for i, line in enumerate(lines) if i not in prose and not line.is_empty]
    if not rows:
        raise _no_grid([lines[i] for i in sorted(prose)], letters)
    header = _header(lines[rows[0]], [lines[i] for i in rows[1:]])
    if header and len(rows) == 1:
        raise InputError(f"line {header.line.number} is a header, but no rows follow it")
    first = rows[1] if header else rows[0]
    start = 1 + max((i for i in (*prose, rows[0]) if i < first), default=-1)
    end = min((i for i in prose if i > first), default=len(lines))
    # Hill's programs write a trailer after the rows that the header counts.
    is_complete = header and sum(first <= i < end for i in rows) >= header.height
    if rows[-1] > end and not is_complete:
        raise _stray(lines[end], letters, "in the middle of the grid")
    return Block(lines[start:end], header, [lines[i].number for i in sorted(prose)])


def _is_decoration(text: str) -> bool:
    return bool(_FENCE.fullmatch(text) or (_BORDER.fullmatch(text) and _BORDER_SIGN.search(text)))


def _unquoted(line: Line) -> Line:
    """Without what forums add: the `>` of a reply, backticks, and the names of emoji."""
    quoting = _QUOTING.match(line.text)
    indent = quoting.end() if quoting else 0
    text = without_emoji_names(line.text[indent:])
    if text.rstrip().endswith("`"):
        text = text.rstrip().rstrip("`")
    return Line(line.number, text if text.isascii() else text.translate(_BARS), indent)


def _prose(lines: list[Line], letters: frozenset[str]) -> set[int]:
    """The indices of the lines that are words. A row with a typing mistake is not among them."""
    wordy = {i for i, line in enumerate(lines) if has_words(line.text, letters)}
    wordy |= {i for i, line in enumerate(lines) if _DATE.fullmatch(line.text.strip())}
    rows = {i: line.text.strip() for i, line in enumerate(lines) if i not in wordy}
    lengths = Counter(map(len, rows.values()))
    is_separated = any(_SEPARATOR.search(row) for row in rows.values())
    prose = {i for i in wordy if not _is_spoilt_row(lines[i].text.strip(), lengths, is_separated)}
    # Dashes under a title are its underline, unless they are as long as a row.
    dashes = {i for i, row in rows.items() if set(row) == {"-"} and lengths[len(row)] == 1}
    return prose | {i for i in dashes if i - 1 in prose}


def _is_spoilt_row(text: str, row_lengths: Container[int], is_separated: bool) -> bool:
    """Whether a line with words in it is a row all the same, which it would be wrong to skip."""
    pieces = _PIECE.findall(text[: 4 * MAX_SIDE])
    symbols = "".join(pieces)
    foreign = sum(char.isalpha() and char not in "HFMXEBUhfmx" for char in symbols)
    if len(text) in row_lengths and 2 * foreign < len(symbols):
        return True
    cells = sum(_CELL.fullmatch(piece) is not None for piece in pieces)
    words = sum(_WORD.search(piece) is not None for piece in pieces)
    has_row = any(len(piece) in row_lengths and _ROW.fullmatch(piece) for piece in pieces[:1])
    return has_row or (is_separated and cells >= 2 * max(1, words))


def has_words(text: str, letters: frozenset[str] = _CELL_LETTERS) -> bool:
    used = {char.lower() for char in set(text) if char.isalpha()}
    return bool(used - letters and len(used - set("hfmx")) > 1 and _WORD.search(text))


def _header(line: Line, below: list[Line]) -> Header | None:
    text = line.text.strip(DELIMITERS + ' "')
    if not (size := _HEADER.fullmatch(text)):
        return None
    header = Header(line, *map(int, size.groups()))
    # Where x is a hidden cell, a row such as 1x2x1 looks like a header.
    rows = [row.text.strip() for row in below]
    is_like_them = all(len(row) == len(text) for row in rows) and "x" in "".join(rows).lower()
    if is_like_them and (header.width, header.height) != (len(text.replace(" ", "")), len(rows)):
        return None
    check_size(header.width, header.height)
    return header


def _no_grid(prose: list[Line], letters: frozenset[str]) -> InputError:
    if not prose:
        return InputError("the input holds no grid")
    return _stray(prose[0], letters, "and no grid was found")


def _stray(line: Line, letters: frozenset[str], where: str) -> InputError:
    foreign = (i for i, c in enumerate(line.text) if c.isalpha() and c.lower() not in letters)
    index = next(foreign, 0)
    return InputError(f"{line.place(index)}: unexpected text {quoted(line.text.strip())} {where}")
