"""Lines that know where they came from, and whether one looks like a row or like words."""

import re
from collections.abc import Collection, Iterable
from itertools import islice
from string import ascii_uppercase
from typing import Literal, NamedTuple

from mines.game.errors import LimitError
from mines.game.formats.text.parsing.dialects import SYMBOLS, Hints
from mines.game.grid import MAX_SIDE

MAX_LINES = 20 * MAX_SIDE
MAX_LINE_LENGTH = 3 * MAX_SIDE * MAX_SIDE  # a whole board may sit on one line
DELIMITERS = ",;|\t"
MARGINS = DELIMITERS + " \"'"
COLUMN_LETTERS = [a + b for a in ("", *ascii_uppercase) for b in ascii_uppercase]
Role = Literal["", "row", "words", "rule", "wall"]

_NO_MARGINS = str.maketrans("", "", MARGINS)
_WORD = re.compile(r"[^\W\d_]{3}|[^\W\d_a-zA-Z]{2}|[a-z] [a-z]{2}|3BV")
_RULER = re.compile(r"\W?ab(?:cd?|cde[a-z]*)?", re.I)
# A spreadsheet's error stands where a cell was, or a whole row such as `--10`.
_SPELLED_CELL = re.compile(r"(?i)\b(?:nan|null|none|true|false)\b|#(?:name\?|ref!|value!|error!)")
_NO_ROW = re.compile(r"# *|-- |[0-9]{4}-[0-9]{2}-[0-9]{2}[ 0-9:]*")  # comment, signature, date


class Line(NamedTuple):
    """A piece of the input. A rule, or a wall such as a fence, stays as a line with no text."""

    number: int
    text: str
    indent: int = 0  # the characters before it on its line
    role: Role = ""

    def place(self, index: int) -> str:
        """Where `text[index]` is, as messages say it."""
        *before, last = self.text[: max(0, index)].split("\n")
        column = len(last) + (0 if before else self.indent) + 1
        return f"line {self.number + len(before)}, column {column}"

    def part(self, start: int, end: int | None = None) -> "Line":
        return self._replace(text=self.text[start:end], indent=self.indent + start)

    def emptied(self, role: Role) -> "Line":
        return Line(self.number, "", role=role)

    def split(self, divider: re.Pattern[str]) -> list["Line"]:
        spans = (found.span() for found in islice(divider.finditer(self.text), MAX_LINES))
        cuts = [0, *(index for span in spans for index in span), len(self.text)]
        return [self.part(cuts[i], cuts[i + 1]) for i in range(0, len(cuts), 2)]

    @property
    def margin(self) -> int:
        """How many spaces it begins with."""
        return len(self.text) - len(self.text.lstrip())

    @property
    def core(self) -> str:
        """Without the spaces, quotes and delimiters at its ends."""
        return self.text.strip(MARGINS)

    @property
    def compact(self) -> str:
        """Without any of them."""
        return self.text.translate(_NO_MARGINS)


def numbered_lines(text: str) -> list[Line]:
    texts = text.removesuffix("\n").split("\n", MAX_LINES)
    return _limited(Line(number, line) for number, line in enumerate(texts, 1))


def _limited(lines: Iterable[Line]) -> list[Line]:
    first = list(islice(lines, MAX_LINES + 1))
    if first[MAX_LINES:] or any(len(line.text) > MAX_LINE_LENGTH for line in first):
        raise LimitError(f"the text is longer than a board of {MAX_SIDE}x{MAX_SIDE}, the limit")
    return first


def with_roles(lines: Iterable[Line], hints: Hints) -> list[Line]:
    """A row has no words, and is at least half cells. Any other line with text is words."""
    result = []
    for line in _limited(lines):
        text = _SPELLED_CELL.sub("0", line.text)
        compact = text.translate(_NO_MARGINS)
        cells = sum(map(compact.count, set(compact) & {*SYMBOLS, *hints.given, "9"}))
        are_cells = 2 * cells >= len(compact) and not has_words(text, hints.given)
        is_row = are_cells or _RULER.fullmatch(compact)
        role: Role = "" if not compact else "row" if is_row else "words"
        result.append(line._replace(role=role) if line.role not in ("rule", "wall") else line)
    return result


def rows_in(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.role == "row"]


def has_words(text: str, symbols: Collection[str] = ()) -> bool:
    """Whether it has a word that is not spelled in the letters that mark cells, or is as good."""
    used = {char.lower() for char in set(text) if char.isalpha()}
    is_foreign = used - {*"hfmxebuio", *symbols} and len(used - set("hfmx")) > 1
    is_no_row = _NO_ROW.fullmatch(text.lstrip()) and text.strip() not in symbols
    return bool(is_no_row or (is_foreign and _WORD.search(text)))
