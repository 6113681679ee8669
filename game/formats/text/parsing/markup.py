"""Taking away what can be no part of a row: quoting, fences, tags, borders and rules."""

import re
from itertools import islice

from mines.game.errors import InputError
from mines.game.formats.base.emoji import without_emoji_names
from mines.game.formats.text.parsing.dialects import CLUES, HIDDEN_MARKS
from mines.game.formats.text.parsing.headers import possible_headers
from mines.game.formats.text.parsing.lines import (
    MARGINS,
    MAX_LINES,
    Line,
    check_line_count,
    is_row_like,
    numbered_lines,
)

_QUOTING = re.compile(r"(?:[ \t]*+>)*+")
_TAG = r"[\[<]/?(?:{})(?:[ =][^\[\]<>]{{0,200}})?/?[\]>]"
_NEW_LINE = re.compile(_TAG.format("br"), re.I)
_STYLE = re.compile(_TAG.format("font|color|size|span|strong") + "|</?b>", re.I)
_LANGUAGE = r"(?:(?=[a-z]*[a-egi-ln-wyz])[a-z0-9]+\s*$)?"  # which is no row of h, f, m and x
_FENCE = re.compile(
    rf"(?:(?:`{{3,}}|~{{3,}}){_LANGUAGE}|\"{{3}}|'{{3}}|^\s*+`++|`\s*+$"
    rf"|(?i:{_TAG.format('code|pre|quote|spoiler|tt|p')}))+"
)
_BOXED_CELLS = re.compile(r"(?: *+\[.\]){2,}+ *")
_BARS = str.maketrans("\u2502\u2503\u2551\u00a6", "||||")
_BORDER = re.compile(r"[\s|:+=\-\u2500-\u257f]*")
_BORDER_SIGN = re.compile(r"\+-|-\+|:-|-:|==|[\u2500\u2501\u2550]|-- *\| *--")
_RULE = re.compile(r"([-_*#~])\1*")
_CODE = re.compile(r"-[12]|\b1[0-8]\b")
_SEPARATED = re.compile(r"(?:-?[^\s,;|][0-8]?(?:[\s,;|]+|$)){2,}+")


def plain_lines(text: str, symbols: str = "") -> list[Line]:
    """The lines of `text`, each either empty, words or a row. `symbols` are known to be cells."""
    lines = [part for line in numbered_lines(text) for part in _unwrapped(line)]
    check_line_count(len(lines))
    lines = [line for line in lines if not _is_border(line)]
    rows = [line for line in lines if is_row_like(line, symbols)]
    rules = {*_table_rule(lines, rows), *_rules(lines, rows)}
    return [line for line in lines if line not in rules]


def _unwrapped(line: Line) -> list[Line]:
    """A fence or a tag ends a line, so that a row is not lost for sharing one with it."""
    if line.text.isascii() and not any(sign in line.text for sign in "`~\"'[<>:"):
        return [line]
    quoting = _QUOTING.match(line.text)
    line = line.part(quoting.end() if quoting else 0)
    text = _STYLE.sub("", without_emoji_names(line.text))
    if _BOXED_CELLS.fullmatch(text):
        text = ",".join(re.findall(r"\[(.)\]", text))
    line = line._replace(text=text if text.isascii() else text.translate(_BARS))
    if any(islice(_NEW_LINE.finditer(text), MAX_LINES, None)):
        check_line_count(len(text))
    parts = []
    for part in line.split(_NEW_LINE):
        is_fenced_once = not any(islice(_FENCE.finditer(part.text), 2, None))  # not cell by cell
        parts += part.split(_FENCE) if is_fenced_once else [part]
    return parts


def _is_border(line: Line) -> bool:
    return bool(_BORDER.fullmatch(line.text) and _BORDER_SIGN.search(line.text))


def _table_rule(lines: list[Line], rows: list[Line]) -> list[Line]:
    """The second line of a Markdown table, where it has one dash a column, as a row might."""
    table = [line for line in lines if "|" in line.text]
    if len(table) < 2 or not re.fullmatch(r"-(?: *\| *-)*", (rule := table[1]).core):
        return []
    for header in possible_headers([row for row in rows if row != rule] or rows):
        if header.width == len(rule.compact) and len(table) - header.height in (0, 1):
            return [rule] * (len(table) - header.height)
    marks = set("".join(_CODE.sub("?", row.text) for row in rows if row != rule))
    marks -= {*CLUES, *MARGINS, *"9Ff"}
    if not marks:
        return []  # the dashes are the only cells that are left to open
    if "-" in marks or marks.isdisjoint({*HIDDEN_MARKS, "x", "X"}):
        raise InputError(
            f"line {rule.number} could be a row, or the rule of a table; write a rule with three "
            "dashes a column, or rows without bars"
        )
    return [rule]


def _rules(lines: list[Line], rows: list[Line]) -> list[Line]:
    """The lines of one repeated character that are not written as the rows are."""
    mixed = [row for row in rows if not _RULE.fullmatch(row.compact)]
    if len(mixed) == len(rows):
        return []
    sizes = {line for header in possible_headers(mixed or rows) for line in header.lines}
    below = [row for row in rows if row not in sizes and row.core != "#"]
    models = [row for row in below if not _RULE.fullmatch(row.compact)] or below
    if not models:
        return []
    used = set("".join(row.compact for row in models))
    are_separated = all(
        _SEPARATED.fullmatch(row.core) and row.compact != row.core for row in models
    )
    indent = min(len(row.text) - len(row.text.lstrip()) for row in models)
    # Spaces may be cells, so a row is anything from its other characters to its whole line.
    shortest, longest = (
        min(len(row.compact) for row in models),
        max(len(row.text.rstrip()) for row in models) - indent,
    )
    filled, row_like = [line for line in lines if not line.is_empty], set(rows)

    def is_rule(index: int, line: Line) -> bool:
        text = line.compact
        around = [*filled[index - 1 : index], *filled[index + 1 : index + 2]]
        words = [other.core for other in around if other not in row_like]
        if text == "#" and any(other[0] in "#%" for other in words):
            return longest > 1  # a comment with nothing in it
        if line.text == "-- " and words and not models[0].text.endswith(" "):
            return True  # above the signature of a mail
        if are_separated and text == line.core and text[1:]:
            return True
        if shortest <= len(text) <= longest:
            return False
        if text[0] in used:  # a row with a typing mistake is not to be taken for an underline
            is_long = len(text) > longest + 1
            return len(text) > 2 and any(is_long or len(title) == len(text) for title in words)
        return bool(words) or not used <= {*CLUES, *"9Ff"}

    return [
        line for i, line in enumerate(filled) if _RULE.fullmatch(line.compact) and is_rule(i, line)
    ]
