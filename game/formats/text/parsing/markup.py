"""Taking away what can be no part of a row: quoting, fences, tags, borders and rules."""

import re

from mines.game.formats.base.emoji import without_emoji_names
from mines.game.formats.text.parsing.cells import symbol_of
from mines.game.formats.text.parsing.dialects import EMPTY, Hints
from mines.game.formats.text.parsing.headers import SIZE, header_of
from mines.game.formats.text.parsing.lines import Line, numbered_lines, rows_in, with_roles

# Each has the text of a line as its group. They count only where they wrap a row.
_QUOTE, _INLINE_CODE = re.compile(r"[ \t]*+> ?(.*)"), re.compile(r"\s*+`([^`]*+)`\s*+")
_WRAPPERS = [*[_QUOTE] * 5, _INLINE_CODE]  # a quote may be quoted again
_TAG = r"[\[<]/?(?:{})(?:[ =][^\[\]<>]{{0,200}})?/?[\]>]"
_NEW_LINE = re.compile(_TAG.format("br"), re.I)
_STYLE = re.compile(_TAG.format("font|color|size|span|strong") + "|</?b>", re.I)
_LANGUAGE = r"(?:(?=[a-z]*[a-egi-ln-wyz])[a-z0-9]+\s*$)?"  # which is no row of h, f, m and x
_BLOCK_TAG = _TAG.format("code|pre|quote|spoiler|tt|p")
_FENCE = re.compile(rf"(?:(?:`{{3,}}|~{{3,}}){_LANGUAGE}|\"{{3}}|'{{3}}|(?i:{_BLOCK_TAG}))+")
_BARS = str.maketrans("\u2502\u2503\u2551\u00a6", "||||")
_BORDER_SIGN = r"\+-|-\+|:-|-:|==|[\u2500\u2501\u2550]|-- *\| *--"
_BORDER = re.compile(rf"(?=[\s|:+=\-\u2500-\u257f]*+$).*(?:{_BORDER_SIGN}).*")
_RULE = re.compile(r"\s*+([-_*#~])\1++\s*+")
_SEPARATED = re.compile(r".*[,;|\t].*|\s*+(?:-?\S[0-8]?(?: +|$)){2,}+")


def plain_lines(text: str, hints: Hints) -> list[Line]:
    """The lines of `text` without their markup, each with its role."""
    # A mark that the dialect makes a cell is never markup, so it wears a mask meanwhile.
    masks = {ord(mark): 0xE100 + ord(mark) for mark in hints.given if mark in "~`>=+:"}
    hints = hints._replace(given={s.translate(masks): value for s, value in hints.given.items()})
    lines = numbered_lines(_STYLE.sub("", without_emoji_names(text)).translate(_BARS | masks))
    lines = with_roles((part for line in lines for part in _unfenced(line)), hints)
    for wrapper in _WRAPPERS:
        found = {x: x.part(*m.span(1)) for x in lines if (m := wrapper.fullmatch(x.text))}
        if rows_in(with_roles(found.values(), hints)):
            lines = with_roles((found.get(line, line) for line in lines), hints)
    lines = [line.emptied("rule") if _BORDER.fullmatch(line.text) else line for line in lines]
    marks = {mask: mark for mark, mask in masks.items()}
    return [line._replace(text=line.text.translate(marks)) for line in lines]


def _unfenced(line: Line) -> list[Line]:
    """A fence or a tag ends a line, so that a row is not lost for sharing one with it."""
    if set(line.text).isdisjoint("`~\"'[<"):
        return [line]
    if re.fullmatch(r"(?: *+\[.\]){2,}+ *", line.text):  # cells in boxes
        return [line._replace(text="|{}|".format("|".join(re.findall(r"\[(.)\]", line.text))))]
    if len(parts := line.split(_FENCE)) in (2, 3):  # more are cell by cell
        parts = [p for part in parts for p in (line.emptied("wall"), *_unfenced(part))]
        return [part for part in parts[1:] if part.text or part.role]
    *parts, last = line.split(_NEW_LINE)
    return parts if parts and not last.text else [*parts, last]


def with_rows_apart(lines: list[Line], hints: Hints) -> list[Line]:
    """`???/121`, or minesweepr's `xxx 121`, as two lines, if no row is written otherwise."""
    rows = [row for row in rows_in(lines) if not _RULE.fullmatch(row.text)]
    if len(rows) != (2 if rows and SIZE.fullmatch(rows[0].core) else 1) or "/" in hints.given:
        return lines
    words, at = rows[-1].text.split(), lines.index(rows[-1])
    are_alike = len(set(map(len, words))) == 1 < len(words) and rows[-1].compact == "".join(words)
    are_rows = are_alike and not all(map(symbol_of, words)) and EMPTY not in hints.given
    are_rows &= not any(line.role == "words" for line in lines[max(at - 1, 0) : at + 2])
    parts = with_roles(rows[-1].split(re.compile(" +" if are_rows else r"/|\\n")), hints)
    return [*lines[:at], *(part for part in parts if part.text), *lines[at + 1 :]]


def without_rules(lines: list[Line], hints: Hints) -> list[Line]:
    """Empties the lines of one repeated character that do not have the shape of the rows."""
    rows = [row for row in rows_in(lines) if not _RULE.fullmatch(row.text)]
    if not (rows := rows[len(header.lines) :] if (header := header_of(rows)) else rows):
        return lines
    used = set().union(*(row.compact for row in rows))
    are_separated = all(_SEPARATED.fullmatch(r.text) and r.compact != r.text.strip() for r in rows)
    # Spaces may be cells, so a row is anything from its other characters to its whole line.
    shortest = min(len(row.compact) for row in rows)
    longest = max(len(row.text if hints.has_room(used) else row.text.strip()) for row in rows)
    titles = {len(x.core) for x in lines if x.role == "words" and not _RULE.fullmatch(x.text)}

    def is_rule(text: str) -> bool:
        is_spare = text[0] not in used and (text[0] in "-_" or not hints.has_room(used))
        if shortest <= len(text) <= longest:
            return are_separated and (is_spare or not hints.has_room(used))
        # A row with a typing mistake is not to be taken for an underline.
        return is_spare or len(text) > longest + 1 or len(text) in titles

    return [x.emptied("rule") if _RULE.fullmatch(x.text) and is_rule(x.core) else x for x in lines]
