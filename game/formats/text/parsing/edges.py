"""Lines that fit the grid and may yet be something else: labels, rules, bullets, a second board.

A size above the grid settles all of this, so these checks are for grids that have none.
"""

import re
from itertools import pairwise

from mines.game.errors import InputError
from mines.game.formats.text.parsing.cells import Grid
from mines.game.formats.text.parsing.dialects import AMBIGUOUS, CLUES, HIDDEN_CODES, HIDDEN_MARKS
from mines.game.formats.text.parsing.lines import Line
from mines.game.formats.text.parsing.rulers import counts_up

_ORNAMENTS = frozenset("-_.*#!")
_COUNTER = re.compile(r"[FM\u2691\U0001f6a9\U0001f4a3] ?[0-9]{1,3}")
_MAY_BE_BLANK = {symbol for symbol, meanings in AMBIGUOUS.items() if "blank" in meanings}


def check_edges(grid: Grid, symbols: str, is_crop: bool) -> Grid:
    """`grid`, unless one of its edges may be no part of it. `symbols` are known to be cells."""
    if len(grid.rows) < 2 or grid.width < 2:
        return grid
    ends_apart = all(line.core[-2:-1] == " " for line in grid.lines)
    for edge in (0, -1):
        line, row = grid.lines[edge], grid.rows[edge]
        column = _column(grid, edge)
        side = f"the {'last' if edge else 'first'} column, from line {grid.lines[0].number},"
        for name, cells in ((f"line {line.number}", row), (side, column)):
            # No edge of a whole square board counts up, and on other grids only the size can
            # tell. That of a crop may.
            is_long = bool(grid.style) or len(cells) > 3 or (cells is column and ends_apart)
            if is_long and (counts_up(list(cells)) or (cells[2:] and counts_up([*cells[::-1]]))):
                if not is_crop:
                    raise _doubt(grid, name, "labels")
                grid = grid.warned(f"{name} counts up as labels do, but was taken for clues")
        if _is_written_apart(line, grid) or _brings_a_second_mark(row, grid):
            raise _doubt(grid, f"line {line.number}", "a title or a comment")
        if _is_counter(line, grid):
            raise _doubt(grid, f"line {line.number}", "a counter of mines")
    grid = _check_rules(grid, symbols)
    if _has_bullets(grid, symbols) or _is_bold(grid, symbols):
        raise _doubt(grid, f"the first column, from line {grid.lines[0].number},", "markup")
    return _check_gap(grid)


def _check_rules(grid: Grid, symbols: str) -> Grid:
    """The rows that are one character throughout, as a rule is."""
    for row in dict.fromkeys(grid.rows):
        if row[0] in symbols or not _is_ornament(row, grid):
            continue
        places = [i for i, other in enumerate(grid.rows) if other == row]
        beside = "".join("".join(grid.rows[max(0, i - 1) : i + 2]) for i in places)
        name = f"line {grid.lines[places[0]].number}"
        if not _is_natural(row[0], beside, grid):
            raise _doubt(grid, name, "a rule")
        if row[0] == "-" and {0, len(grid.rows) - 1}.intersection(places):
            grid = grid.warned(f"{name} was taken for a row, not for a rule")
    return grid


def _doubt(grid: Grid, name: str, other: str) -> InputError:
    return InputError(
        f"{name} could be cells, or {other}; delete it, or keep it and put the size, "
        f"{grid.width}x{len(grid.rows)}, on a line above the grid"
    )


def _column(grid: Grid, col: int) -> str:
    return "".join([row[col] for row in grid.rows])


def _has_bullets(grid: Grid, symbols: str) -> bool:
    first = _column(grid, 0)
    is_set_off = all(line.core[1:2] == " " for line in grid.lines) or first == _column(grid, -1)
    is_doubtful = (
        is_set_off
        and first[0] in set("-*#") - set(symbols)
        and _is_ornament(first, grid, is_column=True)
    )
    return is_doubtful and not _is_natural(first[0], _column(grid, 1), grid)


