"""The row and column labels that other programs and spreadsheets put around a grid."""

import re
from string import ascii_uppercase

from mines.game.formats.text.parsing.lines import Line
from mines.game.grid import MAX_SIDE

_ROW_LABEL = re.compile(r'[ |"]*([0-9]{1,4})"?(?: *[|:,;\t]| )')
_LABEL = re.compile(r'[^\s,;|"]+')
_LETTERS = [*ascii_uppercase, *(a + b for a in ascii_uppercase for b in ascii_uppercase)]
_FEWEST_NUMBERS = 4  # fewer are too much like a row of clues


def without_rulers(lines: list[Line]) -> tuple[list[Line], int] | None:
    """The lines without their labels and the number of columns labelled, if they look ruled."""
    ruler, *rows = [line for line in lines if not line.is_empty]
    labels = _LABEL.findall(ruler.text[: 8 * MAX_SIDE].upper())
    is_lettered = len(labels) > 1 and labels == _LETTERS[: len(labels)]
    if not rows or not (is_lettered or (len(labels) >= _FEWEST_NUMBERS and _counts_up(labels))):
        return None
    found = [label for row in rows if (label := _ROW_LABEL.match(row.text))]
    if len(found) == len(rows) > 1 and _counts_up([label[1] for label in found]):
        unlabelled = [
            Line(row.number, _unbarred(row.text[label.end() :]), row.indent + label.end())
            for row, label in zip(rows, found, strict=True)
        ]
        return unlabelled, len(labels)
    if is_lettered or "9" in labels:
        return lines[lines.index(ruler) + 1 :], len(labels)
    return None


def _counts_up(labels: list[str]) -> bool:
    return any(labels == [str(n) for n in range(start, start + len(labels))] for start in (0, 1))


def _unbarred(text: str) -> str:
    return text.rstrip().removesuffix("|") if "|" in text else text
