"""From a table of characters to the positions that it could be."""

from collections.abc import Iterator, Set
from dataclasses import replace
from itertools import product

import numpy as np
from numpy.typing import NDArray

from mines.game.errors import InputError
from mines.game.formats.base.reading import Reading
from mines.game.formats.base.request import Request, size_remedy
from mines.game.formats.base.source import quoted
from mines.game.formats.text.parsing import dialects
from mines.game.formats.text.parsing.cells import Table
from mines.game.formats.text.parsing.dialects import (
    AMBIGUOUS,
    EMPTY,
    VALUES,
    Hints,
    Meanings,
    symbol_name,
)
from mines.game.grid import SQUARE, cell_name
from mines.game.remedies import Action, Message, Remedy

_NUMBERS = {str(clue): clue for clue in range(1, 9)}
_SAID = {"blank": "blank", "hidden": "hidden", "flag": "a flag", "exploded": "an exploded mine"}
_SEPARATORS = {",": "commas", ";": "semicolons", "|": "bars", "\t": "tabs", " ": "spaces"}
_MOST_AMBIGUOUS = 4


def hints_of(request: Request, is_board: bool = False) -> Hints:
    given = dialects.parse_dialect(request.dialect)
    is_whole_square = not request.cropped and request.grid in (None, SQUARE)
    may_count = not is_whole_square or any(given.get(n, "blank") != "blank" for n in "012345678")
    return Hints(given, request.size, is_board, may_count)


def interpret(table: Table, request: Request, name: str) -> list[Reading]:
    """The readings of a table from a format called `name`."""
    text, symbols, total = "".join(table.rows), table.symbols, only_total(table, request)
    request = request.on(table.fields.grid)
    dialect = _recognised_dialect(symbols, total is not None)
    given = dialects.parse_dialect(dialect) | dialects.parse_dialect(request.dialect)
    fixed = dialects.PLAIN | given
    check_symbols(table, {*_NUMBERS, *fixed, *AMBIGUOUS}, "0-8, '?' if hidden, or 'F'")
    if "*" in symbols - fixed.keys() and len(symbols) > 1 and symbols <= {*dialects.BLANKS, "*"}:
        cause = "the grid has '*' and no clues, so '*' may be a mine or a hidden cell"
        raise InputError(Message(cause, Action.GIVE_DIALECT))
    if dialect == "leetcode" and total is None:
        total = sum(map(text.count, "MmXx")) or None  # its grids hold the mines, which we hide
    if table.separator:
        name += f", separated by {_SEPARATORS[table.separator]}"

    readings = []
    ways, are_usual = _possible_meanings(symbols, fixed)
    for chosen in ways:
        meanings = {s: meaning for s, meaning in (fixed | chosen).items() if s in symbols}
        explained = [
            f"{symbol_name(symbol)!r} is {_SAID[meaning]}"
            for symbol, meaning in sorted(meanings.items())
            if symbol in chosen or symbol in given
        ]
        description = "; ".join(filter(None, [name, ", ".join(explained), *table.notes]))
        reading = request.reading(to_cells(table.rows, meanings), description, total)
        marks = {symbol: meaning for symbol, meaning in meanings.items() if symbol != "0"}
        reading = replace(
            reading,
            warnings=(*reading.warnings, *_warnings(table, meanings)),
            refusal=lost_edges(table) if (fixed | chosen).get(EMPTY) == "hidden" else None,
            # Collections of puzzles hide cells with a dot or a dash, and have no other mark.
            is_puzzle=marks in ({".": "hidden"}, {"-": "hidden"}),
            meanings=tuple((symbol_name(s), meaning) for s, meaning in chosen.items()),
        )
        readings.append(reading)
    if not are_usual:
        spare = min(ways[0], key=text.count)
        what = "an empty cell" if spare == EMPTY else quoted(spare)
        cause = f"{table.place(spare)}: {what} would be a second mark for a blank or a hidden cell"
        choices = (",".join(map("=".join, reading.meanings)) for reading in readings)
        raise InputError(Message(cause, Remedy(Action.CHOOSE_DIALECT, tuple(choices))))
    return readings


