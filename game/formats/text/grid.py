"""A grid of characters: position text, Hill's `.mine`, sheets, and grids pasted from anywhere.

Every line is accounted for. It is markup, a header, a row, or words that hold no row. Where a line
could be two of these, the text is refused.
"""

import re
from contextlib import suppress
from itertools import groupby

from mines.game.errors import InputError
from mines.game.formats.base.reading import Reading
from mines.game.formats.base.request import Request
from mines.game.formats.base.source import quoted
from mines.game.formats.text.parsing.cells import Grid, split_cells
from mines.game.formats.text.parsing.dialects import EMPTY, parse_dialect
from mines.game.formats.text.parsing.edges import check_edges
from mines.game.formats.text.parsing.headers import (
    Header,
    lone_total,
    possible_headers,
    without_grid_name,
)
from mines.game.formats.text.parsing.lines import Line, check_line_count, is_row_like
from mines.game.formats.text.parsing.markup import plain_lines
from mines.game.formats.text.parsing.outside import account_for, holds_row
from mines.game.formats.text.parsing.rulers import without_rulers
from mines.game.formats.text.parsing.symbols import interpret
from mines.game.grid import SQUARE, check_size

_ROW_END = re.compile(r"/|\\n")  # where the rows share one line
_CLUES_APART = re.compile(r"[1-8](?: +[1-8])*")


def read(text: str, request: Request) -> list[Reading]:
    symbols = "".join(parse_dialect(request.dialect))
    text, own_grid = without_grid_name(text)
    request = request.on(own_grid)
    found = find_grid(text, symbols, bool(request.cropped), request.grid in (None, SQUARE))
    return interpret(found, request, "text grid")


def find_grid(text: str, symbols: str = "", is_crop: bool = False, is_square: bool = True) -> Grid:
    """The one grid in `text`. `symbols` are known to be cells."""
    lines = _with_rows_apart(plain_lines(text, symbols), symbols)
    rows = [line for line in lines if is_row_like(line, symbols)]
    if not rows:
        words = next((line for line in lines if not line.is_empty), None)
        raise (
            _stray(words, "and no grid was found")
            if words
            else InputError("the input holds no grid")
        )
    warnings = []
    if sized := _sized_grid(lines, rows, symbols):
        grid, header = sized
        if not _could_be_rows(header, grid, symbols):
            # The size vouches for the rows, so the rest can only add a total.
            rest = [line for line in _outside(lines, grid) if line not in header.lines]
            return account_for(rest, None, grid)
        warnings.append(
            f"line {header.lines[0].number} could be the size, but was taken for a row; if it is "
            f"the size, write it as {header.width}x{header.height}x{header.mine_count or 'MINES'}"
        )

    if (total := lone_total(rows)) is not None:
        lines.remove(rows[0])
    blocks = _blocks(lines, set(rows))
    block = max(blocks, key=lambda block: sum(len(line.compact) for line in block))
    if not is_square:  # where even a long row of clues may count up, and so is no sure ruler
        _check_uncut(block, symbols)
    grid = check_edges(_cut(block, None, symbols), symbols, is_crop).warned(*warnings)
    if total is not None:
        grid = grid.noted(f"line {rows[0].number} is the mine total")._replace(total=total)
    above = [line for line in lines[: lines.index(block[0])] if not line.is_empty]
    below = [line for line in lines[lines.index(block[-1]) + 1 :] if not line.is_empty]
    for other in blocks:
        stray = [line for line in other if not line.is_empty]
        if other != block and (stray[2:] or any(holds_row(line, grid) for line in stray)):
            raise _stray(below[0] if stray[0] in below else above[-1], "in the middle of the grid")
    return account_for([*above, *below], [*above[-1:], *below[:1]], grid)


def _check_uncut(block: list[Line], symbols: str) -> None:
    try:
        whole = _cut(block, None, symbols, has_labels=False)
    except InputError:
        return
    check_edges(whole, symbols, is_crop=False)


def _with_rows_apart(lines: list[Line], symbols: str) -> list[Line]:
    """`???/121` as two lines, if no row is written otherwise."""
    rows = [line for line in lines if is_row_like(line, symbols)]
    if rows[1:] and any(header.has_x for header in possible_headers(rows)):
        del rows[0]
    if len(rows) != 1 or any(header.has_x for header in possible_headers(rows)):
        return lines
    check_line_count(rows[0].text.count("/") + rows[0].text.count("\\"))
    at = lines.index(rows[0])
    return [*lines[:at], *rows[0].split(_ROW_END), *lines[at + 1 :]]


