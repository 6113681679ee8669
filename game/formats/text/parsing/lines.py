"""Lines that know where they came from, and whether one looks like a row or like words."""

import re
from string import ascii_uppercase
from typing import NamedTuple

from mines.game.errors import LimitError
from mines.game.formats.text.parsing.dialects import SYMBOLS
from mines.game.grid import MAX_SIDE

MAX_LINES = 20 * MAX_SIDE
MAX_LINE_LENGTH = 3 * MAX_SIDE * MAX_SIDE  # a whole board may sit on one line
DELIMITERS = ",;|\t"
MARGINS = DELIMITERS + " \"'"
COLUMN_LETTERS = [a + b for a in ("", *ascii_uppercase) for b in ascii_uppercase]

_NO_MARGINS = str.maketrans("", "", MARGINS)
_WORD = re.compile(r"[^\W\d_]{3}|[^\W\d_a-zA-Z]{2}")
_PLAIN_ROW = re.compile(r"[0-8?HF]+")
_MISSING_VALUE = re.compile(r"\b(?:nan|null|none)\b", re.I)
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?: [0-9:]{5,8})?")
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

    def part(self, start: int, end: int | None = None) -> "Line":
        return Line(self.number, self.text[start:end], self.indent + start)

    def split(self, divider: re.Pattern[str]) -> list["Line"]:
        """The parts between dividers, but for those that are blank."""
        cuts = [0, *(i for found in divider.finditer(self.text) for i in found.span()), None]
        parts = [self.part(cuts[i] or 0, cuts[i + 1]) for i in range(0, len(cuts), 2)]
        return [part for part in parts if part.text.strip()] if parts[1:] else parts

    @property
    def core(self) -> str:
        """Without the spaces, quotes and delimiters at its ends."""
        return self.text.strip(MARGINS)

    @property
    def compact(self) -> str:
        """Without any of them."""
        return self.text.translate(_NO_MARGINS)

    @property
    def is_empty(self) -> bool:
        return not self.core


def numbered_lines(text: str) -> list[Line]:
    text = text.rstrip("\n")
    check_line_count(text.count("\n"))
    lines = [Line(number, line) for number, line in enumerate(text.split("\n"), 1)]
    if len((longest := max(lines, key=lambda line: len(line.text))).text) > MAX_LINE_LENGTH:
        raise LimitError(f"line {longest.number} is longer than any board")
    return lines


def check_line_count(count: int) -> None:
    if count > MAX_LINES:
        raise LimitError(
            f"the text has over {MAX_LINES} lines; a board has at most {MAX_SIDE} rows"
        )


def is_row_like(line: Line, symbols: str = "") -> bool:
    """Whether a line has no words, and is at least half cells. `symbols` are known to be cells."""
    if _PLAIN_ROW.fullmatch(line.compact):
        return True
    if line.compact != line.core:
        line = line._replace(text=_MISSING_VALUE.sub("0", line.text))
    text = line.compact
    if text[1:] and "".join(COLUMN_LETTERS).startswith(text.upper()):
        return True  # a sheet's ruler
    cells = sum(map(text.count, set(text) & {*SYMBOLS, *symbols, "9"}))
    is_words = has_words(line.text, symbols) or _DATE.fullmatch(line.core)
    return bool(text) and 2 * cells >= len(text) and not is_words


def has_words(text: str, symbols: str = "") -> bool:
    used = {char.lower() for char in set(text) if char.isalpha()}
    is_foreign = bool(used - _CELL_LETTERS - set(symbols.lower()))
    return is_foreign and len(used - set("hfmx")) > 1 and _WORD.search(text) is not None
