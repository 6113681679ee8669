"""Cutting lines into cells, however they are separated. Each cell becomes one character."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from mines.game.errors import InputError, LimitError
from mines.game.formats.base.source import quoted
from mines.game.formats.text.parsing.dialects import CLUES, CODES, EMPTY, HIDDEN_CODES, HIDDEN_MARKS
from mines.game.formats.text.parsing.lines import DELIMITERS, MARGINS, Line
from mines.game.grid import MAX_SIDE, check_size

_DELIMITER_NAMES = dict(zip(DELIMITERS, ("commas", "semicolons", "bars", "tabs"), strict=True))
_SPELLED = CODES | dict.fromkeys(("", "null", "none", "nan"), EMPTY)
_SEPARATED = re.compile(r"(?:-[12]|\S)(?:(?: |, ?)(?:-[12]|\S))++")
_FLOAT = re.compile(r"-?[0-9]{1,2}(?:\.[0-9]*|(?:\.[0-9]*)?[eE]\+0[01])")


class Grid(NamedTuple):
    rows: list[str]  # all equally long, a character a cell
    lines: list[Line]  # where each row came from
    style: str = ""  # such as "separated by commas"; empty where nothing parts the cells
    total: int | None = None  # the mines, if the text gives them
    is_sized: bool = False  # whether the text gives the size
    notes: tuple[str, ...] = ()  # on what was not taken as a row
    warnings: tuple[str, ...] = ()

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def symbols(self) -> frozenset[str]:
        return _symbols_in(*self.rows)

    def noted(self, note: str) -> "Grid":
        return self._replace(notes=(*self.notes, note))

    def warned(self, *warnings: str) -> "Grid":
        return self._replace(warnings=(*self.warnings, *warnings))

    def place(self, symbol: str) -> str:
        """Where `symbol` first occurs."""
        line = next(line for row, line in zip(self.rows, self.lines, strict=True) if symbol in row)
        return line.place(max(0, line.text.find(symbol)))


@lru_cache(1)
def _symbols_in(*rows: str) -> frozenset[str]:
    return frozenset("".join(rows))


def from_strings(rows: list[str], lines: list[Line]) -> Grid:
    """The grid whose rows are strings in a list. A space is a cell, unless it parts them all."""
    if rows and all(_SEPARATED.fullmatch(row.strip()) for row in rows):
        return split_cells([line._replace(text=r) for r, line in zip(rows, lines, strict=True)])
    return checked(rows, lines)


def split_cells(lines: list[Line], width: int | None = None, spaces_count: bool = False) -> Grid:
    """The grid on `lines`. `width` is a header's, and `spaces_count` says that spaces are cells."""
    filled = [line for line in lines if not line.is_empty]
    for delimiter in DELIMITERS:
        if _is_delimited(filled, delimiter):
            return _delimited(lines, delimiter, width, spaces_count)
    lines = [_without_margins(line) for line in lines]
    filled = [line for line in lines if not line.is_empty]
    words = [line.text.split(maxsplit=2 * MAX_SIDE) for line in filled]
    if _are_cells(words):
        if _has_gaps(filled, words):
            return _with_spaces(lines, width, step=2)
        return from_tokens(words, filled, "separated by spaces")
    if len(filled) == 1 and len(set(map(len, words[0]))) == 1 and not spaces_count:
        return checked(words[0], filled * len(words[0]))  # minesweepr's rows on one line
    if spaces_count or _needs_spaces(filled, words):
        return _with_spaces(lines, width, step=1)
    return checked(["".join(row) for row in words], filled)


def from_tokens(tokens: Sequence[Sequence[str]], lines: list[Line], style: str) -> Grid:
    """The grid whose cells are spelled as `tokens`, quoted or not."""
    return checked(_symbols(tokens, lines), lines, style)