def _is_bold(grid: Grid, symbols: str) -> bool:
    is_starred = all(line.core[:2] == line.core[-2:] == "**" for line in grid.lines)
    beside = {row.strip("*")[end] for row in grid.rows if row.strip("*") for end in (0, -1)}
    return is_starred and "*" not in symbols and not _may_be_hidden("*", beside, grid)


def _is_written_apart(line: Line, grid: Grid) -> bool:
    """Such as `# 2026` or `4 4 3` beside rows that have no spaces in them."""
    is_alone = [other for other in grid.lines if " " in other.core] == [line]
    is_numbers = line.core.replace(" ", "").isdigit()
    return is_alone and (is_numbers or line.core[:2] in ("# ", "* ", "- "))


def _is_counter(line: Line, grid: Grid) -> bool:
    """A flag or a bomb and a number, unless the other rows are written in that way too."""
    if not _COUNTER.fullmatch(line.core):
        return False
    others = "".join(other.core for other in grid.lines if other != line)
    is_lone_picture = others.isascii() and not line.core.isascii()
    is_short = len(line.compact) < grid.width
    return (" " in line.core and " " not in others) or (is_lone_picture and is_short)


def _brings_a_second_mark(row: str, grid: Grid) -> bool:
    """Such as `# 1 2` or `Hmm`, where the other rows hide their cells with `?`."""
    others = "".join(other for other in grid.rows if other != row)
    return "?" in others and any(mark in row and mark not in others for mark in "#mu")


def _is_ornament(cells: str, grid: Grid, is_column: bool = False) -> bool:
    """Whether `cells` are one character throughout, which occurs only in such lines."""
    mark = cells[0]
    if mark not in _ORNAMENTS or cells.strip(mark):
        return False
    inner = [row for row in grid.rows if row.strip(mark)]
    if all(row[0] == row[-1] == mark for row in inner):  # a frame
        inner = [row[1:-1] for row in inner]
    elif is_column:
        inner = [row[1:] for row in inner]
    return bool(inner) and mark not in "".join(inner)


def _is_natural(mark: str, beside: str, grid: Grid) -> bool:
    """Whether a game could show a whole edge of `mark` next to the cells `beside` it."""
    near = set(beside) - {mark}
    as_blank = mark in "-." and "0" not in grid.symbols and near <= CLUES
    as_flags = mark in "*!" and near <= CLUES - set("01")
    return as_blank or as_flags or _may_be_hidden(mark, near, grid)


def _may_be_hidden(mark: str, near: set[str], grid: Grid) -> bool:
    """Whether nothing else marks the hidden cells, and no blank would touch one."""
    others = grid.symbols - {mark}
    has_hidden = not others.isdisjoint({*HIDDEN_MARKS, *HIDDEN_CODES, "x", "X"})
    return not has_hidden and len(others & {*_MAY_BE_BLANK, "0"}) < 2 and not near & _MAY_BE_BLANK


def _check_gap(grid: Grid) -> Grid:
    """Empty lines change nothing, unless a single gap may part the grid from something else."""
    steps = [below.number - above.number for above, below in pairwise(grid.lines)]
    if len(steps) < 2 or steps.count(max(steps)) > 1 or max(steps) <= max(1, min(steps)):
        return grid
    cut = steps.index(max(steps)) + 1
    upper, lower = "".join(grid.rows[:cut]), "".join(grid.rows[cut:])
    said = f"the rows from line {grid.lines[cut].number}"
    if len(upper) == len(lower):
        clues = [(a, b) for a, b in zip(upper, lower, strict=True) if {a, b} <= CLUES]
        if clues and all(a == b for a, b in clues):
            raise _doubt(grid, f"the part from line {grid.lines[cut].number}", "a second board")
    else:
        lone = min(upper, lower, key=len)
        if len(lone) > grid.width or not (lone.isdigit() or len(set(lone)) == 1):
            return grid
    return grid.warned(f"{said} stand apart from those above, but were taken for the same board")
