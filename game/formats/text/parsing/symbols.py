"""From a grid of characters to the positions that it could be."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mines.game.errors import InputError
from mines.game.formats.base.reading import Reading
from mines.game.formats.base.request import Request
from mines.game.formats.base.source import quoted
from mines.game.formats.text.parsing import dialects
from mines.game.formats.text.parsing.cells import Grid
from mines.game.formats.text.parsing.dialects import Meanings
from mines.game.grid import cell_name
from mines.game.remedies import Action, Message, Remedy

_NUMBERS = {str(clue): clue for clue in range(1, 9)}
_SAID = {"blank": "blank", "hidden": "hidden", "flag": "a flag", "exploded": "an exploded mine"}


def interpret(
    grid: Grid, request: Request, name: str, own: Meanings | None = None
) -> list[Reading]:
    """The readings of a grid from a format called `name`, which may have meanings of its `own`."""
    text, symbols, total = "".join(grid.rows), set(grid.symbols), grid.total
    dialect = dialects.recognised_dialect(symbols, total is not None)
    given = dialects.parse_dialect(dialect) | dialects.parse_dialect(request.dialect)
    fixed = dialects.PLAIN | (own or {}) | given
    _check_symbols(grid, text, symbols, fixed)
    if dialect == "leetcode" and total is None:
        total = sum(map(text.count, "MmXx")) or None  # its grids hold the mines, which we hide

    readings = []
    for chosen in dialects.possible_meanings(symbols, fixed):
        meanings = {symbol: (fixed | chosen)[symbol] for symbol in symbols - _NUMBERS.keys()}
        explained = [
            f"{dialects.symbol_name(symbol)!r} is {_SAID[meaning]}"
            for symbol, meaning in sorted(meanings.items())
            if symbol in chosen or symbol in given
        ]
        parts = [f"{name}, {grid.style}" if grid.style else name, ", ".join(explained), *grid.notes]
        cells = to_cells(grid.rows, meanings)
        reading = request.reading(cells, "; ".join(filter(None, parts)), total)
        doubts: list[str | Message] = [*grid.warnings, *_loss(text, grid.width, meanings)]
        doubts += _assumptions(grid, meanings, given)
        readings.append(
            replace(
                reading,
                warnings=(*reading.warnings, *map(Message.of, doubts)),
                is_puzzle=_has_puzzle_marks(meanings),
                meanings=tuple((dialects.symbol_name(s), m) for s, m in chosen.items()),
            )
        )
    return readings


def to_cells(rows: list[str], meanings: Meanings) -> NDArray[np.int8]:
    values = _NUMBERS | {symbol: dialects.VALUES[meaning] for symbol, meaning in meanings.items()}
    table = {ord(symbol): value + ord("0") for symbol, value in values.items()}
    data = "".join(rows).translate(table).encode()
    cells: NDArray[np.int8] = np.frombuffer(data, np.int8) - np.int8(ord("0"))
    return cells.reshape(len(rows), -1)


def _check_symbols(grid: Grid, text: str, symbols: set[str], fixed: Meanings) -> None:
    if unknown := symbols.difference(_NUMBERS, fixed, dialects.AMBIGUOUS):
        symbol = next(symbol for symbol in text if symbol in unknown)
        raise InputError(
            Message(
                f"{grid.place(symbol)}: unexpected {quoted(symbol)}, where a cell is 0-8 for a "
                "clue, '?' if it is hidden or 'F' for a flag",
                Action.GIVE_DIALECT,
            )
        )
    if "*" in symbols - fixed.keys() and len(symbols) > 1 and symbols <= set("*.-_ "):
        cause = "the grid has '*' and no clues, so '*' may be a mine or a hidden cell"
        raise InputError(Message(cause, Action.GIVE_DIALECT))


def _has_puzzle_marks(meanings: Meanings) -> bool:
    """Collections of puzzles hide cells with a dot or a dash, and have no other mark."""
    marks = {symbol: meaning for symbol, meaning in meanings.items() if symbol != "0"}
    return marks in ({".": "hidden"}, {"-": "hidden"})


def _assumptions(grid: Grid, meanings: Meanings, given: Meanings) -> Iterator[str | Message]:
    """The usual meanings that this grid gives cause to doubt."""
    minus_two = dialects.CODES["-2"]
    if minus_two in meanings.keys() - given.keys() and "hidden" not in meanings.values():
        yield Message(
            "-2 was taken for a flag, but no cell is hidden, and some programs hide cells with -2",
            Remedy(Action.CHOOSE_DIALECT, ("-2=hidden",)),
        )
    # Where empty cells or spaces are the hidden ones, nothing shows where the board ends.
    if meanings.get(dialects.EMPTY) == "hidden" and not grid.is_sized:
        left, right = ("".join(row[col] for row in grid.rows) for col in (0, -1))
        if not grid.style or grid.style.endswith("spaces"):
            yield (
                "spaces were taken as hidden cells, so whole hidden rows or columns at the edge "
                f"may be lost; if the board is not {grid.width}x{len(grid.rows)}, put its size on "
                "a line above the grid"
            )
        elif not all(e.strip() for e in (grid.rows[0], grid.rows[-1], left, right)):
            yield (
                "empty cells were taken as hidden, and so were whole empty rows or columns at the "
                f"edge; check that the board is {grid.width}x{len(grid.rows)}"
            )


def _loss(text: str, width: int, meanings: Meanings) -> list[str]:
    found = [text.index(symbol) for symbol, meaning in meanings.items() if meaning == "exploded"]
    if not found:
        return []
    return [
        f"the game is lost: it shows a mine at {cell_name(divmod(min(found), width))}. "
        "This is the position before the losing click"
    ]