def checked(rows: list[str], lines: list[Line], style: str = "") -> Grid:
    """The grid of `rows`, which must be equally long. The odd one out gets the blame."""
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    check_size(max(map(len, rows), default=0), len(rows))
    for row, line in zip(rows, lines, strict=True):
        if len(row) != width:
            model = lines[[len(other) for other in rows].index(width)]
            other = f"line {model.number}" if model.number != line.number else "another row"
            end = len(line.text.rstrip()) - (0 if style else max(0, len(row) - width))
            cells = "1 cell" if len(row) == 1 else f"{len(row)} cells"
            raise InputError(f"{line.place(end)}: this row has {cells}, but {other} has {width}")
    return Grid(rows, lines, style)


def _symbols(tokens: Sequence[Sequence[str]], lines: list[Line]) -> list[str]:
    symbols: dict[str, str] = {}
    for row, line in zip(tokens, lines, strict=True):
        if len(row) > 2 * MAX_SIDE:  # it was not split to its end
            raise LimitError(f"line {line.number} has over {MAX_SIDE} cells, which is the limit")
        for token in sorted(set(row).difference(symbols), key=row.index):
            if (symbol := _symbol(token)) is None:
                raise InputError(
                    f"{line.place(line.text.find(token.strip()))}: {quoted(token.strip())} is not "
                    "a cell; use 0-8 for a clue, '?' for a hidden cell or 'F' for a flag"
                )
            symbols[token] = symbol
    return ["".join(map(symbols.__getitem__, row)) for row in tokens]


def _symbol(token: str) -> str | None:
    word = token.strip().strip("\"'").strip()
    if _FLOAT.fullmatch(word) and float(word).is_integer():
        word = str(int(float(word)))
    return word if len(word) == 1 else _SPELLED.get(word.lower())


def _is_delimited(filled: list[Line], delimiter: str) -> bool:
    """Whether the delimiter parts cells, and is not just a margin around a row or a slip."""
    cores = [line.core for line in filled]
    if any(delimiter in core for core in cores):
        return 2 * sum(delimiter in line.text for line in filled) > len(filled)
    has_lone_cells = all(_symbol(core) for core in cores)
    return has_lone_cells and all(delimiter in line.text for line in filled)


def _without_margins(line: Line) -> Line:
    """A row with its quotes and side bars turned to spaces, and so its columns kept."""
    if not any(mark in line.text for mark in "\"',;|"):
        return line
    text = line.text.rstrip(MARGINS)
    core = text.lstrip(MARGINS)
    return line._replace(text=core.rjust(len(text)))


def _are_cells(words: list[list[str]]) -> bool:
    """Whether the words on each line are cells, allowing for a few mistakes."""
    sample = [word for row in words[:50] for word in row[:50]]
    is_spaced = 2 * sum(len(row) > 1 for row in words) >= len(words)
    return is_spaced and sum(_symbol(word) is not None for word in sample) >= 0.75 * len(sample)


def _has_room_for_spaces(filled: list[Line]) -> bool:
    """Whether a meaning is left for a space: not both blank and hidden have a mark."""
    symbols = set().union(*(line.text for line in filled))
    return "0" not in symbols or HIDDEN_MARKS.isdisjoint(symbols)


def _has_gaps(filled: list[Line], words: list[list[str]]) -> bool:
    """Whether spaces both separate cells and stand for some."""
    if len(set(map(len, words))) == 1 or not _has_room_for_spaces(filled):
        return False
    texts = _dedented(filled)
    return all(not text[1::2].strip() for text in texts) and any(" " in t[::2] for t in texts)


def _needs_spaces(filled: list[Line], words: list[list[str]]) -> bool:
    """Whether the rows line up only if spaces are cells. Ragged rows alone do not show that."""
    if not _has_room_for_spaces(filled):
        return False
    if len({len(row[0]) for row in words}) == 1 and all(len(row) == 1 for row in words):
        # Equal rows are just indented unevenly, unless dots are their only mark. A paste often
        # loses the indent of its first line.
        marks = set().union(*(row[0] for row in words)) - set("12345678Ff")
        return marks == {"."} and len({_indent([line]) for line in filled[1:]}) > 1
    is_padded = len({len(line.text) for line in filled}) == 1
    return is_padded or any(" " in text for text in _dedented(filled))


