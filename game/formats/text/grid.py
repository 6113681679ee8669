"""A grid of characters: position text, Hill's `.mine`, sheets, and grids pasted from anywhere."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from mines.game.errors import InputError
from mines.game.formats.base.reading import Reading
from mines.game.formats.base.request import Request
from mines.game.formats.text.parsing.cells import Grid, split_cells
from mines.game.formats.text.parsing.dialects import EMPTY, parse_dialect
from mines.game.formats.text.parsing.lines import Header, Line, find_block
from mines.game.formats.text.parsing.rulers import without_rulers
from mines.game.formats.text.parsing.symbols import interpret

_SIZE_LINE = re.compile(r"([0-9]{1,4}) +([0-9]{1,4})(?: +[0-9]{1,7})?")


class Found(NamedTuple):
    grid: Grid
    total: int | None
    notes: list[str]  # on what was not taken as a row


def read(text: str, request: Request) -> list[Reading]:
    grid, total, notes = find_grid(text, "".join(parse_dialect(request.dialect)))
    return [
        replace(
            reading,
            description="; ".join([reading.description, *notes]),
            warnings=reading.warnings + (_edge_warning(grid, reading) if total is None else ()),
        )
        for reading in interpret(grid, request, "text grid", total)
    ]


def find_grid(text: str, symbols: str = "") -> Found:
    """The grid in `text` and the total above it. `symbols` are known to be cells."""
    lines, header, skipped = find_block(text, symbols)
    total, notes = header.mine_count if header else None, []
    if header is None and (lone := _lone_total(lines)):
        lines, total = lines[lines.index(lone) + 1 :], int(lone.text.strip(",; \t"))
        notes.append(f"line {lone.number} is the mine total")
    if header is None and (sized := _size_line(lines)):
        lines = lines[lines.index(sized) + 1 :]
        total = next(map(int, sized.text.split()[2:]), None)
        notes.append(f"line {sized.number} is the size" + " and the total" * (total is not None))
    width = header.width if header else None
    if grid := _ruled_grid(lines, EMPTY in symbols):
        notes.append("rulers skipped")
    else:
        grid = split_cells(lines, width, EMPTY in symbols)
    if header:
        _check_header(header, grid)
    if len(skipped) == 1:
        notes.append(f"the words on line {skipped[0]} skipped")
    elif skipped:
        notes.append(f"{len(skipped)} lines of words skipped")
    return Found(grid, total, notes)


def _edge_warning(grid: Grid, reading: Reading) -> tuple[str, ...]:
    """Where a sheet's empty cells are the hidden ones, nothing shows where the board ends."""
    if ("space", "hidden") not in reading.meanings:
        return ()
    left, right = ("".join(row[col] for row in grid.rows) for col in (0, -1))
    if all(edge.strip() for edge in (grid.rows[0], grid.rows[-1], left, right)):
        return ()
    return (
        "empty cells were taken as hidden, and so were whole empty rows or columns at the edge; "
        f"check that the board is {reading.position.width}x{reading.position.height}",
    )


def _lone_total(lines: list[Line]) -> Line | None:
    """Code Golf's total: a number alone above rows whose cells have spaces between them."""
    first, *rows = [line for line in lines if not line.is_empty]
    number = first.text.strip(",; \t")
    if not (rows and number.isascii() and number.isdigit() and len(number) < 8):
        return None
    cells = [row.text.split(maxsplit=2)[:2] for row in rows]
    return first if all([len(cell) for cell in pair] == [1, 1] for pair in cells) else None


def _size_line(lines: list[Line]) -> Line | None:
    """A first line such as `9 9 10`, if it gives the size of unspaced rows, in either order."""
    first, *below = [line for line in lines if not line.is_empty]
    size = _SIZE_LINE.fullmatch(first.text.strip())
    rows = [line.text.strip() for line in below]
    if not (size and rows) or any(" " in row or len(row) != len(rows[0]) for row in rows):
        return None
    return first if {int(size[1]), int(size[2])} == {len(rows), len(rows[0])} else None


def _ruled_grid(lines: list[Line], spaces_count: bool) -> Grid | None:
    """The grid inside rulers. They are rulers only if they label just its columns."""
    if ruled := without_rulers(lines):
        rows, width = ruled
        with suppress(InputError):
            if not all(row.is_empty for row in rows):
                grid = split_cells(rows, width, spaces_count)
                return grid if len(grid.rows[0]) == width else None
    return None


def _check_header(header: Header, grid: Grid) -> None:
    width, height = len(grid.rows[0]), len(grid.rows)
    if (width, height) == (header.width, header.height):
        return
    swapped = (height, width) == (header.width, header.height)
    raise InputError(
        f"line {header.line.number}: the header says {header.width} wide and {header.height} "
        f"high, but the grid on lines {grid.lines[0].number} to {grid.lines[-1].number} is "
        f"{width} wide and {height} high" + "; a header is WIDTHxHEIGHTxMINES" * swapped
    )