def _recognised_dialect(symbols: Set[str], has_header: bool) -> str | None:
    """The dialect that has characters of its own, or its own sense of one, if this is in it."""
    marks = {symbol.upper() for symbol in symbols} - set("12345678")
    if marks <= set("EMBX") and marks & set("EB"):
        return "leetcode"
    if "!" in marks and marks & set("-*") and "?" in marks and marks <= set("?-*!"):
        return "tatham"
    return "hill" if has_header and marks & set("IO") and "?" not in marks else None


def _possible_meanings(symbols: Set[str], fixed: Meanings) -> tuple[list[Meanings], bool]:
    """Each way to read the ambiguous `symbols` that needs the fewest second marks.

    A grid that has a 0 has no other blank, and one that has a hidden mark has no second one. The
    second result is False if every way breaks that rule.
    """
    ambiguous = sorted(symbol for symbol in symbols if symbol not in fixed and symbol in AMBIGUOUS)
    if len(ambiguous) > _MOST_AMBIGUOUS:
        listed = ", ".join(map(repr, ambiguous))
        raise InputError(Message(f"{listed} each have two meanings", Action.GIVE_DIALECT))
    taken = {fixed[symbol] for symbol in symbols if symbol in fixed}

    def oddity(meanings: Meanings) -> tuple[int, int, bool]:
        marks = [*taken, *meanings.values()]
        spare = {meaning: max(0, marks.count(meaning) - 1) for meaning in VALUES}
        hides_with_x = "hidden" in (meanings.get("x"), meanings.get("X"))
        return spare["blank"] + spare["hidden"], spare["flag"], not hides_with_x

    ways = [
        dict(zip(ambiguous, way, strict=True))
        for way in product(*(AMBIGUOUS[symbol] for symbol in ambiguous))
    ]
    least = min(map(oddity, ways))
    return [way for way in ways if oddity(way) == least], least[0] == 0


def to_cells(rows: list[str], meanings: Meanings) -> NDArray[np.int8]:
    values = _NUMBERS | {symbol: VALUES[meaning] for symbol, meaning in meanings.items()}
    table = {ord(symbol): value + ord("0") for symbol, value in values.items()}
    data = "".join(rows).translate(table).encode()
    cells: NDArray[np.int8] = np.frombuffer(data, np.int8) - np.int8(ord("0"))
    return cells.reshape(len(rows), -1)


def only_total(table: Table, request: Request) -> int | None:
    totals = [n for n in dict.fromkeys([table.total, *table.fields.totals]) if n is not None]
    if totals[1:] and request.mine_count is None:
        cause = f"the text gives different totals, {totals[0]} and {totals[1]}"
        raise InputError(Message(cause, Action.GIVE_TOTAL))
    return totals[0] if totals else None


def check_symbols(table: Table, known: set[str], expected: str) -> None:
    if unknown := table.symbols - known:
        symbol = next(symbol for row in table.rows for symbol in row if symbol in unknown)
        cause = f"{table.place(symbol)}: unexpected {quoted(symbol_name(symbol))}"
        raise InputError(Message(f"{cause}, where a cell is {expected}", Action.GIVE_DIALECT))


def lost_edges(table: Table) -> Message | None:
    """The refusal of a table whose spaces are cells, if whole columns of them may be gone."""
    if not table.is_stripped:
        return None
    cause = "spaces are cells, but no line ends in one, so the last columns may have been stripped"
    return Message(cause, size_remedy([table.size]), Action.GIVE_SIZE)


def _warnings(table: Table, meanings: Meanings) -> Iterator[Message]:
    if (line := table.fields.counter) and "flag" in meanings.values():
        yield Message(
            f"the number on line {line} is taken as all the mines, flagged ones included; "
            "if it is a counter of the mines left, add the flags to it"
        )
    text = "".join(table.rows)
    if lost := [text.index(symbol) for symbol in meanings if meanings[symbol] == "exploded"]:
        yield Message(
            f"the game is lost: it shows a mine at {cell_name(divmod(min(lost), table.size[0]))}. "
            "This is the position before the losing click"
        )