def _blocks(lines: list[Line], rows: set[Line]) -> list[list[Line]]:
    """The runs of rows that no words interrupt, with the empty lines among and around them."""
    runs = (list(run) for _, run in groupby(lines, lambda line: line in rows or line.is_empty))
    return [run for run in runs if not rows.isdisjoint(run)]


def _outside(lines: list[Line], grid: Grid) -> list[Line]:
    inside = range(grid.lines[0].number, grid.lines[-1].number + 1)
    return [line for line in lines if line.number not in inside and not line.is_empty]


def _cut(
    block: list[Line], width: int | None, symbols: str, has_labels: bool | None = None
) -> Grid:
    """The cells of a block. Rulers are such only if they label just its columns."""
    if has_labels is not False and (ruled := without_rulers(block, bool(has_labels))):
        rows, labelled = ruled
        with suppress(InputError):
            if not all(row.is_empty for row in rows):
                grid = split_cells(rows, labelled or width, EMPTY in symbols)
                if labelled in (None, grid.width):
                    return grid.noted("rulers skipped")
    return split_cells(block, width, EMPTY in symbols)


def _sized_grid(lines: list[Line], rows: list[Line], symbols: str) -> tuple[Grid, Header] | None:
    """The grid below a header that gives its size. A header that can be no row must fit."""
    faults = []
    for header in possible_headers(rows):
        blocks = _blocks(lines[lines.index(header.lines[-1]) + 1 :], set(rows))
        try:
            grid = _fitted(header, blocks[0] if blocks else [], symbols)
        except InputError as fault:
            faults += [fault] if header.has_x else []
            continue
        if not header.has_x:
            place = f"line {header.lines[0].number} {'begins' if header.lines[1:] else 'is'}"
            also = "" if header.mine_count is None else " and the total"
            grid = grid.noted(f"{place} the size{also}")
        return grid._replace(total=header.mine_count, is_sized=True), header
    # Where x is a hidden cell, a row such as 1x2x1 looks like a header.
    if not faults:
        return None
    below = "".join(row.core for row in rows[1:]).lower()
    is_as_long = all(len(row.core) == len(rows[0].core) for row in rows[1:])
    signs = is_as_long, "x" in below
    if any(signs) if header.mine_count is None else all(signs):
        return None
    check_size(header.width, header.height)
    raise faults[0]


def _fitted(header: Header, block: list[Line], symbols: str) -> Grid:
    place, size = f"line {header.lines[0].number}", (header.width, header.height)
    if not block:
        raise InputError(f"{place} is a header, but no rows follow it")
    for has_labels in (False, True):  # the size settles that
        with suppress(InputError):
            grid = _cut(block, header.width, symbols, has_labels)
            if (grid.width, len(grid.rows)) == size:
                return grid
    grid = _cut(block, header.width, symbols)
    width, height = grid.width, len(grid.rows)
    raise InputError(
        f"{place}: the header says {header.width} wide and {header.height} high, but the grid on "
        f"lines {grid.lines[0].number} to {grid.lines[-1].number} is {width} wide and {height} high"
        + "; a header is WIDTHxHEIGHTxMINES"
        * ((height, width) == size)
    )


def _could_be_rows(header: Header, grid: Grid, symbols: str) -> bool:
    """Whether the lines of a header are written just as the rows below them are."""
    if header.has_x and (header.mine_count is not None or grid.symbols.isdisjoint("xX")):
        return False
    # Where spaces are cells, a row is padded to any width, so little numbers fit by chance.
    is_padded = not grid.style and EMPTY in {*symbols, *grid.symbols}
    if is_padded and all(_CLUES_APART.fullmatch(line.core) for line in header.lines):
        return True
    with suppress(InputError):
        alone = split_cells(header.lines)
        return (alone.style, alone.width) == (grid.style, grid.width) and "9" not in alone.symbols
    return False


def _stray(line: Line, where: str) -> InputError:
    index = len(line.text) - len(line.text.lstrip())
    return InputError(f"{line.place(index)}: unexpected text {quoted(line.text.strip())} {where}")
