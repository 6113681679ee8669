"""Cutting a block of lines into cells, all by one layout. Each cell becomes one character."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from math import gcd
from typing import NamedTuple

from mines.game.errors import InputError
from mines.game.formats.base.request import Size
from mines.game.formats.base.source import quoted
from mines.game.formats.text.parsing.dialects import CODES, EMPTY, Hints
from mines.game.formats.text.parsing.headers import Fields
from mines.game.formats.text.parsing.lines import DELIMITERS, Line
from mines.game.grid import MAX_SIDE, check_size
from mines.game.wording import counted

_SPELLED = CODES | dict.fromkeys(("", "null", "none", "nan"), EMPTY)
_FLOAT = re.compile(r"-?[0-9]{1,2}(?:\.[0-9]*|(?:\.[0-9]*)?[eE]\+0[01])")
# Indented bars may as well part empty cells from the others, so they are left to be delimiters.
_BARS = r"(?! +\|.*\|.*\|| +\|(?:.| . )\| | +\|.\|$)\s*+\|(.*)\|"
_EDGES = r"(?<!\S)\S", r"\S(?!\S)"  # where a word starts, and where it ends
_FRAMES = _BARS, r'\s*+"([^"]*)"', r"\s*+'([^']*)'"


class Table(NamedTuple):
    """A grid as it was written: its marks have no meanings yet."""

    rows: list[str]  # all equally long, a character a cell
    lines: list[Line]  # where each row came from
    separator: str = ""
    is_stripped: bool = False  # no line ends in a space, so the last columns may be lost
    ruler: int | None = None  # how many columns are labelled
    total: int | None = None  # of its header
    fields: Fields = Fields()
    notes: tuple[str, ...] = ()  # on what was not taken as a row

    @property
    def size(self) -> Size:
        return len(self.rows[0]), len(self.rows)

    @property
    def symbols(self) -> set[str]:
        return set("".join(self.rows))

    def has_empty_cells(self, hints: Hints) -> bool:
        """Whether spaces or empty fields are cells for sure, and not just margins or gaps."""
        gaps = {re.sub("[^ ]", "x", row) for row in self.rows if row.strip()}
        return len(gaps) > 1 or hints.need_spaces(self.symbols)

    def noted(self, note: str) -> "Table":
        return self._replace(notes=(*self.notes, note))

    def place(self, symbol: str) -> str:
        """Where `symbol` first occurs."""
        line = next(line for row, line in zip(self.rows, self.lines, strict=True) if symbol in row)
        index = -1 if symbol == EMPTY else line.text.find(symbol)
        return line.place(index) if index >= 0 else f"line {line.number}"


def symbol_of(token: str) -> str | None:
    word = token.strip().strip("\"'").strip()
    if _FLOAT.fullmatch(word) and float(word).is_integer():
        word = str(int(float(word)))
    return word if len(word) == 1 else _SPELLED.get(word.lower())


def table_of(tokens: Sequence[Sequence[str]], lines: list[Line], separator: str = "") -> Table:
    """The table whose rows are `tokens`. They must be equally long; the odd one gets the blame."""
    check_size(max(map(len, tokens), default=0), len(tokens))
    symbols = {token: symbol_of(token) if separator else token for token in set().union(*tokens)}
    width = Counter(map(len, tokens)).most_common(1)[0][0]
    for row, line in zip(tokens, lines, strict=True):
        if separator and (bad := next((t.strip() for t in row if not symbols[t]), None)):
            raise InputError(
                f"{line.place(line.text.find(bad))}: {quoted(bad)} is not a cell; "
                "use 0-8 for a clue, '?' for a hidden cell or 'F' for a flag"
            )
        if len(row) != width:
            model = lines[[*map(len, tokens)].index(width)].number
            cause = f"this row has {counted(len(row), 'cell')}, but line {model} has {width}"
            raise InputError(f"line {line.number}: {cause}")
    return Table(["".join([symbols[t] or "" for t in row]) for row in tokens], lines, separator)


def unframed(lines: list[Line]) -> list[Line] | None:
    """The lines inside the bars or quotes that all of them have."""
    shown = [line for line in lines if line.text.strip(" \t,;")]
    for frame in _FRAMES:
        found = [re.fullmatch(rf"{frame}[\s,;]*+", line.text) for line in shown]
        if all(found):
            return [line.part(*m.span(1)) for line, m in zip(shown, found, strict=True) if m]
    return None


def possible_tables(lines: list[Line], hints: Hints) -> list[Table]:
    """Each plausible way to cut `lines`, margins and all. With a size, each possible way."""
    filled = [line for line in lines if line.core]
    for mark in DELIMITERS:
        sides = {line.text.partition(line.core)[0].count(mark) for line in filled}
        if len(sides) == 1 and all(line.core[1:] and mark not in line.core for line in filled):
            # It is only beside the rows, as when a sheet holds each in one cell.
            lines = [line._replace(text=line.text.replace(mark, "")) for line in lines]
        elif 2 * sum(mark in line.text for line in filled) > len(filled):
            lines = [line for line in lines if mark in line.text or line.core]
            # Where no field can be empty, it is no matter that only some lines end in a delimiter.
            ends = "" if hints.has_room(set().union(*(line.text for line in lines))) else mark + " "
            is_even = len({line.text.count(mark) for line in lines}) == 1
            tokens = [x.text.rstrip("" if is_even else ends).split(mark, MAX_SIDE) for x in lines]
            return [table_of(tokens, lines, mark)]
    return _with_spaces([line for line in lines if line.core or not line.text.strip()], hints)


def _with_spaces(lines: list[Line], hints: Hints) -> list[Table]:
    """A space may part cells or indent rows, or it may be a cell in its column."""
    filled = [line for line in lines if line.core]
    texts, indent = [line.text for line in filled], min(line.margin for line in filled)
    words = [text.split(maxsplit=MAX_SIDE) for text in texts]
    sample = [word for row in words[:50] for word in row[:50]]
    mistakes = sum(symbol_of(word) is None for word in sample)
    is_spaced = 4 * mistakes <= len(sample) and any(row[1:] for row in words)
    tokens = words if is_spaced else [text.strip() for text in texts]
    is_even = len(set(map(len, tokens))) == 1
    # Words such as -1 are one cell. So are 10 and 11, but only in a grid of numbers.
    long = [word for word in sample if word[1:]]
    are_codes = "".join(sample).isdigit() or not ("".join(long).isdigit() or "." in sample)
    # Such words stand one space apart, or else in columns.
    edges = [
        {tuple(m.start() for m in re.finditer(edge, t)) for t in texts[:50]} for edge in _EDGES
    ]
    is_neat = min(map(len, edges)) == 1 or not any("  " in text.strip() for text in texts)
    has_codes = bool(long) and are_codes and is_spaced and is_even and is_neat and not mistakes
    has_codes &= not (hints.is_framed and any(line.text.isspace() for line in lines))

    # Rows that are merely ragged do not show that spaces are cells, and nor does one slip.
    gapped = sum(("  " if is_spaced else " ") in text[indent:].rstrip() for text in texts)
    if is_spaced and len({re.sub(r"\S", "x", text).rstrip() for text in texts}) == 1:
        # The cells stand in the same columns on every line, so a wider gap is an empty column.
        gapped, gap = 0, min(map(len, re.findall(" +", texts[0].strip())))
        tokens = tokens if long else [re.split(f" {{1,{gap}}}", text.strip()) for text in texts]
    is_stripped = all(text[-1] != " " for text in texts) and gapped > (0 if hints.size else 1)
    is_regular = is_even and not (is_spaced and mistakes)
    line_up = is_regular or is_stripped or len(set(map(len, texts))) == 1
    symbols, tables = set().union(*texts), []
    are_needed = hints.need_spaces(symbols)
    if EMPTY in hints.given or (line_up and not has_codes and hints.has_room(symbols)):
        tables = list(_in_columns(lines, hints, are_needed or gapped > 0))
    if not tables or (is_even and gapped and not (are_needed or hints.is_framed)):
        tables.insert(0, table_of(tokens, filled, " " if is_spaced else ""))
    return tables


def _in_columns(lines: list[Line], hints: Hints, may_be_sparse: bool) -> Iterator[Table]:
    """The tables whose columns are one or more characters apart, with spaces for empty cells."""
    end = max(len(line.text.rstrip()) for line in lines)
    solid = [line for line in lines if line.core or len(line.text) >= end]
    texts = [line.text[: 8 * MAX_SIDE] for line in solid]
    first, *starts = sorted({i for text in texts for i, char in enumerate(text) if char != " "})
    pitch = gcd(*(start - first for start in starts))
    # Three cells that stand evenly apart show that spaces part the cells.
    spaced = sum(bool(re.search(r"(?<!\S)\S( +)\S\1\S(?!\S)", text)) for text in texts)
    divisors = {step for step in (1, 2, 3) if (pitch or 1) % step == 0 and may_be_sparse}
    pitches = divisors if divisors and not spaced else {pitch or 1} | (divisors - {1})
    stop = max(map(len, texts))
    if hints.is_framed and may_be_sparse and stop % 2 == 0:  # spaced cells would take an odd width
        pitches.add(1)
    pitches -= {1} if 2 * spaced > len(texts) else set()
    is_stripped = not hints.is_framed and not any(text.endswith(" ") for text in texts)
    if hints.size:  # which may show any pitch that both the cells and the line ends allow
        pitches |= {1, 2} if pitch % 2 == 0 and (stop - first) % 2 else {1}
    for step in sorted(pitches):
        check_size(len(range(first, end, step)), len(solid))
        for kept in solid, lines:
            rows = [line.text.ljust(stop)[first % step : stop : step] for line in kept]
            yield (table := Table(rows, kept, " " if step > 1 else "", is_stripped))
            # An empty line may be a row of spaces that were stripped.
            if not (is_stripped and len(solid) < len(lines) and table.has_empty_cells(hints)):
                break