def _indent(filled: list[Line]) -> int:
    return min(len(line.text) - len(line.text.lstrip()) for line in filled)


def _dedented(filled: list[Line]) -> list[str]:
    indent = _indent(filled)
    return [line.text[indent:].rstrip() for line in filled]


def _with_spaces(lines: list[Line], width: int | None, step: int) -> Grid:
    """The grid in which a space is a cell. Those that were stripped from line ends come back."""
    filled = [line for line in lines if not line.is_empty]
    indent, end = _indent(filled), max(len(line.text.rstrip()) for line in filled)
    if width is not None and end <= width * step:
        indent, end = 0, width * step
    # An empty line is no row, but one that is filled with spaces is.
    lines = [line for line in lines if not line.is_empty or len(line.text) > end - step]
    check_size(len(range(indent, end, step)), len(lines))
    rows = [line.text.ljust(end)[indent:end:step] for line in lines]
    return checked(rows, lines, "separated by spaces" if step == 2 else "")


def _delimited(lines: list[Line], delimiter: str, width: int | None, keep_empty: bool) -> Grid:
    lines = [line for line in lines if delimiter in line.text or not line.is_empty]
    texts = [line.text if delimiter == "\t" else line.text.strip() for line in lines]
    if delimiter == "|" and all(text.startswith("|") and text.endswith("|") for text in texts):
        texts = [text[1:-1] for text in texts]
    tokens = [text.split(delimiter, 2 * MAX_SIDE) for text in texts]
    rows = _symbols(tokens, lines)
    if len(set(map(len, rows))) > 1:  # some lines may end in a delimiter
        kept = [(row.rstrip(), line) for row, line in zip(rows, lines, strict=True) if row.strip()]
        rows, lines = [row for row, _ in kept], [line for _, line in kept]
    grid = checked(rows, lines, f"separated by {_DELIMITER_NAMES[delimiter]}")
    return grid if keep_empty else _without_spare_lines(grid, width)


def _without_spare_lines(grid: Grid, width: int | None) -> Grid:
    """Without the empty rows and columns of a sheet that are no part of the board."""
    text = "".join(grid.rows)
    if EMPTY not in text or set(text) <= {*CLUES, "F", "f", EMPTY}:
        return grid  # with no other mark, the empty cells are the hidden ones
    columns = ["".join(column) for column in zip(*grid.rows, strict=True)]
    used_rows = [i for i, row in enumerate(grid.rows) if row.strip()]
    used_cols = [i for i, column in enumerate(columns) if column.strip()]
    if len(used_rows) * len(used_cols) > len(text) - text.count(EMPTY):  # empty cells are in use
        if (HIDDEN_MARKS | HIDDEN_CODES).isdisjoint(text):
            return grid
        used_rows = _with_blank_lines(used_rows, grid.rows)
        used_cols = _with_blank_lines(used_cols, columns)
    if width == len(columns):
        used_cols = [*range(width)]
    rows = ["".join([grid.rows[row][col] for col in used_cols]) for row in used_rows]
    kept = Grid(rows, [grid.lines[row] for row in used_rows], grid.style)
    # An empty row is common, and harmless where no meaning is left for an empty cell.
    lost_rows = len(rows) < len(grid.rows) and _has_room_for_spaces(kept.lines)
    if width is None and (len(used_cols) < len(columns) or lost_rows):
        return kept.warned(
            "empty columns or rows were left out; if they are part of the board, put its size, "
            f"such as {len(columns)}x{len(grid.rows)}, on a line above the grid"
        )
    return kept


def _with_blank_lines(used: list[int], lines: list[str]) -> list[int]:
    """`used`, and the empty lines that can be open blanks: those between lines of clues."""
    is_open = {i: set(lines[i]) <= {*CLUES, EMPTY} for i in used}
    kept = [*used]
    for before, after in zip([-1, *used], [*used, len(lines)], strict=True):
        if is_open.get(before, True) and is_open.get(after, True):
            kept += range(before + 1, after)
    return sorted(kept)
