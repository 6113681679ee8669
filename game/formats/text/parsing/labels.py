"""The ruler above a grid and the labels down its side, as programs and spreadsheets write them."""

import re

from mines.game.errors import InputError
from mines.game.formats.text.parsing.dialects import Hints
from mines.game.formats.text.parsing.lines import COLUMN_LETTERS, MARGINS, Line
from mines.game.grid import MAX_SIDE

_ROW_LABEL = re.compile(r' *+"?([0-9]{1,4}|[A-Z]|[-*+\u2022])"?( ++\| ?|[:).] | *+[|:,;\t)]| |$)')
_EMOJI_LABEL = re.compile(r" *+([0-9])()")  # with nothing between it and the cells


def without_labels(lines: list[Line], hints: Hints) -> tuple[list[Line], int | None] | None:
    """The lines without their labels, if they surely have any, and the length of their ruler.

    Labels are sure if both sides have them, if they are too many for clues, or if no cell is
    written as they are. Those that are not sure are left to `extent`.
    """
    first, *body = rows = [line for line in lines if line.core]
    if not body:
        return None

    def are_sure(names: list[str]) -> bool:
        fewest = 10 if hints.may_count else 4
        return "A" not in hints.given if names[0] == "A" else len(names) >= fewest

    names = re.findall(r'[^\s,;|"]+', first.text[: 8 * MAX_SIDE].upper())
    names = names if names[1:] else list(first.core[:MAX_SIDE].upper())
    ruler = names if names[0].isalnum() else names[1:]  # a mark may fill the corner
    if ruler[1:] and counts_up(ruler):
        has_corner = not first.text[body[0].margin :][:1].isalnum() or body[0].compact[len(ruler) :]
        is_emoji = ruler[0] == "A" or (ruler[2:] and not first.core[0].isascii())
        body = body[:-1] if body[-1].text == first.text else body  # the ruler again, below
        for pattern in [_ROW_LABEL, _EMOJI_LABEL] if is_emoji else [_ROW_LABEL]:
            labels, _, cells = _side_labels(body, pattern)
            if counts(labels) and has_corner and (labels[1:] or ruler[2:]):
                return cells, len(ruler)
        if ruler == names and are_sure(ruler):
            return lines[lines.index(first) + 1 :], len(ruler)
    labels, mark, cells = _side_labels(rows, _ROW_LABEL)
    has_own_mark = mark not in "".join(row.core for row in cells)
    has_own_mark &= mark != " " or len({row.margin for row in rows}) == 1  # else sparse clues
    is_set_off = mark in ":)." or (has_own_mark and any(row.core[1:] for row in cells))
    marks = set().union(hints.given, *(row.text for row in cells))
    are_bullets = len(set(labels)) == 1 and not labels[0].isalnum() and labels[0] not in marks
    is_list = is_set_off and are_bullets and mark == " " and not hints.is_board
    are_labels = counts(labels) and (is_set_off or are_sure(labels))
    return (cells, None) if is_list or are_labels else None


def counts_up(labels: list[str]) -> bool:
    """Whether they run from 0, 1 or A. A ruler may show only last digits."""
    runs = [[str(n) for n in range(start, start + len(labels))] for start in (0, 1)]
    runs += [[number[-1] for number in run] for run in runs]
    return labels in runs or labels == COLUMN_LETTERS[: len(labels)]


def counts(labels: list[str]) -> bool:
    return bool(labels) and (counts_up(labels) or counts_up(labels[::-1]))


def _side_labels(rows: list[Line], pattern: re.Pattern[str]) -> tuple[list[str], str, list[Line]]:
    """The label that each row begins with, the mark that follows, and the rest of the rows."""
    found = [label for row in rows if (label := pattern.match(row.text))]
    if len(found) < len(rows) or all(not m.string[m.end() :].strip(MARGINS) for m in found):
        return [], "", []
    cells = [row.part(label.end()) for row, label in zip(rows, found, strict=True)]
    labels, bare = [label[1] for label in found], [row for row in cells if not row.text]
    if bare and counts(labels):
        raise InputError(f"line {bare[0].number} has a label, but no cells; write a blank as 0")
    return labels, found[0][2].strip(" ") or " ", cells
