"""The row and column labels that other programs and spreadsheets put around a grid."""

import re

from mines.game.formats.text.parsing.lines import COLUMN_LETTERS, Line
from mines.game.grid import MAX_SIDE

_ROW_LABEL = re.compile(r'[ |"]*+([0-9]{1,4}|[A-Z]|[-*+#\u2022](?= ))"?( *+[|:,;\t)]|\.? )')
_LABEL = re.compile(r'[^\s,;|"]+')
_TOO_MANY_FOR_CLUES = 5  # not even the edge of a crop counts up so far


def without_rulers(
    lines: list[Line], expected: bool = False
) -> tuple[list[Line], int | None] | None:
    """The lines without their labels, and the number of columns labelled; None if none are sure.

    Labels are sure if both sides have them, if they are many, if no cell is written so, or if they
    are `expected`.
    """
    first, *rest = rows = [line for line in lines if not line.is_empty]
    if not rest:
        return None
    columns = _LABEL.findall(first.text[: 8 * MAX_SIDE].upper())
    columns = columns if columns[1:] else list(first.core[:MAX_SIDE].upper())

    def are_sure(names: list[str]) -> bool:
        return expected or len(names) >= _TOO_MANY_FOR_CLUES or names[0] == "A"

    if columns[1:] and counts_up(columns):
        labels = _row_labels(rest)
        if (labels[1:] or (labels and columns[2:])) and counts_up([label[1] for label in labels]):
            return _unlabelled(rest, labels), len(columns)
        if are_sure(columns):
            return lines[lines.index(first) + 1 :], len(columns)
    if not (labels := _row_labels(rows)):
        return None
    names, cells = [label[1] for label in labels], _unlabelled(rows, labels)
    is_set_off = all(len(row.core) > 1 and row.core == row.compact for row in cells)
    has_own_mark = labels[0][2].strip() not in "".join(row.text for row in cells)
    are_bullets = is_set_off and len(set(names)) == 1 and not names[0].isalnum()
    are_numbers = counts_up(names) and (is_set_off or has_own_mark or are_sure(names))
    return (cells, None) if are_bullets or are_numbers else None


def counts_up(labels: list[str]) -> bool:
    """Whether they run from 0, 1 or A. A ruler may show only last digits."""
    runs = [[str(n) for n in range(start, start + len(labels))] for start in (0, 1)]
    runs += [[number[-1] for number in run] for run in runs]
    return labels in runs or labels == COLUMN_LETTERS[: len(labels)]


def _row_labels(rows: list[Line]) -> list[re.Match[str]]:
    found = [label for row in rows if (label := _ROW_LABEL.match(row.text))]
    return found if len(found) == len(rows) else []


def _unlabelled(rows: list[Line], labels: list[re.Match[str]]) -> list[Line]:
    parts = [row.part(label.end()) for row, label in zip(rows, labels, strict=True)]
    return [
        part._replace(text=part.text.rstrip().removesuffix("|")) if "|" in part.text else part
        for part in parts
    ]
